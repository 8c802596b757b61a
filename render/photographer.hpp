// Takes pictures of a simulation. It needs a Vulkan device, but no display.
#pragma once

#include <memory>

#include "physics/world/model.hpp"
#include "physics/world/snapshot.hpp"
#include "render/common/devices.hpp"
#include "render/common/frame_stats.hpp"
#include "render/common/picture.hpp"
#include "render/common/shot.hpp"

struct ImDrawData;

namespace berm {

namespace render {
class Scene;
}

// A failure of the device is thrown as std::runtime_error, in words for the user, and then it may only be destroyed.
class Photographer {
public:
    static constexpr PixelSize kDefaultSize{1280, 720};

    // Throws NoVulkanDevice, or std::invalid_argument for a size that the device cannot draw.
    explicit Photographer(std::shared_ptr<const Model> model, PixelSize size = kDefaultSize,
                          const RenderOptions& options = {});
    ~Photographer();
    Photographer(const Photographer&) = delete;
    Photographer& operator=(const Photographer&) = delete;

    // Starts again from the bare site of this model. Each of these is far quicker than a new photographer.
    void restart(std::shared_ptr<const Model> model);
    void resize(PixelSize size);
    void setQuality(Quality quality);

    // Give it every snapshot that is taken, in order, since each carries only the tiles that changed. It draws nothing.
    void accept(Snapshot snapshot);

    // Of the last snapshot; before the first, of the bare site. `panels` are of the current ImGui context.
    Picture take(const Shot& shot, ImDrawData* panels = nullptr);
    Picture take(View view, const CameraAdjustment& adjustment = {}) { return take(Shot{view, adjustment}); }
    void save(View view, const std::filesystem::path& pngFile) { savePng(take(view), pngFile); }

    // Draws a frame, waits for it, and returns what it cost.
    FrameStats rehearse(const Shot& shot);

    const render::Scene& scene() const;
    const std::string& deviceName() const;

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
