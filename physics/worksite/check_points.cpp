#include "physics/worksite/check_points.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/appearance.hpp"
#include "physics/machine/cab_model.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/bulk.hpp"

namespace berm {
namespace {

using Kind = CheckPoint::Kind;
using Points = std::vector<CheckPoint>;

constexpr double kHighestLooked = 3;  // a cylinder whose base is higher cannot be checked from the ground, m

// With every hinge at its start angle, in the first body's frame.
MachineReading atRest(const MachineModel& machine) {
    MachineReading reading;
    for (const BodyModel& body : machine.bodies) {
        const Pose hinge{body.pivot, glm::angleAxis(body.startAngle, body.axis)};
        reading.parts.push_back(body.parent < 0 ? Pose{} : reading.parts[body.parent] * hinge);
    }
    return reading;
}

CheckPoint at(CheckPoint point, Kind kind, const Mount& place, const Vec3& outward, double size = 0.3) {
    point.kind = kind;
    point.place = place;
    point.outward = glm::normalize(outward);
    point.size = size;
    return point;
}

void addCab(const MachineModel& machine, Points& points) {
    const CabModel cab = machine.cab ? *machine.cab : CabModel();
    const CabShell shell = cab.shell.value_or(CabShell());
    const auto onSide = [&](double x, double z) {
        const double ahead = std::clamp((x - shell.pillar) / (shell.front - shell.pillar), 0.0, 1.0);
        return Mount{machine.cabPart, machine.eye + Vec3(x, std::lerp(shell.width, shell.frontWidth, ahead) / 2, z)};
    };
    const Vec3 door((shell.width - shell.frontWidth) / 2, shell.front - shell.pillar, 0);
    const double middle = std::lerp(shell.pillar, shell.front, 0.45);
    points.push_back(at({"steps", "Steps and handholds", "Clean, dry and firmly fixed", "the step is caked with mud"},
                        Kind::steps, onSide(middle, cab.floor - 0.05), door));
    points.push_back(at({"glass", "Windows and mirrors", "Clean, with no cracks", "the door's glass is cracked"},
                        Kind::glass, onSide(middle + 0.05, -0.1), door));
    points.push_back(at({"extinguisher", "Fire extinguisher", "In its bracket, and charged", "its bracket is empty"},
                        Kind::extinguisher, onSide(shell.pillar - 0.03, shell.waist + 0.05), {0, 1, 0}));
}

// The foremost track or tyre on one side: 1 is the left.
void addRunningGear(const MachineModel& machine, const MachineReading& rest, double side, Points& points) {
    const std::string key = side > 0 ? "left_" : "right_", name = side > 0 ? "Left " : "Right ";
    for (const Track& track : machine.tracks) {
        const BodyModel& sprocket = machine.bodies[track.sprocket];
        if (side * sprocket.pivot.y <= 0) continue;
        const Vec3 top =
            sprocket.pivot + Vec3(track.length + 0.45 * track.radius, side * track.width / 2, 0.9 * track.radius);
        points.push_back(at({key + "track", name + "track", "Shoes, bolts, rollers and tension",
                             "a shoe has lost its bolts, and stands up from the chain"},
                            Kind::track, {sprocket.parent, top}, {0, side, 0}, track.width));
        return;
    }
    const Tyre* foremost = nullptr;
    for (const Tyre& tyre : machine.tyres) {
        const Vec3& hub = rest.parts[tyre.wheel].position;
        if (side * hub.y > 0 && (foremost == nullptr || hub.x > rest.parts[foremost->wheel].position.x))
            foremost = &tyre;
    }
    if (foremost == nullptr) return;
    const Vec3 wall(0, side * foremost->width / 2, (foremost->radius + foremost->rimRadius) / 2);
    points.push_back(at({key + "tyre", name + "tyres", "Cuts, bulges, pressure and wheel nuts",
                         "a cut in the sidewall shows the cords"},
                        Kind::tyre, {foremost->wheel, wall}, {0, side, 0}, foremost->radius - foremost->rimRadius));
}

// How far to the left the pin of a body's hinge reaches.
double pinEnd(const MachineModel& machine, int body) {
    double end = 0.15;
    const auto reach = [&](const std::vector<Shape>& shapes) {
        for (const Shape& shape : shapes) {
            const Vec3& middle = shape.pose.position;
            if (shape.kind == Shape::Kind::cylinder && std::hypot(middle.x, middle.z) < 0.05)
                end = std::max(end, middle.y + shape.size.y / 2);
        }
    };
    if (body < std::ssize(machine.parts)) reach(machine.parts[body].shapes);
    if (machine.appearance && body < std::ssize(machine.appearance->bodies))
        reach(machine.appearance->bodies[body].trim);
    return end;
}

// The pin of a tool or bed. A loader's or a dozer's is hidden behind the tool, so it is the higher of the two pins on
// which the lift hangs.
Mount pinInSight(const MachineModel& machine, const MachineReading& rest, int body) {
    const int lift = machine.swingBody >= 0 || machine.tools.empty() ? -1 : machine.tools.front().liftJoint;
    if (lift < 0) return {body, {0, pinEnd(machine, body), 0}};
    for (const Actuator& actuator : machine.actuators) {
        if (actuator.kind != Actuator::Kind::cylinder || actuator.joint != lift) continue;
        const Cylinder& cylinder = actuator.cylinder;
        if (rest.parts[cylinder.base.body].toParent(cylinder.base.point).z < rest.parts[lift].position.z) continue;
        const double aside = (cylinder.count - 1) * cylinder.spacing / 2 + cylinder.bore;
        return {cylinder.base.body, cylinder.base.point + Vec3(0, aside, 0)};
    }
    return {lift, {0, pinEnd(machine, lift), 0}};
}

bool carriesTool(const MachineModel& machine, int joint) {
    int body = machine.tools.empty() ? -1 : machine.tools.front().body;
    while (body >= 0 && body != joint) body = machine.bodies[body].parent;
    return body >= 0;
}

void addTool(const MachineModel& machine, const MachineReading& rest, Points& points) {
    if (machine.tools.empty() && !machine.bed) return;
    const int body = machine.tools.empty() ? machine.bed->body : machine.tools.front().body;
    points.push_back(at(
        {"pins", "Pins and keepers", "Greased, fully home and locked", "a pin has lost its keeper, and is working out"},
        Kind::pins, pinInSight(machine, rest, body), {0, 1, 0}));
    if (machine.tools.empty()) return;

    // An excavator's edge faces the machine, and nobody stands under a boom.
    const MountedTool& tool = machine.tools.front();
    const Vec3 outward = machine.swingBody >= 0 ? Vec3(0, -1, 0) : tool.frame.rotation * Vec3(1, 0, 0);
    const Mount edge{body, tool.frame.position};
    if (tool.shape.teeth > 0) {
        points.push_back(at({"teeth", "Teeth", "All there, tight, and not worn to the adapter", "a tooth is missing"},
                            Kind::teeth, edge, outward, tool.shape.width));
    } else {
        points.push_back(at({"edge", "Cutting edge", "Cracks, wear and loose bolts", "the edge is cracked and lifting"},
                            Kind::edge, edge, outward, tool.shape.width));
    }
}

// Of the cylinders that work the tool, the highest that can be seen from the ground: low ones hide behind the wheels.
void addHoses(const MachineModel& machine, const MachineReading& rest, Points& points) {
    int chosen = -1;
    double best = -kInfinity;
    for (int k = 0; k < std::ssize(machine.actuators); ++k) {
        if (machine.actuators[k].kind != Actuator::Kind::cylinder) continue;
        const Mount& base = machine.actuators[k].cylinder.base;
        const double height = rest.parts[base.body].toParent(base.point).z;
        const double merit = (height < kHighestLooked ? height : -height) +
                             (carriesTool(machine, machine.actuators[k].joint) ? kHighestLooked : 0);
        if (merit > best) chosen = k;
        best = std::max(best, merit);
    }
    if (chosen < 0) return;
    const Cylinder& cylinder = machine.actuators[chosen].cylinder;
    points.push_back(at({"hoses", "Hoses and cylinders", "Leaks, chafing and scored rods", "oil drips from a cylinder"},
                        Kind::hoses, cylinder.base, {0, -1, 0}, cylinder.bore));
    points.back().cylinder = chosen;
}

// Of the lamps of a kind that shine one way along the machine, the lowest; and of a pair, the one on the right.
void addLamp(const MachineModel& machine, const MachineReading& rest, Light::Kind kind, double way,
             const CheckPoint& words, Points& points) {
    if (!machine.appearance) return;
    const Light* chosen = nullptr;
    double least = kInfinity;
    for (const Light& light : machine.appearance->lights) {
        const Pose pose = rest.parts[light.body] * light.pose;
        const double rank = pose.position.z + 0.01 * pose.position.y;
        if (light.kind != kind || way * (pose.rotation * Vec3(1, 0, 0)).x < 0 || rank >= least) continue;
        chosen = &light;
        least = rank;
    }
    if (chosen == nullptr) return;
    points.push_back(at(words, Kind::light, {chosen->body, chosen->pose.position},
                        chosen->pose.rotation * Vec3(1, 0, 0), chosen->size));
}

// The engine is under the exhaust. Its covers are the sides of the highest solid there, the cab apart.
void addEngine(const MachineModel& machine, Points& points) {
    const bool piped = machine.appearance && machine.appearance->exhaust;
    const Mount pipe = piped ? *machine.appearance->exhaust : Mount{machine.cabPart, machine.eye - Vec3(1.5, 0, 0)};
    Vec3 cover(pipe.point.x, 0.6, pipe.point.z - 1);
    double largest = 0;
    const Bulk bulk(machine);
    for (const Bulk::Box& box : bulk.boxes().first(bulk.boxes().size() - 1)) {
        const Vec3 half = glm::abs(box.pose.rotation * box.half), &middle = box.pose.position;
        const double merit =
            half.x * half.z * middle.z / (0.3 + std::max(std::abs(pipe.point.x - middle.x) - half.x, 0.0));
        if (box.body != pipe.body || std::abs(middle.y) > 0.1 || merit <= largest) continue;
        largest = merit;
        cover = {std::clamp(pipe.point.x, middle.x - 0.6 * half.x, middle.x + 0.6 * half.x), half.y, middle.z};
    }
    points.push_back(at(
        {"engine", "Engine oil", "The level, and leaks under the covers", "black oil is running from under the cover"},
        Kind::engine, {pipe.body, cover * Vec3(1, -1, 1)}, {0, -1, 0}));
    points.push_back(at({"coolant", "Radiator and coolant", "The level, leaks and a clear screen",
                         "green coolant is running from under the cover"},
                        Kind::coolant, {pipe.body, cover}, {0, 1, 0}));
}

// Clockwise from the steps, which come first.
void putInOrder(const MachineModel& machine, const MachineReading& rest, Points& points) {
    const auto bearing = [&](const CheckPoint& point) {
        const Vec2 outward(outwardOf(point, rest));
        const Vec2 stand = Vec2(spotOf(point, machine, rest)) + 2.5 * outward / std::max(glm::length(outward), 1e-9);
        return std::atan2(stand.y, stand.x);
    };
    const double first = bearing(points.front());
    const auto turn = [&](const CheckPoint& point) { return std::fmod(first - bearing(point) + 2 * kPi, 2 * kPi); };
    std::stable_sort(points.begin() + 2, points.end(),
                     [&](const CheckPoint& a, const CheckPoint& b) { return turn(a) < turn(b); });
}

}  // namespace

std::vector<CheckPoint> checkPoints(const MachineModel& machine) {
    const MachineReading rest = atRest(machine);
    Points points;
    addCab(machine, points);
    for (const double side : {1.0, -1.0}) addRunningGear(machine, rest, side, points);
    addTool(machine, rest, points);
    addHoses(machine, rest, points);
    addLamp(machine, rest, Light::Kind::work, 1,
            {"lights", "Work lights", "Clean lenses, with no cracks", "a work light's lens is smashed"}, points);
    addLamp(machine, rest, Light::Kind::tail, -1,
            {"tail_lights", "Tail lights", "Clean lenses, with no cracks", "a tail light's lens is smashed"}, points);
    addEngine(machine, points);
    putInOrder(machine, rest, points);
    return points;
}

Vec3 spotOf(const CheckPoint& point, const MachineModel& machine, const MachineReading& reading) {
    const Vec3 place = reading.parts[point.place.body].toParent(point.place.point);
    if (point.cylinder < 0) return place;
    const Cylinder& cylinder = machine.actuators[point.cylinder].cylinder;
    const Vec3 rodEnd = reading.parts[cylinder.rodEnd.body].toParent(cylinder.rodEnd.point);
    const double aside = (cylinder.count - 1) * cylinder.spacing / 2;
    return place + (cylinder.closed + cylinder.stroke) / 2 * glm::normalize(rodEnd - place) +
           aside * outwardOf(point, reading);
}

Vec3 outwardOf(const CheckPoint& point, const MachineReading& reading) {
    return reading.parts[point.place.body].rotation * point.outward;
}

}  // namespace berm
