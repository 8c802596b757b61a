#include "app/bench/demo.hpp"

#include <algorithm>
#include <cmath>

#include "app/bench/gpu_trials.hpp"
#include "app/operator/choice.hpp"

namespace berm {

DemoResult runDemo(int threads, std::optional<double> seconds, std::string_view name) {
    return runDemo(loadScenario(std::string(name)), threads, seconds);
}

DemoResult runDemo(const Scenario& scenario, int threads, std::optional<double> seconds) {
    const std::unique_ptr<Operator> driver = makeOperator(OperatorKind::demo, scenario);
    World world(scenario.model, threads);
    Controls controls;
    controls.machines.resize(scenario.model->machines.size());

    DemoResult result{.seconds = std::max(seconds.value_or(scenario.duration.value_or(60)), kStep)};
    const double steps = std::ceil(result.seconds * kStepsPerSecond);
    Stopwatch stopwatch, loaded;
    for (int step = 0; step < steps; ++step) {
        driver->work(world, controls);
        stopwatch.time([&] { world.step(controls); });
        requireDevice(world.backend(), scenario.model->backend);
        const Readings& readings = world.readings();
        for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
            result.stages.milliseconds[stage] += readings.profile.milliseconds[stage] / steps;
        }
        result.particles += static_cast<double>(readings.particles) / steps;
        if (readings.particles < kBusyParticles) continue;
        result.busyShare += 1 / steps;
        loaded.add(stopwatch.last());
    }
    result.step = stopwatch.mean();
    result.slowStep = stopwatch.quantile(0.99);
    if (result.busyShare > 0) result.loadedStep = loaded.mean();
    return result;
}

}  // namespace berm
