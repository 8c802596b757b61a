#include "render/cab/cab_fittings.hpp"

#include <algorithm>

#include "render/cab/cab_optics.hpp"
#include "render/cab/cab_shell.hpp"

namespace berm::render {
namespace {

using namespace coats;

constexpr double kCushion = -0.78;  // z of the seat's top, m
const Coat kCloth{{0.2, 0.22, 0.26}, Finish::fabric}, kInsert{{0.33, 0.35, 0.39}, Finish::fabric};
const Coat kGreenLamp{{0.35, 0.9, 0.4}, Finish::glow}, kAmberLamp{{1, 0.65, 0.2}, Finish::glow};

const CabControl* findWheel(std::span<const CabControl> controls) {
    const auto isWheel = [](const CabControl& control) { return control.kind == CabControl::Kind::wheel; };
    const auto found = std::find_if(controls.begin(), controls.end(), isWheel);
    return found == controls.end() ? nullptr : &*found;
}

void addSeat(double floor, const Former& former) {
    const double base = kCushion - 0.12;
    former.stack({{{0, 0, floor}, {0.42, 0.4}, 0.04}, {{0, 0, base}, {0.36, 0.34}, 0.04}}, kRubber);
    former.pad({0.04, 0, kCushion - 0.06}, {0.5, 0.42, 0.12}, 0.07, kInsert);
    const Former back = former.within({{-0.22, 0, kCushion - 0.04}, tipped(radians(-8))});
    back.stack({{{0, 0, 0}, {0.1, 0.42}, 0.04},
                {{0.01, 0, 0.2}, {0.12, 0.46}, 0.05},
                {{0, 0, 0.52}, {0.1, 0.44}, 0.045},
                {{0, 0, 0.61}, {0.08, 0.34}, 0.04},
                {{0, 0, 0.63}, {0.04, 0.26}, 0.02}},
               kCloth);
    back.pad({0.03, 0, 0.76}, {0.085, 0.24, 0.17}, 0.04, kCloth);
    if (!former.fine()) return;
    back.pad({0.05, 0, 0.33}, {0.05, 0.26, 0.46}, 0.02, kInsert);
    for (const double side : {1.0, -1.0}) {
        former.pad({0.05, 0.18 * side, kCushion - 0.035}, {0.46, 0.08, 0.12}, 0.04, kCloth);
        back.pad({0.07, 0.19 * side, 0.27}, {0.11, 0.075, 0.42}, 0.035, kCloth);
        back.tube({{0.01, 0.06 * side, 0.6}, {0.02, 0.06 * side, 0.7}}, 0.012, kMetal);
    }
}

// Rocker switches in a row along y, each with its lamp.
void addSwitches(const Former& former, int count) {
    former.box(Vec3(0), {0.052, 0.026 * count + 0.012, 0.006}, kBlack);
    for (int k = 0; k < count; ++k) {
        const Former key =
            former.within({{0, 0.026 * (k - (count - 1) / 2.0), 0.004}, tipped(k % 3 == 0 ? 0.16 : -0.16)});
        key.box(Vec3(0), {0.036, 0.019, 0.012}, kCharcoal);
        key.box({0.009, 0, 0.006}, {0.004, 0.009, 0.002}, k % 3 == 0 ? kGreenLamp : kAmberLamp);
    }
}

void addVent(const Former& former) {
    former.pad(Vec3(0), {0.075, 0.075, 0.016}, 0.04, kBlack);
    for (int k = -1; former.fine() && k <= 1; ++k) {
        former.box({0.017 * k, 0, 0.009}, {0.005, k == 0 ? 0.058 : 0.046, 0.006}, kTrim);
    }
}

void addConsole(double side, const Former& former) {
    const double y = side * kConsoleSide;
    former.stack({{{0.08, y, kCushion - 0.1}, {0.46, 0.11}, 0.03},
                  {{0.18, y, kConsoleTop - 0.08}, {0.68, 0.135}, 0.055},
                  {{0.185, y, kConsoleTop - 0.018}, {0.69, 0.14}, 0.06},
                  {{0.185, y, kConsoleTop}, {0.66, 0.115}, 0.05}},
                 kCharcoal);
    former.pad({0.06, y, kConsoleTop + 0.085}, {0.32, 0.085, 0.045}, 0.035, kBlack);
    former.box({-0.04, y, kConsoleTop + 0.035}, {0.05, 0.03, 0.07}, kFrame);
    if (!former.fine()) return;
    former.pad({0.44, y, kConsoleTop + 0.002}, {0.108, 0.104, 0.008}, 0.05, kTrim);
    addSwitches(former.within({{side > 0 ? 0.32 : 0.265, y, kConsoleTop + 0.002}}), 3);
}

void addColumn(const CabControl& wheel, double floor, const Former& former) {
    const Vec3 neck = wheel.mount.toParent({0, 0, -0.2});
    former.within(wheel.mount).pad({0.005, 0, -0.15}, {0.085, 0.095, 0.2}, 0.035, kCharcoal);
    former.stack({{{neck.x + 0.08, 0, floor}, {0.14, 0.15}, 0.04}, {neck + Vec3(0.04, 0, 0.02), {0.15, 0.2}, 0.05}},
                 kCharcoal);
    const Former pod = former.within({neck + Vec3(0.11, 0, 0.07), tipped(radians(-42))});
    pod.pad(Vec3(0), {0.13, 0.36, 0.08}, 0.05, kCharcoal);
    addSwitches(pod.within({{0, 0, 0.04}}), former.fine() ? 5 : 2);
    for (const double side : {1.0, -1.0}) addVent(pod.within({{0, 0.122 * side, 0.036}}));
}

// Across the front, if the panel there is high enough to carry it.
void addDashboard(const CabShell& shell, double floor, const Former& former) {
    const double depth = std::min(shell.front - 0.5, 0.3), x = shell.front - depth / 2 - 0.02;
    const double width = shell.frontWidth - 0.06;
    former.stack({{{x + depth / 4, 0, floor}, {depth / 2, 0.8 * width}, 0.04},
                  {{x, 0, shell.dash - 0.1}, {depth, width}, 0.06},
                  {{x, 0, shell.dash}, {depth, width}, 0.06},
                  {{x + 0.015, 0, shell.dash + 0.03}, {depth - 0.05, width - 0.06}, 0.05}},
                 kCharcoal);
    for (const double side : {1.0, -1.0}) {
        const Former top =
            former.within({{x - depth / 2 + 0.055, 0.38 * side * width, shell.dash + 0.036}, tipped(-0.3)});
        addVent(top);
        if (former.fine()) addSwitches(top.within({{0, -0.11 * side, 0}}), 3);
    }
}

// Along the wall that has no door, with the air's duct.
void addSidePanel(const CabShell& shell, double floor, const Former& former) {
    const double y = 0.065 - shell.frontWidth / 2, top = kConsoleTop - 0.09, x = shell.front - 0.14;
    former.pad({(shell.front + shell.pillar) / 2 - 0.03, y, (floor + top) / 2},
               {shell.front - shell.pillar - 0.06, 0.09, top - floor}, 0.03, kTrim);
    former.stack({{{x, y + 0.01, floor}, {0.17, 0.12}, 0.04},
                  {{x + 0.02, y + 0.01, top + 0.08}, {0.13, 0.11}, 0.04},
                  {{x + 0.045, y + 0.01, top + 0.14}, {0.06, 0.09}, 0.03}},
                 kTrim);
    addVent(former.within({{x - 0.022, y + 0.015, top + 0.1}, tipped(radians(-50))}));
}

void addMonitorCase(const CabModel& cab, const Former& former) {
    const Pane pane = monitorPane(cab);
    const Former face = former.within(pane.pose);
    const double rim = 0.045 * pane.size.x;
    face.pad({0, -rim, -0.0175}, {pane.size + Vec2(2.6 * rim, 4.6 * rim), 0.032}, 0.012, kBlack);
    for (int k = -2; former.fine() && k <= 2; ++k) {
        face.pad({0.19 * k * pane.size.x, -pane.size.y / 2 - 1.6 * rim, -0.001}, {0.13 * pane.size.x, 1.2 * rim, 0.004},
                 0.003, kCharcoal);
    }
    const Vec3 back = pane.pose.toParent({0, 0, -0.03}), elbow = pane.pose.toParent({0, -0.02, -0.07});
    Vec3 foot(elbow.x, elbow.y, cab.floor);
    if (cab.shell && cab.monitor.y < -0.15) foot = frontPillar(*cab.shell, -1, cab.monitor.z - 0.1);
    former.tube({back, elbow, foot}, 0.024, kBlack, 0.02);
}

void addHead(const Former& former) {
    const Coat skin{{0.76, 0.56, 0.44}, Finish::fabric}, hat{{0.96, 0.96, 0.93}, Finish::paint};
    former.stack({{{-0.09, 0, -0.2}, {0.1, 0.1}},
                  {{-0.08, 0, -0.135}, {0.1, 0.095}},
                  {{-0.06, 0, -0.11}, {0.15, 0.11}},
                  {{-0.07, 0, -0.04}, {0.185, 0.145}},
                  {{-0.075, 0, 0.05}, {0.185, 0.15}}},
                 skin);
    former.stack({{{-0.055, 0, 0.035}, {0.29, 0.205}},
                  {{-0.072, 0, 0.052}, {0.225, 0.185}},
                  {{-0.075, 0, 0.11}, {0.2, 0.165}},
                  {{-0.075, 0, 0.15}, {0.135, 0.11}},
                  {{-0.075, 0, 0.165}, {0.05, 0.04}}},
                 hat);
    if (!former.fine()) return;
    former.pad({-0.015, 0, -0.002}, {0.08, 0.148, 0.032}, 0.035, kFrame);  // safety glasses
    former.pad({0.022, 0, -0.04}, {0.028, 0.026, 0.04}, 0.012, skin);
}

}  // namespace

void addFittings(const CabModel& cab, std::span<const CabControl> controls, const Former& former) {
    for (const double side : {1.0, -1.0}) addConsole(side, former);
    if (const CabControl* wheel = findWheel(controls)) addColumn(*wheel, cab.floor, former);
    addMonitorCase(cab, former);
    if (!cab.shell) return;
    addSeat(cab.floor, former);
    if (cab.shell->dash > cab.floor + 0.4) addDashboard(*cab.shell, cab.floor, former);
    if (!cab.shell->rightDoor) addSidePanel(*cab.shell, cab.floor, former);
}

void addMirrorCase(const CabMirror& mirror, const Former& former) {
    const Pane pane = mirrorPane(mirror);
    const Former face = former.within(pane.pose);
    const double round = mirrorCorner(mirror), rim = 0.4 * round + 0.004;
    face.stack({{{0, 0, -0.045}, 0.6 * pane.size, round},
                {{0, 0, -0.022}, pane.size + rim, 1.3 * round},
                {{0, 0, -0.004}, pane.size + rim, 1.3 * round}},
               kBlack);
    face.stack({{{0, 0, -0.005}, pane.size, round}, {{0, 0, -0.002}, pane.size, round}}, kMetal);

    // The arm comes to the back of the case from above or below, so that it is not in front of the glass.
    const Vec3 back = pane.pose.toParent({0, 0, -0.05});
    const double rise = mirror.from.z - back.z, clear = std::min(std::abs(rise), pane.size.y / 2 + 0.12);
    former.tube({mirror.from, back + Vec3(0, 0, std::copysign(std::max(clear, 0.02), rise)), back},
                0.012 + 0.012 * std::min(glm::distance(mirror.from, back), 1.5), kFrame, 0.05);
}

void addDriver(const CabModel& cab, std::span<const CabControl> controls, const Former& former) {
    const Coat vest{{1, 0.45, 0.04}, Finish::fabric}, band{{0.88, 0.88, 0.85}, Finish::fabric};
    const Coat overalls{{0.16, 0.23, 0.38}, Finish::fabric}, glove{{0.75, 0.68, 0.5}, Finish::fabric};
    addHead(former);
    former.stack({{{-0.04, 0, kCushion}, {0.25, 0.36}},
                  {{-0.07, 0, -0.55}, {0.24, 0.34}},
                  {{-0.09, 0, -0.33}, {0.25, 0.39}},
                  {{-0.1, 0, -0.22}, {0.18, 0.39}},
                  {{-0.1, 0, -0.17}, {0.12, 0.16}}},
                 vest);
    former.stack({{{-0.079, 0, -0.46}, {0.255, 0.372}}, {{-0.083, 0, -0.41}, {0.257, 0.383}}}, band);
    const CabControl* wheel = findWheel(controls);
    for (const double side : {1.0, -1.0}) {
        const Vec3 hand = wheel != nullptr && side > 0 ? wheel->mount.toParent({-0.02, kWheelRadius, 0.01})
                                                       : Vec3(0.43, side * kConsoleSide, kConsoleTop + 0.125);
        const Vec3 wrist = hand - Vec3(0.07, 0, 0), foot(0.44, 0.16 * side, cab.floor + 0.06);
        former.tube({{-0.1, 0.19 * side, -0.23}, {0.06, 0.265 * side, -0.44}, wrist}, 0.085, overalls, 0.06);
        former.pad(hand - Vec3(0.02, 0, 0), {0.11, 0.07, 0.08}, 0.035, glove);
        former.tube({{-0.02, 0.09 * side, kCushion + 0.07}, {0.38, 0.13 * side, kCushion + 0.08}, foot}, 0.13, overalls,
                    0.07);
        if (!former.fine()) continue;
        former.pad(foot + Vec3(0.05, 0, -0.01), {0.25, 0.1, 0.09}, 0.045, kRubber);
        former.tube({{0.028, 0.09 * side, -0.42},
                     {0.022, 0.09 * side, -0.31},
                     {-0.03, 0.1 * side, -0.2},
                     {-0.17, 0.1 * side, -0.2}},
                    0.034, band, 0.05);
    }
}

}  // namespace berm::render
