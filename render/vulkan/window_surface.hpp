// What Vulkan needs of a window that someone else has opened. The renderer destroys the surfaces.
#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <string>
#include <vector>

namespace berm {

struct WindowSurface {
    std::vector<std::string> instanceExtensions;  // that the window system needs
    std::function<VkSurfaceKHR(VkInstance)>
        create;  // may throw. Called again, as a frame is drawn, if the surface is lost
};

}  // namespace berm
