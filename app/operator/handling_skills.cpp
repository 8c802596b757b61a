#include "app/operator/handling_skills.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/driving.hpp"

namespace berm {
namespace {

// As shares of the arm's reach.
constexpr double kNearestPlace = 0.4, kFarthestPlace = 0.88;
constexpr double kLookRound = 0.8;  // a way in reverse for which the cab is swung to face it
constexpr double kLowReach = 0.76;  // at which the boom is low enough for an overhead line

class Travelling : public ArmSkill {
public:
    using ArmSkill::ArmSkill;

    // It finishes its stop, so that the next step begins where it was meant to.
    bool busy() const override { return task_.step().stop && crawler_.has_value() && settling_ < 4; }

private:
    void act(Switches& switches) override {
        const Step& step = task_.step();
        switches.gear = 1;
        const double off = glm::distance(Vec2(machine().position), step.at);
        if (!begun_ || (!crawler_ && off > step.within)) {
            setOff({begun_ ? std::vector<Vec2>() : step.via, step.at, step.heading, step.reverse,
                    std::clamp(0.6 * step.within, 0.05, 0.6), std::min(step.headingWithin / 2, radians(3))});
            const bool far =
                crawler_ && crawler_->backing() && crawler_->left(machine()) > kLookRound * arm_.longestReach();
            swing_ = far ? kPi : 0;
            begun_ = true;
        }
        settling_ = off < step.within ? settling_ + kStep : 0;
        travel();
    }

    bool begun_ = false;
    double settling_ = 0;  // s
};

class Placing : public ArmSkill {
public:
    using ArmSkill::ArmSkill;

private:
    void act(Switches& /*switches*/) override {
        const Step& step = task_.step();
        const double longest = arm_.longestReach();
        if (!crawler_) {
            if (const auto course =
                    courseToReach(machine(), step.at, kNearestPlace * longest, kFarthestPlace * longest))
                setOff(*course);
        }
        if (!travel()) return;

        // Unless it is told, it points the teeth down, and more outward the farther it reaches.
        const Vec2 edge(glm::distance(step.at, arm_.axis()), startingHeight(*task_.model.site, step.at) + step.height);
        const double rake = step.rake.value_or(glm::mix(radians(20), radians(125), edge.x / longest));

        // On a side slope the edge is not quite on the cab's bearing.
        const double aside = bearingOf(Vec2(bucket().pose.position) - arm_.axis()) - arm_.bearing();
        const double bearing = bearingOf(step.at - arm_.axis()) - aside;
        const double turn = std::remainder(bearing - arm_.bearing(), 2 * kPi);
        const double off = std::hypot(edge.x - arm_.edge().x, turn * edge.x);
        over_ = off < (over_ ? 0.6 : 0.3) * arm_.tipRadius() &&
                (over_ || std::abs(rake - arm_.rake()) < radians(10) || stuck_ > 4);
        stuck_ = off < arm_.tipRadius() ? stuck_ + kStep : 0;
        if (!over_) {
            const Vec2 tip = arm_.tipAt(stuck_ > 4 ? arm_.rake() : rake);
            moveBucket(world(), arm_, {edge - tip + Vec2(0, 0.4), rake, bearing, 1.1});
            return;
        }
        const Vec2 way = arm_.inReach(arm_.wrist() + edge - arm_.edge()) - arm_.wrist();
        arm_.moveWrist(glm::clamp(2.0 * way, -0.6, 0.6), std::clamp(2 * (rake - arm_.rake()), -0.4, 0.4));
        arm_.swingBy(turn);
    }

    bool over_ = false;
    double stuck_ = 0;  // near the place, with a bucket that may not turn as far as is wanted, s
};

}  // namespace

ArmSkill::ArmSkill(const Assignment& task, Arm arm)
    : task_(task), tool_(task.model.toolOf(task.machine()).value_or(0)), arm_(std::move(arm)) {}

void ArmSkill::work(const World& world, Controls& controls) {
    // Twice at first, so that the swing's rate is not taken from an old angle.
    const bool first = world_ == nullptr;
    world_ = &world;
    if (first) arm_.look(machine(), bucket());
    arm_.look(machine(), bucket());
    act(controls.switches[task_.machine()]);
    if (!hasOverturned(machine())) controls.machines[task_.machine()] = arm_.levers();
}

bool ArmSkill::travel() {
    if (!crawler_) return true;
    const Limits& limits = task_.exercise.rules.limits;
    Carry carry{.height = (limits.carryLow + limits.carryHigh) / 2, .swing = swing_};
    for (const OverheadLine& line : task_.model.worksite.lines) {
        const Vec2 under = nearestOnOutline({Vec2(line.from), Vec2(line.to)}, arm_.axis());
        if (glm::distance(under, arm_.axis()) < arm_.longestReach() + 2 * limits.lineClearance) carry.reach = kLowReach;
    }
    if (crawler_->steer(machine(), arm_, carryBucket(world(), task_.machine(), arm_, carry))) crawler_.reset();
    return false;
}

std::unique_ptr<Skill> makeHandlingSkill(const Assignment& task) {
    const std::optional<Arm> arm = Arm::of(*task.model.machines[task.machine()].model);
    if (!arm) return nullptr;
    switch (task.step().kind) {
        case Step::Kind::drive:
            return std::make_unique<Travelling>(task, *arm);
        case Step::Kind::place:
            return std::make_unique<Placing>(task, *arm);
        case Step::Kind::loadTruck:
            return makeTruckLoadingSkill(task, *arm);
        case Step::Kind::hook:
        case Step::Kind::setDown:
            return makeSlingingSkill(task, *arm);
        default:
            return nullptr;
    }
}

}  // namespace berm
