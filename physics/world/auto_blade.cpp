#include "physics/world/auto_blade.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/actuators.hpp"
#include "physics/world/edge_line.hpp"

namespace berm {
namespace {

constexpr double kDive = 0.12, kClimb = 0.25;  // the steepest that the edge nears the design and leaves it, m/m
constexpr double kSteepest = 0.7;              // a design that falls faster has a step in it, m/m
constexpr double kLowering = 0.3;              // through the air, m/s
constexpr double kRaising = 0.5;               // m/s
constexpr double kClearance = 0.2;             // in reverse, m
constexpr double kBacking = 0.05;              // m/s
constexpr double kMostLag = 0.1;               // of the edge under its aim, from which the aim waits for it, m
constexpr double kBelowDetent = 0.9;           // of a lever's travel, at which no kick-out takes hold of it

// In the blade's heights.
constexpr double kStation = 0.2;
constexpr double kFillOver = 1.5;  // the run in which a cut may fill what room the blade has
constexpr double kSkim = 0.02;     // the cut that makes up for what a full blade spills

constexpr double kCapacity = 0.6;    // of the blade's width times its height squared
constexpr double kForgetting = 0.1;  // of a full load, in a second
constexpr double kMostPush = 0.6;    // of the machine's weight, and of its pull at the stall
constexpr double kMostSlip = 0.2;
constexpr double kLightPush = 0.15;  // of the weight: with less, it is not the blade that holds the machine back
constexpr double kStrainLag = 0.2;   // s
constexpr double kEaseFrom = 0.75;   // the strain from which it goes down more slowly
constexpr double kRelief = 0.2;      // how fast the edge rises for each unit of strain over 1, m/s

double heightOf(const ToolShape& blade) {
    double height = 0;
    for (const Vec2& point : blade.profile) height = std::max(height, glm::length(point));
    return height;
}

double capacityOf(const ToolShape& blade) {
    return kCapacity * blade.width * square(heightOf(blade));
}

// Of the tracks together, so that a turn is not taken for slip.
double slipOf(const MachineView& machine, double speed) {
    constexpr double kCreeping = 0.2;  // m/s
    if (machine.model.tracks.empty()) return machine.state.gear.slip;
    double belts = 0;
    for (const Track& track : machine.model.tracks)
        belts += track.radius * rowSpeed(rowAboutHinge(machine.hinge(track.sprocket), machine.bodies), machine.bodies);
    belts /= static_cast<double>(machine.model.tracks.size());
    return (belts - speed) / std::max(belts, kCreeping);
}

// In the present gear, with the pedal where it is, N.
double stallPull(const MachineView& machine) {
    const Powertrain& train = machine.model.powertrain;
    const DriveState& now = machine.state.power.drive;
    if (train.drive) {
        if (now.gear <= 0) return kInfinity;
        return now.pedal * train.drive->efficiency * train.drive->stallRatio * train.engine.power /
               train.drive->forward[now.gear - 1];
    }
    double pull = 0;
    for (const Track& track : machine.model.tracks) {
        for (const Actuator& motor : machine.model.actuators)
            pull += motor.joint == track.sprocket ? motor.force.forward / track.radius : 0;
    }
    return pull > 0 ? pull : kInfinity;
}

bool mayWork(const MachineView& machine, const Switches& switches, const Actuator& lift) {
    const PowerState& power = machine.state.power;
    const bool running = switches.ignition && power.engine.speed >= machine.model.powertrain.engine.idle / 2;
    return running && !switches.lock && !(switches.floating && lift.floats) && !power.burst(lift.lever);
}

}  // namespace

// The edge in plan, and how it moves.
struct AutoBlade::Stance {
    explicit Stance(const MachineView& machine) {
        const Pose tool = machine.tool();
        const Body& hull = machine.bodies[machine.id(0)];
        const Vec3 nose = hull.pose.rotation * Vec3(1, 0, 0);
        const ToolShape& blade = machine.model.tools[0].shape;
        middle = Vec2(tool.position);
        half = Vec2(tool.rotation * Vec3(0, blade.width / 2, 0));
        ahead = Vec2(nose) / std::max(glm::length(Vec2(nose)), 1e-6);
        velocity = Vec2(hull.velocityAt(tool.position));
        height = tool.position.z;
        speed = glm::dot(hull.velocity, nose);
        uphill = nose.z;
        advance = std::max(speed, 0.0) * kStep;
        station = kStation * heightOf(blade);
        const int gear = machine.state.power.drive.gear;
        backing = gear < 0 || (gear == 0 && speed < -kBacking);
    }

