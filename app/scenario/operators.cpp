#include "app/scenario/operators.hpp"

#include <utility>

#include "app/scenario/input_error.hpp"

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

}  // namespace

std::unique_ptr<Operator> makeOperator(OperatorKind kind, const Scenario& scenario) {
    const std::size_t machines = scenario.model->machines.size();
    if (kind == OperatorKind::script) return std::make_unique<ScriptOperator>(*scenario.model, scenario.scripts);
    if (kind == OperatorKind::idle)
        return std::make_unique<ScriptOperator>(*scenario.model, std::vector<std::vector<LeverMove>>(machines));
    if (machines == 0) {
        throw InputError(scenario.file.string() + ": --operator demo needs an excavator, and \"machines\" has none");
    }
    if (!demoOperatorCanWork(*scenario.model)) {
        throw InputError(
            scenario.file.string() +
            ": --operator demo cannot work this machine. It needs a cylinder or motor on each of the levers boom, "
            "stick, bucket, swing, track_left and track_right, and the first three hinged about -y");
    }
    return makeDemoOperator(*scenario.model);
}

}  // namespace berm
