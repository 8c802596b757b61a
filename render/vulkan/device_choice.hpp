// Which Vulkan device draws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/vulkan/vulkan.hpp"

namespace berm::render {

// A queue family that draws, and presents to the surface if there is one. None if the device will not do.
std::optional<std::uint32_t> drawingFamily(const vk::raii::PhysicalDevice& device, vk::SurfaceKHR surface);

// The environment's BERM_DEVICE; mostly empty.
std::string wantedDevice();

// The best of those that will do and have that in their names, or null.
const vk::raii::PhysicalDevice* chooseDevice(const std::vector<vk::raii::PhysicalDevice>& devices,
                                             vk::SurfaceKHR surface);

std::string nameOf(const vk::raii::PhysicalDevice& device);

}  // namespace berm::render
