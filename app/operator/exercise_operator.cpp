// Takes an exercise's steps in turn, each with the skill that it calls for.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/operator/cab_routines.hpp"
#include "app/operator/skill.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/bulk.hpp"

namespace berm {
namespace {

constexpr std::array kSkills{makeCabSkill, makeHandlingSkill, makeEarthworkSkill, makeLoaderSkill, makeDozerSkill};

std::unique_ptr<Skill> skillFor(const Assignment& task) {
    for (const auto make : kSkills) {
        if (std::unique_ptr<Skill> skill = make(task)) return skill;
    }
    return nullptr;
}

class ExerciseOperator : public Operator {
public:
    ExerciseOperator(const Model& model, Coach coach)
        : model_(model),
          coach_(std::move(coach)),
          number_(coach_.exercise().machine),
          machine_(*model.machines[number_].model),
          bulk_(machine_),
          startUp_(number_),
          emergency_{.machine = number_, .steps = {{.kind = Step::Kind::shutDown}}} {}

    void work(const World& world, Controls& controls) override {
        coach_.observe(world);
        controls.machines.resize(model_.machines.size());
        for (std::size_t k = controls.switches.size(); k < model_.machines.size(); ++k)
            controls.switches.push_back(model_.machines[k].switches);
        controls.machines[number_] = {};
        chooseSkill(world);
        const bool waits = !brokenDown_ && world.readings().machines[number_].switches.ignition && somebodyNear(world);
        if (skill_ && !waits && (!needsEngine_ || startUp_.work(world, controls))) return skill_->work(world, controls);
        brakeToRest(world, number_, controls);
    }

private:
    void chooseSkill(const World& world) {
        const std::vector<BurstHose>& hoses = world.readings().worksite.hoses;
        if (std::any_of(hoses.begin(), hoses.end(), [&](const BurstHose& hose) { return hose.machine == number_; })) {
            needsEngine_ = false;
            if (!std::exchange(brokenDown_, true)) skill_ = skillFor({model_, emergency_, 0});
            return;
        }
        if (step_ == coach_.step() || (skill_ && skill_->busy())) return;
        step_ = coach_.step();
        skill_ = coach_.done() ? nullptr : skillFor({model_, coach_.exercise(), *step_});
        if (!skill_) return;
        const Step::Kind kind = coach_.exercise().steps[*step_].kind;
        needsEngine_ = kind > Step::Kind::shutDown && kind != Step::Kind::wait;
    }

    // A banksman who stands by is given less room than somebody who walks, and a stranger the most.
    bool somebodyNear(const World& world) {
        constexpr double kForStander = 0.8, kForWalker = 2.5, kForStranger = 6;  // m
        const std::vector<PersonReading>& people = world.readings().worksite.people;
        const MachineReading& machine = world.readings().machines[number_];
        if (world.readings().steps % 6 != 0) return near_;
        near_ = false;
        for (std::size_t k = 0; k < people.size(); ++k) {
            if (!people[k].present) continue;
            double distance = glm::distance(Vec2(people[k].position), Vec2(machine.position)) - bulk_.tailRadius();
            for (const Bulk::Box& box : bulk_.boxes())
                distance =
                    std::min(distance, box.distance(machine, {Vec2(people[k].position), box.at(machine).position.z}));
            const bool stranger = k >= model_.worksite.people.size();
            const double room = stranger              ? kForStranger
                                : people[k].speed > 0 ? kForWalker + std::abs(machine.speed)
                                                      : kForStander;
            near_ = near_ || distance < room;
        }
        return near_;
    }

    const Model& model_;
    Coach coach_;
    std::size_t number_;
    const MachineModel& machine_;
    Bulk bulk_;
    StartUp startUp_;
    Exercise emergency_;
    std::optional<std::size_t> step_;
    std::unique_ptr<Skill> skill_;
    bool needsEngine_ = false, brokenDown_ = false, near_ = false;
};

}  // namespace

std::unique_ptr<Operator> makeExerciseOperator(const Model& model, Coach coach) {
    return std::make_unique<ExerciseOperator>(model, std::move(coach));
}

}  // namespace berm
