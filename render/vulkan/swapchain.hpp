// A window's images, remade whenever they no longer fit it.
#pragma once

#include <optional>

#include "render/vulkan/gpu.hpp"

namespace berm::render {

// The format in which this device can draw in the window, if there is one.
std::optional<vk::Format> windowFormat(const vk::raii::PhysicalDevice& device, vk::SurfaceKHR surface);

struct WindowImage {
    vk::Image image;
    vk::raii::ImageView view = nullptr;
    vk::raii::Framebuffer framebuffer = nullptr;
    vk::raii::Semaphore drawn = nullptr;  // one each, since only acquiring an image shows that its last wait is over
};

class Swapchain {
public:
    // The framebuffers are for `pass`.
    Swapchain(Gpu& gpu, vk::Format format, vk::RenderPass pass);
    ~Swapchain();
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;

    // The image to draw next, once the display has let go of it; the same one until it is presented. Null if there is
    // none to be had in that time. `windowSize` is in pixels, which on a scaled display are not the window system's
    // units.
    const WindowImage* acquire(PixelSize windowSize, std::chrono::nanoseconds patience);
    void present();

    std::size_t imageCount() const { return images_.size(); }
    PixelSize size() const { return size_; }

private:
    enum class Fit { good, suboptimal, outOfDate, lost };

    const WindowImage* tryToAcquire(PixelSize windowSize, std::uint64_t patience);
    bool remake(PixelSize windowSize);
    WindowImage wrap(vk::Image image, vk::Extent2D extent) const;

    Gpu& gpu_;
    vk::Format format_;
    vk::RenderPass pass_;
    vk::raii::Fence free_;
    vk::raii::SwapchainKHR swapchain_ = nullptr;
    std::vector<WindowImage> images_;
    PixelSize windowSize_, size_;
    std::uint32_t index_ = 0;
    bool held_ = false;  // that image is acquired, and not yet presented
    vk::Result acquiredAs_ = vk::Result::eSuccess;
    Fit fit_ = Fit::outOfDate;
    bool asGoodAsItGets_ = false;  // it was remade for being suboptimal, and has not been optimal since
};

}  // namespace berm::render
