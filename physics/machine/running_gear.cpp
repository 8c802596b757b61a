#include "physics/machine/running_gear.hpp"

#include <cmath>

#include "physics/machine/tyre_shapes.hpp"

namespace berm {
namespace {

constexpr Vec3 kChrome(0.85, 0.86, 0.88);
constexpr Vec3 kDarkSteel(0.2, 0.2, 0.21);

Shape tube(double from, double to, double diameter, const Vec3& colour, Finish finish) {
    const Pose alongX{{(from + to) / 2, 0, 0}, glm::angleAxis(kPi / 2, Vec3(0, 0, 1))};
    return {Shape::Kind::cylinder, alongX, {diameter, std::abs(to - from), diameter}, {}, colour, finish};
}

Shape eye(const Cylinder& cylinder) {
    return {Shape::Kind::cylinder, {}, Vec3(1.5, 1.1, 1.5) * cylinder.bore, {}, cylinder.colour};
}

// Both parts have x along the cylinder toward the rod's end, and their origins on their pins.
void addCylinder(const Actuator& actuator, std::vector<Part>& parts) {
    const Cylinder& c = actuator.cylinder;
    const double spare = c.closed - c.stroke, mouth = c.closed - 0.3 * spare;
    parts.push_back({actuator.name + " barrel",
                     {eye(c), tube(0.5 * c.bore, mouth - c.bore, 1.3 * c.bore, c.colour, Finish::paint),
                      tube(mouth - c.bore, mouth, 1.5 * c.bore, kDarkSteel, Finish::steel)}});
    parts.push_back(
        {actuator.name + " rod", {eye(c), tube(-c.stroke - 0.5 * spare, 0, c.rod, kChrome, Finish::chrome)}});
}

double beltLength(const Track& track) {
    return 2 * (track.length + kPi * track.radius);
}

// Its origin is at the grousers' tips, with z toward the inside of the belt.
Part shoe(const Track& track) {
    const double pitch = beltLength(track) / track.shoes, thick = 0.07 * track.radius, p = 0.44 * pitch;
    const double h = track.grouser;
    const std::vector<Vec2> outline{{-p, h + thick}, {-p, h},       {-0.25 * p, h}, {-0.15 * p, 0},
                                    {0.15 * p, 0},   {0.25 * p, h}, {p, h},         {p, h + thick}};
    return {"shoe",
            {{Shape::Kind::prism, {}, {0, track.width, 0}, outline, track.colour, Finish::steel},
             {Shape::Kind::box,
              {{0, 0, h + 2 * thick}},
              {0.85 * pitch, 0.3 * track.width, 2 * thick},
              {},
              kDarkSteel,
              Finish::steel}}};
}

// From the sprocket's axle. `along` runs the way that the belt does going forward, from the front of the bottom run.
Pose shoePose(const Track& track, double along) {
    const double half = beltLength(track) / 2;
    along -= 2 * half * std::floor(along / (2 * half));
    const bool top = along >= half;
    if (top) along -= half;
    const double run = std::min(along, track.length);
    const Quat turn = glm::angleAxis((along - run) / track.radius + (top ? kPi : 0), Vec3(0, 1, 0));
    return {Vec3(top ? run : track.length - run, 0, 0) + turn * Vec3(0, 0, -track.radius), turn};
}

void poseCylinder(const MachineView& machine, const Cylinder& cylinder, std::vector<Pose>& poses) {
    const Pose frame = machine.frame(cylinder.base.body);
    const Vec3 base = frame.toParent(cylinder.base.point),
               end = machine.anchor(cylinder.rodEnd).inWorld(machine.bodies);
    const Vec3 line = frame.toLocal(end) - cylinder.base.point;
    const Quat rotation = frame.rotation * glm::angleAxis(std::atan2(-line.z, line.x), Vec3(0, 1, 0)) *
                          glm::angleAxis(std::atan2(line.y, std::hypot(line.x, line.z)), Vec3(0, 0, 1));
    for (int k = 0; k < cylinder.count; ++k) {
        const Vec3 aside = frame.rotation * Vec3(0, (k - (cylinder.count - 1) / 2.0) * cylinder.spacing, 0);
        poses.push_back({base + aside, rotation});
        poses.push_back({end + aside, rotation});
    }
}

}  // namespace

void addRunningGear(MachineModel& model) {
    for (const Actuator& actuator : model.actuators) {
        if (actuator.kind != Actuator::Kind::cylinder) continue;
        for (int k = 0; k < actuator.cylinder.count; ++k) addCylinder(actuator, model.parts);
    }
    for (const Track& track : model.tracks) model.parts.insert(model.parts.end(), track.shoes, shoe(track));
    for (const Tyre& tyre : model.tyres) addTyreShapes(tyre, model.parts[tyre.wheel].shapes);
    if (model.bed && !model.parts[model.bed->body].shapes.empty())
        model.bed->shape.colour = model.parts[model.bed->body].shapes.front().colour;
}

void poseRunningGear(const MachineView& machine, std::vector<Pose>& poses) {
    for (const Actuator& actuator : machine.model.actuators) {
        if (actuator.kind == Actuator::Kind::cylinder) poseCylinder(machine, actuator.cylinder, poses);
    }
    for (const Track& track : machine.model.tracks) {
        const BodyModel& sprocket = machine.model.bodies[track.sprocket];
        const Pose axle = machine.frame(sprocket.parent) * Pose{sprocket.pivot};
        const double travel = machine.state.angles[track.sprocket] * track.radius;
        for (int k = 0; k < track.shoes; ++k) {
            poses.push_back(axle * shoePose(track, travel + k * beltLength(track) / track.shoes));
        }
    }
}

}  // namespace berm
