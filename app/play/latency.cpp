#include "app/play/latency.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <numbers>
#include <numeric>

#include "app/play/bindings_file.hpp"
#include "app/play/lever_watch.hpp"
#include "app/play/play.hpp"
#include "input/simulated_pad.hpp"
#include "physics/machine/machine_model.hpp"
#include "render/scene.hpp"
#include "render/window_renderer.hpp"

namespace berm {
namespace {

constexpr int kFramesToWarmUp = 20;    // in which the shaders are compiled, and the pad is found at rest
constexpr double kTimeToSettle = 1.5;  // for the machine and the head, s

bool leverIsOver(const Snapshot& snapshot) {
    const Levers& levers = snapshot.readings.machines.at(0).levers;
    return std::any_of(levers.begin(), levers.end(), [](double lever) { return std::abs(lever) > 0.5; });
}

// The drawing thread shows it each frame, while another works the stick.
class Tester {
public:
    Tester(Clock& clock, int moves) : clock_(clock), moves_(moves) {}

    void see(const FinishedFrame& frame) {
        const std::lock_guard lock(mutex_);
        const bool stepHasIt = leverIsOver(frame.renderer.scene().snapshot());
        if (watch_) {
            judge(frame, stepHasIt);
        } else {
            learn(frame, stepHasIt);
        }
        seen_.notify_all();
    }

    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        if (!seen_.wait(lock, stop, [&] { return atRest_.has_value(); })) return;
        move();
        if (!seen_.wait(lock, stop, [&] { return watch_.has_value(); })) return;
        for (int k = 0; k < moves_; ++k) {
            // Multiples of the golden ratio spread the moves evenly over the phases of a step and of a frame.
            const double wait = (1 + std::fmod(k * std::numbers::phi, 1.0) * 2) * std::max(result_.frame, kStep);
            lock.unlock();
            clock_.sleepUntil(clock_.now() + std::chrono::round<WallTime>(std::chrono::duration<double>(wait)), stop);
            lock.lock();
            move();
            if (!seen_.wait(lock, stop, [&] { return !movedAt_; })) return;
        }
    }

    // Once both threads have ended.
    LatencyResult result() {
        if (std::ssize(result_.delays) < moves_) throw std::runtime_error("the window was closed before the end");
        std::sort(result_.delays.begin(), result_.delays.end());
        return result_;
    }

private:
    void move() {
        over_ = !over_;
        framesSinceMove_ = 0;
        movedAt_ = clock_.now();
        pad_.push(SDL_CONTROLLER_AXIS_RIGHTY, over_ ? 1 : 0);
    }

    void learn(const FinishedFrame& frame, bool stepHasIt) {
        const render::Scene& scene = frame.renderer.scene();
        if (++frames_ == 1) pad_.tap(SDL_CONTROLLER_BUTTON_X);  // hides the panels
        if (!atRest_ && frames_ >= kFramesToWarmUp && scene.snapshot().readings.time() > kTimeToSettle)
            atRest_ = frame.picture;
        if (!atRest_ || !stepHasIt) return;
        if (!watch_.emplace(*atRest_, frame.picture).seesLever())
            throw std::runtime_error("the lever cannot be made out in the picture: try a larger --size");
        result_ = {.device = frame.renderer.deviceName(),
                   .quality = static_cast<Quality>(scene.settings().level + 1),
                   .size = frame.picture.size,
                   .queued = frame.renderer.imageCount() - 1};
        movedAt_.reset();
        frames_ = 0;
        since_ = frame.finished;
    }

    void judge(const FinishedFrame& frame, bool stepHasIt) {
        if (frame.picture.size != result_.size) throw std::runtime_error("the window changed its size before the end");
        result_.frame = toSeconds(frame.finished - since_) / ++frames_;
        const bool shown = watch_->showsOver(frame.picture);
        if (shown != stepHasIt && ++result_.disagreements > moves_)
            throw std::runtime_error("the picture changes too much for the lever to be followed");
        if (!movedAt_ || frame.finished < *movedAt_) return;
        result_.mostFrames = std::max(result_.mostFrames, ++framesSinceMove_);
        if (shown != over_) return;
        result_.delays.push_back(toSeconds(frame.finished - *movedAt_));
        movedAt_.reset();
    }

    Clock& clock_;
    int moves_;
    SimulatedPad pad_{"Simulated pad"};

