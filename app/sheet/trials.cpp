#include "app/sheet/trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/sheet/proving_ground.hpp"

namespace berm {
namespace {

using Restraint = ProvingGround::Restraint;

constexpr int kLongestTrial = 60;  // s

struct LeverWords {
    std::string_view lever, plus, minus;
};

constexpr std::array kLeverWords{LeverWords{"boom", "Boom up", "Boom down"},
                                 LeverWords{"stick", "Stick out", "Stick in"},
                                 LeverWords{"bucket", "Curl", "Dump"},
                                 LeverWords{"lift", "Raise", "Lower"},
                                 LeverWords{"steer", "Steer left", "Steer right"},
                                 LeverWords{"ripper", "Ripper up", "Ripper down"},
                                 LeverWords{"blade", "Blade up", "Blade down"},
                                 LeverWords{"tip", "Body up", "Body down"}};

std::string labelOf(const MachineModel& model, std::string_view lever, double way) {
    if (lever == "tilt" && !model.tools.empty() && model.tools[0].shape.sides) lever = "bucket";
    for (const LeverWords& words : kLeverWords) {
        if (words.lever == lever) return std::string(way > 0 ? words.plus : words.minus);
    }
    return fmt::format("Lever \"{}\" at {:+}", lever, way);
}

// Holds a lever at its end until the hinge has stopped. Returns the time that it took for 99 % of its way, s,
// or infinity if it stalled early or was still on its way at the end of the trial.
double strokeTime(ProvingGround& ground, const Actuator& cylinder, double way) {
    ground.levers[cylinder.lever] = way;
    std::vector<double> angles{ground.reading().angles[cylinder.joint]};
    constexpr std::size_t kWatch = kStepsPerSecond;
    while (angles.size() < kLongestTrial * kWatch &&
           (angles.size() <= kWatch || std::abs(angles.back() - angles[angles.size() - 1 - kWatch]) > 1e-3)) {
        ground.step();
        angles.push_back(ground.reading().angles[cylinder.joint]);
    }
    ground.levers[cylinder.lever] = 0;
    ground.run(0.5);
    const bool stalled = std::abs(angles.back() - angles.front()) < (cylinder.mostAngle - cylinder.leastAngle) / 2;
    if (stalled || angles.size() >= kLongestTrial * kWatch) return kInfinity;
    const double near = 0.01 * std::abs(angles.back() - angles.front());
    const auto there =
        std::find_if(angles.begin(), angles.end(), [&](double a) { return std::abs(a - angles.back()) <= near; });
    return static_cast<double>(there - angles.begin()) * kStep;
}

// Runs until the mean of `measure` over a second has stopped changing, and returns that mean.
template <class Measure>
double steady(ProvingGround& ground, const Measure& measure) {
    double mean = 0;
    for (int second = 0; second < kLongestTrial; ++second) {
        const double before = std::exchange(mean, 0);
        for (int k = 0; k < kStepsPerSecond; ++k) {
            ground.step();
            mean += measure() / kStepsPerSecond;
        }
        if (second >= 2 && std::abs(mean - before) <= 0.002 * std::abs(mean)) break;
    }
    return mean;
}

// Returns whether the machine has a lever to travel by.
bool setTravel(ProvingGround& ground, double way) {
    bool any = false;
    for (const char* name : {"drive", "track_left", "track_right"}) {
        if (const std::optional<int> lever = ground.lever(name)) {
            ground.levers[*lever] = way;
            any = true;
        }
    }
    return any;
}

void addSpeeds(const MachineModel& model, ProvingGround ground, double way, std::vector<Figure>& figures) {
    const auto& drive = model.powertrain.drive;
    if (!setTravel(ground, way) || (way < 0 && !drive)) return;
    const int gears =
        drive ? static_cast<int>((way > 0 ? drive->forward : drive->reverse).size()) : model.powertrain.gears();
    for (int gear = 1; gear <= gears; ++gear) {
        ground.switches.gear = gear;
        const double speed = 3.6 * way * steady(ground, [&] { return ground.reading().speed; });
        figures.push_back({fmt::format("{}_{}_km_h", way > 0 ? "forward" : "reverse", gear), speed,
                           fmt::format("{}, gear {}", way > 0 ? "Forward" : "Reverse", gear), "km/h"});
    }
}

void addSwing(const MachineModel& model, ProvingGround ground, std::vector<Figure>& figures) {
    for (const Actuator& motor : model.actuators) {
        if (motor.joint != model.swingBody || motor.kind != Actuator::Kind::motor) continue;
        ground.restraint = Restraint::bolted;
        ground.levers[motor.lever] = motor.sense;
        double angle = 0;
        const double rate = steady(ground, [&] {
            const double before = std::exchange(angle, ground.reading().swing);
            return (angle - before) / kStep;
        });
        figures.push_back({"swing_rpm", rate * 30 / kPi, "Swing speed", "rpm"});
        figures.push_back({"swing_torque_kn_m", motor.force.forward / 1000, "Swing torque", "kN·m"});
        return;
    }
}

}  // namespace

std::vector<Figure> timeFigures(const MachineModel& model) {
    std::vector<Figure> figures;
    const ProvingGround start(model);
    for (int lever = 0; lever < std::ssize(model.levers); ++lever) {
        const auto works = [&](const Actuator& a) { return a.lever == lever && a.kind == Actuator::Kind::cylinder; };
        const auto cylinder = std::find_if(model.actuators.begin(), model.actuators.end(), works);
        if (cylinder == model.actuators.end()) continue;
        ProvingGround ground = start;
        ground.restraint = Restraint::bolted;

        // A loader's bucket has its whole stroke only with the arms up.
        const std::string& name = model.levers[lever];
        if (const std::optional<int> lift = ground.lever("lift"); lift && name == "tilt") {
            ground.levers[*lift] = 1;
            ground.run(10);
            ground.levers[*lift] = 0;
        }
        strokeTime(ground, *cylinder, -1);
        for (const double way : {1.0, -1.0}) {
            figures.push_back({name + (way > 0 ? "_plus_time" : "_minus_time"), strokeTime(ground, *cylinder, way),
                               labelOf(model, name, way), "s"});
        }
    }
    return figures;
}

std::vector<Figure> travelFigures(const MachineModel& model) {
    std::vector<Figure> figures;
    const ProvingGround start(model);
    for (const double way : {1.0, -1.0}) addSpeeds(model, start, way, figures);
    if (ProvingGround ground = start; setTravel(ground, 1)) {
        ground.restraint = Restraint::tethered;
        figures.push_back(
            {"pull_kn", steady(ground, [&] { return ground.pull(); }) / 1000, "Pull on firm earth", "kN", 0});
    }
    addSwing(model, start, figures);
    return figures;
}

}  // namespace berm
