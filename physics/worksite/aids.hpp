// What is drawn in the world to help a trainee. None of it acts on the physics. Local axes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physics/machine/machine_reading.hpp"

namespace berm {

struct Marker {
    enum class Kind {
        ring,    // on the ground round `at`: a place to drive to, or to put soil
        target,  // a ball in the air at `at`, for the cutting edge
        area,    // the polygon `points`, on the ground
        path,    // arrows on the ground through `points`
        fault,   // a pin where something went wrong
    };

    Kind kind = Kind::ring;
    Vec3 at{0};
    double radius = 1;              // m
    std::optional<double> heading;  // of an arrow in a ring, rad
    std::vector<Vec2> points;
    double progress = 0;  // how much of it is done, 0 to 1
    std::string label;
};

// A see-through copy of a machine.
struct GhostPose {
    std::size_t machine = 0;
    MachineReading reading;
    std::vector<Pose> tools;  // that machine's
};

struct Aids {
    std::vector<Marker> markers;
    bool design = false;     // its outline and floor, and how far the ground is from it
    double gradeOffset = 0;  // that is measured from this far above the design, m
    bool services = false;   // seen through the ground, with the room that they need
    double clearance = 0.5;  // that room, m
    std::optional<GhostPose> ghost;
};

}  // namespace berm
