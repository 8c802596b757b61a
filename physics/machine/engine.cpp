#include "physics/machine/engine.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kUnboosted = 0.65;  // of the full torque, before the turbocharger has spun up
constexpr double kBoostLag = 0.25;   // s
constexpr double kCrankTime = 0.8;   // until it fires, s
constexpr double kCrankSpeed = 0.3;  // of the idle speed
constexpr double kStandby = 0.03;    // of the rated torque, at the rated speed

// The Willans line (Guzzella and Onder 2010): fuel power = (net torque + friction) x speed / indicated efficiency.
constexpr double kIndicatedEfficiency = 0.47;
constexpr double kFuelEnergy = 35.8e6;  // of diesel, J/L

double friction(const Engine& engine, double speed) {
    return engine.ratedTorque() * (0.07 + 0.1 * speed / engine.rated);
}

// The governor's torque falls by the rated torque over the droop. N m per rad/s.
double governorGain(const Engine& engine) {
    return engine.ratedTorque() / (kDroop * engine.rated);
}

// The starter turns the engine until it fires. Without the ignition, friction stops it.
void turnUnfired(const Engine& engine, double load, EngineState& state) {
    state.speed = std::max(0.0, state.speed - (friction(engine, state.speed) + load) * kStep / engine.inertia);
    state.torque = state.boost = 0;
    state.cranked = state.wanted > 0 ? state.cranked + kStep : 0;
    if (state.wanted > 0) state.speed = std::max(state.speed, kCrankSpeed * engine.idle);
}

}  // namespace

// A parabola either side of the peak, through the rated torque and through half the peak's at rest, and never more
// than the rated power.
double fullTorque(const Engine& engine, double speed) {
    const double rated = engine.ratedTorque(), peak = rated * (1 + engine.torqueRise);
    if (speed >= engine.rated) return engine.power / speed;
    if (speed < engine.peak) return peak * (1 - 0.5 * square(1 - speed / engine.peak));
    return std::min(peak - (peak - rated) * square((speed - engine.peak) / (engine.rated - engine.peak)),
                    engine.power / speed);
}

double standbyTorque(const Engine& engine, double speed) {
    return kStandby * engine.ratedTorque() * speed / engine.rated;
}

double governedSpeed(const Engine& engine, double throttle) {
    return engine.idle + (throttle > 0 ? std::min(throttle, 1.0) : 0) * (engine.rated - engine.idle);
}

double pumpAllowance(const Engine& engine, const EngineState& state) {
    if (state.cranked < kCrankTime) return 0;
    const double lugging = std::clamp((state.speed / engine.idle - 0.7) / 0.3, 0.0, 1.0) *
                           std::clamp((state.speed / std::max(state.wanted, engine.idle) - 0.5) / 0.4, 0.3, 1.0);
    return engine.pumpShare * lugging * fullTorque(engine, state.speed) * state.speed;
}

EngineState steadyEngine(const Engine& engine, double wanted) {
    if (wanted == 0) return {};
    const double gain = governorGain(engine), speed = wanted * (1 + kDroop) * gain / (gain + standbyTorque(engine, 1));
    return {.speed = speed, .torque = standbyTorque(engine, speed), .cranked = kCrankTime, .wanted = wanted};
}

double turnEngine(const Engine& engine, double load, EngineState& state) {
    load += standbyTorque(engine, state.speed);
    if (state.speed == 0 && state.cranked >= kCrankTime) state.cranked = 0;  // stalled
    if (state.wanted == 0 || state.cranked < kCrankTime) {
        turnUnfired(engine, load, state);
        return 0;
    }

    // J (w' - w) / h = T - load, with T = gain (set - w') taken at the new speed, so that no governor can hunt.
    const double gain = governorGain(engine), flywheel = engine.inertia / kStep;
    const double asked = gain * (flywheel * (state.wanted * (1 + kDroop) - state.speed) + load) / (flywheel + gain);
    const double full = fullTorque(engine, state.speed), drag = friction(engine, state.speed);
    state.torque = std::clamp(asked, -drag, full * (kUnboosted + (1 - kUnboosted) * state.boost));
    state.boost += (std::clamp(asked / full, 0.0, 1.0) - state.boost) * kStep / kBoostLag;
    state.speed = std::max(0.0, state.speed + (state.torque - load) / flywheel);
    return (state.torque + drag) * state.speed * kStep / (kIndicatedEfficiency * kFuelEnergy);
}

}  // namespace berm
