#include "app/operator/choice.hpp"

#include <map>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/operator/driving/truck_driver.hpp"
#include "app/operator/skill.hpp"

namespace berm {
namespace {

class ScriptOperator : public Operator {
public:
    ScriptOperator(const Model& model, std::vector<std::vector<LeverMove>> scripts)
        : scripts_(std::make_shared<const Scripts>(std::move(scripts))),
          next_(scripts_->size()),
          levers_(next_.size()) {
        for (const PlacedMachine& machine : model.machines) switches_.push_back(machine.switches);
    }

    void work(const World& world, Controls& controls) override {
        // A move takes effect in the step that starts nearest to its time, however that time was rounded.
        const double now = world.readings().time() + kStep / 2;
        for (std::size_t machine = 0; machine < next_.size(); ++machine) {
            const std::vector<LeverMove>& script = (*scripts_)[machine];
            for (std::size_t& k = next_[machine]; k < script.size() && script[k].time < now; ++k)
                make(machine, script[k]);
        }
        controls.machines = levers_;
        controls.switches = switches_;
    }

    void make(std::size_t machine, const LeverMove& move) {
        if (move.setSwitch != nullptr) {
            move.setSwitch(switches_[machine], move.position);
        } else {
            levers_[machine][move.lever] = move.position;
        }
    }

    void endScript(std::size_t machine) {
        next_[machine] = (*scripts_)[machine].size();
        levers_[machine] = {};
    }

    const Levers& levers(std::size_t machine) const { return levers_[machine]; }
    const Switches& switches(std::size_t machine) const { return switches_[machine]; }

private:
    using Scripts = std::vector<std::vector<LeverMove>>;

    std::shared_ptr<const Scripts> scripts_;
    std::vector<std::size_t> next_;
    std::vector<Levers> levers_;
    std::vector<Switches> switches_;
};

class ScriptAndDrivers : public RemoteOperator {
public:
    explicit ScriptAndDrivers(const Scenario& scenario)
        : model_(scenario.model),
          patient_(scenario.exercise != nullptr),
          script_(*model_, scenario.scripts),
          taken_(model_->machines.size()) {
        for (std::size_t machine = 0; machine < model_->machines.size(); ++machine) {
            if (hasOwnDriver(scenario, machine)) drivers_[machine] = newDriver(machine);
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

    void move(std::size_t machine, std::span<const LeverMove> moves) override {
        if (!taken_[machine]) script_.endScript(machine);
        taken_[machine] = true;
        drivers_.erase(machine);
        for (const LeverMove& move : moves) script_.make(machine, move);
    }

    bool has(std::size_t machine) const override { return taken_[machine]; }
    const Levers& levers(std::size_t machine) const override { return script_.levers(machine); }
    const Switches& switches(std::size_t machine) const override { return script_.switches(machine); }

    std::unique_ptr<RemoteOperator> fork() override {
        auto other = std::make_unique<ScriptAndDrivers>(*this);
        for (auto& [machine, driver] : other->drivers_) driver = copyTruckDriver(*driver);
        return other;
    }

private:
    std::unique_ptr<Operator> newDriver(std::size_t machine) const {
        return patient_ ? makeTruckDriver(*model_, machine, kInfinity) : makeTruckDriver(*model_, machine);
    }

    std::shared_ptr<const Model> model_;
    bool patient_;  // since a trainee may take minutes over a bucketful
    ScriptOperator script_;
    std::map<std::size_t, std::shared_ptr<Operator>> drivers_;
    std::vector<Switches> switches_;  // as the drivers left them
    std::vector<bool> taken_;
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

std::unique_ptr<RemoteOperator> makeRemoteOperator(const Scenario& scenario) {
    return std::make_unique<ScriptAndDrivers>(scenario);
}

std::unique_ptr<Operator> makeOperator(OperatorKind kind, const Scenario& scenario) {
    const std::size_t machines = scenario.model->machines.size();
    if (kind == OperatorKind::script || kind == OperatorKind::pipe) return makeRemoteOperator(scenario);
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
