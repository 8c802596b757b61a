// Small scenes for the tests of play.
#pragma once

#include <algorithm>
#include <string>

#include "app/play/bindings_file.hpp"
#include "app/play/session.hpp"

#include "physics/machine/machine_model.hpp"

namespace berm {

inline constexpr const char* kOneExcavator = R"([{"model": "excavator", "at": [8, 10]}])";

// Level ground, with these machines on it.
inline SessionSettings yard(const std::string& machines = kOneExcavator) {
    const std::string text = R"({"format": 1, "name": "Yard", "duration": 0.1,
        "soils": {"loam": {"density": 1600, "friction_deg": 33, "cohesion": 4000, "dilatancy_deg": 0,
                           "youngs_modulus": 5e6, "swell": 0.25, "compression_index": 0.1}},
        "terrain": {"size": [24, 24], "soil": "loam"}, "machines": )" +
                             machines + "}";
    return {.scenario = readScenario(JsonValue::parse(text, "yard.json")), .bindings = loadShippedBindings()};
}

inline double leverOf(const Model& model, const Controls& controls, const std::string& name, std::size_t machine = 0) {
    const std::vector<std::string>& names = model.machines.at(machine).model->levers;
    return controls.machines.at(machine).at(std::find(names.begin(), names.end(), name) - names.begin());
}

}  // namespace berm
