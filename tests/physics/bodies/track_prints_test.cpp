#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "tests/physics/bodies/ground_trial.hpp"

namespace berm::test {
namespace {

Model excavatorOn(Soil soil, double heading = 0) {
    soil.compressionIndex = 0.11;
    const Vec2 back = 4.0 * Vec2(std::cos(heading), std::sin(heading));
    return {
        .soil = soil,
        .site = flatSite({30, 24}),
        .machines = {{readMachineFile(dataFolder() / "assets/machines/excavator.json"), Vec2(12, 10) - back, heading}}};
}

void drive(GroundTrial& trial, double lever) {
    const std::vector<std::string>& names = trial.model.machines[0].model->levers;
    for (std::size_t k = 0; k < names.size(); ++k) trial.levers[k] = names[k].starts_with("track") ? lever : 0;
}

// Loosens the site, and lifts the machine onto it.
void standOnSpoil(GroundTrial& trial, double depth) {
    trial.loosen(depth);
    for (Body& body : trial.state.bodies) body.pose.position.z += trial.height({1, 1});
}

// The lowest and highest ground along 3 m of the left track's line.
std::pair<double, double> rutOf(const GroundTrial& trial) {
    const PlacedMachine& placed = trial.model.machines[0];
    const Vec2 ahead(std::cos(placed.heading), std::sin(placed.heading));
    const double aside = std::abs(placed.model->bodies[placed.model->tracks[0].sprocket].pivot.y);
    std::pair range{kInfinity, -kInfinity};
    for (int k = 0; k < 60; ++k) {
        const double height = trial.height(placed.at + ahead * (4 + 0.05 * k) + aside * Vec2(-ahead.y, ahead.x));
        range = {std::min(range.first, height), std::max(range.second, height)};
    }
    return range;
}

TEST(TrackPrints, FootprintsCarryTheWeightAndFirmGroundIsNotTouched) {
    GroundTrial trial(excavatorOn(soilOf(35, 5000, 0.25)));
    trial.run(3);
    double load = 0;
    Vec2 moment(0), centreOfMass(0);
    for (const Footprint& print : trial.footprints) {
        load += print.load;
        moment += print.load * print.centre;
    }
    const double mass = trial.model.machines[0].model->mass();
    for (const Body& body : trial.state.bodies) centreOfMass += Vec2(body.pose.position) * body.mass / mass;
    EXPECT_NEAR(load, mass * kGravity, 1e-3 * load);
    EXPECT_LT(glm::distance(moment / load, centreOfMass), 0.01);
    drive(trial, 1);
    trial.run(3);
    EXPECT_TRUE(trial.terrain.tiles().empty());
}

TEST(TrackPrints, SpoilKeepsASmoothPrintThatASecondPassHardlyDeepens) {
    for (const double heading : {0.0, radians(33)}) {
        GroundTrial trial(excavatorOn(soilOf(35, 5000, 0.25), heading));
        standOnSpoil(trial, 0.4);
        trial.run(2);
        drive(trial, 1);
        trial.run(2);
        double jolt = 0;
        for (int k = 0; k < 10 * kStepsPerSecond; ++k) {
            const double before = trial.state.bodies[0].velocity.z;
            trial.step();
            jolt = std::max(jolt, std::abs(trial.state.bodies[0].velocity.z - before) / kStep);
        }
        EXPECT_LT(jolt, 0.05 * kGravity) << heading;

        // Packed to the w of 40 to 98 kPa, 0.5 m of spoil is 0.40 to 0.44 m thick.
        const auto [low, high] = rutOf(trial);
        EXPECT_GT(low, 0) << heading;
        EXPECT_LT(high, 0.04) << heading;
        EXPECT_LT(high - low, 0.01) << heading;

        drive(trial, -1);
        trial.run(11);
        EXPECT_LT(low - rutOf(trial).first, 0.15 * (0.1 - low)) << heading;
        drive(trial, 0);
        trial.run(6);
        const Vec3 parked = trial.body().position;
        trial.run(heading == 0 ? 60 : 5);
        EXPECT_LT(glm::distance(trial.body().position, parked), 1e-4) << heading;
        EXPECT_EQ(trial.terrain.massGained().total(), 0);
    }
}

// At 15 degrees Nc = 10.98, Nq = 3.94 and Ngamma = 2.65. The tracks' rounded ends bear too as they sink, so the depth
// lies between those for the flat runs alone and for their whole length.
TEST(TrackPrints, SoftGroundIsSqueezedOutUntilItBears) {
    Model model = excavatorOn(soilOf(15, 1800));
    model.soil.compressionIndex = 0;
    GroundTrial trial(model);
    const MachineModel& machine = *model.machines[0].model;
    const Track& track = machine.tracks[0];
    const auto depthFor = [&](double length) {
        const double pressure = machine.mass() * kGravity / (2 * length * track.width), weight = 1600 * kGravity;
        return (pressure - 1800 * 10.98 - weight * track.width * 2.65 / 2) / (weight * 3.94 + 2 * 1800 / track.width);
    };
    trial.run(25);
    const Vec3 sunk = trial.body().position;
    const double depth = -trial.height(Vec2(trial.footprints[0].sole.centre));
    EXPECT_GT(depth, depthFor(track.length + 2 * track.radius));
    EXPECT_LT(depth, 1.1 * depthFor(track.length));
    trial.run(10);
    EXPECT_LT(glm::distance(trial.body().position, sunk), 1e-4);
    EXPECT_EQ(trial.terrain.massGained().total(), 0);
}

// With no friction q = (2 + pi) c + (rho g + 2 c / B) D, and the depth lies between the same two.
TEST(TrackPrints, ClayWithNoFrictionBearsSoonAndForGood) {
    for (const double cell : {0.1, 0.25}) {
        Model model = excavatorOn(soilOf(0, 7000, 0.25), cell > 0.1 ? 0.6 : 0);
        model.soil.density = 1800, model.soil.youngsModulus = 3e6, model.soil.compressionIndex = 0.15;
        model.site = flatSite({30, 24}, cell);
        GroundTrial trial(model);
        const MachineModel& machine = *model.machines[0].model;
        const Track& track = machine.tracks[0];
        const auto depthFor = [&](double length) {
            const double pressure = machine.mass() * kGravity / (2 * length * track.width);
            return (pressure - (2 + kPi) * 7000) / (1800 * kGravity + 2 * 7000 / track.width);
        };
        trial.run(8);
        const Vec3 sunk = trial.body().position;
        const double depth = -trial.height(Vec2(trial.footprints[0].sole.centre));
        EXPECT_GT(depth, depthFor(track.length + 2 * track.radius)) << cell;
        EXPECT_LT(depth, depthFor(track.length)) << cell;
        trial.run(42);
        EXPECT_LT(glm::distance(trial.body().position, sunk), 1e-4) << cell;
        EXPECT_EQ(trial.terrain.massGained().total(), 0);
    }
}

}  // namespace
}  // namespace berm::test