    std::mutex mutex_;  // over all below
    std::condition_variable_any seen_;
    std::optional<Picture> atRest_;
    std::optional<LeverWatch> watch_;
    bool over_ = false;
    std::optional<WallTime> movedAt_;  // until it has been seen
    int frames_ = 0, framesSinceMove_ = 0;
    WallTime since_{0};
    LatencyResult result_;
};

ValveDelay valveDelay(const std::shared_ptr<const Model>& model, const std::string& lever) {
    const std::vector<std::string>& names = model->machines.at(0).model->levers;
    World world(model, 1);
    Controls controls{std::vector<Levers>(1)};
    for (int step = 0; step < kStepsPerSecond; ++step) world.step(controls);  // it settles on its tracks
    const auto edge = [&] { return world.readings().tools.at(model->toolOf(0).value()).pose.position; };
    const Vec3 start = edge();
    controls.machines[0].at(std::find(names.begin(), names.end(), lever) - names.begin()) = 1;
    world.step(controls);
    int steps = 0;
    for (; steps < kStepsPerSecond && glm::distance(edge(), start) < ValveDelay::kMark; ++steps) world.step(controls);
    return {lever, steps * kStep};
}

// With the lock lever shut, nothing but the joystick moves.
Scenario locked(Scenario scenario) {
    auto model = std::make_shared<Model>(*scenario.model);
    model->machines.at(0).switches.lock = true;
    scenario.model = std::move(model);
    return scenario;
}

}  // namespace

double LatencyResult::mean() const {
    return std::accumulate(delays.begin(), delays.end(), 0.0) / static_cast<double>(delays.size());
}

double LatencyResult::quantile(double share) const {
    return delays.at(static_cast<std::size_t>(std::ceil(share * static_cast<double>(delays.size() - 1))));
}

LatencyResult measureLatency(const LatencyTrial& trial) {
    const Scenario demo = loadScenario("demo");
    SteadyClock clock;
    Tester tester(clock, trial.moves);
    Task hand;
    PlaySettings settings{.session = {.scenario = locked(demo),
                                      .bindings = loadShippedBindings(),
                                      .view = View::cab,
                                      .threads = trial.threads},
                          .drawing = {.afterFrame = [&](const FinishedFrame& frame) { tester.see(frame); }},
                          .size = trial.size,
                          .stopAsked = [&] { return hand.ended(); },
                          .quality = trial.quality,
                          .look = kLookAtJoystick};
    // A software driver does not wait for the display.
    if (drawsOnCpu(listVulkanDevices())) settings.drawing.frameRateLimit = kStepsPerSecond;
    hand.start([&](const std::stop_token& stop) { tester.work(stop); });
    play(std::move(settings), clock);
    hand.finish();

    LatencyResult result = tester.result();
    for (const char* lever : {"boom", "stick", "bucket", "swing"})
        result.valves.push_back(valveDelay(demo.model, lever));
    return result;
}

std::string latencyLines(const LatencyResult& result) {
    std::string text = fmt::format("The cab at {} x {}, quality {}, on {}: {:.1f} frames a second\n", result.size.width,
                                   result.size.height, kQualityNames.at(static_cast<std::size_t>(result.quality)),
                                   result.device, 1 / result.frame);
    text += fmt::format("From each of {} moves of a stick to the end of the first frame that shows it:\n",
                        result.delays.size());
    const auto row = [&](const char* name, double delay) {
        text += fmt::format("  {:<14}{:>7.1f} ms{:>7.2f} frames\n", name, 1000 * delay, delay / result.frame);
    };
    row("shortest", result.delays.front());
    row("mean", result.mean());
    row("95 % within", result.quantile(0.95));
    row("longest", result.delays.back());
    text += fmt::format("Frames finished from a move until it showed: at most {}\n", result.mostFrames);
    text += fmt::format("Frames whose pixels disagreed with their step: {}\n", result.disagreements);
    text +=
        fmt::format("Not measured: the display's queue, which adds up to {} of its refreshes, and the display itself\n",
                    result.queued);
    text += fmt::format("The machine's valves and mass add, until its edge has gone {:.0f} mm:\n",
                        1000 * ValveDelay::kMark);
    for (const ValveDelay& valve : result.valves)
        text += fmt::format("  {:<14}{:>7.1f} ms\n", valve.lever, 1000 * valve.time);
    return text;
}

}  // namespace berm
