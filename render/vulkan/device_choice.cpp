#include "render/vulkan/device_choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "render/vulkan/instance.hpp"
#include "render/vulkan/pipelines.hpp"
#include "render/vulkan/swapchain.hpp"

namespace berm::render {
namespace {

struct Kind {
    const char* name;
    int merit;
};

Kind kindOf(const vk::raii::PhysicalDevice& device) {
    switch (device.getProperties().deviceType) {
        case vk::PhysicalDeviceType::eDiscreteGpu:
            return {"discrete GPU", 4};
        case vk::PhysicalDeviceType::eIntegratedGpu:
            return {"integrated GPU", 3};
        case vk::PhysicalDeviceType::eVirtualGpu:
            return {"virtual GPU", 2};
        case vk::PhysicalDeviceType::eCpu:
            return {"CPU", 1};
        default:
            return {"other", 0};
    }
}

// A card with no display of its own may fail any one of these, and may answer with an error where it means no.
bool presents(const vk::raii::PhysicalDevice& device, std::uint32_t family, vk::SurfaceKHR surface) {
    const auto isSwapchain = [](const vk::ExtensionProperties& extension) {
        return std::string_view(extension.extensionName.data()) == VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    };
    const std::vector<vk::ExtensionProperties> extensions = device.enumerateDeviceExtensionProperties();
    if (std::none_of(extensions.begin(), extensions.end(), isSwapchain)) return false;
    try {
        return device.getSurfaceSupportKHR(family, surface) && windowFormat(device, surface);
    } catch (const vk::SystemError&) {
        return false;
    }
}

}  // namespace

std::optional<std::uint32_t> drawingFamily(const vk::raii::PhysicalDevice& device, vk::SurfaceKHR surface) {
    if (device.getProperties().apiVersion < VK_API_VERSION_1_3) return std::nullopt;
    const vk::PhysicalDeviceFeatures has = device.getFeatures();
    if ((has.multiDrawIndirect & has.drawIndirectFirstInstance & has.shaderClipDistance) == 0) return std::nullopt;
    const auto depthUses =
        vk::FormatFeatureFlagBits::eDepthStencilAttachment | vk::FormatFeatureFlagBits::eSampledImage;
    if ((device.getFormatProperties(kDepthFormat).optimalTilingFeatures & depthUses) != depthUses) return std::nullopt;
    const std::vector<vk::QueueFamilyProperties> families = device.getQueueFamilyProperties();
    for (std::uint32_t k = 0; k < families.size(); ++k) {
        const bool draws = static_cast<bool>(families[k].queueFlags & vk::QueueFlagBits::eGraphics);
        if (draws && (!surface || presents(device, k, surface))) return k;
    }
    return std::nullopt;
}

std::string nameOf(const vk::raii::PhysicalDevice& device) {
    return device.getProperties().deviceName.data();
}

std::string wantedDevice() {
    const char* value = std::getenv("BERM_DEVICE");
    return value != nullptr ? value : "";
}

const vk::raii::PhysicalDevice* chooseDevice(const std::vector<vk::raii::PhysicalDevice>& devices,
                                             vk::SurfaceKHR surface) {
    const std::string wanted = wantedDevice();
    const vk::raii::PhysicalDevice* best = nullptr;
    for (const vk::raii::PhysicalDevice& device : devices) {
        if (nameOf(device).find(wanted) == std::string::npos || !drawingFamily(device, surface)) continue;
        if (best == nullptr || kindOf(device).merit > kindOf(*best).merit) best = &device;
    }
    return best;
}

}  // namespace berm::render

namespace berm {

std::vector<VulkanDevice> listVulkanDevices() {
    const render::VulkanInstance instance({}, nullptr);
    const std::vector<vk::raii::PhysicalDevice> devices = instance.devices();
    const vk::raii::PhysicalDevice* chosen = render::chooseDevice(devices, {});
    std::vector<VulkanDevice> list;
    for (const vk::raii::PhysicalDevice& device : devices) {
        const std::uint32_t version = device.getProperties().apiVersion;
        list.push_back({.name = render::nameOf(device),
                        .kind = render::kindOf(device).name,
                        .version = std::to_string(VK_API_VERSION_MAJOR(version)) + "." +
                                   std::to_string(VK_API_VERSION_MINOR(version)) + "." +
                                   std::to_string(VK_API_VERSION_PATCH(version)),
                        .usable = render::drawingFamily(device, {}).has_value(),
                        .chosen = &device == chosen});
    }
    return list;
}

}  // namespace berm
