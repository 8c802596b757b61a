#include "app/run/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

namespace berm {

StepTimes summariseTimes(std::vector<float> milliseconds) {
    const std::size_t count = milliseconds.size();
    if (count == 0) return {};
    std::sort(milliseconds.begin(), milliseconds.end());
    return {.mean = std::accumulate(milliseconds.begin(), milliseconds.end(), 0.0) / static_cast<double>(count),
            .p99 = milliseconds[(count * 99 + 99) / 100 - 1],
            .max = milliseconds.back()};
}

std::string summaryJson(const Summary& summary) {
    const auto tidy = [](double time) { return std::round(time * 1e6) / 1e6; };
    const StepTimes& times = summary.stepTimes;
    const nlohmann::ordered_json json{
        {"format", 1},
        {"engine", "multiscale"},
        {"backend", "cpu"},
        {"steps", summary.steps},
        {"simulated_s", summary.simulated},
        {"wall_s", tidy(summary.wall)},
        {"step_ms", {{"mean", tidy(times.mean)}, {"p99", tidy(times.p99)}, {"max", tidy(times.max)}}},
        {"particles_peak", summary.particlesPeak},
        {"mass", {{"moved", summary.moved}, {"error", summary.massError}}},
        {"state_hash", fmt::format("{:016x}", summary.stateHash)}};
    return json.dump(2) + '\n';
}

}  // namespace berm
