// The figures of a whole run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/training/score.hpp"
#include "physics/core/backend.hpp"

namespace berm {

struct StepTimes {
    double mean = 0, p99 = 0, max = 0;  // ms
};

struct ReplayOutcome {
    std::string ending;                 // of the recording: "finished", "cut_short" or "damaged"
    std::optional<double> differsFrom;  // s
    std::optional<Score> recorded;
    std::vector<std::string> notices;  // for the user
    std::string backend;               // that made the recording
};

struct DeviceFault {
    Backend backend = Backend::cuda;  // that failed
    double time = 0;                  // s
};

struct GrainSummary {
    struct Continuum {
        std::size_t made = 0;   // particles
        double wholeCount = 0;  // that the whole site would take
    };

    double diameter = 0;                 // m
    std::string shape;                   // empty for the nonsmooth solver's spheres
    std::optional<Continuum> continuum;  // if they are its particles
};

// Of all that a program asked for, whichever way it kept.
struct PipeSummary {
    int protocol = 0;
    std::int64_t requests = 0, errors = 0, resets = 0, restores = 0, stepsTaken = 0;
    std::optional<std::uint64_t> seed;  // of the last episode
};

struct Summary {
    std::optional<GrainSummary> grains;  // none for the real-time model
    BackendState backend;                // at the end
    std::string backendReason;
    std::optional<DeviceFault> fault;
    double detail = 1;
    std::int64_t steps = 0;
    double simulated = 0, wall = 0;  // s
    StepTimes stepTimes;
    std::size_t particlesPeak = 0;
    double moved = 0, massError = 0;  // kg
    std::uint64_t stateHash = 0;
    std::optional<Score> exercise;
    std::optional<ReplayOutcome> replay;
    std::optional<PipeSummary> pipe;
    std::vector<std::string> notes;  // for the user, on what was written
};

// The text of summary.json.
std::string summaryJson(const Summary& summary);

// The verdict, the parts and the faults, for a terminal.
std::string scoreLines(const Score& score);

}  // namespace berm
