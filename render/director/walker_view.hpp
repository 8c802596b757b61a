// The views of an operator who is on foot.
#pragma once

#include "physics/worksite/check_points.hpp"
#include "physics/worksite/worksite_reading.hpp"
#include "render/plan/orbit.hpp"

namespace berm::render {

// What the walker looks at. It lags in simulated time.
struct Gaze {
    Vec3 point{0};
    double close = 0;   // 1 at a check point, where the view narrows
    double afoot = 0;   // 0 in the seat, and 1 well out of it
    double seen = 0.8;  // above and below the point then, m
};

Gaze mix(const Gaze& from, const Gaze& to, double share);

// The check point that they are bound for; or from the seat, what is ahead. `points` may be empty in the seat.
Gaze wantedGaze(const MachineModel& machine, const MachineReading& reading, const WalkReading& walk,
                std::span<const CheckPoint> points);

// Through their eyes.
Camera walkerCamera(const PersonReading& walker, const Gaze& gaze, const CameraAdjustment& adjustment);

// Past their shoulder.
Orbit walkerOrbit(const PersonReading& walker, const Gaze& gaze);

}  // namespace berm::render
