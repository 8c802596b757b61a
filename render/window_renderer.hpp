// Draws a simulation and its panels in a window that someone else has opened.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "physics/world/model.hpp"
#include "physics/world/snapshot.hpp"
#include "render/common/devices.hpp"
#include "render/common/picture.hpp"
#include "render/common/shot.hpp"
#include "render/vulkan/window_surface.hpp"

struct ImDrawData;

namespace berm {

namespace render {
class Scene;
}

struct WindowFrame {
    PixelSize size;  // of the window's framebuffer, now
    Shot shot;
    ImDrawData* panels = nullptr;  // ImGui::GetDrawData(), or none
    bool keepPicture = false;      // for takePicture()
};

// It owns the swapchain and ImGui's Vulkan back end. The ImGui context, with its fonts added, must exist before it is
// made and outlive it, as must the window. There is no need to call ImGui_ImplVulkan_NewFrame. Use it from one thread.
// A failure of the device is thrown as std::runtime_error, in words for the user, and then it may only be destroyed.
class WindowRenderer {
public:
    static constexpr std::chrono::milliseconds kPatience{250};  // a hidden window may never yield an image

    // Throws NoVulkanDevice, also when no device can present to the surface.
    WindowRenderer(std::shared_ptr<const Model> model, const WindowSurface& surface, const RenderOptions& options = {});
    ~WindowRenderer();
    WindowRenderer(const WindowRenderer&) = delete;
    WindowRenderer& operator=(const WindowRenderer&) = delete;

    // Starts again from the bare site of this model, which may be the same one.
    void restart(std::shared_ptr<const Model> model);

    // Give it every snapshot that is taken, in order, since each carries only the tiles that changed. It draws nothing.
    void accept(Snapshot snapshot);

    // Does a frame's waiting beforehand, so that what is to be drawn can be looked up after it, and be fresh. Returns
    // false if there is nothing to draw on: the window is minimised or hidden, or will not keep still.
    bool awaitTurn(PixelSize size, std::chrono::nanoseconds patience = kPatience);

    // Waits as that does, unless it has been called, then draws and presents.
    bool draw(const WindowFrame& frame);

    // Waits until the device has finished the last frame.
    void finish();

    // The last frame that was drawn with keepPicture, panels included, if it has not been taken yet.
    std::optional<Picture> takePicture();

    // The ground is kept, but not what is only for the eye, such as prints and dust.
    void setQuality(Quality quality);

    // Sends ImGui's atlas to the device again, after it has been rebuilt.
    void reloadFonts();

    const render::Scene& scene() const;
    std::size_t imageCount() const;  // that the window has, to show and to draw in
    const std::string& deviceName() const;

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
