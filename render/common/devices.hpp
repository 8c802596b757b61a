// Which Vulkan devices there are, and the validation layer.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace berm {

// There is no driver, or no device that can do the job. what() says what to install.
class NoVulkanDevice : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct VulkanDevice {
    std::string name;
    std::string kind;     // "discrete GPU", "integrated GPU", "virtual GPU", "CPU" or "other"
    std::string version;  // of Vulkan, such as "1.3.230"
    bool usable = false;  // it has Vulkan 1.3 and can draw
    bool chosen = false;  // pictures are drawn on it, as is the window unless it cannot present there
};

// The best usable device is chosen, among those whose names contain the environment's BERM_DEVICE.
// Throws NoVulkanDevice if there is no driver or no device at all.
std::vector<VulkanDevice> listVulkanDevices();

// Counts the validation layer's warnings and errors, each of which also goes to stderr. It outlives the renderer that
// it is given to, so that complaints at shutdown count too.
struct ValidationLog {
    std::atomic<int> messages{0};
};

enum class Quality {
    automatic,  // chosen from the device. The environment's BERM_QUALITY overrides it
    light,
    medium,
    full,
    ultra,
};

inline constexpr std::array<std::string_view, 5> kQualityNames{"auto", "light", "medium", "full", "ultra"};

struct RenderOptions {
    Quality quality = Quality::automatic;

    // Giving a log turns on the validation layer, with its synchronisation checks. So does BERM_VALIDATE=1.
    // The renderer throws std::runtime_error if the layer is wanted and is not installed.
    std::shared_ptr<ValidationLog> validation;

    bool timed = false;     // each pass, for FrameStats
    bool asWindow = false;  // pictures are drawn as a window would be, for speed
};

}  // namespace berm
