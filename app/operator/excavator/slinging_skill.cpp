// Hooks a prop, and sets it down. A rigger works the arm; this brings the machine within its reach.
#include <algorithm>

#include "app/operator/excavator/handling_skills.hpp"
#include "app/operator/excavator/lifting_operator.hpp"
#include "app/training/in_plan.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

constexpr double kNearest = 0.45, kFarthest = 0.72;  // of the arm's reach
constexpr double kTuckedRake = radians(-75);
constexpr double kLadenPace = 0.35;
constexpr double kClearance = 0.4;  // of a load on its way, m

class Slinging : public Skill {
public:
    Slinging(const Assignment& task, const Arm& arm) : task_(task), arm_(arm) {}

    bool busy() const override { return task_.step().kind == Step::Kind::setDown && rigger_ && !rigger_->done(); }

    void work(const World& world, Controls& controls) override {
        const std::size_t own = task_.machine();
        const MachineReading& machine = world.readings().machines[own];
        const SlingReading& sling = world.readings().slings[own];
        arm_.look(machine, world.readings().tools[task_.model.toolOf(own).value_or(0)]);
        const bool ours = sling.hooked && sling.load.kind == Thing::Kind::prop &&
                          sling.load.number == static_cast<int>(task_.step().prop);

        // The wrong load is first put down where it is.
        if (sling.hooked && !ours && !wrong_) rigger_.reset();
        if (rigger_ && rigger_->done()) rigger_.reset();
        if (!rigger_) {
            wrong_ = sling.hooked && !ours;
            const bool prop = sling.hooked && sling.load.kind == Thing::Kind::prop;
            if (!prop) controls.switches[own].hook = false;
            if (!prop && !comeOver(world, controls)) return;
            const std::size_t load = prop ? sling.load.number : task_.step().prop;
            const bool holds = task_.step().kind == Step::Kind::hook;
            rigger_ = makeRigger(task_.model, own, load, holds ? task_.step().height + 0.12 : kClearance);
            if (!rigger_) return;
            rigger_->aim(Vec2(world.readings().props[load].pose.position), wrong_);
        }
        rigger_->work(world, controls);
        if (task_.step().kind == Step::Kind::setDown && rigger_->hoisted() && !wrong_) deliver(machine, controls);
    }

private:
    const MachineModel& model() const { return *task_.model.machines[task_.machine()].model; }

    // Brings the empty hook near to where it is wanted, by track if need be.
    bool comeOver(const World& world, Controls& controls) {
        const MachineReading& machine = world.readings().machines[task_.machine()];
        const Vec3& load = world.readings().props[task_.step().prop].pose.position;
        const double longest = arm_.longestReach();
        if (!crawler_) {
            if (const auto course = courseToReach(machine, Vec2(load), kNearest * longest, kFarthest * longest))
                crawler_.emplace(model(), machine, *course);
        }
        bool there = false;
        if (crawler_) {
            if (crawler_->steer(machine, arm_, carryBucket(world, task_.machine(), arm_))) crawler_.reset();
        } else {
            const Vec2 way = Vec2(load) - arm_.axis();
            const Vec2 wrist(glm::length(way), load.z + world.readings().slings[task_.machine()].length + 0.5);
            moveBucket(world, arm_, {wrist, kTuckedRake, bearingOf(way), 1});
            there =
                glm::distance(arm_.axis() + arm_.wrist().x * facing(arm_.bearing()), Vec2(load)) < arm_.tipRadius() / 2;
        }
        controls.machines[task_.machine()] = arm_.levers();
        return there;
    }

    // A place out of reach is crawled to, with the load held low over the front of the tracks.
    void deliver(const MachineReading& machine, Controls& controls) {
        const Vec2& place = task_.step().at;
        const double longest = arm_.longestReach();
        if (!crawler_ && !rigger_->reaches(place)) {
            if (const auto course = courseToReach(machine, place, 0.5 * longest, 0.62 * longest))
                crawler_.emplace(model(), machine, *course);
        }
        if (!crawler_) return rigger_->aim(place, true);
        rigger_->aim(arm_.axis() + 0.55 * longest * facing(machine.heading), false);
        const bool inLine = std::abs(std::remainder(machine.swing, 2 * kPi)) < radians(20);
        pace_ = std::clamp(pace_ + (inLine ? 0.1 : -0.2) * kStep, 0.0, kLadenPace);
        if (crawler_->steer(machine, arm_, pace_)) crawler_.reset();
        Levers& levers = controls.machines[task_.machine()];
        for (std::size_t k = 0; k < levers.size(); ++k) levers[k] += arm_.levers()[k];
    }

    Assignment task_;
    Arm arm_;
    std::unique_ptr<Rigger> rigger_;
    std::optional<Crawler> crawler_;
    bool wrong_ = false;  // the rigger has another load than the step's
    double pace_ = 0;
};

}  // namespace

std::unique_ptr<Skill> makeSlingingSkill(const Assignment& task, const Arm& arm) {
    if (!task.model.machines[task.machine()].model->liftingEye) return nullptr;
    return std::make_unique<Slinging>(task, arm);
}

}  // namespace berm
