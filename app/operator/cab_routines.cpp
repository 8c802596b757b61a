#include "app/operator/cab_routines.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr double kBeat = 0.7;        // between two actions, s
constexpr double kIdling = 2;        // after the start and before the stop, s
constexpr double kDialTime = 1;      // from idle to working speed, s
constexpr double kOnGround = 0.02;   // m
constexpr double kPatience = 25;     // with the bucket's place, and again with lowering it, s
constexpr double kOffPeople = 2.5;   // m
constexpr double kOffService = 1.5;  // m

bool onFoot(const World& world, std::size_t machine) {
    const std::vector<WalkReading>& walks = world.readings().worksite.walks;
    return machine < walks.size() && walks[machine].onFoot;
}

bool overService(const World& world, const Vec2& point, double radius) {
    for (const Service& service : world.model().worksite.services) {
        for (std::size_t k = 1; k < service.path.size(); ++k) {
            const Vec2 nearest = nearestOnOutline({Vec2(service.path[k - 1]), Vec2(service.path[k])}, point);
            const double cover = world.groundHeight(point) - std::max(service.path[k - 1].z, service.path[k].z);
            if (glm::length(Vec2(std::max(glm::distance(nearest, point) - radius, 0.0), cover)) < kOffService)
                return true;
        }
    }
    return false;
}

// How unfit a place is to put a bucket down on: by how much it is not level with the tracks, m.
double unfitness(const World& world, const MachineReading& machine, const Vec2& point, double radius) {
    const Pose& tracks = machine.parts[0];
    double lowest = world.groundHeight(point);
    for (int k = 0; k < 8; ++k) lowest = std::min(lowest, world.groundHeight(point + radius * facing(k * kPi / 4)));
    double unfit = std::max(std::abs(tracks.toLocal({point, heightNear(world, point, radius)}).z),
                            std::abs(tracks.toLocal({point, lowest}).z));
    for (const PersonReading& person : world.readings().worksite.people)
        unfit += person.present && glm::distance(Vec2(person.position), point) < radius + kOffPeople ? 10 : 0;
    const Vec2 rim = glm::min(point, world.model().site->extent() - point);
    return unfit + (overService(world, point, radius) ? 1 : 0) + (std::min(rim.x, rim.y) < 2 * radius ? 10 : 0);
}

bool underLine(const World& world, const Arm& arm) {
    const std::vector<OverheadLine>& lines = world.model().worksite.lines;
    return std::any_of(lines.begin(), lines.end(), [&](const OverheadLine& line) {
        return distanceOutside({Vec2(line.from), Vec2(line.to)}, arm.axis()) < 0.9 * arm.longestReach();
    });
}

// Flat on level ground, with the stick about upright, and as little swing as may be. A load is kept in the bucket.
// Under a line the arm stays stretched out, since that keeps its top low.
BucketGoal parkingSpot(const World& world, const MachineReading& machine, const Arm& arm, bool laden) {
    BucketGoal best;
    double least = kInfinity;
    const std::array shares = underLine(world, arm) ? std::array{0.84, 0.82, 0.8} : std::array{0.58, 0.5, 0.68};
    for (int k = -11; k <= 12; ++k) {
        for (const double share : shares) {
            const double turn = k * radians(15), reach = share * arm.longestReach();
            const Vec2 point = arm.axis() + (reach - 0.2 * arm.tipRadius()) * facing(arm.bearing() + turn);
            const double cost = std::max(unfitness(world, machine, point, 0.75 * arm.tipRadius()), 0.15) +
                                0.1 * std::abs(wayRound(world, arm, arm.bearing() + turn));
            if (cost >= least) continue;
            least = cost;
            best = {{reach, world.groundHeight(point) + 1.1 * arm.tipRadius()},
                    (laden ? radians(-35) : 0) + machine.pitch * std::cos(machine.swing + turn),
                    arm.bearing() + turn,
                    0.9};
        }
    }
    return best;
}

}  // namespace

bool brakeToRest(const World& world, std::size_t machine, Controls& controls) {
    const std::optional<Drive>& drive = world.model().machines[machine].model->powertrain.drive;
    const bool still = std::abs(world.readings().machines[machine].speed) < 0.05;
    if (!still && drive && drive->brakeLever >= 0) controls.machines[machine][drive->brakeLever] = 0.4;
    return still;
}

