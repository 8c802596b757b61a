#include "app/scenario/power_reader.hpp"

#include <fmt/format.h>

#include "physics/machine/linkage.hpp"

namespace berm {
namespace {

Actuator readValve(const MachineModel& model, const JsonValue& value, Actuator::Kind kind) {
    Actuator actuator{value.key(), kind};
    actuator.lever = static_cast<int>(value["lever"].choice({model.levers.begin(), model.levers.end()}));
    actuator.sense = value.booleanOr("reversed", false) ? -1 : 1;
    actuator.joint = hingedBody(model, value["turns"]);
    if (followsLoop(model, actuator.joint)) value["turns"].mustBe("a body that is not a loop's link or rocker");
    actuator.ramp = value.numberOr("ramp", {0.02, 10, "s"}, actuator.ramp);
    return actuator;
}

void readCylinder(const JsonValue& value, const Paints& paints, MachineModel& model) {
    value.allowKeys({"lever", "reversed", "turns", "ramp", "base", "rod_end", "bore", "rod", "closed", "stroke",
                     "count", "spacing", "relief", "extend_l_min", "retract_l_min", "paint"});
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

    const double piston = c.count * kPi / 4 * square(c.bore), ring = piston - c.count * kPi / 4 * square(c.rod);
    const double relief = value["relief"].number({1e5, 1e8, "Pa"});
    const auto flow = [&](std::string_view key) { return value[key].number({0.1, 1e4, "L/min"}) / 60000; };
    actuator.force = {relief * piston, relief * ring};
    actuator.speed = {flow("extend_l_min") / piston, flow("retract_l_min") / ring};
    if (!findTravel(model, actuator)) {
        Linkage linkage(model);
        linkage.assemble();
        value.fail(fmt::format(R"(cannot reach: turning "{}" must take its pins from {:.3f} to {:.3f} m apart, )"
                               "with the start between; they start {:.3f} m apart",
                               model.bodies[actuator.joint].name, c.closed, c.closed + c.stroke, linkage.length(c)));
    }
    model.actuators.push_back(actuator);
}

void readMotor(const JsonValue& value, MachineModel& model) {
    value.allowKeys({"lever", "reversed", "turns", "ramp", "torque", "speed_rpm"});
    Actuator actuator = readValve(model, value, Actuator::Kind::motor);
    const double torque = value["torque"].number({1, 1e8, "N m"});
    const double speed = value["speed_rpm"].number({0.01, 300, "rpm"}) * kPi / 30;
    actuator.force = {torque, torque};
    actuator.speed = {speed, speed};
    model.actuators.push_back(actuator);
}

}  // namespace

void readPowertrain(const JsonValue& top, const Paints& paints, MachineModel& model) {
    model.powertrain.power = 1000 * top["power_kw"].number({0.1, 1e4, "kW"});
    for (const JsonValue& cylinder : partsOrNone(top, "cylinders")) readCylinder(cylinder, paints, model);
    for (const JsonValue& motor : partsOrNone(top, "motors")) readMotor(motor, model);
}

}  // namespace berm
