#include "app/scenario/operators.hpp"

#include <utility>

#include "app/files/input_error.hpp"
#include "app/operator/skill.hpp"
#include "app/operator/truck_driver.hpp"

namespace berm {
namespace {

class ScriptOperator : public Operator {
public:
    ScriptOperator(const Model& model, std::vector<std::vector<LeverMove>> scripts)
        : scripts_(std::move(scripts)), next_(scripts_.size()), levers_(scripts_.size()) {
        for (const PlacedMachine& machine : model.machines) switches_.push_back(machine.switches);
    }

    void work(const World& world, Controls& controls) override {
        // A move takes effect in the step that starts nearest to its time, however that time was rounded.
        const double now = world.readings().time() + kStep / 2;
        for (std::size_t machine = 0; machine < scripts_.size(); ++machine) {
            const std::vector<LeverMove>& script = scripts_[machine];
            for (std::size_t& k = next_[machine]; k < script.size() && script[k].time < now; ++k) {
                if (script[k].setSwitch != nullptr) {
                    script[k].setSwitch(switches_[machine], script[k].position);
                } else {
                    levers_[machine][script[k].lever] = script[k].position;
                }
            }
        }
        controls.machines = levers_;
        controls.switches = switches_;
    }

private:
    std::vector<std::vector<LeverMove>> scripts_;
    std::vector<std::size_t> next_;
    std::vector<Levers> levers_;
    std::vector<Switches> switches_;
};

class ScriptAndDrivers : public Operator {
public:
    explicit ScriptAndDrivers(const Scenario& scenario) : model_(scenario.model), script_(*model_, scenario.scripts) {
        for (std::size_t machine = 0; machine < model_->machines.size(); ++machine) {
            if (!hasOwnDriver(scenario, machine)) continue;
            // A trainee may take minutes over a bucketful.
            drivers_.emplace_back(machine, scenario.exercise ? makeTruckDriver(*model_, machine, kInfinity)
                                                             : makeTruckDriver(*model_, machine));
        }
        for (const PlacedMachine& machine : model_->machines) switches_.push_back(machine.switches);
    }

    void work(const World& world, Controls& controls) override {
        script_.work(world, controls);
        for (const auto& [machine, driver] : drivers_) {
            controls.switches[machine] = switches_[machine];
            driver->work(world, controls);
            switches_[machine] = controls.switches[machine];
        }
    }

private:
    std::shared_ptr<const Model> model_;
    ScriptOperator script_;
    std::vector<std::pair<std::size_t, std::unique_ptr<Operator>>> drivers_;
    std::vector<Switches> switches_;  // as the drivers left them
};

// The other machines go on as they would for a trainee.
class Demonstration : public Operator {
public:
    explicit Demonstration(const Scenario& scenario)
        : model_(scenario.model), exercise_(scenario.exercise), others_(scenario) {}

    void work(const World& world, Controls& controls) override {
        const std::size_t machine = exercise_->machine;
        if (!trainee_) {
            trainee_ = makeExerciseOperator(*model_, Coach(exercise_, world));
            switches_ = world.readings().machines[machine].switches;
        }
        others_.work(world, controls);
        controls.switches[machine] = switches_;
        trainee_->work(world, controls);
        switches_ = controls.switches[machine];
    }

private:
    std::shared_ptr<const Model> model_;
    std::shared_ptr<const Exercise> exercise_;
    ScriptAndDrivers others_;
    std::unique_ptr<Operator> trainee_;
    Switches switches_;
};

}  // namespace

bool hasOwnDriver(const Scenario& scenario, std::size_t machine) {
    return scenario.scripts[machine].empty() && makeTruckDriver(*scenario.model, machine) != nullptr;
}

std::unique_ptr<Operator> makeOperator(OperatorKind kind, const Scenario& scenario) {
    const std::size_t machines = scenario.model->machines.size();
    if (kind == OperatorKind::script) return std::make_unique<ScriptAndDrivers>(scenario);
    if (kind == OperatorKind::idle)
        return std::make_unique<ScriptOperator>(*scenario.model, std::vector<std::vector<LeverMove>>(machines));
    if (scenario.exercise) return std::make_unique<Demonstration>(scenario);
    if (machines == 0) {
        throw InputError(scenario.file.string() +
                         ": --operator demo needs an excavator, loader, dozer or truck, and \"machines\" has none");
    }
    if (!demoOperatorCanWork(*scenario.model)) {
        throw InputError(scenario.file.string() +
                         ": --operator demo cannot work any of these machines. It needs the levers of the shipped "
                         "excavator, loader, "
                         "dozer or truck, each moving its part as it does there, and a truck needs a \"job\"");
    }
    return makeDemoOperator(*scenario.model);
}

}  // namespace berm
