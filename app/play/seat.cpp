#include "app/play/seat.hpp"

#include <algorithm>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

std::optional<Driver> firstDriver(const Scenario& scenario, std::optional<OperatorKind> kind) {
    if (scenario.model->machines.empty()) return std::nullopt;
    if (kind == OperatorKind::demo) return Driver::demo;
    if (kind == OperatorKind::idle) return Driver::nobody;
    return scenario.scripts.front().empty() ? Driver::user : Driver::script;
}

}  // namespace

Seat::Seat(const Scenario& scenario, std::optional<OperatorKind> kind)
    : model_(scenario.model),
      driver_(firstDriver(scenario, kind)),
      program_(makeOperator(kind.value_or(OperatorKind::script), scenario)) {
    programControls_.machines.resize(model_->machines.size());
    controls_ = programControls_;
}

void Seat::toggleDemo() {
    if (!driver_) return;
    if (driver_ == Driver::demo) {
        driver_ = Driver::user;
        return;
    }
    // A new operator, who starts from wherever the machine has been left.
    demo_ = makeDemoOperator(*model_);
    demoControls_ = controls_;
    driver_ = Driver::demo;
}

const Controls& Seat::work(const World& world, const Hands& hands) {
    program_->work(world, programControls_);
    controls_ = programControls_;
    if (!driver_) return controls_;

    // It takes a lever that leaves rest: one that is still springing back must not undo a hand-over.
    if (handsWereAtRest_ && !hands.atRest()) driver_ = Driver::user;
    handsWereAtRest_ = hands.atRest();

    Levers& levers = controls_.machines.front();
    if (driver_ == Driver::user) {
        const std::vector<std::string>& names = model_->machines.front().model->levers;
        for (std::size_t k = 0; k < names.size(); ++k) levers[k] = hands.axis(names[k]);
    } else if (driver_ == Driver::demo && demo_) {
        demo_->work(world, demoControls_);
        levers = demoControls_.machines.front();
    }
    return controls_;
}

double Seat::lever(const std::string& name) const {
    if (!driver_) return 0;
    const std::vector<std::string>& names = model_->machines.front().model->levers;
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? 0 : controls_.machines.front()[found - names.begin()];
}

}  // namespace berm
