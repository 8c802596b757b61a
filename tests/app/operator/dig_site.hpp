#pragma once

#include <memory>

#include "app/files/data_folder.hpp"
#include "app/operator/operator.hpp"
#include "app/scenario/machine_file.hpp"

namespace berm {

// The shipped excavator on flat soil, facing east, with coarse particles to keep the tests quick.
class DigSite {
public:
    enum Lever { kBoom, kStick, kBucket, kSwing, kLeftTrack, kRightTrack };

    explicit DigSite(double cohesion, const Vec2& at = {12, 12}) : world(makeModel(cohesion, at), 1) {}

    const MachineReading& machine() const { return world.readings().machines[0]; }
    const ToolReading& bucket() const { return world.readings().tools[0]; }

    void run(double seconds, const Levers& levers) {
        controls.machines = {levers};
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) world.step(controls);
    }

    void step(Operator& driver) {
        driver.work(world, controls);
        world.step(controls);
    }

    World world;
    Controls controls{{Levers{}}};

private:
    static std::shared_ptr<const Model> makeModel(double cohesion, const Vec2& at) {
        auto model = std::make_shared<Model>();
        model->soil = {
            .density = 1700, .frictionAngle = radians(34), .cohesion = cohesion, .youngsModulus = 2e7, .swell = 0.2};
        model->site = std::make_shared<const Site>(Site{.columns = 241, .rows = 241, .cell = 0.1, .rock = -5});
        model->machines = {{readMachineFile(dataFolder() / "assets/machines/excavator.json"), at}};
        model->particleBudget = 500;
        return model;
    }
};

}  // namespace berm
