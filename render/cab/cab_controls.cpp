#include "render/cab/cab_controls.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

using namespace coats;
using Kind = CabControl::Kind;
using Link = CabControl::Link;

constexpr double kTravelTop = -0.58;  // z of the travel levers' grips, m

// Hands out each of a machine's levers once.
class Links {
public:
    explicit Links(const MachineModel& machine) : machine_(machine), taken_(machine.levers.size()) {}

    // The first of these that it has.
    Link take(std::initializer_list<std::string_view> names, double sense = 1) {
        for (const std::string_view name : names) {
            const auto k = std::find(machine_.levers.begin(), machine_.levers.end(), name) - machine_.levers.begin();
            if (k == std::ssize(taken_) || taken_[k]) continue;
            taken_[k] = true;
            return {static_cast<int>(k), sense};
        }
        return {};
    }

private:
    const MachineModel& machine_;
    std::vector<bool> taken_;
};

// A blade tilts the way that the hand goes, about an axis that points ahead. A bucket curls as the hand goes left.
bool tiltsSideways(const MachineModel& machine) {
    return std::any_of(machine.actuators.begin(), machine.actuators.end(), [&](const Actuator& actuator) {
        return machine.levers.at(actuator.lever) == "tilt" && machine.bodies.at(actuator.joint).axis.x != 0;
    });
}

void addJoysticks(const MachineModel& machine, Links& links, std::vector<CabControl>& controls) {
    const auto mount = [](double side) { return Pose{{0.44, side * kConsoleSide, kConsoleTop + 0.01}}; };
    CabControl left{Kind::joystick, mount(1), links.take({"stick", "drive"}), links.take({"swing", "steer"})};
    CabControl right{Kind::joystick, mount(-1), links.take({"boom", "lift", "tip"}, -1), links.take({"bucket"})};
    if (right.left.lever < 0) right.left = links.take({"tilt"}, tiltsSideways(machine) ? -1 : 1);
    if (left.ahead.lever >= 0 && right.ahead.lever >= 0 && machine.levers[left.ahead.lever] == "stick") {
        std::swap(left.aheadInSae, right.aheadInSae);
    }
    for (const CabControl& stick : {left, right}) {
        if (stick.ahead.lever >= 0 || stick.left.lever >= 0) controls.push_back(stick);
    }
}

void addGrip(const Former& former) {
    // A rubber gaiter, and a grip that leans into the hand.
    std::vector<Slice> gaiter;
    const int folds = former.fine() ? 8 : 1;
    for (int k = 0; k <= folds; ++k) {
        const double share = static_cast<double>(k) / folds;
        gaiter.push_back({{0, 0, 0.065 * share - 0.015}, Vec2(std::lerp(0.085, 0.03, share) - 0.011 * (k % 2))});
    }
    former.stack(gaiter, kRubber);
    former.tube({{0, 0, 0.04}, {0, 0, 0.07}}, 0.013, kMetal);
    former.stack({{{0, 0, 0.06}, {0.04, 0.036}},
                  {{0.001, 0, 0.07}, {0.031, 0.028}},
                  {{0.004, 0, 0.1}, {0.04, 0.034}},
                  {{0.011, 0, 0.13}, {0.036, 0.032}},
                  {{0.017, 0, 0.148}, {0.05, 0.046}},
                  {{0.022, 0, 0.162}, {0.044, 0.044}},
                  {{0.027, 0, 0.169}, {0.024, 0.028}}},
                 kBlack);
    const Former face = former.within({{0.008, 0, 0.158}, tipped(radians(-38))});
    face.pad({0, 0, 0}, {0.036, 0.04, 0.014}, 0.012, kCharcoal);
    face.pad({0.005, 0.01, 0.007}, {0.012, 0.012, 0.006}, 0.006, kYellow);
    face.pad({0.005, -0.01, 0.007}, {0.012, 0.012, 0.006}, 0.006, kTrim);
    if (former.fine()) face.pad({-0.009, 0, 0.007}, {0.008, 0.02, 0.005}, 0.004, kRed);
}

void addTread(const Former& former, const Vec3& centre, const Vec2& size) {
    former.box(centre, {size, 0.016}, kRubber);
    for (int k = -2; former.fine() && k <= 2; ++k) {
        former.box(centre + Vec3(0.18 * k * size.x, 0, 0.009), {0.012, 0.85 * size.y, 0.006}, kCharcoal);
    }
}

void addTravelLever(const CabControl& control, const Former& former) {
    const double side = control.mount.position.y > 0 ? 1 : -1, top = kTravelTop - control.mount.position.z;
    former.tube({{0, 0, 0}, {0.03, 0, 0.45 * top}, {-0.02, -0.012 * side, top - 0.04}}, 0.013, kFrame, 0.2);
    former.pad({-0.022, -0.012 * side, top - 0.035}, {0.03, 0.034, 0.075}, 0.014, kBlack);
    addTread(former.within({{0, 0.065 * side, 0.03}, tipped(-0.3)}), Vec3(0), {0.22, 0.085});
}

