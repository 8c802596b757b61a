// A Vulkan device, and the buffers and images on it.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>

#include "render/common/picture.hpp"
#include "render/common/settings.hpp"
#include "render/vulkan/instance.hpp"
#include "render/vulkan/window_surface.hpp"

namespace berm::render {

// In memory that the host can reach, and mapped for as long as it lives.
struct Buffer {
    vk::raii::DeviceMemory memory = nullptr;
    vk::raii::Buffer buffer = nullptr;
    std::byte* bytes = nullptr;
    vk::DeviceSize size = 0;
};

struct Image {
    vk::raii::DeviceMemory memory = nullptr;
    vk::raii::Image image = nullptr;
    vk::raii::ImageView view = nullptr;  // if its use needs one
};

struct ImageSpec {
    PixelSize size;
    vk::Format format;
    vk::ImageUsageFlags usage;
    vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
    std::uint32_t levels = 1;
    std::uint32_t layers = 0;  // with any, it is seen as an array
};

using Commands = vk::raii::CommandBuffer;

// One batch of commands is in flight at a time. So after begin(), the host may write to any buffer.
class Gpu {
public:
    // `window` is null for pictures. Throws NoVulkanDevice.
    Gpu(const RenderOptions& options, const WindowSurface* window);

    Buffer makeBuffer(vk::DeviceSize size, vk::BufferUsageFlags usage) const;
    Image makeImage(const ImageSpec& spec) const;

    // Copies the bytes to the start of the buffer, which is made anew if it is too small.
    void fill(Buffer& buffer, std::span<const std::byte> bytes, vk::BufferUsageFlags usage) const;

    // Waits for the batch before.
    const Commands& begin();
    void submit(vk::Semaphore signal = {});
    void finish();
    bool finishWithin(std::chrono::nanoseconds patience);  // returns whether it did

    // For destructors: waits for everything, presentation too, and does not throw if the device is lost.
    void drain() const noexcept;

    // Replaces a surface that has been lost. Its swapchain must be gone.
    void renewSurface();

    const vk::raii::Instance& instance() const { return instance_.get(); }
    vk::SurfaceKHR surface() const { return *surface_; }
    const vk::raii::PhysicalDevice& physical() const { return physical_; }
    const vk::raii::Device& device() const { return device_; }
    const vk::raii::Queue& queue() const { return queue_; }
    std::uint32_t queueFamily() const { return queueFamily_; }
    const std::string& name() const { return name_; }
    DeviceClass deviceClass() const;
    int longestSide() const;  // of an image, pixels
    bool timed() const { return timed_; }

    // A CPU device has it too, but far too slowly.
    bool filtersAnisotropically() const {
        return deviceClass() != DeviceClass::cpu && physical_.getFeatures().samplerAnisotropy;
    }

private:
    void openDevice();
    vk::raii::DeviceMemory allocate(const vk::MemoryRequirements& needs, vk::MemoryPropertyFlags required,
                                    vk::MemoryPropertyFlags preferred) const;

    bool timed_;
    VulkanInstance instance_;
    std::function<VkSurfaceKHR(VkInstance)> createSurface_;
    vk::raii::SurfaceKHR surface_ = nullptr;
    vk::raii::PhysicalDevice physical_ = nullptr;
    std::uint32_t queueFamily_ = 0;
    std::string name_;
    vk::raii::Device device_ = nullptr;
    vk::raii::Queue queue_ = nullptr;
    vk::raii::CommandPool pool_ = nullptr;
    Commands commands_ = nullptr;
    vk::raii::Fence done_ = nullptr;
    bool inFlight_ = false;  // a batch that failed to be submitted never signals the fence
};

inline vk::Extent2D extentOf(PixelSize size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
}

// Changes an image's layout once all earlier work is done. A frame has so few of these that a finer wait gains nothing.
void transition(const Commands& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                vk::ImageAspectFlags aspect = vk::ImageAspectFlagBits::eColor);

// Scales a transfer's source to `toSize`, and puts it in a transfer's destination, `left` pixels in.
void stretch(const Commands& commands, vk::Image from, PixelSize fromSize, vk::Image to, PixelSize toSize, int left);

}  // namespace berm::render
