#include "physics/machine/hulls.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "physics/machine/machine.hpp"
#include "tests/physics/multibody/test_ground.hpp"

namespace berm {
namespace {

// Shipped machines on ground that cannot be dug, and that their tools pass through.
struct Lot {
    struct Machine {
        std::shared_ptr<const MachineModel> model;
        MachineState state;
        Levers levers{};
        Switches switches;
    };

    Lot() { ground.size = {400, 400}; }

    void add(const std::string& name, const Vec2& at, double heading = 0) {
        const auto model = readMachineFile(dataFolder() / "assets/machines" / (name + ".json"));
        const auto number = static_cast<int>(machines.size());
        machines.push_back({model, placeMachine(*model, number, at, heading, ground, bodies)});
        addMachineHulls(*model, machines.back().state, bodies, collider);
    }

    // Moves one of the first machine's levers.
    void set(const std::string& lever, double position) {
        const std::vector<std::string>& names = machines[0].model->levers;
        machines[0].levers.at(std::find(names.begin(), names.end(), lever) - names.begin()) = position;
    }

    void run(double seconds) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) {
            solver.clear();
            for (Machine& m : machines) addMachineRows(*m.model, m.levers, m.switches, ground, bodies, m.state, solver);
            collider.addRows(bodies, solver);
            solver.solve(bodies, {0, 0, -kGravity});
            collider.readStrikes(solver);
            advance(bodies);
            for (Machine& m : machines) finishMachineStep(*m.model, bodies, solver, m.state);
            for (const Strike& strike : collider.strikes()) {
                struck.insert(nameOf(strike.a) + " / " + nameOf(strike.b));
                hardest = std::max(hardest, strike.speed);
            }
            for (const Collider::Contact& contact : collider.contacts()) deepest = std::max(deepest, -contact.gap);
        }
    }

    std::string nameOf(BodyId body) const {
        for (const Machine& m : machines) {
            const int own = body - m.state.firstBody;
            if (own >= 0 && own < std::ssize(m.model->bodies)) return m.model->bodies[own].name;
        }
        return "block";
    }

    TestGround ground;
    std::vector<Machine> machines;
    std::vector<Body> bodies;
    Collider collider;
    BodySolver solver;
    std::set<std::string> struck;
    double deepest = 0, hardest = 0;
};

TEST(Hulls, ABucketIsHollowAndItsPlatesLieOnItsProfile) {
    const ToolShape bucket{.width = 1.2, .profile = {{0, 0}, {0.8, 0}, {1.2, 0.5}, {0.8, 1}}, .sides = true};
    const Solid solid = toolSolid(bucket);
    EXPECT_NEAR(clearance(solid, {-0.6, 0, 0.2}).distance, 0.2, 1e-9);
    EXPECT_NEAR(clearance(solid, {-0.7, 0.5, 0.4}).distance, 0.1, 1e-9);
    EXPECT_NEAR(clearance(solid, {-1, 0, 0.25}).distance, 0, 1e-9);
    EXPECT_LT(clearance(solid, {-0.4, 0, -0.01}).distance, 0);
}

TEST(Hulls, ARipperIsOpenBetweenItsShanks) {
    const Solid solid = toolSolid({.width = 2.1, .profile = {{0, 0}, {0.8, 0}}, .shanks = 3, .shankWidth = 0.1});
    for (const double y : {-1.0, 0.0, 1.0}) EXPECT_LT(clearance(solid, {-0.7, y, -0.1}).distance, 0);
    EXPECT_NEAR(clearance(solid, {-0.7, 0.5, -0.1}).distance, 0.45, 1e-9);
}

TEST(Hulls, ABedHasItsInsideSizesAndIsOpenAtTheRear) {
    const Solid solid = bedSolid({.size = {5, 2.6, 1}});
    const Vec3 inside(2, 0, 0.5);
    EXPECT_NEAR(chord(solid, inside, {1, 0, 0}).enter, 3, 1e-6);
    EXPECT_NEAR(chord(solid, inside, {0, 0, -1}).enter, 0.5, 1e-6);
    EXPECT_NEAR(clearance(solid, {2, 1.1, 0.5}).distance, 0.2, 1e-9);
}

