#include "app/run/summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace berm {

std::string summaryJson(const Summary& summary) {
    const auto tidy = [](double time) { return std::round(time * 1e6) / 1e6; };
    const StepTimes& times = summary.stepTimes;
    nlohmann::ordered_json json{
        {"format", 1},
        {"engine", !summary.grains             ? "multiscale"
                   : summary.grains->continuum ? "sph"
                                               : "dem"},
        {"backend", nameOf(summary.backend.inUse)},
        {"backend_reason", summary.backendReason},
        {"steps", summary.steps},
        {"simulated_s", summary.simulated},
        {"wall_s", tidy(summary.wall)},
        {"step_ms", {{"mean", tidy(times.mean)}, {"p99", tidy(times.p99)}, {"max", tidy(times.max)}}},
        {"particles_peak", summary.particlesPeak},
        {"mass", {{"moved", summary.moved}, {"error", summary.massError}}},
        {"state_hash", fmt::format("{:016x}", summary.stateHash)}};
    if (!summary.grains) json["soil_detail"] = summary.detail;
    if (const std::optional<DeviceFault>& fault = summary.fault) {
        json["device_fault"] = {
            {"backend", nameOf(fault->backend)}, {"at_s", fault->time}, {"reason", summary.backend.fault}};
    }
    if (const DeviceTraffic& traffic = summary.backend.traffic; summary.backend.inUse != Backend::cpu) {
        json["device"] = {{"waits", traffic.waits},
                          {"waited_s", tidy(traffic.secondsWaited)},
                          {"launches", traffic.launches},
                          {"graphs", traffic.graphsMade},
                          {"allocations", traffic.allocations},
                          {"bytes_sent", traffic.bytesSent},
                          {"bytes_fetched", traffic.bytesFetched},
                          {"bytes_held", traffic.bytesHeld}};
    }
    if (summary.grains && summary.grains->continuum) {
        json["continuum"] = {{"spacing", summary.grains->diameter},
                             {"particles_made", summary.grains->continuum->made},
                             {"particles_in_site", std::llround(summary.grains->continuum->wholeCount)}};
    } else if (const std::optional<GrainSummary>& grains = summary.grains) {
        json["grains"] = {{"diameter", grains->diameter}, {"solver", grains->shape.empty() ? "nonsmooth" : "explicit"}};
        if (!grains->shape.empty()) json["grains"]["shape"] = grains->shape;
    }
    if (summary.exercise) json["exercise"] = nlohmann::ordered_json::parse(scoreJson(*summary.exercise, false));
    if (const std::optional<ReplayOutcome>& replay = summary.replay) {
        auto& told = json["replay"] = {{"matches", !replay->differsFrom}, {"ending", replay->ending}};
        told["recorded_backend"] = replay->backend;
        if (replay->differsFrom) told["differs_from_s"] = *replay->differsFrom;
        if (replay->recorded)
            told["recorded_exercise"] = nlohmann::ordered_json::parse(scoreJson(*replay->recorded, false));
    }
    if (const std::optional<PipeSummary>& pipe = summary.pipe) {
        json["pipe"] = {{"protocol", pipe->protocol},
                        {"requests", pipe->requests},
                        {"errors", pipe->errors},
                        {"resets", pipe->resets},
                        {"restores", pipe->restores},
                        {"steps_taken", pipe->stepsTaken},
                        {"seed", nullptr}};
        if (pipe->seed) json["pipe"]["seed"] = *pipe->seed;
    }
    return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

std::string scoreLines(const Score& score) {
    std::string text = fmt::format("{}: {} of 100. {}\n", score.title, score.total, score.verdict);
    for (const ScorePart& part : score.parts) {
        if (part.weight > 0) text += fmt::format("  {:<12}{:3.0f}\n", part.name, part.score);
    }
    for (std::size_t k = 0; k < score.steps.size(); ++k) {
        const StepResult& step = score.steps[k];
        text += fmt::format("  {:>9}  step {}: {}\n", step.doneAt ? fmt::format("{:.1f} s", *step.doneAt) : "not done",
                            k + 1, step.prompt);
    }
    for (const Fault& fault : score.faults) {
        text += fmt::format("  {:7.1f} s  {} ({}): {}. {}\n", fault.time,
                            kSeverityNames.at(static_cast<std::size_t>(fault.severity)), fault.rule, fault.title,
                            fault.what);
    }
    return text + fmt::format("  It took {:.1f} s and {:.2f} L of fuel.\n", score.time, score.fuel);
}

}  // namespace berm
