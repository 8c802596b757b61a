#include "app/training/goal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/training/survey.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/check_points.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

using Kind = Step::Kind;

constexpr int kStepsToSurvey = 30;
constexpr double kStopped = 0.1;  // m/s
constexpr double kWorkingThrottle = 0.7;

// Of full speed. A part that moves faster is done sooner, or a key, which has no half way, would run it into its stop.
constexpr double kGentle = 0.35;

bool surveys(Kind kind) {
    return kind == Kind::grade || kind == Kind::moveSoil || kind == Kind::rip;
}

double shareOf(double part, double whole) {
    return whole > 0 ? std::clamp(part / whole, 0.0, 1.0) : 1;
}

// Of its longest side.
double propHeading(const World& world, std::size_t prop) {
    const Vec3 size = world.model().props[prop].shape->size();
    const Vec3 own = size.x >= std::max(size.y, size.z) ? Vec3(1, 0, 0)
                     : size.y >= size.z                 ? Vec3(0, 1, 0)
                                                        : Vec3(0, 0, 1);
    const Vec3 along = world.readings().props[prop].pose.rotation * own;
    return std::atan2(along.y, along.x);
}

bool hangs(const SlingReading& sling, std::size_t prop) {
    return sling.hooked && sling.load.kind == Thing::Kind::prop && sling.load.number == static_cast<int>(prop);
}

}  // namespace

Goal::Goal(const Exercise& exercise, std::size_t step, const World& world)
    : step_(&exercise.steps[step]),
      limits_(&exercise.rules.limits),
      machine_(exercise.machine),
      needed_(step_->seconds) {
    if (step_->kind == Kind::grade) {
        points_ = std::make_shared<const GradePoints>(
            pointsToWork(gradePoints(world.model(), step_->shape, step_->area), step_->within));
    }
    if (step_->kind == Kind::walkRound) checkPoints_ = checkPoints(*world.model().machines[machine_].model).size();
    found_ = find(world);
}

void Goal::observe(const World& world) {
    if (world.readings().machines[machine_].switches.horn) hootedAt_ = world.readings().time();
    if (!surveys(step_->kind) || world.readings().steps % kStepsToSurvey == 0) found_ = find(world);
    if (found_.holds) {
        held_ += found_.pace * kStep;
    } else if (step_->kind != Kind::lever) {
        held_ = 0;
    }
}

double Goal::progress() const {
    const double lasted = needed_ > 0 ? shareOf(held_, needed_) : 0;
    if (step_->kind == Kind::lever || step_->kind == Kind::wait) return lasted;
    return needed_ > 0 ? 0.9 * found_.progress + 0.1 * lasted : found_.progress;
}

std::string Goal::hint() const {
    return fmt::format(fmt::runtime(found_.hint), found_.figure, found_.other);
}

double Goal::closed(double measure) {
    if (!first_) first_ = measure;
    return measure <= 0 ? 1 : 1 - shareOf(measure, *first_);
}

Goal::Finding Goal::find(const World& world) {
    Finding finding = findOwn(world);
    if (finding.holds || step_->kind <= Kind::shutDown || step_->kind == Kind::wait) return finding;
    const Switches& switches = world.readings().machines[machine_].switches;
    if (switches.lock) finding.hint = "The lock lever is shut";
    if (!switches.ignition) finding.hint = "The engine is off";
    return finding;
}

Goal::Finding Goal::findOwn(const World& world) {
    switch (step_->kind) {
        case Kind::walkRound:
            return walkRound(world);
        case Kind::startUp:
            return startUp(world);
        case Kind::shutDown:
            return shutDown(world);
        case Kind::lever:
            return lever(world);
        case Kind::drive:
            return drive(world);
        case Kind::place:
            return place(world);
        case Kind::grade:
            return grade(world);
        case Kind::fill:
            return fill(world);
        case Kind::moveSoil:
            return moveSoil(world);
        case Kind::loadTruck:
            return loadTruck(world);
        case Kind::rip:
            return rip(world);
        case Kind::hook:
            return hook(world);
        case Kind::setDown:
            return setDown(world);
        case Kind::wait:
            break;
    }
    return wait(world);
}

Goal::Finding Goal::wait(const World& world) const {
    if (step_->horn && !hootedAt_) return {false, 0, "Sound the horn"};
    if (step_->horn && held_ == 0 && world.readings().machines[machine_].switches.horn) return {};
    return {true, 1, "{:.0f} s to go", std::ceil(needed_ - held_)};
}

Goal::Finding Goal::walkRound(const World& world) const {
    const std::vector<WalkReading>& walks = world.readings().worksite.walks;
    const WalkReading walk = machine_ < walks.size() ? walks[machine_] : WalkReading();
    const double checked = std::popcount(walk.checked), all = static_cast<double>(checkPoints_);
    if (checked >= all) return {!walk.onFoot, 0.95, "Report anything that is wrong, then get back in the cab"};
    if (!walk.onFoot) return {false, 0.9 * checked / all, "Climb down for the walk-round"};
    return {false, 0.9 * checked / all, "{:.0f} of {:.0f} points checked", checked, all};
}

