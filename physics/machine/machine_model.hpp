// A machine as it was loaded.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "physics/collision/shape.hpp"
#include "physics/collision/tool_shape.hpp"

namespace berm {

// Lever positions in -1..1, in the order of MachineModel::levers.
using Levers = std::array<double, 16>;

// A body's frame has its origin on its hinge, and its parent's axes when the hinge's angle is 0. The first body has no
// parent: its origin is on the ground, with x ahead and z up.
struct BodyModel {
    std::string name;
    double mass = 0;           // kg
    Vec3 centre{0};            // of mass
    Vec3 size{1};              // of the solid box that has the same inertia, m
    int parent = -1;           // an earlier body
    Vec3 pivot{0};             // in the parent's frame
    Vec3 axis{0, 0, 1};        // unit
    double startAngle = 0;     // rad
    std::vector<Vec3> guards;  // the points at which it meets the ground and the rim
};

// A point in a body's frame.
struct Mount {
    int body = 0;
    Vec3 point{0};
};

// Pins a link to another body, closing a flat loop. The link and its parent then follow the other hinges, with the
// link bent the way that its start angle is.
struct Loop {
    Mount link, to;
};

// One or more like cylinders, side by side.
struct Cylinder {
    Mount base, rodEnd;
    double bore = 0, rod = 0;  // diameters, m
    double closed = 0;         // between the pins, m
    double stroke = 0;         // m
    int count = 1;
    double spacing = 0;  // m
    Vec3 colour{0.2};
};

// A limit for each way of moving, both positive. Forward is a cylinder's extension or a hinge's positive turn.
struct BothWays {
    double forward = 0, back = 0;
};

// A cylinder or a motor, with its valve. Units are those of a length for the one and of an angle for the other.
struct Actuator {
    enum class Kind { cylinder, motor };

    std::string name;
    Kind kind = Kind::motor;
    int lever = 0;
    double sense = 1;   // -1 if a positive lever moves it back
    int joint = 0;      // the body whose hinge it turns
    BothWays speed;     // at full flow
    BothWays force;     // at relief pressure
    double ramp = 0.3;  // the time that the valve takes from shut to full, s
    Cylinder cylinder;
    double leastAngle = -kInfinity, mostAngle = kInfinity;  // of that hinge, between the end stops, rad
};

// A belt round a sprocket and an idler, which are level with each other in the frame of the sprocket's parent.
struct Track {
    int sprocket = 0;   // a body that turns about y
    double length = 0;  // from the sprocket's axle forward to the idler's, m
    double radius = 0;  // over the grousers, m
    double width = 0;   // m
    int shoes = 0;
    Vec3 colour{0.2};
};

struct MachineModel {
    std::string name;
    std::vector<std::string> levers;  // such as "boom" and "track_left"
    ToolShape tool;
    std::vector<Part> parts;  // all that is drawn, bar the tool: a part for each body, then the running gear
    int cabPart = 0;          // the part that carries the operator; its x axis is the way that the seat faces
    Vec3 eye{0};              // in that part's frame

    std::vector<BodyModel> bodies;
    std::vector<Loop> loops;
    std::vector<Actuator> actuators;
    std::vector<Track> tracks;
    double power = kInfinity;  // the most that the actuators deliver together, W
    int toolBody = 0;
    Pose toolFrame;      // in that body's frame
    int liftJoint = -1;  // the body whose hinge is turned to start the tool clear of the ground, if any
    int swingBody = -1;  // the body whose hinge is reported as the swing, if any

    double mass() const {
        double sum = 0;
        for (const BodyModel& body : bodies) sum += body.mass;
        return sum;
    }
};

}  // namespace berm
