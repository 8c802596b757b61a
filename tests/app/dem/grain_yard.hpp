// A world on grains, made from a scenario's text and worked by its script.
#pragma once

#include <string>

#include "app/operator/choice.hpp"
#include "app/scenario/grain_scenario.hpp"
#include "app/scenario/json_reader.hpp"
#include "physics/world/grain_ground.hpp"

namespace berm {

// `keys` are the scenario's other ones, and `sand` more of that soil's.
inline std::string inSand(const std::string& keys, const std::string& sand = "") {
    return R"({"format": 1, "soils": {
        "sand": {"density": 1600, "friction_deg": 34, "cohesion": 0, "dilatancy_deg": 0, "youngs_modulus": 5e6,
                 "swell": 0, "compression_index": 0)" +
           sand + R"(},
        "peat": {"density": 800, "friction_deg": 30, "cohesion": 3000, "dilatancy_deg": 0, "youngs_modulus": 5e6,
                 "swell": 0, "compression_index": 0}}, )" +
           keys + "}";
}

struct GrainYard {
    explicit GrainYard(const std::string& text, int threads = 1)
        : scenario(readGrainScenario(JsonValue::parse(text, "yard.json"))),
          world(scenario.model, threads),
          driver(makeOperator(OperatorKind::script, scenario)),
          controls{std::vector<Levers>(scenario.model->machines.size())} {}

    void step() {
        driver->work(world, controls);
        world.step(controls);
    }
    void runTo(double time) {
        while (now().time() < time - kStep / 2) step();
    }

    // Of what `read` gives after each step from now on.
    template <class Read>
    auto meanTo(double time, const Read& read) {
        decltype(read()) sum(0);
        double count = 0;
        for (; now().time() < time - kStep / 2; ++count) {
            step();
            sum += read();
        }
        return sum / count;
    }

    const Readings& now() const { return world.readings(); }
    const GrainBed& bed() const { return world.grainGround()->bed(); }
    double massOf(const dem::Grain& grain) const { return bed().materials[grain.kind].density * grain.volume(); }

    double meanHeight() const {
        const Site& site = *scenario.model->site;
        double sum = 0;
        for (int j = 0; j < site.rows; ++j) {
            for (int i = 0; i < site.columns; ++i) sum += world.sampleHeight(i, j);
        }
        return sum / (site.columns * site.rows);
    }

    Scenario scenario;
    World world;
    std::unique_ptr<Operator> driver;
    Controls controls;
};

}  // namespace berm
