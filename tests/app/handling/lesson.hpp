#pragma once

#include <functional>
#include <string>
#include <utility>

#include "app/files/data_folder.hpp"
#include "app/operator/choice.hpp"
#include "app/operator/skill.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/training/attempt.hpp"

namespace berm {

// An exercise with its world, its referee and the demo operator.
class Lesson {
public:
    explicit Lesson(Scenario given)
        : scenario(std::move(given)),
          world(scenario.model, 1),
          attempt(scenario.exercise, world),
          demo_(makeOperator(OperatorKind::demo, scenario)) {
        for (const PlacedMachine& placed : scenario.model->machines) {
            controls.machines.emplace_back();
            controls.switches.push_back(placed.switches);
        }
    }

    // On firm flat earth, 60 m square. The arguments are JSON: lists without their brackets, and more keys.
    static Scenario yard(const std::string& machines, const std::string& steps, const std::string& more = "") {
        const std::string text = R"({"format": 1, "terrain": {"size": [60, 60], "depth": 3, "soil": "earth"},
            "soils": {"earth": {"density": 1800, "friction_deg": 35, "cohesion": 12000, "dilatancy_deg": 6,
                                "youngs_modulus": 3e7, "swell": 0.2, "compression_index": 0.04}},
            "machines": [)" + machines +
                                 "], " + more + R"( "exercise": {"steps": [)" + steps + "]}}";
        return readScenario(JsonValue::parse(text, "yard.json"));
    }

    // A shipped exercise, with the machine moved and turned, and the soil's strength multiplied.
    static Scenario varied(const std::string& name, const Vec2& shift, double turn, double strength) {
        Scenario varied = loadScenario((dataFolder() / "scenarios/exercises" / (name + ".json")).string());
        auto model = std::make_shared<Model>(*varied.model);
        model->machines[0].at += shift;
        model->machines[0].heading += turn;
        model->soil.cohesion *= strength;
        model->soil.frictionAngle = std::atan(strength * std::tan(model->soil.frictionAngle));
        varied.model = model;
        return varied;
    }

    const MachineReading& machine() const { return world.readings().machines[0]; }
    const ToolReading& tool() const { return world.readings().tools[0]; }

    // Somebody else has the levers for a while, unmarked. The demo operator then takes over.
    void muddle(double seconds, const Levers& levers) {
        for (int k = 0; k < (seconds + 1) * kStepsPerSecond; ++k) {
            controls.machines[0] = k < seconds * kStepsPerSecond ? levers : Levers{};
            world.step(controls);
        }
        attempt = Attempt(scenario.exercise, world);
        demo_ = makeOperator(OperatorKind::demo, scenario);
    }

    // To a new operator, who knows only the step that has been reached.
    void handOver() { demo_ = makeExerciseOperator(*scenario.model, attempt.coach()); }

    // Until the attempt is over, or for this long. `meddle` comes between the operator and each step.
    Score run(double seconds, const std::function<void()>& meddle = {}) {
        for (int k = 0; k < seconds * kStepsPerSecond && !attempt.over(); ++k) {
            demo_->work(world, controls);
            controls.hazards = attempt.coach().hazardsDue(world);
            if (meddle) meddle();
            world.step(controls);
            attempt.observe(world);
        }
        return attempt.score(world);
    }

    // Empty if every step was done with no fault or warning.
    std::string complaints() const {
        std::string all;
        for (const Fault& fault : attempt.faults())
            all += fault.rule + " at " + std::to_string(fault.time) + " s: " + fault.what + "\n";
        const Coach& coach = attempt.coach();
        return coach.done() ? all : all + "stuck at step " + std::to_string(coach.step()) + ": " + coach.hint();
    }

    Scenario scenario;
    World world;
    Attempt attempt;
    Controls controls;

private:
    std::unique_ptr<Operator> demo_;
};

}  // namespace berm
