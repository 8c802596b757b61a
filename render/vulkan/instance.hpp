// A Vulkan instance, with the validation layer if that is wanted.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/common/devices.hpp"
#include "render/vulkan/vulkan.hpp"

namespace berm::render {

// Throws NoVulkanDevice, with what to install.
[[noreturn]] void noDevice(const std::string& why);

class VulkanInstance {
public:
    // Giving a log turns on the validation layer. Throws NoVulkanDevice.
    VulkanInstance(const std::vector<std::string>& extensions, std::shared_ptr<ValidationLog> log);

    const vk::raii::Instance& get() const { return instance_; }

    // At least one. Throws NoVulkanDevice.
    std::vector<vk::raii::PhysicalDevice> devices() const;

private:
    std::shared_ptr<ValidationLog> log_;
    vk::raii::Context context_;
    vk::raii::Instance instance_ = nullptr;
    vk::raii::DebugUtilsMessengerEXT messenger_ = nullptr;
};

}  // namespace berm::render
