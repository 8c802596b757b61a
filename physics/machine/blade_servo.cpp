#include "physics/machine/blade_servo.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/actuators.hpp"

namespace berm {
namespace {

constexpr double kLoopGain = 0.6;      // the rate at which an error is taken out, times the valve's delay
constexpr double kLead = 2;            // the lever is put past its mark by this times the way that the spool has to go
constexpr double kTiltSlack = 0.01;    // by which a corner may hang low before the whole edge is raised, m
constexpr double kLeastEffect = 0.05;  // of a piston on the edge, that is worth using, m/m
constexpr double kStopMargin = 0.01;   // of a stroke, that is left unused

Vec2 edgeOf(const Pose& tool, double halfWidth) {
    return {tool.position.z, (tool.rotation * Vec3(0, halfWidth, 0)).z};
}

double gainOf(const Actuator& actuator) {
    return kLoopGain / BladeServo::delayOf(actuator);
}

// It eases off before the end of the stroke, so that no oil goes over the relief valve.
double leverAt(const Actuator& actuator, const ActuatorState& now, double speed) {
    const double out = now.position - actuator.cylinder.closed, margin = kStopMargin * actuator.cylinder.stroke;
    speed = std::clamp(speed, -gainOf(actuator) * std::max(out - margin, 0.0),
                       gainOf(actuator) * std::max(actuator.cylinder.stroke - margin - out, 0.0));
    return leverFor(actuator, speed + kLead * (speed - now.opening * actuator.speed.toward(now.opening)));
}

}  // namespace

// A spool that opens half-way at its fastest is late by a quarter of its ramp.
double BladeServo::delayOf(const Actuator& actuator) {
    return kStep + kValveLag + actuator.ramp / 4;
}

// How the edge moves for each metre that the piston does, as the machine now stands.
Vec2 BladeServo::edgeFor(const Actuator& actuator, double halfWidth) {
    constexpr double kNudge = 1e-4;  // rad
    linkage_.assemble();
    const Vec2 edge = edgeOf(linkage_.tool(), halfWidth);
    const double length = linkage_.length(actuator.cylinder);
    linkage_.angles[actuator.joint] += kNudge;
    linkage_.assemble();
    linkage_.angles[actuator.joint] -= kNudge;
    const double travel = linkage_.length(actuator.cylinder) - length;
    return travel == 0 ? Vec2(0) : (edgeOf(linkage_.tool(), halfWidth) - edge) / travel;
}

// Each piston's speed is v = (aim's rate - what the hull's own motion gives + gain * error) / leverage.
Vec2 BladeServo::levers(const MachineView& machine, const EdgeAim& aim) {
    const double halfWidth = machine.model.tools[0].shape.width / 2;
    const Pose tool = machine.tool();
    const Body& hull = machine.bodies[machine.id(0)];
    const Vec2 riding{hull.velocityAt(tool.position).z, glm::cross(hull.spin, tool.rotation * Vec3(0, halfWidth, 0)).z};
    Vec2 error = aim.place - edgeOf(tool, halfWidth), rate = aim.rate - riding, levers(0);
    error.x += std::max(std::abs(error.y) - kTiltSlack, 0.0);

    linkage_.root = machine.frame(0);
    linkage_.angles = machine.state.angles;
    if (valves_.tilt >= 0) {
        const Actuator& tilt = machine.model.actuators[valves_.tilt];
        const ActuatorState& now = machine.state.power.actuators[valves_.tilt];
        const Vec2 effect = edgeFor(tilt, halfWidth);
        if (std::abs(effect.y) > kLeastEffect)
            levers.y = leverAt(tilt, now, (rate.y + gainOf(tilt) * error.y) / effect.y);
        rate.x -= effect.x * now.speed;
    }
    const Actuator& lift = machine.model.actuators[valves_.lift];
    const double effect = edgeFor(lift, halfWidth).x;
    if (std::abs(effect) > kLeastEffect)
        levers.x =
            leverAt(lift, machine.state.power.actuators[valves_.lift], (rate.x + gainOf(lift) * error.x) / effect);
    return levers;
}

}  // namespace berm