void addWheel(const Former& former) {
    const int sides = former.fine() ? 40 : 16;
    Path rim;
    for (int k = 0; k <= sides + 1; ++k) {
        const double angle = kPi + 2 * kPi * k / sides;
        rim.push_back(kWheelRadius * Vec3(std::cos(angle), std::sin(angle), 0));
    }
    former.tube(rim, 0.03, kBlack);
    for (const double angle : {radians(80), kPi, radians(280)}) {
        former.within({{0, 0, -0.028}, glm::angleAxis(angle, Vec3(0, 0, 1)) * tipped(-0.14)})
            .pad({0.1, 0, 0}, {0.15, 0.04, 0.016}, 0.008, kCharcoal);
    }
    former.pad({0, 0, -0.025}, {0.1, 0.12, 0.05}, 0.04, kCharcoal);
    former.pad({0, 0, 0}, {0.04, 0.04, 0.006}, 0.02, kTrim);

    // The knob by which it is spun with one hand.
    const Vec3 knob = kWheelRadius * Vec3(0.66, 0.66, 0);
    former.stack({{knob, Vec2(0.016)},
                  {knob + Vec3(0, 0, 0.025), Vec2(0.02)},
                  {knob + Vec3(0, 0, 0.04), Vec2(0.046)},
                  {knob + Vec3(0, 0, 0.056), Vec2(0.042)},
                  {knob + Vec3(0, 0, 0.063), Vec2(0.02)}},
                 kCharcoal);
}

void addHandle(const Former& former, double length, double grip, const Coat& coat) {
    former.tube({Vec3(0), {0, 0, length - grip}}, 0.01, kMetal);
    former.pad({0, 0, length - grip / 2}, {0.026, 0.026, grip}, 0.013, coat);
}

}  // namespace

std::vector<CabControl> layOutControls(const MachineModel& machine, const CabModel& cab) {
    std::vector<CabControl> controls;
    Links links(machine);
    const auto addIfLinked = [&](Kind kind, const Pose& mount, const Link& link) {
        if (link.lever >= 0) controls.push_back({kind, mount, link});
    };
    const auto pedal = [&](double y) { return Pose{{0.42, y, cab.floor + 0.02}, tipped(radians(42))}; };
    if (const Link steer = machine.tyres.empty() ? Link{} : links.take({"steer"}); steer.lever >= 0) {
        const Pose hub{{0.5, 0, -0.5}, tipped(radians(-30))};
        const Link drive = links.take({"drive"});
        controls.push_back({Kind::wheel, hub, {}, steer});
        addIfLinked(Kind::stalk, {hub.toParent({0.03, 0.04, -0.1}), glm::angleAxis(radians(-78), Vec3(1, 0, 0))},
                    drive);
        addIfLinked(Kind::pedal, pedal(-0.28), drive);
    }
    addIfLinked(Kind::pedal, pedal(-0.15), links.take({"brake"}));
    addIfLinked(Kind::pedal, pedal(-0.28), links.take({"decelerate"}));
    addIfLinked(Kind::travel, {{0.54, 0.045, cab.floor + 0.03}}, links.take({"track_left"}));
    addIfLinked(Kind::travel, {{0.54, -0.045, cab.floor + 0.03}}, links.take({"track_right"}));
    addJoysticks(machine, links, controls);

    // Any other lever is pulled back to raise its tool.
    double x = 0.4;
    for (const std::string& name : machine.levers) {
        const Link link = links.take({name}, -1);
        if (link.lever < 0) continue;
        controls.push_back({Kind::lever, {{x, -kConsoleSide - 0.075, kConsoleTop - 0.03}}, link});
        x -= 0.07;
    }
    controls.push_back({Kind::lock, {{0.33, kConsoleSide + 0.08, kConsoleTop - 0.06}}});
    controls.push_back({Kind::throttle, {{0.335, -kConsoleSide, kConsoleTop}}});
    return controls;
}

Pose controlPose(const CabControl& control, const MachineReading& reading, bool sae) {
    const auto share = [&](const Link& link) {
        return link.lever < 0 ? 0 : link.sense * std::clamp(reading.levers.at(link.lever), -1.0, 1.0);
    };
    const double ahead = share(sae ? control.aheadInSae : control.ahead), left = share(control.left);
    const auto turned = [&](const Quat& turn) { return control.mount * Pose{Vec3(0), turn}; };
    const Vec3 up(0, 0, 1);
    switch (control.kind) {
        case Kind::wheel:
            return turned(glm::angleAxis(radians(110) * left, up));
        case Kind::throttle:
            return turned(glm::angleAxis(radians(120 - 240 * reading.switches.throttle), up));
        case Kind::lock:
            return turned(tipped(radians(reading.switches.lock ? 8 : 68)));
        case Kind::pedal:
            return turned(tipped(radians(22) * std::abs(ahead)));
        case Kind::travel:
            return turned(tipped(radians(10) * ahead));
        default:
            return turned(tipped(radians(19) * ahead) * glm::angleAxis(radians(-19) * left, Vec3(1, 0, 0)));
    }
}

void addControl(const CabControl& control, const Former& former) {
    switch (control.kind) {
        case Kind::joystick:
            return addGrip(former);
        case Kind::travel:
            return addTravelLever(control, former);
        case Kind::wheel:
            return addWheel(former);
        case Kind::pedal:
            return addTread(former.within({Vec3(0), tipped(-kPi / 2)}), {0.11, 0, 0}, {0.2, 0.09});
        case Kind::stalk:
            return addHandle(former, 0.2, 0.08, kBlack);
        case Kind::lever:
            return addHandle(former, 0.15, 0.05, kBlack);
        case Kind::lock:
            return addHandle(former, 0.27, 0.13, kRed);
        case Kind::throttle:
            former.pad({0, 0, 0.008}, {0.04, 0.04, 0.018}, 0.02, kBlack);
            return former.box({0.004, 0, 0.02}, {0.032, 0.007, 0.008}, kYellow);
    }
}

}  // namespace berm::render