Goal::Finding Goal::startUp(const World& world) const {
    const MachineReading& machine = world.readings().machines[machine_];
    const Switches& switches = machine.switches;
    // The hint leaves a moment in which to act on it.
    const bool hooted = hootedAt_ && world.readings().time() - *hootedAt_ <= 0.8 * limits_->hornTime;
    if (!switches.belt) return {false, 0, "Fasten the seat belt"};
    if (!switches.ignition && !switches.lock) return {false, 0.1, "Shut the lock lever"};
    if (!switches.ignition) return {false, hooted ? 0.4 : 0.2, hooted ? "Start the engine" : "Sound the horn"};
    if (switches.throttle < kWorkingThrottle) return {false, 0.6, "Turn the throttle up"};
    if (switches.lock) return {false, 0.8, "Open the lock lever"};
    const Engine& engine = world.model().machines[machine_].model->powertrain.engine;
    return {machine.revs >= engine.idle, 1, "Let the engine pick up"};
}

Goal::Finding Goal::shutDown(const World& world) const {
    const MachineReading& machine = world.readings().machines[machine_];
    const bool still = std::abs(machine.speed) < kStopped;
    if (!machine.switches.ignition) return {still, 1, "Let the engine stop"};
    if (!still) return {false, 0, "Bring the machine to a stop"};
    if (const double height = toolHeight(world, machine_); height > limits_->groundedHeight / 2)
        return {false, 0.2, "Lower the tool to the ground: {:.2f} m to go", height};
    if (machine.switches.throttle > 0.3) return {false, 0.4, "Turn the throttle down"};
    return machine.switches.lock ? Finding{false, 0.8, "Switch the engine off"}
                                 : Finding{false, 0.6, "Shut the lock lever"};
}

Goal::Finding Goal::lever(const World& world) const {
    const MachineReading& machine = world.readings().machines[machine_];
    const MachineModel& model = *world.model().machines[machine_].model;
    if (!machine.switches.ignition || machine.switches.lock) return {};
    const double pushed = machine.levers[step_->lever] * step_->way;
    if (pushed < 0.15) return {false, 0, pushed < -0.15 ? "The other way" : ""};

    bool moves = true;  // a pedal has nothing to show for itself
    double pace = 1;
    if (model.powertrain.drive && model.powertrain.drive->driveLever == step_->lever)
        moves = machine.speed * step_->way > kStopped;
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        if (actuator.lever != step_->lever || actuator.twin) continue;
        const double rate = machine.rates[k] * actuator.sense * step_->way;
        moves = rate > 0.02;
        pace = std::max(rate / kGentle, 1.0);
    }
    return {.holds = moves,
            .hint = moves ? "Keep it going" : "If it goes no farther, move it back a little first",
            .pace = pace};
}

Goal::Finding Goal::drive(const World& world) {
    const MachineReading& machine = world.readings().machines[machine_];
    const double distance = glm::distance(Vec2(machine.position), step_->at);
    const double progress = closed(distance - step_->within);
    if (distance > step_->within) return {false, progress, "{:.1f} m to go", distance};
    const double turn = step_->heading ? std::remainder(*step_->heading - machine.heading, 2 * kPi) : 0;
    if (std::abs(turn) > step_->headingWithin) {
        return {false, progress,
                turn > 0 ? "Face {:.0f} degrees more to the left" : "Face {:.0f} degrees more to the right",
                degrees(std::abs(turn))};
    }
    if (!step_->stop) return {true, 1};
    return {std::abs(machine.speed) < kStopped, 1, "Stop here", 0, 0, distance / step_->within};
}

Goal::Finding Goal::place(const World& world) {
    const Pose& tool = world.readings().tools[*world.model().toolOf(machine_)].pose;
    const Vec3 gap = Vec3(step_->at, startingHeight(*world.model().site, step_->at) + step_->height) - tool.position;
    const double distance = glm::length(gap), progress = closed(distance - step_->within);
    if (distance > step_->within) {
        return {false, progress, gap.z > 0 ? "{:.2f} m away, {:.2f} m too low" : "{:.2f} m away, {:.2f} m too high",
                glm::length(Vec2(gap)), std::abs(gap.z)};
    }
    const double rake = std::atan2(-(tool.rotation * Vec3(1, 0, 0)).z, (tool.rotation * Vec3(0, 0, 1)).z);
    const double turn = step_->rake ? std::remainder(*step_->rake - rake, 2 * kPi) : 0;
    if (std::abs(turn) > radians(15))
        return {false, progress, turn > 0 ? "Open the bucket {:.0f} degrees" : "Curl the bucket {:.0f} degrees",
                degrees(std::abs(turn))};
    return {true, 1, "Hold it there", 0, 0, distance / step_->within};
}

