// A driver whose window goes wrong on request, and which counts what it has made.
#include <xcb/xcb.h>

#include <cstring>

#include "tests/render/window_faults/drivers/wrapper.hpp"

// It needs the two above.
#include <vulkan/vulkan_xcb.h>

namespace berm {
namespace {

using Allocator = const VkAllocationCallbacks*;

bool outOfDate = false;  // the newest swapchain
VkFence imageFence = VK_NULL_HANDLE;
std::map<VkDeviceMemory, long> allocated;

template <class Info, class Handle>
struct Counted {
    static inline std::string kind;

    static VkResult create(VkDevice device, const Info* info, Allocator allocator, Handle* made) {
        const VkResult result = mesa<decltype(&create)>(device, info, allocator, made);
        faults().alive[kind] += result == VK_SUCCESS ? 1 : 0;
        return result;
    }

    static void destroy(VkDevice device, Handle handle, Allocator allocator) {
        faults().alive[kind] -= handle != VK_NULL_HANDLE ? 1 : 0;
        mesa<decltype(&destroy)>(device, handle, allocator);
    }

    static void watch(Lookup& lookup, const std::string& name) {
        kind = name;
        lookup.replace("vkCreate" + name, create);
        lookup.replace("vkDestroy" + name, destroy);
    }
};
using Swapchains = Counted<VkSwapchainCreateInfoKHR, VkSwapchainKHR>;

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, Allocator allocator, VkDeviceMemory* made) {
    const VkResult result = mesa<decltype(&allocate)>(device, info, allocator, made);
    if (result == VK_SUCCESS) faults().alive["bytes"] += allocated[*made] = static_cast<long>(info->allocationSize);
    void* bytes = nullptr;
    if (result == VK_SUCCESS && faults().dirty &&
        mesa<PFN_vkMapMemory>(device, *made, 0, VK_WHOLE_SIZE, 0, &bytes) == VK_SUCCESS) {
        std::memset(bytes, 0xFF, info->allocationSize);  // white, and not a number
        mesa<PFN_vkUnmapMemory>(device, *made);
    }
    return result;
}

void release(VkDevice device, VkDeviceMemory memory, Allocator allocator) {
    faults().alive["bytes"] -= allocated[memory];
    allocated.erase(memory);
    mesa<decltype(&release)>(device, memory, allocator);
}

// Counts a fault off, if one is due.
bool due(int& count) {
    return count > 0 && count-- > 0;
}

VkResult createSurface(VkInstance instance, const VkXcbSurfaceCreateInfoKHR* info, Allocator allocator,
                       VkSurfaceKHR* made) {
    ++faults().surfacesMade;
    faults().lost = faults().lostOnPresent = false;
    return mesa<decltype(&createSurface)>(instance, info, allocator, made);
}

VkResult capabilities(VkPhysicalDevice device, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR* can) {
    if (faults().lost) return VK_ERROR_SURFACE_LOST_KHR;
    const VkResult result = mesa<decltype(&capabilities)>(device, surface, can);
    if (faults().minimised) can->currentExtent = can->minImageExtent = can->maxImageExtent = {0, 0};
    if (faults().odd) {
        can->currentTransform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR;
        can->supportedTransforms |= can->currentTransform;
        can->supportedCompositeAlpha = VK_COMPOSITE_ALPHA_PRE_MULTIPLIED_BIT_KHR;
        can->minImageCount = can->maxImageCount = 2;
    }
    if (faults().sizeless) {
        can->currentExtent = {UINT32_MAX, UINT32_MAX};
        can->minImageExtent = {1, 1};
        can->maxImageExtent = {Faults::kLargestSizeless, Faults::kLargestSizeless};
    }
    return result;
}

VkResult createSwapchain(VkDevice device, const VkSwapchainCreateInfoKHR* info, Allocator allocator,
                         VkSwapchainKHR* made) {
    if (faults().lost) return VK_ERROR_SURFACE_LOST_KHR;
    if (due(faults().outOfDateCreations)) return VK_ERROR_OUT_OF_DATE_KHR;
    if (info->imageExtent.width - 1 >= 16384) return VK_ERROR_INITIALIZATION_FAILED;
    ++faults().swapchainsMade;
    faults().upright = info->preTransform == VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    due(faults().suboptimalSwapchains);
    outOfDate = false;
    return Swapchains::create(device, info, allocator, made);
}

// X calls a swapchain suboptimal if it is not the window's size, which a surface with no size never does.
VkResult judged(VkResult result, bool onPresent) {
    if (faults().sizeless && result == VK_SUBOPTIMAL_KHR) return VK_SUCCESS;
    const bool suboptimal = faults().suboptimalSwapchains > 0 && faults().suboptimalOnPresent == onPresent;
    return suboptimal && result == VK_SUCCESS ? VK_SUBOPTIMAL_KHR : result;
}

VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, uint64_t patience, VkSemaphore semaphore, VkFence fence,
                 uint32_t* index) {
    if (faults().lost) return VK_ERROR_SURFACE_LOST_KHR;
    outOfDate = outOfDate || faults().minimised || due(faults().outOfDateAcquires);
    if (outOfDate) return VK_ERROR_OUT_OF_DATE_KHR;
    if (faults().hidden) return VK_TIMEOUT;
    imageFence = fence;
    return judged(mesa<decltype(&acquire)>(device, swapchain, patience, semaphore, fence, index), false);
}

