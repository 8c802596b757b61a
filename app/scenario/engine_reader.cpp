#include "app/scenario/engine_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "physics/machine/linkage.hpp"

namespace berm {
namespace {

constexpr double kRpm = kPi / 30;  // rad/s
constexpr Range kPowers{0.1, 1e4, "kW"};

// A diesel with the usual proportions.
Engine usualEngine(double power, double rated) {
    return {.power = power,
            .rated = rated,
            .idle = 0.42 * rated,
            .peak = 0.7 * rated,
            .inertia = 0.8 * power / square(rated)};
}

// An optional speed of the engine's, between two shares of the rated one.
double speedOr(const JsonValue& value, std::string_view key, double rated, const Vec2& shares, double fallback) {
    const double rpm = rated / kRpm;
    return kRpm * value.numberOr(key, {std::floor(shares.x * rpm), std::round(shares.y * rpm), "rpm"}, fallback / kRpm);
}

Engine readEngine(const JsonValue& value) {
    value.allowKeys({"power_kw", "rated_rpm", "idle_rpm", "peak_torque_rpm", "torque_rise", "inertia", "pump_share"});
    Engine engine =
        usualEngine(1000 * value["power_kw"].number(kPowers), kRpm * value["rated_rpm"].number({500, 6000, "rpm"}));
    engine.idle = speedOr(value, "idle_rpm", engine.rated, {0.2, 0.7}, engine.idle);
    engine.peak = speedOr(value, "peak_torque_rpm", engine.rated, {0.4, 0.9}, engine.peak);
    engine.torqueRise = value.numberOr("torque_rise", {0, 0.8}, engine.torqueRise);
    engine.inertia = value.numberOr("inertia", {engine.inertia / 4, engine.inertia * 10, "kg m^2"}, engine.inertia);
    engine.pumpShare = value.numberOr("pump_share", {0.1, 1}, engine.pumpShare);
    return engine;
}

std::vector<double> readGears(const JsonValue& list) {
    std::vector<double> speeds;
    for (const JsonValue& item : list.items(1, 8)) {
        speeds.push_back(item.number({0.5, 80, "km/h"}) / 3.6);
        if (speeds.size() > 1 && speeds.back() <= speeds[speeds.size() - 2]) item.mustBe("faster than the gear before");
    }
    return speeds;
}

int leverNamed(const MachineModel& model, std::string_view name) {
    const auto found = std::find(model.levers.begin(), model.levers.end(), name);
    return found == model.levers.end() ? -1 : static_cast<int>(found - model.levers.begin());
}

std::vector<Drive::Wheel> drivenWheels(const JsonValue& value, const MachineModel& model) {
    if (model.tracks.empty() == model.tyres.empty()) value.fail(R"(needs "tracks" or "tyres" to turn, and not both)");
    Linkage linkage(model);
    linkage.assemble();
    std::vector<Drive::Wheel> wheels;
    double sides = 0;
    for (const Track& track : model.tracks) {
        wheels.push_back({track.sprocket, track.radius, linkage.frame(track.sprocket).position.y > 0 ? 1.0 : -1.0});
        sides += wheels.back().side;
    }
    if (sides != 0) value.fail("needs as many tracks on the left as on the right");
    for (const Tyre& tyre : model.tyres) wheels.push_back({tyre.wheel, tyre.radius});
    for (const Actuator& actuator : model.actuators) {
        if (std::any_of(wheels.begin(), wheels.end(),
                        [&](const Drive::Wheel& w) { return w.body == actuator.joint; })) {
            value.fail(fmt::format(R"(turns every wheel and sprocket, so "{}" may not turn "{}" too)", actuator.name,
                                   model.bodies[actuator.joint].name));
        }
    }
    return wheels;
}

}  // namespace

void readEngineAndPumps(const JsonValue& top, Powertrain& train) {
    if (const auto engine = top.find("engine")) {
        if (top.find("power_kw")) top["power_kw"].fail(R"(is for a machine with no "engine"; give one or the other)");
        train.engine = readEngine(*engine);
    } else {
        const double delivered = 1000 * top["power_kw"].number(kPowers);
        train.engine = usualEngine(delivered / (kPumpEfficiency * Engine{}.pumpShare), 2000 * kRpm);
    }
    train.power = train.engine.power * train.engine.pumpShare * kPumpEfficiency;
    for (const JsonValue& pump : partsOrNone(top, "pumps")) {
        if (train.pumps.size() == kMostPumps)
            pump.fail(fmt::format("is one more than the {} pumps allowed", kMostPumps));
        pump.allowKeys({"flow_l_min", "relief"});
        train.pumps.push_back({pump.key(), pump["flow_l_min"].number({0.1, 1e4, "L/min"}) / 60000,
                               pump["relief"].number({1e5, 1e8, "Pa"})});
    }
}

Drive readDrive(const JsonValue& value, const MachineModel& model) {
    value.allowKeys({"forward_km_h", "reverse_km_h", "stall_ratio", "stall_rpm", "efficiency", "shift_time", "brake_g",
                     "steer_km_h"});
    const double rated = model.powertrain.engine.rated;
    Drive drive{drivenWheels(value, model), readGears(value["forward_km_h"]), readGears(value["reverse_km_h"])};
    drive.stallRatio = value.numberOr("stall_ratio", {1, 3}, drive.stallRatio);
    drive.stallSpeed = speedOr(value, "stall_rpm", rated, {0.7, 1}, 0.95 * rated);
    drive.efficiency = value.numberOr("efficiency", {0.3, 1}, drive.efficiency);
    drive.shiftTime = value.numberOr("shift_time", {0.05, 5, "s"}, drive.shiftTime);
    drive.brakeForce = value.numberOr("brake_g", {0.05, 3}, 0.6) * model.mass() * kGravity;
    if (!drive.tracked() && value.find("steer_km_h")) value["steer_km_h"].fail("is only for a machine on tracks");
    drive.steerSpeed = value.numberOr("steer_km_h", {0.1, 20, "km/h"}, 1.8) / 3.6;
    drive.driveLever = leverNamed(model, "drive");
    drive.brakeLever = leverNamed(model, "brake");
    drive.steerLever = leverNamed(model, "steer");
    drive.decelerateLever = leverNamed(model, "decelerate");
    if (drive.driveLever < 0) value.fail(R"(needs a lever named "drive" among the "levers")");
    return drive;
}

}  // namespace berm
