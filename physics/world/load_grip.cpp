#include "physics/world/load_grip.hpp"

#include <algorithm>

#include "physics/soil/laws.hpp"

namespace berm {
namespace {

// In particle diameters, from a particle's surface to the prop's.
constexpr double kTouching = 0.35, kAround = 1.5;

// The prop moves the particles that it touches. So it follows only most of their drift, or it would keep itself going.
constexpr double kDriftShare = 0.9;
constexpr double kCreep = 0.04;      // slower drift than this is only the particles' own noise, m/s
constexpr double kTurningArm = 0.3;  // over the girth

// One tool's soil round a prop. Its axes are along the tool's heading, across it and up.
struct Surround {
    const Tool* tool = nullptr;
    Mat3 axes{1};
    std::uint32_t kind = 0;
    Vec3 ahead{0}, behind{0};  // the area that touches the prop on each side, m^2
    Vec3 drift{0};             // summed, past the tool, m/s
    int count = 0;
    double top = -kInfinity;  // m
};

Surround survey(const Gripped& prop, const Earthworks& soil, std::span<const Body> bodies) {
    const Particles& particles = soil.loose().particles;
    const Pose& pose = bodies[prop.body].pose;
    const Mat3 turn = glm::mat3_cast(pose.rotation);
    const double diameter = soil.loose().sizes.diameter();
    const double reach = prop.shape.solid->reach + (kAround + 0.5) * diameter;
    Surround around;
    if (!anyParticleNear(particles, pose.position, reach)) return around;
    for (std::size_t k = 0; k < particles.size(); ++k) {
        const Vec3 position = particles.position(k), arm = position - pose.position;
        if (particles.tag[k] == 0 || glm::dot(arm, arm) > square(reach)) continue;
        const Clearance near = prop.shape.lumps.clearance(arm * turn);
        const double radius = particles.radius[k], gap = near.distance - radius;
        const Tool& tool = soil.tools()[Tag::tool(particles.tag[k])];
        if (gap > kAround * diameter || (around.tool != nullptr && around.tool != &tool)) continue;
        if (around.tool == nullptr) {
            around = {&tool, Mat3(Vec3(tool.stance.ahead, 0), Vec3(tool.stance.across, 0), Vec3(0, 0, 1)),
                      particles.kind[k]};
        }
        around.top = std::max(around.top, position.z + radius);
        if (gap < kTouching * diameter) {
            const Vec3 area = (turn * near.normal) * around.axes * square(2 * radius);
            around.ahead += glm::max(area, 0.0);
            around.behind += glm::max(-area, 0.0);
        }
        if (near.distance < 0) continue;
        around.drift += particles.velocity(k) - bodies[tool.body].velocityAt(position);
        ++around.count;
    }
    return around;
}

Vec3 driftOf(const Surround& around) {
    const Vec3 mean = around.drift * around.axes / static_cast<double>(std::max(around.count, 1));
    const double speed = glm::length(mean);
    return speed > kCreep ? mean * (kDriftShare * (1 - kCreep / speed)) : Vec3(0);
}

}  // namespace

bool addLoadGrip(const Gripped& prop, const Earthworks& soil, double gravity, std::span<const Body> bodies,
                 BodySolver& solver) {
    const Surround around = survey(prop, soil, bodies);
    if (around.ahead + around.behind == Vec3(0)) return false;
    const Material& loose = soil.terrain().strata().loose(static_cast<int>(around.kind));
    const Vec3 centre = bodies[prop.body].pose.position, drift = driftOf(around);
    const double girth = prop.shape.girth;

    int number = 0;
    const auto rowFor = [&](int axis, bool turning) {
        Row row = turning ? rowAbout(prop.body, around.tool->body, around.axes[axis])
                          : rowAlong(bodies, prop.body, around.tool->body, centre, around.axes[axis]);
        row.key = prop.key(Gripped::Rows::load, number++);
        row.kind = Row::Kind::velocity;
        row.speed = turning ? 0 : drift[axis];
        return row;
    };

    Row bearing = rowFor(2, false);
    bearing.lower = 0;
    bearing.upper = around.behind.z * bearingCapacity(loose, girth, gravity) + 1e-3;
    const int support = solver.add(bearing);
    for (int k = 0; k < 5; ++k) {
        Row friction = rowFor(k < 2 ? k : k - 2, k >= 2);
        friction.normalRow = support;
        friction.friction = loose.friction * (k < 2 ? 1 : kTurningArm * girth);
        friction.upper = 0;
        solver.add(friction);
    }

    const double passive = passivePressure(loose, std::max(around.top - centre.z + girth / 2, 0.0), gravity);
    for (int axis = 0; axis < 2; ++axis) {
        Row side = rowFor(axis, false);
        side.lower = -around.ahead[axis] * passive - 1e-3;
        side.upper = around.behind[axis] * passive + 1e-3;
        solver.add(side);
    }
    return true;
}

}  // namespace berm