VkResult wait(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all, uint64_t patience) {
    if (faults().slowImage && fences[0] == imageFence) return VK_TIMEOUT;
    return mesa<decltype(&wait)>(device, count, fences, all, patience);
}

// One that fails still waits on its semaphore, and gives up its image.
VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
    const VkResult result = mesa<decltype(&present)>(queue, info);
    faults().lost = faults().lostOnPresent;
    if (faults().lost) return VK_ERROR_SURFACE_LOST_KHR;
    outOfDate = due(faults().outOfDatePresents);
    if (outOfDate) return VK_ERROR_OUT_OF_DATE_KHR;
    ++faults().presented;
    return judged(result, true);
}

}  // namespace

void takeOver(Lookup& lookup) {
    Counted<VkSemaphoreCreateInfo, VkSemaphore>::watch(lookup, "Semaphore");
    Counted<VkFenceCreateInfo, VkFence>::watch(lookup, "Fence");
    Counted<VkImageCreateInfo, VkImage>::watch(lookup, "Image");
    Counted<VkImageViewCreateInfo, VkImageView>::watch(lookup, "ImageView");
    Counted<VkFramebufferCreateInfo, VkFramebuffer>::watch(lookup, "Framebuffer");
    Counted<VkBufferCreateInfo, VkBuffer>::watch(lookup, "Buffer");
    Counted<VkSamplerCreateInfo, VkSampler>::watch(lookup, "Sampler");
    Counted<VkDescriptorPoolCreateInfo, VkDescriptorPool>::watch(lookup, "DescriptorPool");
    Swapchains::kind = "Swapchain";
    lookup.replace("vkCreateSwapchainKHR", createSwapchain);
    lookup.replace("vkDestroySwapchainKHR", Swapchains::destroy);
    lookup.replace("vkAllocateMemory", allocate);
    lookup.note<PFN_vkMapMemory>("vkMapMemory");
    lookup.note<PFN_vkUnmapMemory>("vkUnmapMemory");
    lookup.replace("vkWaitForFences", wait);
    lookup.replace("vkFreeMemory", release);
    lookup.replace("vkCreateXcbSurfaceKHR", createSurface);
    lookup.replace("vkGetPhysicalDeviceSurfaceCapabilitiesKHR", capabilities);
    lookup.replace("vkAcquireNextImageKHR", acquire);
    lookup.replace("vkQueuePresentKHR", present);
}

}  // namespace berm
