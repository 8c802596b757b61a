#include "app/school/ghost.hpp"

#include "app/operator/skill.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

bool moves(const Step& step) {
    return step.kind != Step::Kind::walkRound && step.kind != Step::Kind::startUp && step.kind != Step::Kind::wait;
}

}  // namespace

void Ghost::follow(const World& world, const Coach& coach, const Controls& controls) {
    if (coach.done() || !moves(coach.exercise().steps[coach.step()])) return world_.reset();
    if (!world_ || coach.step() != step_ || waited_ >= kLongestWait || worked_ >= kLongestTurn)
        setOut(world, coach, controls);
    if (waiting()) {
        waited_ += kStep;
    } else {
        work();
    }
}

void Ghost::setOut(const World& world, const Coach& coach, const Controls& controls) {
    world_.reset();
    world_ = std::make_unique<World>(*world.checkpoint(), 1);
    coach_ = coach;
    operator_ = makeExerciseOperator(world.model(), coach);
    others_ = makeOperator(OperatorKind::script, scenario_);
    controls_ = controls;
    controls_.hazards.clear();
    step_ = coach.step();
    worked_ = waited_ = 0;
}

void Ghost::work() {
    const std::size_t machine = scenario_.exercise->machine;
    const Levers levers = controls_.machines[machine];
    const Switches switches = controls_.switches[machine];
    others_->work(*world_, controls_);
    controls_.machines[machine] = levers;
    controls_.switches[machine] = switches;
    operator_->work(*world_, controls_);
    world_->step(controls_);
    coach_->observe(*world_);
    worked_ += kStep;
}

std::optional<GhostPose> Ghost::pose() const {
    if (!world_) return std::nullopt;
    const Model& model = world_->model();
    const Readings& readings = world_->readings();
    GhostPose pose{.machine = scenario_.exercise->machine, .reading = readings.machines[scenario_.exercise->machine]};
    const std::size_t first = model.toolOf(pose.machine).value_or(0);
    for (std::size_t k = 0; k < model.machines[pose.machine].model->tools.size(); ++k)
        pose.tools.push_back(readings.tools[first + k].pose);
    return pose;
}

Levers Ghost::levers() const {
    return world_ && !waiting() ? controls_.machines[scenario_.exercise->machine] : Levers{};
}

}  // namespace berm