    // The mean and the highest of the ground under the edge, were it this much farther on.
    std::pair<double, double> groundAt(const Ground& ground, double distance) const {
        double mean = 0, highest = -kInfinity;
        for (const double share : {-0.8, -0.4, 0.0, 0.4, 0.8}) {
            const double own = ground.at(middle + distance * ahead + share * half).height;
            mean += own / 5;
            highest = std::max(highest, own);
        }
        return {mean, highest};
    }

    Vec2 middle, half, ahead, velocity;
    double height, speed, uphill;  // of the edge, m; of the hull, m/s; and the sine of its pitch
    double advance, station;       // in this step, and from one look at the ground to the next, m
    bool backing;
};

AutoBlade::AutoBlade(const MachineModel& model) {
    if (hasAutoBlade(model)) servo_.emplace(model);
}

void AutoBlade::hash(Hasher& hasher) const {
    if (now_.on != 0) hasher.add(now_);
}

// The load hides the ground just ahead of the blade, so each station is noted before the load gets there.
void AutoBlade::watchGround(const BladeSenses& senses, const Stance& stance) {
    if (now_.on == 0 || stance.backing) {
        now_.passed = 0;
        for (int k = -kBehind; k <= kAhead; ++k)
            now_.ground[k + kBehind] = stance.groundAt(senses.ground, k * stance.station).first;
    }
    now_.passed += stance.advance / stance.station;
    while (now_.passed >= 1) {
        now_.passed -= 1;
        std::rotate(now_.ground.begin(), now_.ground.begin() + 1, now_.ground.end());
        now_.ground.back() = stance.groundAt(senses.ground, (kAhead - now_.passed) * stance.station).first;
    }
}

double AutoBlade::groundAtEdge() const {
    double sum = 0;
    for (int k = 0; k <= 2 * kBehind; ++k) sum += std::lerp(now_.ground[k], now_.ground[k + 1], now_.passed);
    return sum / (2 * kBehind + 1);
}

void AutoBlade::watchLoad(const BladeSenses& senses, const Stance& stance) {
    const MachineModel& built = senses.machine.model;
    const double fill = senses.load / (capacityOf(built.tools[0].shape) * senses.model.surfaceSoil().looseDensity());
    now_.fill = std::max(fill, now_.fill - kForgetting * kStep);

    const double weight = built.mass() * glm::length(senses.model.gravity);
    const double push = -glm::dot(Vec2(senses.force), stance.ahead), light = kLightPush * weight;
    const double most =
        kMostPush * (std::min(weight, stallPull(senses.machine)) - weight * std::max(stance.uphill, 0.0));
    const double slip = slipOf(senses.machine, stance.speed) * std::clamp(push / light, 0.0, 1.0);
    const double strain = std::clamp(std::max(push / std::max(most, light), slip / kMostSlip), 0.0, 3.0);
    now_.strain += (strain - now_.strain) * kStep / kStrainLag;
}

// How much farther over the design the edge goes in this step, m. It cuts no deeper than the blade has room for, enters
// the ground on a slant, and rises while the machine labours.
double AutoBlade::cuttingChange(const BladeSenses& senses, const Stance& stance, double design) const {
    const ToolShape& blade = senses.machine.model.tools[0].shape;
    const double ground = std::max(groundAtEdge() - design, 0.0), height = heightOf(blade);
    const double depth = kSkim * height + (1 - now_.fill) * capacityOf(blade) / (blade.width * kFillOver * height);
    const double wanted = std::max(ground - std::max(depth, 0.0), 0.0);
    const double fall = std::max(kDive * stance.advance, std::min(now_.above - ground, kLowering * kStep));
    const double ease = std::clamp((1 - now_.strain) / (1 - kEaseFrom), 0.0, 1.0);
    const double change = std::clamp(wanted - now_.above, -ease * fall, kClimb * stance.advance);
    const bool follows = design + now_.above < stance.height + kMostLag;
    return std::max(change, follows && now_.strain > 1 ? kRelief * (now_.strain - 1) * kStep : -kInfinity);
}

std::optional<EdgeAim> AutoBlade::aim(const BladeSenses& senses, const Stance& stance, double offset) {
    const auto lineAfter = [&](double time) {
        return lineOnDesign(senses.model.worksite.design, *senses.model.site, stance.middle + time * stance.velocity,
                            stance.half);
    };
    const std::optional<EdgeLine> line = lineAfter(0);
    if (!line) return std::nullopt;
    EdgeAim aim{.place = {line->height + offset, line->rise}};

    // The design's mean rate over twice the valve's delay is its rate when the piston answers.
    const double lookAhead = 2 * BladeServo::delayOf(senses.machine.model.actuators[servo_->valves().lift]);
    const double fastest = kSteepest * glm::length(stance.velocity);
    for (const double time : {lookAhead, -lookAhead}) {
        const std::optional<EdgeLine> other = lineAfter(time);
        if (!other || std::abs((other->height - line->height) / time) > fastest) continue;
        aim.rate = Vec2(other->height - line->height, other->rise - line->rise) / time;
        break;
    }

    const double design = aim.place.x, drop = now_.design - design;
    if (now_.holding == 0) now_.above = std::max(stance.height - design, 0.0);
    if (now_.holding != 0 && std::abs(drop) > fastest * kStep + 1e-3) now_.above = std::max(now_.above + drop, 0.0);
    now_.design = design;

    double change = 0;
    if (stance.backing) {
        double highest = design;
        for (const double stations : {-4, -2, 0})
            highest = std::max(highest, stance.groundAt(senses.ground, stations * stance.station).second);
        change = std::clamp(highest + kClearance - design - now_.above, -kDive * std::abs(stance.speed) * kStep,
                            kRaising * kStep);
    } else {
        change = cuttingChange(senses, stance, design);
    }
    now_.above += change;
    aim.place.x += now_.above;
    aim.rate.x += change / kStep;
    return aim;
}

bool AutoBlade::work(const BladeSenses& senses, const Switches& switches, Levers& levers) {
    if (!servo_) return false;
    const BladeValves& valves = servo_->valves();
    const std::vector<Actuator>& actuators = senses.machine.model.actuators;
    if (!switches.autoBlade || !mayWork(senses.machine, switches, actuators[valves.lift])) {
        now_ = {};
        return false;
    }
    const Stance stance(senses.machine);
    watchGround(senses, stance);
    watchLoad(senses, stance);
    now_.on = 1;
    const std::optional<EdgeAim> wanted = aim(senses, stance, switches.gradeOffset);
    now_.holding = 0;
    if (!wanted) return false;

    const Vec2 own = servo_->levers(senses.machine, *wanted);
    const double most = switches.kickOuts ? kBelowDetent : 1;
    const auto take = [&](int valve, double position) {
        double& lever = levers[actuators[valve].lever];
        if (metering(lever) != 0) return false;
        lever = std::clamp(position, -most, most);
        return true;
    };
    const bool lifts = take(valves.lift, own.x), tilts = valves.tilt < 0 || take(valves.tilt, own.y);
    now_.holding = static_cast<int>(lifts);
    return lifts && tilts;
}

}  // namespace berm