bool StartUp::work(const World& world, Controls& controls) {
    Switches& switches = controls.switches[machine_];
    const Engine& engine = world.model().machines[machine_].model->powertrain.engine;
    pause_ -= kStep;
    if (pause_ > 0) return false;
    const auto act = [&](bool& control, bool position, double pause) {
        control = position;
        pause_ = pause;
        return false;
    };
    if (switches.inspect || onFoot(world, machine_)) return act(switches.inspect, false, kBeat);
    if (switches.horn && warned_) return act(switches.horn, false, kBeat);
    if (!switches.belt) return act(switches.belt, true, kBeat);
    if (!switches.ignition) {
        switches.throttle = 0;
        if (!switches.lock) return act(switches.lock, true, kBeat);
        warned_ = !warned_;
        return warned_ ? act(switches.horn, true, kBeat) : act(switches.ignition, true, kIdling);
    }
    if (world.readings().machines[machine_].revs < 0.6 * engine.idle) return false;
    if (!switches.lock && switches.throttle > 0.5) return true;
    if (switches.throttle == 1) return act(switches.lock, false, 0);
    switches.throttle = std::min(switches.throttle + kStep / kDialTime, 1.0);
    return false;
}

ShutDown::ShutDown(const Model& model, std::size_t machine)
    : machine_(machine), hands_(model, machine), arm_(Arm::of(*model.machines[machine].model)), startUp_(machine) {
    if (arm_) arm_->keepOffStops();
}

bool ShutDown::grounded() const {
    return hands_.tools() == 0 || hands_.height(0) < 4 * kOnGround;
}

bool ShutDown::placeBucket(const World& world, Levers& levers) {
    if (!arm_) return hands_.level(levers) || hands_.height(0) < 0.15;
    const MachineReading& machine = world.readings().machines[machine_];
    const std::size_t tool = world.model().toolOf(machine_).value_or(0);
    const double scale = arm_->longestReach();
    arm_->look(machine, world.readings().tools[tool]);
    if (!spot_)
        spot_ = parkingSpot(world, machine, *arm_, world.readings().tools[tool].load > 0.3 * scale * scale * scale);
    const bool there = moveBucket(world, *arm_, *spot_);
    levers = arm_->levers();
    return there && std::abs(arm_->rake() - arm_->possibleRake(spot_->rake)) < radians(4);
}

// The last few centimetres are taken at a crawl.
bool ShutDown::lowerTools(Levers& levers) {
    bool down = true;
    for (std::size_t tool = 0; tool < hands_.tools(); ++tool) {
        const double height = hands_.height(tool);
        if (height > kOnGround && hands_.raise(tool, -std::min(0.05 + 1.5 * height, 0.7), levers)) down = false;
    }
    if (!down && !arm_) hands_.level(levers);
    return down;
}

bool ShutDown::work(const World& world, Controls& controls) {
    Switches& switches = controls.switches[machine_];
    Levers& levers = controls.machines[machine_];
    hands_.look(world);
    if (age_ == 0) lowered_ = grounded() && (!switches.ignition || switches.lock);
    age_ += kStep;
    if (!brakeToRest(world, machine_, controls) && !placed_ && age_ < kPatience) return false;
    if (!lowered_) {
        if (!startUp_.work(world, controls)) return false;
        switches.floating = switches.kickOuts = switches.autoBlade = false;
        placed_ = placed_ || placeBucket(world, levers) || age_ > kPatience;
        lowered_ = placed_ && (lowerTools(levers) || age_ > 2 * kPatience);
        pause_ = kBeat;
        return false;
    }
    pause_ -= kStep;
    if (pause_ > 0) return false;
    if (switches.throttle > 0) {
        switches.throttle = std::max(switches.throttle - kStep / kDialTime, 0.0);
    } else if (!switches.lock) {
        switches.lock = true;
        pause_ = kIdling;
    } else if (switches.ignition) {
        switches.ignition = false;
        pause_ = kBeat;
    } else {
        return true;
    }
    return false;
}

}  // namespace berm
