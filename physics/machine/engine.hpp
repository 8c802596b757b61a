// A governed turbo diesel: its torque curve, its flywheel and its fuel.
#pragma once

#include "physics/machine/power_model.hpp"
#include "physics/machine/power_state.hpp"

namespace berm {

// With no load the engine runs faster than it is set to, by this share.
inline constexpr double kDroop = 0.05;

// The net torque with full fuel and full boost, N m.
double fullTorque(const Engine& engine, double speed);

// What the idling pumps and the gearbox's own oil take, N m.
double standbyTorque(const Engine& engine, double speed);

// The speed that a throttle from 0 to 1 sets, rad/s.
double governedSpeed(const Engine& engine, double throttle);

// The shaft power that the pumps may take now. It falls as the engine lugs, so that they cannot stall it. W.
double pumpAllowance(const Engine& engine, const EngineState& state);

// Running with no load at the speed that it is set to, or stopped if that is 0.
EngineState steadyEngine(const Engine& engine, double wanted);

// Moves it on by a step against this load (N m), and returns the fuel burnt, L.
double turnEngine(const Engine& engine, double load, EngineState& state);

}  // namespace berm
