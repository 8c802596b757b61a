// The loader and its operator, in soil.
#include <gtest/gtest.h>

#include "app/files/data_folder.hpp"
#include "app/operator/loader/operator.hpp"
#include "app/operator/loader/route.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {
namespace {

// The shipped scenario, with coarse particles to keep the tests quick.
std::shared_ptr<Model> pileModel() {
    auto model = std::make_shared<Model>(*loadScenario("loader-pile").model);
    model->particleBudget = 400;
    return model;
}

struct Shift {
    explicit Shift(const std::shared_ptr<Model>& model) : world(model, 1), hand(makeLoaderOperator(*model, 0)) {
        controls.machines.resize(model->machines.size());
    }

    double load() const { return world.readings().tools[0].load; }
    double time() const { return world.readings().time(); }

    void step() {
        hand->work(world, controls);
        world.step(controls);
        strikes += world.readings().strikes.size();
        const MachineModel& model = *world.model().machines[0].model;
        double rear = kInfinity;
        for (const Tyre& tyre : {model.tyres[2], model.tyres[3]}) {
            const Vec3 hub = world.readings().machines[0].parts[tyre.wheel].position;
            rear = std::min(rear, hub.z - tyre.radius - world.groundHeight(Vec2(hub)));
        }
        if (rear > rearLift) loadAtRearLift = load();
        rearLift = std::max(rearLift, rear);
    }

    // Until a load has been dug and dumped. Gives what was still in the bucket once it was raised.
    double cycle() {
        double carried = 0;
        for (const double end = time() + 50; time() < end && (carried == 0 || load() > 0);) {
            step();
            const bool arriving = world.readings().machines[0].speed > 1;
            if (arriving && world.readings().tools[0].pose.position.z > 2) carried = load();
        }
        return carried;
    }