Goal::Finding Goal::grade(const World& world) {
    double amiss = 0, onGrade = 0, low = 0;
    for (const GradePoint& point : points_->points) {
        const double above = world.sampleHeight(point.i, point.j) - point.design, error = std::abs(above);
        low += above < -step_->within ? 1 : 0;
        amiss += std::max(error - step_->within, 0.0);
        onGrade += error <= step_->within ? 1 : 0;
    }
    const double share = shareOf(onGrade, static_cast<double>(points_->points.size()));
    const double bulk = closed(amiss);
    if (share >= step_->share) return {true, 1, "{:.0f} % on grade", 100 * share};
    // While the bulk is moved, little is on grade; so the volume counts too.
    const double progress = bulk * (0.6 + 0.4 * shareOf(share, step_->share));
    const double tooLow = shareOf(low, static_cast<double>(points_->points.size()));
    if (tooLow > 1 - step_->share) {
        return {false, progress, "{:.0f} % on grade; {:.0f} % is too low, and needs filling", std::floor(100 * share),
                std::ceil(100 * tooLow)};
    }
    return {false, progress, "{:.0f} % on grade, of the {:.0f} % needed", std::floor(100 * share), 100 * step_->share};
}

Goal::Finding Goal::fill(const World& world) const {
    const double load = world.readings().tools[*world.model().toolOf(machine_)].load;
    if (load < step_->mass)
        return {false, shareOf(load, step_->mass), "{:.1f} t of {:.1f} t in the bucket", load / 1000,
                step_->mass / 1000};
    return {toolHeight(world, machine_) > 0.1, 1, "Lift the bucket clear"};
}

Goal::Finding Goal::moveSoil(const World& world) {
    const double there = volumeAbove(world, *step_->to, step_->within);
    if (!first_) first_ = there;
    const double brought = std::max(there - *first_, 0.0);
    return {brought >= step_->volume, shareOf(brought, step_->volume), "{:.1f} of {:.1f} cubic metres", brought,
            step_->volume};
}

Goal::Finding Goal::loadTruck(const World& world) const {
    constexpr double kAway = 5;  // m
    const std::size_t number = *world.model().bedOf(step_->truck);
    const BedReading& bed = world.readings().beds[number];
    const double load = bed.load;
    const std::optional<Job>& job = world.model().machines[step_->truck].job;
    const Vec2 middle(bed.pose.toParent({world.model().bed(number).size.x / 2, 0, 0}));
    if (load < step_->mass && job && glm::distance(middle, job->from) > kAway)
        return {false, shareOf(load, step_->mass), "Wait for the truck. The horn sends it off, so keep that for last"};
    return {load >= step_->mass, shareOf(load, step_->mass), "{:.1f} t of {:.1f} t in the truck", load / 1000,
            step_->mass / 1000};
}

Goal::Finding Goal::rip(const World& world) const {
    const double share = shareLoosened(world, step_->area, step_->depth);
    return {share >= step_->share, shareOf(share, step_->share), "{:.0f} % ripped, of the {:.0f} % needed",
            std::floor(100 * share), 100 * step_->share};
}

Goal::Finding Goal::hook(const World& world) const {
    if (const SlingReading& sling = world.readings().slings[machine_]; !hangs(sling, step_->prop))
        return {false, 0,
                sling.hooked ? "That is the wrong load. Set it down, and unhook"
                             : "Bring the bucket over the load, and hook on"};
    const double height = propHeight(world, step_->prop);
    if (step_->height <= 0 || height >= step_->height) return {true, 1};
    return {false, 0.5 + 0.5 * shareOf(height, step_->height), "Lift it {:.1f} m more", step_->height - height};
}

Goal::Finding Goal::setDown(const World& world) {
    const double distance = glm::distance(Vec2(world.readings().props[step_->prop].pose.position), step_->at);
    const double progress = 0.8 * closed(distance - step_->within);
    const bool hooked = hangs(world.readings().slings[machine_], step_->prop);
    if (distance > step_->within)
        return {false, progress, hooked ? "{:.1f} m from its place" : "{:.1f} m from its place. Hook on again",
                distance};
    const double turn = step_->heading ? std::remainder(*step_->heading - propHeading(world, step_->prop), kPi) : 0;
    if (std::abs(turn) > step_->headingWithin)
        return {false, progress, "It lies {:.0f} degrees off the line", degrees(std::abs(turn))};
    if (const double height = propHeight(world, step_->prop); height > 0.1)
        return {false, 0.85, "Lower it {:.1f} m", height};
    if (hooked) return {false, 0.95, "Unhook it"};
    return {true, 1, "", 0, 0, distance / step_->within};
}

}  // namespace berm
