// The law by which blocks and props sink.
#pragma once

#include <algorithm>

#include "physics/earthmoving/subsoil.hpp"

namespace berm {

// Soil that gives at this speed is 1.5 times as strong, m/s. That damps a sinking body, which would else overshoot.
inline constexpr double kGivingSpeed = 0.27;
inline constexpr double kRateMemory = 0.45;  // s: the gain outlasts the jolt with which a body stops
inline constexpr double kStuck = 0.01;       // and soil at rest is this much stronger, so that sinking comes to an end
inline constexpr double kSunkToRest = 1e-3;  // m/s

// The pressure that compacts or shears the ground as far as `sunk`, whichever is the less. Pa.
inline double sinkingPressure(const StripCapacity& capacity, const CompactionCurve& curve, double sunk) {
    return std::min(capacity.at(sunk), curve.pressureFor(sunk));
}

// The rate at which a body has lately pressed into the ground, one step on, m/s.
inline double sinkingRate(double before, double approach) {
    const double rate = std::max(approach, before * (1 - kStep / kRateMemory));
    return rate < kSunkToRest ? 0 : rate;
}

// How many times as strong the soil is at that rate.
inline double rateGain(double rate) {
    const double relative = rate / kGivingSpeed;
    return 1 + relative * relative / (1 + relative);
}

}  // namespace berm
