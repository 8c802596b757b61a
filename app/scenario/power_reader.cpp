#include "app/scenario/power_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/scenario/engine_reader.hpp"
#include "physics/machine/linkage.hpp"

namespace berm {
namespace {

constexpr double kMotorEfficiency = 0.8;  // taken for a motor whose flow is not given

double readFlow(const JsonValue& value) {
    return value.number({0.1, 1e4, "L/min"}) / 60000;
}

// The pumps that feed it, and its pressures. A motor with no pumps needs none, since its torque is given.
void readSupply(const JsonValue& value, const std::vector<Pump>& pumps, Actuator& actuator) {
    std::vector<std::string_view> names;
    names.reserve(pumps.size());
    for (const Pump& pump : pumps) names.emplace_back(pump.name);
    if (const auto list = value.find("pumps")) {
        if (pumps.empty()) list->fail(R"(names pumps, but the machine has no "pumps")");
        for (const JsonValue& name : list->items(1, pumps.size())) {
            const auto pump = static_cast<int>(name.choice(names));
            if (std::count(actuator.pumps.begin(), actuator.pumps.end(), pump) > 0) name.mustBe("named only once");
            actuator.pumps.push_back(pump);
        }
    } else {
        for (std::size_t pump = 0; pump < pumps.size(); ++pump) actuator.pumps.push_back(static_cast<int>(pump));
    }

    double most = 1e8;
    for (const int pump : actuator.pumps) most = std::min(most, pumps[pump].relief);
    const bool needed = pumps.empty() && actuator.kind == Actuator::Kind::cylinder;
    actuator.relief = pumps.empty() ? 3e7 : most;
    if (needed || value.find("relief")) actuator.relief = value["relief"].number({1e5, most, "Pa"});
    if (const auto port = value.find("port_relief")) {
        actuator.portRelief = port->number({actuator.relief, 2e8, "Pa"}) / actuator.relief;
    }
    actuator.priority = value.booleanOr("priority", false);
}

Actuator readValve(const MachineModel& model, const JsonValue& value, Actuator::Kind kind) {
    Actuator actuator{value.key(), kind};
    actuator.lever = static_cast<int>(value["lever"].choice({model.levers.begin(), model.levers.end()}));
    actuator.sense = value.booleanOr("reversed", false) ? -1 : 1;
    actuator.joint = hingedBody(model, value["turns"]);
    if (followsLoop(model, actuator.joint)) value["turns"].mustBe("a body that is not a loop's link or rocker");
    actuator.ramp = value.numberOr("ramp", {0.02, 10, "s"}, actuator.ramp);
    readSupply(value, model.powertrain.pumps, actuator);
    return actuator;
}

void readKickOuts(const JsonValue& value, Actuator& actuator) {
    value.allowKeys({"extend", "retract"});
    const Cylinder& c = actuator.cylinder;
    if (const auto out = value.find("extend")) actuator.kickOuts.forward = c.closed + out->number({0, c.stroke, "m"});
    if (const auto in = value.find("retract")) actuator.kickOuts.back = c.closed + in->number({0, c.stroke, "m"});
}

void requireTravel(const JsonValue& value, const MachineModel& model, Actuator& actuator) {
    if (findTravel(model, actuator)) return;
    const Cylinder& c = actuator.cylinder;
    Linkage linkage(model);
    linkage.assemble();
    value.fail(fmt::format(R"({}cannot reach: turning "{}" must take its pins from {:.3f} to {:.3f} m apart, )"
                           "with the start between; they start {:.3f} m apart",
                           actuator.twin ? "has an opposed twin that " : "", model.bodies[actuator.joint].name,
                           c.closed, c.closed + c.stroke, linkage.length(c)));
}

// The twin is the first one's mirror image, and the two stop where either does.
void addTwin(const JsonValue& value, MachineModel& model) {
    Actuator twin = model.actuators.back();
    twin.name += " twin";
    twin.opposed = false;
    twin.twin = true;
    twin.sense = -twin.sense;
    twin.cylinder.base.point.y *= -1;
    twin.cylinder.rodEnd.point.y *= -1;
    requireTravel(value, model, twin);
    Actuator& first = model.actuators.back();
    Linkage linkage(model);
    linkage.assemble();
    if (linkage.leverage(first) * linkage.leverage(twin) >= 0) {
        value["opposed"].fail(
            "needs a cylinder to one side of its hinge, whose mirror image in y turns it the other way");
    }
    first.leastAngle = twin.leastAngle = std::max(first.leastAngle, twin.leastAngle);
    first.mostAngle = twin.mostAngle = std::min(first.mostAngle, twin.mostAngle);
    model.actuators.push_back(twin);
}

void readCylinder(const JsonValue& value, const Paints& paints, MachineModel& model) {
    value.allowKeys({"lever",    "reversed",     "turns",         "ramp",   "base",  "rod_end",
                     "bore",     "rod",          "closed",        "stroke", "count", "spacing",
                     "relief",   "extend_l_min", "retract_l_min", "paint",  "pumps", "port_relief",
                     "priority", "float",        "kick_outs",     "opposed"});
    Actuator actuator = readValve(model, value, Actuator::Kind::cylinder);
    Cylinder& c = actuator.cylinder;
    c.base = readMount(model, value["base"]);
    c.rodEnd = readMount(model, value["rod_end"]);
    c.bore = value["bore"].number({0.01, 1, "m"});
    c.rod = value["rod"].number({0.005, 0.95 * c.bore, "m"});
    c.closed = value["closed"].number(kPartLength);
    c.stroke = value["stroke"].number({0.005, c.closed, "m"});
    c.count = value.integerOr("count", 1, 4, 1);
    c.spacing = value.numberOr("spacing", {0, 10, "m"}, 0);
    c.colour = paints.painted(value["paint"]).colour;

    actuator.floats = value.booleanOr("float", false);
    actuator.opposed = value.booleanOr("opposed", false);
    if (const auto kickOuts = value.find("kick_outs")) readKickOuts(*kickOuts, actuator);

    const double piston = c.count * kPi / 4 * square(c.bore), ring = piston - c.count * kPi / 4 * square(c.rod);
    const BothWays area = actuator.opposed ? BothWays{piston + ring, piston + ring} : BothWays{piston, ring};
    actuator.flow = {readFlow(value["extend_l_min"]), readFlow(value["retract_l_min"])};
    actuator.force = {actuator.relief * area.forward, actuator.relief * area.back};
    actuator.speed = {actuator.flow.forward / area.forward, actuator.flow.back / area.back};
    requireTravel(value, model, actuator);
    model.actuators.push_back(actuator);
    if (actuator.opposed) addTwin(value, model);
}

void readMotor(const JsonValue& value, MachineModel& model) {
    value.allowKeys({"lever", "reversed", "turns", "ramp", "torque", "speed_rpm", "flow_l_min", "pumps", "relief",
                     "port_relief", "priority", "high_range", "brake_torque"});
    Actuator actuator = readValve(model, value, Actuator::Kind::motor);
    const double torque = value["torque"].number({1, 1e8, "N m"});
    const double speed = value["speed_rpm"].number({0.01, 300, "rpm"}) * kPi / 30;
    actuator.force = {torque, torque};
    actuator.speed = {speed, speed};
    const double least = torque * speed / actuator.relief;
    const double flow = value.find("flow_l_min") ? readFlow(value["flow_l_min"])
                                                 : least / (actuator.pumps.empty() ? 1 : kMotorEfficiency);
    if (flow < least) {
        value["flow_l_min"].mustBe(
            fmt::format("at least the {:.1f} L/min that give this torque and speed at {:.4g} MPa",
                        std::ceil(least * 600000) / 10, actuator.relief / 1e6));
    }
    actuator.flow = {flow, flow};
    actuator.highRange = value.numberOr("high_range", {1, 4}, 1);
    if (actuator.highRange > 1) model.powertrain.ranges = 2;
    actuator.brake = value.numberOr("brake_torque", {0, 1e9, "N m"}, 0);
    model.actuators.push_back(actuator);
}

}  // namespace

void readPowertrain(const JsonValue& top, const Paints& paints, MachineModel& model) {
    readEngineAndPumps(top, model.powertrain);
    for (const JsonValue& cylinder : partsOrNone(top, "cylinders")) readCylinder(cylinder, paints, model);
    for (const JsonValue& motor : partsOrNone(top, "motors")) readMotor(motor, model);
    if (const auto drive = top.find("drive")) model.powertrain.drive = readDrive(*drive, model);
}

}  // namespace berm
