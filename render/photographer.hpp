// Takes pictures of a simulation. It needs a Vulkan device, but no display.
#pragma once

#include <memory>

#include "physics/world/model.hpp"
#include "physics/world/snapshot.hpp"
#include "render/devices.hpp"
#include "render/picture.hpp"
#include "render/view.hpp"

namespace berm {

class Photographer {
public:
    static constexpr PixelSize kDefaultSize{1280, 720};

    // Throws NoVulkanDevice, or std::invalid_argument for a size that the device cannot draw.
    explicit Photographer(std::shared_ptr<const Model> model, PixelSize size = kDefaultSize,
                          const RenderOptions& options = {});
    ~Photographer();
    Photographer(const Photographer&) = delete;
    Photographer& operator=(const Photographer&) = delete;

    // Give it every snapshot that is taken, in order, since each carries only the tiles that changed. It draws nothing.
    void accept(Snapshot snapshot);

    // Of the last snapshot; before the first, of the bare site.
    Picture take(View view, const CameraAdjustment& adjustment = {});
    void save(View view, const std::filesystem::path& pngFile) { savePng(take(view), pngFile); }

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
