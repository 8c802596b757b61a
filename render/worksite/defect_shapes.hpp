// What a defect looks like.
#pragma once

#include <vector>

#include "physics/collision/shape.hpp"
#include "physics/worksite/check_points.hpp"

namespace berm::render {

// In the frame of checkFrame(). Drips and puddles are not among them, nor is a tooth, which its tool leaves out.
std::vector<Shape> defectShapes(const CheckPoint& point);

// The bracket, and the bottle if it is there.
std::vector<Shape> extinguisherShapes(bool present);

// At the check point, with x toward whoever looks at it and z up its body. A tool's edge keeps the tool's axes, and a
// cylinder has z along its rod.
Pose checkFrame(const CheckPoint& point, const MachineModel& machine, const MachineReading& reading);

// The colour of what leaks there, in sRGB; black for what does not leak.
Vec3 leakOf(CheckPoint::Kind kind);

inline constexpr Vec3 kHydraulicOil{0.36, 0.21, 0.03};

}  // namespace berm::render
