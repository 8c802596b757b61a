#include "render/vulkan/swapchain.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace berm::render {
namespace {

using Usage = vk::ImageUsageFlagBits;

// The scene is scaled on to a window's image, the panels are drawn over it, and it may be read back.
constexpr vk::ImageUsageFlags kWindowUsage = Usage::eTransferDst | Usage::eColorAttachment | Usage::eTransferSrc;

constexpr int kMostTries = 4;  // in one frame. While a window is dragged, a new swapchain may be out of date at once

// Both the scene and ImGui write display values, so the format must not convert them. A desktop of 30 bits may offer
// only the last two.
constexpr std::array kFormats{vk::Format::eB8G8R8A8Unorm, vk::Format::eR8G8B8A8Unorm,
                              vk::Format::eA2B10G10R10UnormPack32, vk::Format::eA2R10G10B10UnormPack32};

// Every pixel is opaque, so any of these looks the same. A surface has at least one.
vk::CompositeAlphaFlagBitsKHR compositeAlpha(vk::CompositeAlphaFlagsKHR offered) {
    using enum vk::CompositeAlphaFlagBitsKHR;
    for (const vk::CompositeAlphaFlagBitsKHR kind : {eOpaque, eInherit, ePreMultiplied}) {
        if (offered & kind) return kind;
    }
    return ePostMultiplied;
}

}  // namespace

std::optional<vk::Format> windowFormat(const vk::raii::PhysicalDevice& device, vk::SurfaceKHR surface) {
    if ((device.getSurfaceCapabilitiesKHR(surface).supportedUsageFlags & kWindowUsage) != kWindowUsage)
        return std::nullopt;
    const std::vector<vk::SurfaceFormatKHR> offers = device.getSurfaceFormatsKHR(surface);
    const auto uses = vk::FormatFeatureFlagBits::eBlitDst | vk::FormatFeatureFlagBits::eColorAttachmentBlend;
    for (const vk::Format format : kFormats) {
        const vk::SurfaceFormatKHR wanted{format, vk::ColorSpaceKHR::eSrgbNonlinear};
        const bool offered = std::find(offers.begin(), offers.end(), wanted) != offers.end();
        if (offered && (device.getFormatProperties(format).optimalTilingFeatures & uses) == uses) return format;
    }
    return std::nullopt;
}

Swapchain::Swapchain(Gpu& gpu, vk::Format format, vk::RenderPass pass)
    : gpu_(gpu), format_(format), pass_(pass), free_(gpu.device().createFence({})) {}

Swapchain::~Swapchain() {
    constexpr std::uint64_t kSecond = 1'000'000'000;
    const auto fence = static_cast<VkFence>(*free_);
    if (held_) gpu_.device().getDispatcher()->vkWaitForFences(*gpu_.device(), 1, &fence, VK_TRUE, kSecond);
    gpu_.drain();
}

const WindowImage* Swapchain::acquire(PixelSize windowSize, std::chrono::nanoseconds patience) {
    for (int tries = 0; tries < kMostTries; ++tries) {
        try {
            return tryToAcquire(windowSize, static_cast<std::uint64_t>(patience.count()));
        } catch (const vk::OutOfDateKHRError&) {
            fit_ = Fit::outOfDate;
        } catch (const vk::SurfaceLostKHRError&) {
            fit_ = Fit::lost;
        }
    }
    return nullptr;
}

// A driver may name an image at once, while the display still has it. Only the fence says when it is free.
const WindowImage* Swapchain::tryToAcquire(PixelSize windowSize, std::uint64_t patience) {
    const auto isFree = [&] { return gpu_.device().waitForFences(*free_, true, patience) == vk::Result::eSuccess; };
    if (held_ && !isFree()) return nullptr;
    if ((fit_ != Fit::good || windowSize != windowSize_) && !remake(windowSize)) return nullptr;
    if (held_) return &images_[index_];

    gpu_.device().resetFences(*free_);
    const auto [result, index] = swapchain_.acquireNextImage(patience, {}, *free_);
    if (result != vk::Result::eSuccess && result != vk::Result::eSuboptimalKHR) return nullptr;
    held_ = true;
    acquiredAs_ = result;
    index_ = index;
    return isFree() ? &images_[index] : nullptr;
}

