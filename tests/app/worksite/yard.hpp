// A small site with one machine at (20, 20), facing east.
#pragma once

#include <algorithm>
#include <string>

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/world.hpp"

namespace berm::yard {

// `top`, `placed` and `terrain` are more keys, each led by a comma.
inline Scenario scenarioOf(const std::string& top, const std::string& machine = "excavator",
                           const std::string& placed = "", const std::string& terrain = "") {
    return readScenario(JsonValue::parse(R"({"format": 1, "terrain": {"size": [44, 40], "cell": 0.2, "soil": "clay")" +
                                             terrain + R"(}, "machines": [{"model": ")" + machine +
                                             R"(", "at": [20, 20])" + placed + "}]" + top + "}",
                                         "yard.json"));
}

struct Run {
    explicit Run(const Scenario& scenario)
        : world(scenario.model, 1), machine(*scenario.model->machines.front().model) {}

    // Until `done`, which is asked after each step. Returns whether that came in time.
    template <class Done>
    bool until(double seconds, const Done& done) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) {
            world.step(controls);
            controls.hazards.clear();
            if (done()) return true;
        }
        return false;
    }
    void wait(double seconds) {
        until(seconds, [] { return false; });
    }

    const WorksiteReading& site() const { return world.readings().worksite; }
    const MachineReading& reading() const { return world.readings().machines.front(); }
    Switches& switches() { return controls.switches.front(); }
    double& lever(const std::string& name) {
        return controls.machines.front().at(std::find(machine.levers.begin(), machine.levers.end(), name) -
                                            machine.levers.begin());
    }

    World world;
    const MachineModel& machine;
    Controls controls{{Levers{}}, {Switches{}}};
};

}  // namespace berm::yard