TEST(Hulls, NoShippedMachineTouchesItselfAtRest) {
    for (const std::string& name : shippedNames("assets/machines")) {
        Lot lot;
        lot.add(name, {200, 200});
        lot.run(0.5);
        EXPECT_GE(lot.collider.hullCount(), 4) << name;
        EXPECT_TRUE(lot.collider.contacts().empty()) << name;
    }
}

TEST(Hulls, ALoaderAndADozerClearThemselvesAtEveryEndOfTheirLevers) {
    for (const auto& [name, third] : {std::pair("loader", "steer"), std::pair("dozer", "angle")}) {
        Lot lot;
        lot.add(name, {200, 200});
        for (const unsigned corner : {0, 1, 3, 2, 6, 7, 5, 4}) {
            lot.set("tilt", (corner & 1U) != 0 ? -1 : 1);
            lot.set(third, (corner & 2U) != 0 ? -1 : 1);
            lot.set("lift", (corner & 4U) != 0 ? -1 : 1);
            lot.run(4);
        }
        EXPECT_EQ(lot.struck, std::set<std::string>{}) << name;
    }
}

TEST(Hulls, AnExcavatorsBucketStopsOnItsOwnTrack) {
    Lot lot;
    lot.add("excavator", {200, 200});
    lot.set("boom", 1);
    lot.run(3);
    lot.set("stick", -1);
    lot.set("bucket", 1);
    lot.run(4);
    // Straight ahead, the bucket passes between the tracks.
    lot.set("swing", 0.5);
    for (int k = 0; k < 200 && lot.machines[0].state.angles[lot.machines[0].model->swingBody] < radians(22); ++k)
        lot.run(0.05);
    lot.set("swing", 0);
    lot.set("boom", -1);
    lot.run(6);
    EXPECT_TRUE(lot.struck.contains("undercarriage / bucket")) << testing::PrintToString(lot.struck);
    EXPECT_FALSE(lot.collider.strikes().empty());
    EXPECT_LT(lot.deepest, 0.01);
}

TEST(Hulls, ALoaderCannotDriveThroughAParkedTruck) {
    Lot lot;
    lot.add("loader", {200, 200});
    lot.add("truck", {209, 200}, kPi / 2);
    lot.set("drive", 1);
    lot.run(7);
    EXPECT_FALSE(lot.collider.strikes().empty());
    EXPECT_LT(lot.deepest, 0.02);
    const Vec3 truck = lot.bodies[lot.machines[1].state.firstBody].pose.position;
    EXPECT_GT(truck.x - lot.bodies[0].pose.position.x, 4);
}

TEST(Hulls, ATruckAtThirtySevenKilometresAnHourDrivesABlockAheadOfIt) {
    Lot lot;
    lot.add("truck", {20, 200});
    lot.machines[0].switches.gear = 5;
    lot.set("drive", 1);
    for (int k = 0; k < 300 && lot.bodies[0].velocity.x < 37 / 3.6; ++k) lot.run(0.1);
    ASSERT_GT(lot.bodies[0].velocity.x, 37 / 3.6);

    lot.set("drive", 0);
    const Vec3 size(0.2, 3, 2.5);
    lot.bodies.push_back({.pose = {Vec3(Vec2(lot.bodies[0].pose.position) + Vec2(9, 0), 1.25)},
                          .mass = 3600,
                          .inertia = boxInertia(3600, size)});
    const auto block = static_cast<BodyId>(lot.bodies.size() - 1);
    addHull(boxSolid(size), block, lot.collider);
    lot.bodies.emplace_back();
    lot.collider.add(
        {std::make_shared<const Solid>(moved(boxSolid({800, 800, 1}), {{0, 0, -0.5}})), block + 1, 0.5, 0});
    for (int k = 0; k < 20; ++k) {
        lot.run(0.05);
        ASSERT_GT(lot.bodies[block].pose.position.x, lot.bodies[0].pose.position.x + 1);
        ASSERT_LT(glm::length(lot.bodies[block].velocity), 1.5 * 37 / 3.6);
    }
    EXPECT_GT(lot.hardest, 9);
    EXPECT_LT(lot.deepest, 0.03);
    EXPECT_LT(lot.bodies[0].velocity.x, 9.5);
}

}  // namespace
}  // namespace berm
