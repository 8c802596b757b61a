#include "render/vulkan/vulkan.hpp"

namespace berm::render {
namespace {

const char* meaningOf(int result) {
    switch (result) {
        case VK_ERROR_DEVICE_LOST:
            return "the graphics device was lost: its driver has been reset, or the card has failed or been removed";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return "the graphics device has run out of memory: try a lower quality or a smaller size";
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return "the graphics driver has run out of memory";
        default:
            return "the graphics driver has failed";
    }
}

}  // namespace

std::string explanationOf(const vk::SystemError& error) {
    return std::string(meaningOf(error.code().value())) + " (" + error.what() + ")";
}

}  // namespace berm::render
