#include "render/vulkan/gpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "render/vulkan/device_choice.hpp"

namespace berm::render {
namespace {

using Memory = vk::MemoryPropertyFlagBits;

// Any other kind of memory needs a feature or a use that is not asked for.
constexpr vk::MemoryPropertyFlags kPlainMemory =
    Memory::eDeviceLocal | Memory::eHostVisible | Memory::eHostCoherent | Memory::eHostCached;

std::shared_ptr<ValidationLog> logFor(const RenderOptions& options) {
    const char* wish = std::getenv("BERM_VALIDATE");
    const bool wished = wish != nullptr && std::string_view(wish) == "1";
    return !options.validation && wished ? std::make_shared<ValidationLog>() : options.validation;
}

}  // namespace

Gpu::Gpu(const RenderOptions& options, const WindowSurface* window)
    : timed_(options.timed),
      instance_(window != nullptr ? window->instanceExtensions : std::vector<std::string>(), logFor(options)) {
    const std::vector<vk::raii::PhysicalDevice> devices = instance_.devices();
    if (window != nullptr) {
        createSurface_ = window->create;
        surface_ = {instance(), createSurface_(*instance())};
    }

    const vk::raii::PhysicalDevice* chosen = chooseDevice(devices, *surface_);
    if (chosen == nullptr) {
        const std::string wanted = wantedDevice();
        noDevice("no Vulkan device" + (wanted.empty() ? "" : " that matches BERM_DEVICE=\"" + wanted + "\"") +
                 (window != nullptr ? " can draw in this window" : " can draw"));
    }
    physical_ = {instance(), **chosen};
    queueFamily_ = drawingFamily(physical_, *surface_).value_or(0);
    name_ = nameOf(physical_);
    openDevice();
}

// A window may have only one surface at a time.
void Gpu::renewSurface() {
    surface_.clear();
    surface_ = {instance(), createSurface_(*instance())};
    if (!physical_.getSurfaceSupportKHR(queueFamily_, *surface_)) {
        throw std::runtime_error(name_ + " can no longer draw in this window");
    }
}

void Gpu::openDevice() {
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = queueFamily_, .queueCount = 1, .pQueuePriorities = &priority};
    // Every device of Vulkan 1.3 has these. `discard` in a shader needs one of the first two, by the compiler's choice.
    vk::PhysicalDeviceVulkan13Features newest{.shaderDemoteToHelperInvocation = true,
                                              .shaderTerminateInvocation = true,
                                              .synchronization2 = true,
                                              .dynamicRendering = true,
                                              .maintenance4 = true};
    const vk::PhysicalDeviceVulkan12Features newer{.pNext = &newest, .separateDepthStencilLayouts = true};
    const vk::PhysicalDeviceFeatures features{.multiDrawIndirect = true,
                                              .drawIndirectFirstInstance = true,
                                              .samplerAnisotropy = filtersAnisotropically(),
                                              .shaderClipDistance = true};
    const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    device_ = physical_.createDevice({.pNext = &newer,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .enabledExtensionCount = *surface_ ? 1U : 0U,
                                      .ppEnabledExtensionNames = &swapchain,
                                      .pEnabledFeatures = &features});
    queue_ = device_.getQueue(queueFamily_, 0);
    pool_ = device_.createCommandPool({.queueFamilyIndex = queueFamily_});
    commands_ = std::move(device_.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front());
    done_ = device_.createFence({});
}

vk::raii::DeviceMemory Gpu::allocate(const vk::MemoryRequirements& needs, vk::MemoryPropertyFlags required,
                                     vk::MemoryPropertyFlags preferred) const {
    const vk::PhysicalDeviceMemoryProperties memory = physical_.getMemoryProperties();
    for (const vk::MemoryPropertyFlags wanted : {required | preferred, required}) {
        for (std::uint32_t k = 0; k < memory.memoryTypeCount; ++k) {
            const auto [flags, heap] = memory.memoryTypes[k];
            const bool suits = (flags & wanted) == wanted && !(flags & ~kPlainMemory);
            if ((needs.memoryTypeBits >> k & 1U) == 0 || !suits || needs.size > memory.memoryHeaps[heap].size) continue;
            try {
                return device_.allocateMemory({.allocationSize = needs.size, .memoryTypeIndex = k});
            } catch (const vk::OutOfDeviceMemoryError&) {
                continue;  // another heap may have room
            }
        }
    }
    throw vk::OutOfDeviceMemoryError("vk::Device::allocateMemory");
}

Buffer Gpu::makeBuffer(vk::DeviceSize size, vk::BufferUsageFlags usage) const {
    // Many cards let the host reach only 256 MB of their own memory, which is kept for what is drawn from.
    vk::MemoryPropertyFlags preferred = Memory::eDeviceLocal;
    if (usage & vk::BufferUsageFlagBits::eTransferSrc) preferred = {};
    if (usage & vk::BufferUsageFlagBits::eTransferDst) preferred = Memory::eHostCached;
    Buffer made{.buffer = device_.createBuffer({.size = size, .usage = usage}), .size = size};
    made.memory =
        allocate(made.buffer.getMemoryRequirements(), Memory::eHostVisible | Memory::eHostCoherent, preferred);
    made.buffer.bindMemory(*made.memory, 0);
    made.bytes = static_cast<std::byte*>(made.memory.mapMemory(0, size));
    return made;
}

