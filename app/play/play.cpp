#include "app/play/play.hpp"

#include <algorithm>
#include <thread>

namespace berm {

// The solver's workers wait for each other many times a step, so one that loses its core holds up the rest. Half of
// the logical cores is one to each physical core; a software driver wants most of them for itself.
int playThreads(int cores, bool drawingOnCpu) {
    return std::clamp(cores / (drawingOnCpu ? 4 : 2), 1, 8);
}

int playThreads(const std::vector<VulkanDevice>& devices) {
    const auto onCpu = [](const VulkanDevice& device) { return device.chosen && device.kind == "CPU"; };
    return playThreads(static_cast<int>(std::thread::hardware_concurrency()),
                       std::any_of(devices.begin(), devices.end(), onCpu));
}

PlayReport play(PlaySettings settings, Clock& clock) {
    const std::string& name = settings.session.scenario.model->name;
    Keyboard keyboard;
    Window window(name.empty() ? "Berm" : "Berm: " + name, settings.size, keyboard);
    if (settings.session.threads == 0) settings.session.threads = playThreads(listVulkanDevices());

    PhysicsThread physics(settings.session, clock, keyboard);
    DrawLoop drawLoop(settings.session, settings.drawing, window, clock);
    window.show();

    Task drawing;
    physics.start();
    drawing.start([&](const std::stop_token& stop) { drawLoop.run(physics, stop); });
    while (!window.closeRequested() && !physics.ended() && !drawing.ended()) window.pumpEvents();

    // The physics stops first, so that the last frame is of the last step.
    const TimePlayed time = physics.finish();
    drawing.requestStop();
    while (!drawing.ended()) window.pumpEvents();
    drawing.finish();
    const PlayStatus status = physics.takeNews().status;
    return {time, drawLoop.meanFrameRate(), status.movedEarlier + status.gauges.moved, status.restarts};
}

}  // namespace berm
