#include "app/play/play.hpp"

#include <algorithm>
#include <thread>

#include "app/play/draw_loop.hpp"

namespace berm {
namespace {

bool drawsOnCpu(const std::vector<VulkanDevice>& devices) {
    return std::any_of(devices.begin(), devices.end(),
                       [](const VulkanDevice& device) { return device.chosen && device.kind == "CPU"; });
}

}  // namespace

// The solver's workers wait for each other many times a step, so one that loses its core holds up the rest. Half of
// the logical cores is one to each physical core; a software driver wants most of them for itself.
int playThreads(int cores, bool drawingOnCpu) {
    return std::clamp(cores / (drawingOnCpu ? 4 : 2), 1, 8);
}

int playThreads(const std::vector<VulkanDevice>& devices) {
    return playThreads(static_cast<int>(std::thread::hardware_concurrency()), drawsOnCpu(devices));
}

PlayReport play(PlaySettings settings, Clock& clock) {
    Keyboard keyboard;
    Mouse mouse;
    Window window(settings.size, keyboard, mouse);
    const std::vector<VulkanDevice> devices = listVulkanDevices();
    if (settings.session.threads == 0) settings.session.threads = playThreads(devices);

    Shell shell(settings, clock, keyboard, window.keyCaps(), drawsOnCpu(devices));
    Theatre& theatre = shell.theatre();
    SecondWindow second(settings.size);
    DrawLoop drawLoop(settings.drawing, shell, window, second, mouse, clock);
    window.show();

    Task drawing;
    theatre.start();
    drawing.start([&](const std::stop_token& stop) { drawLoop.run(stop); });
    while (!window.closeRequested() && !theatre.ended() && !drawing.ended()) {
        window.pumpEvents();
        second.serve();
    }

    // The physics stops first, so that the last frame is of the last step.
    theatre.finish();
    drawing.requestStop();
    while (!drawing.ended()) window.pumpEvents();
    drawing.finish();
    PlayReport report = theatre.report();
    report.frameRate = drawLoop.meanFrameRate();
    return report;
}

}  // namespace berm
