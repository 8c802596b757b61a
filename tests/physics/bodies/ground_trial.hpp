// Bodies on real terrain, with the whole state open to view.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "physics/earthmoving/terrain_views.hpp"
#include "physics/world/step.hpp"
#include "tests/physics/terrain/sites.hpp"

namespace berm::test {

class GroundTrial {
public:
    explicit GroundTrial(Model loaded) : model(std::move(loaded)), state(model), terrain(state.soil.terrain()) {
        slopes.emplace(terrain, kGravity);
    }

    // A step of the bodies and of a terrain that the test may dig and fill. There are no tools or particles.
    void step() {
        terrain.beginStep();
        state.solver.clear();
        state.blocks.addRows(terrain, model.gravity, state.bodies, state.solver);
        for (std::size_t k = 0; k < model.machines.size(); ++k) {
            addMachineRows(*model.machines[k].model, levers, {}, TerrainGround(terrain, &bearing), state.bodies,
                           state.machines[k], state.solver);
        }
        if (moreRows) moreRows();
        state.solver.solve(state.bodies, model.gravity);
        footprints.clear();
        state.blocks.appendFootprints(state.solver, footprints);
        for (std::size_t k = 0; k < model.machines.size(); ++k) {
            appendFootprints(*model.machines[k].model, state.machines[k], state.bodies, state.solver, footprints);
        }
        advance(state.bodies);
        for (std::size_t k = 0; k < model.machines.size(); ++k) {
            finishMachineStep(*model.machines[k].model, state.bodies, state.solver, state.machines[k]);
        }
        bearing.step(terrain, footprints, kGravity);
        slopes->relax(terrain);
    }

    void run(double seconds) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) step();
    }

    // Digs the whole site to `depth` and lays it back loose.
    void loosen(double depth) {
        for (int j = 0; j < model.site->rows; ++j) {
            for (int i = 0; i < model.site->columns; ++i) {
                Earth earth;
                terrain.cut({i, j}, terrain.height({i, j}) - depth, earth);
                terrain.fill({i, j}, earth);
            }
        }
    }

    const Pose& body() const { return state.bodies[0].pose; }
    double height(const Vec2& point) const { return terrain.surface(point).height; }

    Model model;
    State state;
    Terrain terrain;
    std::optional<Slopes> slopes;
    Bearing bearing;
    Levers levers{};
    std::function<void()> moreRows;
    std::vector<Footprint> footprints;
};

}  // namespace berm::test
