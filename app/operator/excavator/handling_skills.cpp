#include "app/operator/excavator/handling_skills.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/machine_sense.hpp"
#include "app/training/in_plan.hpp"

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
            const bool turned = std::cos(machine().swing) < 0;
            const bool looksRound = crawler_ && crawler_->backing() &&
                                    (turned || crawler_->left(machine()) > kLookRound * arm_.longestReach());
            swing_ = looksRound ? kPi : 0;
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
        // Unless it is told, it points the teeth down, and more outward the farther it reaches.
        const Step& step = task_.step();
        const Vec2 edge(glm::distance(step.at, arm_.axis()), startingHeight(*task_.model.site, step.at) + step.height);
        const double rake =
            step.rake.value_or(glm::mix(radians(20), radians(105), std::min(edge.x / arm_.longestReach(), 1.0)));
        if (!crawler_) comeInReach(edge, rake);
        if (!travel()) return;

        // On a side slope the edge is not quite on the cab's bearing.
        const double turn = std::remainder(
            bearingOf(step.at - arm_.axis()) - bearingOf(Vec2(bucket().pose.position) - arm_.axis()), 2 * kPi);
        const double off = std::hypot(edge.x - arm_.edge().x, turn * edge.x) / arm_.tipRadius();
        const bool turned = std::abs(arm_.possibleRake(rake) - arm_.rake()) < radians(10);
        const bool open = std::abs(turn) < radians(2) && nothingBetween(edge);
        direct_ = direct_ ? open || off < 0.6 : turned && (open || off < 0.3);
        if (!direct_) {
            const Vec2 wrist = edge - arm_.tipAt(arm_.possibleRake(rake)) + Vec2(0, 0.4);
            moveBucket(world(), arm_, {wrist, rake, arm_.bearing() + turn, 1.1});
            return;
        }
        const Vec2 way = arm_.inReach(arm_.wrist() + edge - arm_.edge()) - arm_.wrist();
        arm_.moveWrist(glm::clamp(2.0 * way, -0.6, 0.6), std::clamp(2 * (rake - arm_.rake()), -0.4, 0.4));
        arm_.swingBy(turn);
    }

    void comeInReach(const Vec2& edge, double rake) {
        const Vec2 wrist = edge - arm_.tipAt(rake);
        const double lacking = glm::distance(wrist, arm_.inReach(wrist)), nearest = kNearestPlace * arm_.longestReach();
        const double farthest = std::min(kFarthestPlace * arm_.longestReach(),
                                         lacking > 0.01 ? std::max(edge.x - lacking - 0.2, 1.3 * nearest) : kInfinity);
        if (const auto course = courseToReach(machine(), task_.step().at, nearest, farthest)) setOff(*course);
    }

    // Whether the bucket can go straight there in the arm's plane.
    bool nothingBetween(const Vec2& edge) const {
        const double lowest = std::min(edge.y, arm_.edge().y) - (arm_.edge().y - arm_.lowest()) - 0.05;
        for (int k = 0; k <= 6; ++k) {
            const Vec2 point = arm_.axis() + glm::mix(arm_.edge().x, edge.x, k / 6.0) * facing(arm_.bearing());
            if (heightNear(world(), point, 0.6 * arm_.tipRadius()) > lowest) return false;
        }
        return true;
    }

    bool direct_ = false;  // it has no more to lift the bucket over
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
    std::optional<Arm> arm = Arm::of(*task.model.machines[task.machine()].model);
    if (!arm) return nullptr;
    arm->keepOffStops();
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