    World world;
    std::unique_ptr<Operator> hand;
    Controls controls;
    double rearLift = -kInfinity, loadAtRearLift = 0;  // under both rear tyres, m; kg
    std::size_t strikes = 0;
};

// Over height 0, within a box, m^3.
double volumeIn(const World& world, const Vec2& low, const Vec2& high) {
    const double cell = world.model().site->cell;
    const glm::ivec2 first(low / cell), last(high / cell);
    double sum = 0;
    for (int j = first.y; j <= last.y; ++j) {
        for (int i = first.x; i <= last.x; ++i) sum += world.sampleHeight(i, j) * square(cell);
    }
    return sum;
}

TEST(LoaderOperator, CarriesFullBucketsFromThePileToTheHeapEveryHalfMinute) {
    Shift shift(pileModel());
    const double first = shift.cycle(), start = shift.time(), second = shift.cycle();
    const double struck = 2.54 * shift.world.model().soil.looseDensity();
    EXPECT_GT(std::min(first, second), struck);
    EXPECT_LT(std::max(first, second), 1.4 * struck);
    EXPECT_NEAR(shift.time() - start, 30, 5);

    for (int k = 0; k < 2 * kStepsPerSecond; ++k) shift.step();
    const Vec2 to = shift.world.model().machines[0].job.value_or(Job{}).to;
    const double heaped = volumeIn(shift.world, to - 3.0, to + 3.0) * shift.world.model().soil.looseDensity();
    EXPECT_NEAR(heaped / (first + second), 1, 0.15);
    EXPECT_EQ(shift.world.massError(), 0);
}

// Servin, Berglund and Nystedt (2021), figures 21 and 22.
TEST(LoaderInAPile, LiftsItsRearInBreakingOutAndPacksLooseSoilUnderItsTyres) {
    Shift shift(pileModel());
    while (shift.time() < 6) shift.step();
    EXPECT_GT(shift.rearLift, 0.02);
    EXPECT_LT(shift.loadAtRearLift, 6000) << "half the tipping load: it is the pile's strength that holds the bucket";

    // Soil that was only pushed aside would leave the lane's volume as it was.
    const double rut = shift.world.groundHeight({16.5, 9 + 1.07});
    EXPECT_LT(rut, -0.01);
    EXPECT_LT(volumeIn(shift.world, {16, 6}, {17, 12}), 0.6 * rut * 2 * 0.6);
    EXPECT_NEAR(shift.world.groundHeight({16.5, 9}), 0, 0.003);
}

TEST(LoaderOperator, FindsThePileWithNoJob) {
    const auto model = pileModel();
    model->machines[0].job.reset();
    model->machines[0].heading = radians(30);
    Shift shift(model);
    EXPECT_GT(shift.cycle(), 3000);
}

TEST(LoaderOperator, LoadsATruckWithoutTouchingIt) {
    const auto model = pileModel();
    model->machines.push_back({readMachineFile(dataFolder() / "assets/machines/truck.json"), {14, 22}, radians(160)});
    Shift shift(model);
    const double carried = shift.cycle();
    for (int k = 0; k < 4 * kStepsPerSecond; ++k) shift.step();
    EXPECT_GT(carried, 3000);
    EXPECT_GT(shift.world.readings().beds[0].load, 0.93 * carried);
    EXPECT_EQ(shift.strikes, 0U);
}

// The ground falls away under its right wheels on the only way to the pile.
TEST(LoaderOperator, BacksOffWhenItBeginsToLean) {
    const auto model = pileModel();
    Site site = *model->site;
    site.rock = -5;
    for (int j = 0; j * site.cell < 8.8; ++j) {
        for (int i = 0; i < site.columns; ++i)
            site.heights[j * site.columns + i] = -std::clamp(0.4 * (i * site.cell - 12), 0.0, 2.5);
    }
    model->site = std::make_shared<Site>(site);
    model->machines[0].at.x = 9;
    Shift shift(model);
    const MachineReading& loader = shift.world.readings().machines[0];
    double lean = 0;
    while (shift.time() < 40) {
        shift.step();
        lean = std::max(lean, std::abs(degrees(loader.roll)));
    }
    EXPECT_GT(lean, 9);
    EXPECT_LT(lean, 22);
}

TEST(LoaderOperator, IsOnlyForLoaders) {
    const auto model = pileModel();
    for (const char* other : {"excavator.json", "dozer.json", "truck.json"}) {
        model->machines[0].model = readMachineFile(dataFolder() / "assets/machines" / other);
        EXPECT_EQ(makeLoaderOperator(*model, 0), nullptr) << other;
    }
}

TEST(LoaderRoute, FindsAQuarterTurnButNotOneWhoseOuterWheelsClimbAPile) {
    const LoaderGoal goal{{6.5, 13}, radians(90), 4};
    const auto lengthWith = [&](double pileRadius) {
        const auto isOpen = [&](const Vec2& at) { return glm::distance(at, Vec2(9, -1)) > pileRadius; };
        return planRetreat({}, goal, 0.217, 3, isOpen).value_or(Retreat{0, kInfinity}).length;
    };
    EXPECT_EQ(lengthWith(2), 0);
    EXPECT_GT(lengthWith(5.5), 0);
}

// A point that moves as it is told stands in for the machine.
TEST(LoaderRoute, EndsSquareToItsGoalWhicheverWayThatFaces) {
    constexpr double kTightest = 0.217, kStride = 0.1;
    for (const double heading : {-120, -90, -45, 0, 60, 100}) {
        const LoaderGoal goal{10.0 * LoaderCourse{{}, radians(heading + 20)}.ahead(), radians(heading), 4};
        LoaderCourse course;
        const auto roll = [&](double length, double curvature) {
            course.heading += length * std::clamp(curvature, -kTightest, kTightest);
            course.at += length * course.ahead();
        };
        for (int k = 0; k < 400; ++k) {
            const Retreat way =
                planRetreat(course, goal, kTightest, 3, [](const Vec2&) { return true; }).value_or(Retreat{});
            if (way.length == 0) break;
            roll(-kStride, way.curvature);
        }
        for (int k = 0; k < 400 && distanceLeft(course, goal) > 0; ++k)
            roll(kStride, curvatureTo(course, goal, kTightest));
        EXPECT_NEAR(degrees(course.heading), heading, 8);
        EXPECT_LT(glm::distance(course.at + 4.0 * course.ahead(), goal.at), 0.6) << heading;
    }
}

}  // namespace
}  // namespace berm
