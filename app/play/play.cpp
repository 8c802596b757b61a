#include "app/play/play.hpp"

#include <algorithm>
#include <thread>

#include "app/files/input_error.hpp"
#include "app/play/draw_loop.hpp"
#include "app/play/last_words.hpp"

namespace berm {
namespace {

// Keeps the first of them, while the rest of the stopping goes on.
class FirstFailure {
public:
    void during(const std::function<void()>& work) {
        try {
            work();
        } catch (const std::bad_alloc&) {
            if (words_.empty()) words_ = "out of memory";
        } catch (const std::exception& error) {
            if (!words_.empty()) return;
            words_ = error.what();
            ofInput_ = dynamic_cast<const InputError*>(&error) != nullptr;
        }
    }

    // If there was one, with `more` after it.
    void throwOn(const std::string& more, const std::filesystem::path& userFolder) const {
        if (words_.empty()) return;
        const std::string all = more.empty() ? words_ : words_ + (words_.ends_with('.') ? " " : ". ") + more;
        leaveLastWords(userFolder, "Last time, Berm had to stop: " + all);
        if (ofInput_) throw InputError(all);
        throw std::runtime_error(all);
    }

private:
    std::string words_;
    bool ofInput_ = false;
};

}  // namespace

bool drawsOnCpu(const std::vector<VulkanDevice>& devices) {
    return std::any_of(devices.begin(), devices.end(),
                       [](const VulkanDevice& device) { return device.chosen && device.kind == "CPU"; });
}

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
    const auto stopAsked = [&] { return window.closeRequested() || (settings.stopAsked && settings.stopAsked()); };
    FirstFailure failure;
    failure.during([&] {
        while (!stopAsked() && !theatre.ended() && !drawing.ended()) {
            window.pumpEvents();
            second.serve();
        }
    });

    // The physics stops first. So the last frame is of the last step, and the recording is on the disk whatever a
    // failed graphics driver may then do.
    failure.during([&] { theatre.finish(); });
    drawing.requestStop();
    while (!drawing.ended()) window.pumpEvents();
    failure.during([&] { drawing.finish(); });

    PlayReport report = theatre.report();
    report.frameRate = drawLoop.meanFrameRate();
    failure.during([&] { report.parting = shell.part(); });
    failure.throwOn(report.parting.all(), settings.userFolder);
    if (!report.parting.lost.empty())
        leaveLastWords(settings.userFolder, "As Berm last closed: " + report.parting.lost);
    return report;
}

}  // namespace berm
