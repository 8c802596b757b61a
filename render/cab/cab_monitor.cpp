#include "render/cab/cab_monitor.hpp"

#include <algorithm>
#include <cmath>

#include "render/cab/cab_canvas.hpp"
#include "render/cab/cab_optics.hpp"

namespace berm::render {
namespace {

constexpr double kSteepAlong = radians(30), kSteepAcross = radians(15);  // the limits that manuals give for slopes
constexpr double kTankPerPower = 2.5e-3;                                 // L/W

const Vec3 kGround{0.035, 0.05, 0.075}, kCard{0.075, 0.1, 0.14}, kDim{0.2, 0.25, 0.31}, kLabel{0.66, 0.74, 0.82};
const Vec3 kWhite{1}, kBlue{0.2, 0.72, 1}, kGreen{0.3, 0.88, 0.42}, kAmber{1, 0.72, 0.12}, kRed{1, 0.22, 0.16};

int whole(double value) {
    return static_cast<int>(std::lround(value));
}

// `count` in units of the last of its decimal places.
std::string decimal(int count, std::size_t places) {
    std::string digits = std::to_string(std::max(count, 0));
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    return digits.insert(digits.size() - places, ".");
}

std::string gearOf(const Powertrain& train, const MachineReading& reading) {
    if (!train.drive) return train.ranges < 2 ? "" : reading.gear > 1 ? "FAST" : "SLOW";
    const double lever = train.drive->driveLever < 0 ? 0 : reading.levers.at(train.drive->driveLever);
    return (lever > 0 ? "F" : lever < 0 ? "R" : "N") + std::to_string(reading.gear);
}

// In the bed, on the hook or in the tool, kg.
double payloadOf(const Model& model, const Readings& readings, std::size_t seat) {
    if (const auto bed = model.bedOf(seat)) return readings.beds.at(*bed).load;
    if (seat < readings.slings.size() && readings.slings[seat].hooked) return readings.slings[seat].tension / kGravity;
    const auto tool = model.toolOf(seat);
    return tool ? readings.tools.at(*tool).load : 0;
}

void drawStatus(Canvas& canvas, const MonitorFigures& figures) {
    canvas.text(figures.gear, {10, 26}, 17, kGreen);
    canvas.text(std::to_string(figures.speed), {260, 26}, 17, kWhite, 1);
    canvas.text("km/h", {312, 26}, 14, kLabel, 1);
    if (figures.warning.empty()) return;
    canvas.line({112, 17}, {198, 17}, 28, figures.steep ? kRed : kAmber);
    canvas.text(figures.warning, {155, 25.5}, 17, figures.steep ? kWhite : kGround, 0.5);
}

void drawRevs(Canvas& canvas, const MonitorFigures& figures) {
    constexpr double kSweep = radians(118), kScale = 1.25;  // the dial reads to this many times the rated speed
    const Vec2 centre(79, 252);
    const auto angle = [&](double share) { return kSweep * (2 * std::min(share / kScale, 1.0) - 1); };
    canvas.arc(centre, 55, -kSweep, angle(1.12), 9, kDim);
    canvas.arc(centre, 55, angle(1.12), kSweep, 9, kRed);
    canvas.arc(centre, 55, -kSweep, angle(static_cast<double>(figures.revs) / figures.ratedRevs), 9, kBlue);
    canvas.text(std::to_string(figures.revs), centre + Vec2(0, 9), 26, kWhite, 0.5);
    canvas.text("rpm", centre + Vec2(0, 30), 17, kLabel, 0.5);
}

// The horizon as it lies from the seat, behind a mark that stands for the machine.
void drawInclination(Canvas& canvas, const MonitorFigures& figures) {
    constexpr double kRadius = 38;
    const Vec2 centre(205, 239);
    const double slope = -radians(figures.roll);
    canvas.segment(centre, kRadius, centre - Vec2(0, 2 * kRadius), 0, {0.16, 0.45, 0.78});
    canvas.segment(centre, kRadius, centre + 0.9 * figures.pitch * Vec2(-std::sin(slope), std::cos(slope)), slope,
                   {0.5, 0.33, 0.16});
    canvas.arc(centre, kRadius, -4, 4, 3, figures.steep ? kRed : kLabel);
    for (const double side : {-1.0, 1.0})
        canvas.line(centre + Vec2(9 * side, 0), centre + Vec2(27 * side, 0), 4, kWhite);
    canvas.line(centre, centre, 6, kWhite);
    const Vec3& colour = figures.steep ? kRed : kWhite;
    canvas.text("PITCH", {283, 208}, 12, kLabel, 0.5);
    canvas.text(std::to_string(figures.pitch) + "*", {285, 234}, 19, colour, 0.5);
    canvas.text("ROLL", {283, 257}, 12, kLabel, 0.5);
    canvas.text(std::to_string(figures.roll) + "*", {285, 283}, 19, colour, 0.5);
}

// Chevrons point at the green lamp, the way that the edge must go.
void drawLightBar(Canvas& canvas, double x, std::optional<int> arrows) {
    constexpr double kMiddle = 240;
    canvas.line({x - 5, kMiddle}, {x + 5, kMiddle}, 11, arrows == 0 ? kGreen : kDim);
    for (int k = 1; k <= GradeReadout::kArrows; ++k) {
        for (const int way : {1, -1}) {
            const Vec3& colour = way * arrows.value_or(0) < k ? kDim : way > 0 ? kRed : kBlue;
            const Vec2 tip(x, kMiddle - way * (2 + 9.5 * k));
            for (const double side : {-8.0, 8.0}) canvas.line(tip, tip + Vec2(side, -6 * way), 5, colour);
        }
    }
}

void drawGrade(Canvas& canvas, const MonitorFigures& figures) {
    const GradeReadout& grade = figures.grade.value();
    drawLightBar(canvas, 176, grade.bars.front());
    if (grade.bars.size() > 1) drawLightBar(canvas, 304, grade.bars.back());
    const double middle = grade.bars.size() > 1 ? 240 : 252;
    const Vec3& colour = !grade.middle ? kLabel : grade.middle == 0 ? kGreen : grade.middle > 0 ? kRed : kBlue;
    canvas.text(grade.word, {middle, grade.middle ? 214 : 246}, grade.word.size() > 4 ? 13 : 17, colour, 0.5);
    if (!grade.middle) return;
    canvas.text(grade.figure, {middle, 254}, grade.figure.size() > 5 ? 21 : 27, kWhite, 0.5);
    canvas.text(grade.unit, {middle, 282}, 17, kLabel, 0.5);
}

void drawFuel(Canvas& canvas, const MonitorFigures& figures) {
    canvas.text("FUEL", {11, 316}, 13, kLabel);
    canvas.text(decimal(figures.fuelUsed, 1) + " L", {148, 319}, 18, kWhite, 1);
    canvas.text("E", {11, 342}, 13, kLabel);
    canvas.text("F", {148, 342}, 13, kLabel, 1);
    canvas.line({32, 335}, {128, 335}, 11, kDim);
    canvas.line({32, 335}, {32 + 0.96 * figures.fuelLeft, 335}, 11, figures.fuelLeft > 10 ? kGreen : kRed);
}

void drawPayload(Canvas& canvas, const MonitorFigures& figures) {
    canvas.text("PAYLOAD", {170, 313}, 12, kLabel);
    canvas.text(decimal(figures.payload, 2), {289, 343}, 24, kAmber, 1);
    canvas.text("t", {309, 343}, 19, kLabel, 1);
}

}  // namespace

MonitorFigures monitorFigures(const Model& model, const Readings& readings, std::size_t seat, bool relieving,
                              const GradeReadout* grade) {
    constexpr double kRpm = 30 / kPi;
    const MachineModel& machine = *model.machines[seat].model;
    const MachineReading& reading = readings.machines.at(seat);
    const Engine& engine = machine.powertrain.engine;
    const double tank = cabOf(machine).tank.value_or(std::max(kTankPerPower * engine.power, 20.0));
    const Vec3 up = glm::conjugate(reading.parts.at(machine.cabPart).rotation) * Vec3(0, 0, 1);
    MonitorFigures figures{.revs = 10 * whole(kRpm * reading.revs / 10),
                           .ratedRevs = std::max(whole(kRpm * engine.rated), 1),
                           .fuelLeft = std::max(whole(100 * (1 - reading.fuel / tank)), 0),
                           .fuelUsed = whole(10 * reading.fuel),
                           .payload = whole(payloadOf(model, readings, seat) / 10),
                           .pitch = whole(degrees(std::asin(std::clamp(up.x, -1.0, 1.0)))),
                           .roll = whole(degrees(std::atan2(up.y, up.z))),
                           .speed = whole(3.6 * std::abs(reading.speed)),
                           .gear = gearOf(machine.powertrain, reading),
                           .steep = std::abs(reading.pitch) > kSteepAlong || std::abs(reading.roll) > kSteepAcross};
    if (!reading.switches.belt) figures.warning = "BELT";
    if (reading.switches.lock) figures.warning = "LOCKED";
    if (relieving) figures.warning = "RELIEF";
    if (figures.steep) figures.warning = "TILT";
    if (grade != nullptr && !figures.steep) figures.grade = *grade;
    return figures;
}

Monitor::Monitor(double scale)
    : scale_(scale),
      texture_(std::make_shared<Texture>(PixelSize{whole(scale * kSize.x), whole(scale * kSize.y)},
                                         Texture::Sampling::clamped)) {
    Canvas canvas(*texture_, scale_, Vec2(0), kSize);
    canvas.clear(kGround);
    canvas.touch();
}

void Monitor::show(const MonitorFigures& figures) {
    const auto gauge = [&](const Vec2& low, const Vec2& high, void (*draw)(Canvas&, const MonitorFigures&),
                           auto... fields) {
        if (shown_ && ((figures.*fields == (*shown_).*fields) && ...)) return;
        Canvas canvas(*texture_, scale_, low, high);
        canvas.clear(kCard);
        draw(canvas, figures);
        canvas.touch();
    };
    using F = MonitorFigures;
    gauge({0, 0}, {kSize.x, kCameraTop}, drawStatus, &F::gear, &F::speed, &F::warning);
    gauge({2, 188}, {158, 292}, drawRevs, &F::revs, &F::ratedRevs);
    if (figures.grade) gauge({162, 188}, {318, 292}, drawGrade, &F::grade);
    if (!figures.grade) gauge({162, 188}, {318, 292}, drawInclination, &F::pitch, &F::roll, &F::steep, &F::grade);
    gauge({2, 296}, {158, 350}, drawFuel, &F::fuelLeft, &F::fuelUsed);
    gauge({162, 296}, {318, 350}, drawPayload, &F::payload);
    shown_ = figures;
}

}  // namespace berm::render