void Swapchain::present() {
    held_ = false;
    try {
        const vk::Result result = gpu_.queue().presentKHR({.waitSemaphoreCount = 1,
                                                           .pWaitSemaphores = &*images_[index_].drawn,
                                                           .swapchainCount = 1,
                                                           .pSwapchains = &*swapchain_,
                                                           .pImageIndices = &index_});
        // Some drivers call every swapchain suboptimal. One new one is tried, and not one for each frame.
        if (result == vk::Result::eSuccess && acquiredAs_ == vk::Result::eSuccess) {
            asGoodAsItGets_ = false;
        } else if (!asGoodAsItGets_) {
            fit_ = Fit::suboptimal;
        }
    } catch (const vk::OutOfDateKHRError&) {
        fit_ = Fit::outOfDate;
    } catch (const vk::SurfaceLostKHRError&) {
        fit_ = Fit::lost;
    }
}

bool Swapchain::remake(PixelSize windowSize) {
    gpu_.device().waitIdle();
    held_ = false;
    if (fit_ == Fit::lost) {
        images_.clear();
        swapchain_.clear();
        gpu_.renewSurface();
    }
    asGoodAsItGets_ = fit_ == Fit::suboptimal;
    fit_ = Fit::outOfDate;
    const vk::SurfaceCapabilitiesKHR can = gpu_.physical().getSurfaceCapabilitiesKHR(gpu_.surface());
    vk::Extent2D extent = can.currentExtent;
    if (extent.width == UINT32_MAX) {  // the surface takes its size from the swapchain
        const vk::Extent2D wanted = render::extentOf(windowSize);
        extent = vk::Extent2D{std::clamp(wanted.width, can.minImageExtent.width, can.maxImageExtent.width),
                              std::clamp(wanted.height, can.minImageExtent.height, can.maxImageExtent.height)};
    }
    if (extent.width == 0 || extent.height == 0) return false;

    images_.clear();
    const vk::raii::SwapchainKHR old = std::move(swapchain_);
    // The picture is drawn upright, so on a turned display the system must turn it.
    constexpr auto kUpright = vk::SurfaceTransformFlagBitsKHR::eIdentity;
    swapchain_ = gpu_.device().createSwapchainKHR(
        {.surface = gpu_.surface(),
         .minImageCount =
             std::min(std::max(can.minImageCount, 3U), can.maxImageCount > 0 ? can.maxImageCount : UINT32_MAX),
         .imageFormat = format_,
         .imageExtent = extent,
         .imageArrayLayers = 1,
         .imageUsage = kWindowUsage,
         .preTransform = can.supportedTransforms & kUpright ? kUpright : can.currentTransform,
         .compositeAlpha = compositeAlpha(can.supportedCompositeAlpha),
         .presentMode = vk::PresentModeKHR::eFifo,
         .clipped = false,  // a saved frame must be whole, even where the window is covered
         .oldSwapchain = *old});
    for (const vk::Image image : swapchain_.getImages()) images_.push_back(wrap(image, extent));
    windowSize_ = windowSize;
    size_ = {static_cast<int>(extent.width), static_cast<int>(extent.height)};
    fit_ = Fit::good;
    return true;
}

WindowImage Swapchain::wrap(vk::Image image, vk::Extent2D extent) const {
    const vk::raii::Device& device = gpu_.device();
    WindowImage made{.image = image, .drawn = device.createSemaphore({})};
    made.view = device.createImageView({.image = image,
                                        .viewType = vk::ImageViewType::e2D,
                                        .format = format_,
                                        .subresourceRange = {vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1}});
    made.framebuffer = device.createFramebuffer({.renderPass = pass_,
                                                 .attachmentCount = 1,
                                                 .pAttachments = &*made.view,
                                                 .width = extent.width,
                                                 .height = extent.height,
                                                 .layers = 1});
    return made;
}

}  // namespace berm::render
