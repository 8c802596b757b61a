#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "physics/machine/machine.hpp"
#include "tests/physics/multibody/test_ground.hpp"

namespace berm {

// The shipped excavator on ground that cannot be dug, and that its bucket passes through.
class Yard {
public:
    using Setting = std::pair<std::string_view, double>;

    explicit Yard(TestGround surface = TestGround(), const Vec2& at = {30, 30})
        : Yard("assets/machines/excavator.json", std::move(surface), at, {}) {}

    // Any machine, by its whole path or its path in the data folder.
    Yard(const char* file, TestGround surface, const Vec2& at, const Switches& start)
        : model(readMachineFile(dataFolder() / file)), ground(std::move(surface)), switches(start) {
        state = placeMachine(*model, 0, at, 0, ground, bodies, switches);
        readMachine(*model, state, bodies, reading);
    }

    // The levers that are not named go to rest.
    void hold(std::initializer_list<Setting> settings) {
        levers = {};
        for (const Setting& setting : settings) {
            levers.at(std::find(model->levers.begin(), model->levers.end(), setting.first) - model->levers.begin()) =
                setting.second;
        }
    }

    void step() {
        solver.clear();
        addMachineRows(*model, levers, switches, ground, bodies, state, solver);
        if (moreRows) moreRows();
        solver.solve(bodies, {0, 0, -kGravity});
        advance(bodies);
        finishMachineStep(*model, bodies, solver, state);
        readMachine(*model, state, bodies, reading);
        fallbacks += solver.effort().fallbacks;
    }

    void run(double seconds) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) step();
    }

    void run(double seconds, std::initializer_list<Setting> settings) {
        hold(settings);
        run(seconds);
    }

    Vec3 edge() const { return MachineView{*model, state, bodies}.tool().position; }

    std::shared_ptr<const MachineModel> model;
    TestGround ground;
    std::vector<Body> bodies;
    MachineState state;
    BodySolver solver;
    Levers levers{};
    Switches switches;
    MachineReading reading;
    std::function<void()> moreRows;
    int fallbacks = 0;
};

}  // namespace berm
