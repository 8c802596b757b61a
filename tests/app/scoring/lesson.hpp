// An exercise put together in a test, and an operator who does as they are told.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "app/operator/excavator/arm.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "app/training/attempt.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {

// Pieces of JSON. The machine stands at (20, 20), facing east.
struct Plot {
    std::string model = "excavator", machine, others;
    double cohesion = 20'000;
    std::string shapes, top, worksite, exercise;
    std::string steps = R"({"do": "wait", "prompt": "Wait.", "seconds": 999})";

    Scenario read() const {
        const auto more = [](const std::string& text) { return text.empty() ? text : ", " + text; };
        return readScenario(JsonValue::parse(
            fmt::format(R"({{"format": 1, "soils": {{"firm": {{"density": 1700, "friction_deg": 34, "cohesion": {},
                "dilatancy_deg": 8, "youngs_modulus": 2e7, "swell": 0.2, "compression_index": 0.02}}}},
                "terrain": {{"size": [44, 40], "soil": "firm", "shapes": [{}]}}, "particle_budget": 400,
                "machines": [{{"model": "{}", "at": [20, 20]{}}}{}], "worksite": {{{}}}{},
                "exercise": {{"stop_on_fail": false, "steps": [{}]{}}}}})",
                        cohesion, shapes, model, more(machine), more(others), worksite, more(top), steps,
                        more(exercise)),
            "lesson.json"));
    }
};

class Lesson {
public:
    explicit Lesson(const Plot& plot)
        : scenario(plot.read()), world(scenario.model, 1), attempt(scenario.exercise, world), arm_(Arm::of(model())) {
        for (const PlacedMachine& placed : scenario.model->machines) controls.switches.push_back(placed.switches);
        controls.machines.resize(controls.switches.size());
        if (arm_) arm_->keepOffStops();
    }

    const MachineModel& model() const { return *scenario.model->machines[0].model; }
    const MachineReading& machine() const { return world.readings().machines[0]; }
    const ToolReading& tool() const { return world.readings().tools[0]; }
    Switches& switches() { return controls.switches[0]; }

    void step() {
        world.step(controls);
        controls.hazards.clear();
        attempt.observe(world);
    }

    void wait(double seconds) { hold({}, seconds); }

    // Until the time is up, or `enough` holds. The levers are then let go.
    void hold(const std::vector<std::pair<std::string, double>>& levers, double seconds,
              const std::function<bool()>& enough = {}) {
        const std::vector<std::string>& names = model().levers;
        controls.machines[0] = {};
        for (const auto& [name, place] : levers)
            controls.machines[0].at(std::find(names.begin(), names.end(), name) - names.begin()) = place;
        for (int k = 0; k < seconds * kStepsPerSecond && !(enough && enough()); ++k) step();
        controls.machines[0] = {};
    }

    void trackTo(double east) {
        hold({{"track_left", 1}, {"track_right", 1}}, 30, [&] { return machine().position.x > east - 0.5; });
        hold({{"track_left", 0.3}, {"track_right", 0.3}}, 10, [&] { return machine().position.x > east; });
        wait(1);
    }

    // Brings an excavator's edge to a reach and a height, in a straight line.
    void reach(double out, double height, double rakeDeg, double speed = 1.5, double seconds = 12) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) {
            arm_->look(machine(), tool());
            const Vec2 gap = Vec2(out, height) - arm_->edge();
            const double turn = arm_->possibleRake(radians(rakeDeg)) - arm_->rake();
            if (glm::length(gap) < 0.02 && std::abs(turn) < 0.05) break;
            arm_->moveEdge(gap * std::min(2.5, speed / glm::length(gap)), std::clamp(2 * turn, -0.7, 0.7));
            controls.machines[0] = arm_->levers();
            step();
        }
        wait(0.3);
    }

    void swingTo(double angleDeg, double seconds = 8) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) {
            arm_->look(machine(), tool());
            const double turn = radians(angleDeg) - machine().swing;
            if (std::abs(turn) < 0.01 && std::abs(arm_->swingRate()) < 0.02) break;
            arm_->swingBy(turn);
            controls.machines[0] = arm_->levers();
            step();
        }
        wait(0.3);
    }

    // One bucketful from a cut whose floor is at this height, lifted clear.
    void dig(double floor, double from = 8, double to = 5.5) {
        reach(from, 0.3, 70);
        reach(from - 0.2, floor, 45, 1, 5);
        reach(to, floor, 25, 1, 7);
        reach(to - 0.4, 1.4, -55, 0.8, 6);
    }

    void dump(double out, double height) {
        reach(out, height + 1.2, -55);
        reach(out, height, 95, 1.5, 4);
        wait(1);
    }

    std::set<std::string> broken() const {
        std::set<std::string> rules;
        for (const Fault& fault : attempt.faults()) rules.insert(fault.rule);
        return rules;
    }

    Scenario scenario;
    World world;
    Attempt attempt;
    Controls controls;

private:
    std::optional<Arm> arm_;
};

}  // namespace berm
