// The shipped scenarios in which machines work together, with coarse particles to keep the tests quick.
#include <gtest/gtest.h>

#include <algorithm>

#include "app/files/data_folder.hpp"
#include "app/operator/choice.hpp"
#include "app/site/height_grid.hpp"

namespace berm {
namespace {

std::shared_ptr<const Model> coarse(const char* name) {
    auto model = std::make_shared<Model>(*loadScenario(name).model);
    model->particleBudget = 400;
    return model;
}

class Shift {
public:
    explicit Shift(const char* name) : world(coarse(name), 1), crew_(makeDemoOperator(world.model())) {}

    template <class Watch>
    void run(double seconds, const Watch& watch) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) {
            crew_->work(world, controls_);
            world.step(controls_);
            watch(world.readings());
            strikes += world.readings().strikes.size();
        }
    }

    World world;
    std::size_t strikes = 0;

private:
    std::unique_ptr<Operator> crew_;
    Controls controls_;
};

TEST(Crew, EveryShippedScenarioHasAWindowThatRunCanWrite) {
    for (const std::string& name : shippedNames("scenarios")) {
        const SampleWindow window = loadScenario(name).window;
        EXPECT_LE(static_cast<double>(window.columns) * window.rows, kMostGridSamples) << name;
    }
}

TEST(Crew, AnExcavatorPutsMostOfWhatItDigsInATruckWithoutTouchingIt) {
    Shift shift("truck-loading");
    double fullest = 0;
    shift.run(50, [&](const Readings& now) { fullest = std::max(fullest, now.tools[0].load); });
    const Readings& end = shift.world.readings();
    EXPECT_GT(end.beds[0].load, 2 * fullest);
    EXPECT_GT(end.beds[0].load, 0.5 * end.moved);
    EXPECT_EQ(shift.strikes, 0);
    EXPECT_EQ(shift.world.massError(), 0);
}

TEST(Crew, TheSmallExcavatorDigsWithTheSameOperator) {
    Shift shift("small-trench");
    double deepest = 0;
    shift.run(40, [&](const Readings& now) { deepest = std::min(deepest, now.tools[0].pose.position.z); });
    EXPECT_LT(deepest, -0.3);
    double heap = 0;
    for (int k = 0; k < 20; ++k) {
        const double reach = 2.5 + 0.1 * k;
        heap = std::max(
            heap, shift.world.groundHeight(Vec2(14, 7) + reach * Vec2(std::cos(radians(65)), std::sin(radians(65)))));
    }
    EXPECT_GT(heap, 0.2);
}

TEST(Crew, FourMachinesShareASiteAndEachMovesSoil) {
    Shift shift("site");
    const Model& model = shift.world.model();
    std::vector<double> fullest(model.machines.size());
    shift.run(45, [&](const Readings& now) {
        for (std::size_t k = 0; k < fullest.size(); ++k) {
            const std::optional<std::size_t> tool = model.toolOf(k);
            fullest[k] = std::max(fullest[k], tool ? now.tools[*tool].load : now.beds[0].load);
        }
    });
    for (const double load : fullest) EXPECT_GT(load, 1000);
    EXPECT_EQ(shift.strikes, 0);
    EXPECT_EQ(shift.world.massError(), 0);
}

TEST(Crew, ADriverWhoseMachineHasOverturnedLetsGoOfTheLevers) {
    for (const std::size_t machine : {0, 1, 3}) {
        Model model = *coarse("site");
        model.machines = {model.machines[machine]};
        model.machines[0].at = {20, 12};
        model.machines[0].heading = 0;

        // It starts across a bank of 2 in 1, and tumbles down.
        Site site{.columns = 161, .rows = 81, .cell = 0.25};
        for (int j = 0; j < site.rows; ++j)
            site.heights.insert(site.heights.end(), site.columns, std::clamp(2 * (j * site.cell - 10), 0.0, 8.0));
        model.site = std::make_shared<Site>(site);
        model.soil.cohesion = 2e5;
        World world(std::make_shared<Model>(model), 1);
        const std::unique_ptr<Operator> crew = makeDemoOperator(world.model());
        Controls controls;
        int overturned = 0;
        for (int k = 0; k < 3 * kStepsPerSecond; ++k) {
            crew->work(world, controls);
            if (std::abs(degrees(world.readings().machines[0].roll)) > 70) {
                ++overturned;
                ASSERT_EQ(controls.machines[0], Levers{}) << machine;
            }
            world.step(controls);
        }
        EXPECT_GT(overturned, 0) << machine;
    }
}

}  // namespace
}  // namespace berm
