#include <fmt/core.h>

#include <thread>

#include "app/cli/commands.hpp"
#include "app/hardware/diagnosis.hpp"
#include "app/play/play.hpp"
#include "app/scenario/user_files.hpp"
#include "app/wizard/device_report.hpp"
#include "app/wizard/profile_store.hpp"
#include "input/gamepads.hpp"
#include "physics/particles/solver.hpp"
#include "render/common/devices.hpp"

namespace berm {
namespace {

std::vector<VulkanDevice> reportVulkan() {
    fmt::print("Vulkan devices\n");
    std::vector<VulkanDevice> devices;
    try {
        devices = listVulkanDevices();
    } catch (const std::runtime_error& error) {
        fmt::print("  none: {}\n", error.what());
    }
    for (const VulkanDevice& device : devices) {
        const char* use = device.chosen ? "in use" : device.usable ? "usable" : "not usable: Berm needs Vulkan 1.3";
        fmt::print("  {} ({}, Vulkan {}): {}\n", device.name, device.kind, device.version, use);
        if (device.chosen && device.kind == "CPU") {
            fmt::print("    This draws in software, and slowly. If the PC has a GPU, install its Vulkan driver.\n");
        }
    }
    return devices;
}

// A broken installation must not hide the rest.
void reportCuda() {
    Model sample;
    try {
        sample = *loadScenario("demo").model;
    } catch (const std::runtime_error& error) {
        printNote(error.what());
    }
    fmt::print("{}", diagnoseCuda(sample));
}

void reportControllers() {
    fmt::print("Controllers\n");
    Gamepads pads;
    ProfileStore store(configFolder(), true);
    const auto profile = std::make_shared<const ControlProfile>(store.loadLast());
    pads.use(profile);
    PadState state;
    pads.read(state);
    if (const std::string trouble = store.takeMessage(); !trouble.empty()) fmt::print("  {}\n", trouble);
    if (!store.names().empty()) fmt::print("  Profile: {}\n", profile->name);
    for (const std::string& line : describeDevices(state)) fmt::print("  {}\n", line);
    if (state.asking) fmt::print("  Two of these look alike, so Berm asks which is which when it starts.\n");
    if (state.devices.empty()) {
        fmt::print("  none{}{}. The keyboard works every lever.\n", pads.failure().empty() ? "" : ": ", pads.failure());
    }
}

}  // namespace

int doctorCommand() {
    const std::vector<VulkanDevice> devices = reportVulkan();
    reportCuda();
    reportControllers();
    fmt::print("Vector instructions\n  {}: in use\n", vectorInstructions());
    fmt::print("Cores\n  {}: the physics takes all of them in `run`, and {} in `play`, unless --threads is given.\n",
               std::thread::hardware_concurrency(), playThreads(devices));
    return 0;
}

}  // namespace berm
