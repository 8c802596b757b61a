// The whole simulation's step, while the demo operator digs in the scenario `demo`.
#pragma once

#include <cstddef>

#include "app/bench/stopwatch.hpp"
#include "physics/core/profile.hpp"

namespace berm {

inline constexpr double kDemoSeconds = 60;
inline constexpr std::size_t kBusyParticles = 1000;

struct DemoResult {
    Timing step;           // the mean
    Timing slowStep;       // 99 % of steps take no longer
    Profile stages;        // means, by the wall clock
    double particles = 0;  // the mean
    double busyShare = 0;  // of steps with kBusyParticles or more
};

DemoResult runDemo(int threads, double seconds = kDemoSeconds);

}  // namespace berm
