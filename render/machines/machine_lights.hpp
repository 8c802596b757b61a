// A machine's lights: their shapes, when they are lit, and what they add to the scene's lamps.
#pragma once

#include <optional>

#include "physics/machine/appearance.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/machine/machine_reading.hpp"
#include "render/plan/frame_plan.hpp"

namespace berm::render {

inline constexpr double kBeaconPeriod = 0.75;  // s

// In the light's own frame.
std::vector<Shape> lightShapes(const Light& light, Detail detail);

// From 0, off, to 1. `dark` is whether an operator would want the lamps on, and `time` is simulated, s.
float lightStrength(Light::Kind kind, const MachineModel& model, const MachineReading& reading, bool dark, double time);

// `pose` is the light's, from the frame's origin.
Lamp lampOf(const Light& light, const Pose& pose, float strength);

}  // namespace berm::render