Image Gpu::makeImage(const ImageSpec& spec) const {
    using Usage = vk::ImageUsageFlagBits;
    const vk::Extent2D extent = extentOf(spec.size);
    if (const int most = longestSide(); std::max(spec.size.width, spec.size.height) > most) {
        throw std::runtime_error(name_ + " takes images of up to " + std::to_string(most) +
                                 " pixels a side, and this needs " + std::to_string(extent.width) + " x " +
                                 std::to_string(extent.height));
    }
    Image made{.image = device_.createImage({.imageType = vk::ImageType::e2D,
                                             .format = spec.format,
                                             .extent = {extent.width, extent.height, 1},
                                             .mipLevels = spec.levels,
                                             .arrayLayers = std::max(1U, spec.layers),
                                             .samples = spec.samples,
                                             .usage = spec.usage})};
    made.memory = allocate(made.image.getMemoryRequirements(), {}, vk::MemoryPropertyFlagBits::eDeviceLocal);
    made.image.bindMemory(*made.memory, 0);
    if (!(spec.usage & ~(Usage::eTransferSrc | Usage::eTransferDst))) return made;
    const bool depth = static_cast<bool>(spec.usage & Usage::eDepthStencilAttachment);
    const auto aspect = depth ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor;
    made.view =
        device_.createImageView({.image = *made.image,
                                 .viewType = spec.layers > 0 ? vk::ImageViewType::e2DArray : vk::ImageViewType::e2D,
                                 .format = spec.format,
                                 .subresourceRange = {aspect, 0, spec.levels, 0, VK_REMAINING_ARRAY_LAYERS}});
    return made;
}

void Gpu::fill(Buffer& buffer, std::span<const std::byte> bytes, vk::BufferUsageFlags usage) const {
    constexpr std::size_t kSpare = 4096;
    if (bytes.size() >= buffer.size) buffer = makeBuffer(bytes.size() * 3 / 2 + kSpare, usage);
    std::copy(bytes.begin(), bytes.end(), buffer.bytes);
}

int Gpu::longestSide() const {
    const vk::PhysicalDeviceLimits limits = physical_.getProperties().limits;
    return static_cast<int>(
        std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight}));
}

DeviceClass Gpu::deviceClass() const {
    const vk::PhysicalDeviceType type = physical_.getProperties().deviceType;
    if (type == vk::PhysicalDeviceType::eCpu) return DeviceClass::cpu;
    return type == vk::PhysicalDeviceType::eDiscreteGpu ? DeviceClass::discrete : DeviceClass::integrated;
}

const Commands& Gpu::begin() {
    finish();
    pool_.reset();
    commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    return commands_;
}

void Gpu::submit(vk::Semaphore signal) {
    commands_.end();
    device_.resetFences(*done_);
    queue_.submit(vk::SubmitInfo{.commandBufferCount = 1,
                                 .pCommandBuffers = &*commands_,
                                 .signalSemaphoreCount = signal ? 1U : 0U,
                                 .pSignalSemaphores = signal ? &signal : nullptr},
                  *done_);
    inFlight_ = true;
}

bool Gpu::finishWithin(std::chrono::nanoseconds patience) {
    const auto limit = static_cast<std::uint64_t>(std::max<std::int64_t>(patience.count(), 0));
    inFlight_ = inFlight_ && device_.waitForFences(*done_, true, limit) != vk::Result::eSuccess;
    return !inFlight_;
}

void Gpu::finish() {
    if (inFlight_) static_cast<void>(device_.waitForFences(*done_, true, UINT64_MAX));  // it succeeds or throws
    inFlight_ = false;
}

void Gpu::drain() const noexcept {
    device_.getDispatcher()->vkDeviceWaitIdle(*device_);
}

void transition(const Commands& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                vk::ImageAspectFlags aspect) {
    const vk::ImageMemoryBarrier2 barrier{
        .srcStageMask = vk::PipelineStageFlagBits2::eAllCommands,
        .srcAccessMask = vk::AccessFlagBits2::eMemoryWrite,
        .dstStageMask = vk::PipelineStageFlagBits2::eAllCommands,
        .dstAccessMask = vk::AccessFlagBits2::eMemoryRead | vk::AccessFlagBits2::eMemoryWrite,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    commands.pipelineBarrier2({.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier});
}

void stretch(const Commands& commands, vk::Image from, PixelSize fromSize, vk::Image to, PixelSize toSize, int left) {
    const vk::ImageSubresourceLayers colour{vk::ImageAspectFlagBits::eColor, 0, 0, 1};
    vk::ImageBlit region{.srcSubresource = colour, .dstSubresource = colour};
    region.srcOffsets[1] = vk::Offset3D{fromSize.width, fromSize.height, 1};
    region.dstOffsets[0].x = left;
    region.dstOffsets[1] = vk::Offset3D{left + toSize.width, toSize.height, 1};
    commands.blitImage(from, vk::ImageLayout::eTransferSrcOptimal, to, vk::ImageLayout::eTransferDstOptimal, region,
                       fromSize == toSize ? vk::Filter::eNearest : vk::Filter::eLinear);
}

}  // namespace berm::render
