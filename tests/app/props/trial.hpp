// A scenario from a few lines of JSON, with its state open to the test.
#pragma once

#include <string>

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "physics/world/prop_shape.hpp"
#include "physics/world/step.hpp"

namespace berm {

inline constexpr double kDensity = 1700;  // kg/m^3

// Flat ground 20 m square, and `rest`: more keys of the top level.
inline std::shared_ptr<const Model> modelWith(const std::string& rest, double frictionDeg = 34,
                                              double cohesion = 3000) {
    const std::string text = R"({"format": 1, "particle_budget": 600,
        "terrain": {"size": [20, 20], "depth": 6, "soil": "soil"},
        "soils": {"soil": {"density": 1700, "dilatancy_deg": 0, "youngs_modulus": 2e7, "swell": 0.2,
                           "compression_index": 0.05, "friction_deg": )" +
                             std::to_string(frictionDeg) + R"(, "cohesion": )" + std::to_string(cohesion) + "}}, " +
                             rest + "}";
    return readScenario(JsonValue::parse(text, "trial.json")).model;
}

struct Trial {
    explicit Trial(std::shared_ptr<const Model> given) : model(std::move(given)), state(*model) {
        controls.machines.resize(model->machines.size());
        controls.switches.resize(model->machines.size());
    }

    void step() { berm::step(*model, controls, state, workers, profile); }
    double time() const { return static_cast<double>(state.steps) * kStep; }
    void runUntil(double end) {
        while (time() < end - kStep / 2) step();
    }

    Body& body(Thing::Kind kind, int number = 0) {
        std::size_t id = 0;
        while (state.things.at(id).kind != kind || state.things[id].number != number) ++id;
        return state.bodies[id];
    }
    Body& prop(int number = 0) { return body(Thing::Kind::prop, number); }
    Vec3 place(int number = 0) { return prop(number).pose.position; }
    const PropShape& shape(int number = 0) const { return *model->props.at(number).shape; }
    double weight(int number = 0) const { return shape(number).mass * kGravity; }

    // The gap between a prop's lowest point and z = 0.
    double bottom(int number = 0) {
        const Pose& pose = prop(number).pose;
        return pose.toParent(farthestPoint(*shape(number).solid, glm::conjugate(pose.rotation) * Vec3(0, 0, -1))).z;
    }

    std::shared_ptr<const Model> model;
    State state;
    Controls controls;
    Workers workers{1};
    Profile profile;
};

}  // namespace berm
