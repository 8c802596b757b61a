#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "app/files/data_folder.hpp"
#include "app/operator/driving/driving.hpp"
#include "app/operator/driving/truck_driver.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/scenario.hpp"
#include "physics/world/step.hpp"
#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

std::shared_ptr<const MachineModel> shipped(const std::string& name) {
    return readMachineFile(dataFolder() / "assets/machines" / (name + ".json"));
}

Model siteWithTruck(const Vec2& size, const Vec2& at, double heading) {
    Model model{.soil = soilOf(36, 3000), .site = flatSite(size), .machines = {{shipped("truck"), at, heading}}};
    model.soil.preconsolidation = 1e6;
    return model;
}

// A truck with 20 t in it, whose state a test can see.
class Haul {
public:
    static constexpr double kLoad = 20000;

    Haul() : state(model) {
        for (int k = 0; k < 100; ++k) {
            const Vec3 over = bed().pose.toParent({2 + 0.3 * (k % 10), 0.2 * (k / 10 - 4.5), 3});  // NOLINT(*-division)
            const_cast<LooseSoil&>(state.soil.loose()).parcels.push_back({over, massOf(kLoad / 100), 0});
        }
        readMachine(truck, state.machines[0], state.bodies, reading);
        run(4, 0, 0);
    }

    void run(double seconds, double speed, double bend) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) {
            driving->steer(reading, bend, controls.machines[0]);
            driving->travel(reading, speed, controls.machines[0], controls.switches[0]);
            Profile profile;
            step(model, controls, state, workers, profile);
            readMachine(truck, state.machines[0], state.bodies, reading);
        }
    }

    BedReading bed() const { return state.soil.beds().read(0, state.bodies); }

    Model model = siteWithTruck({140, 80}, {15, 20}, 0);
    const MachineModel& truck = *model.machines[0].model;
    std::optional<Driving> driving = Driving::of(truck);
    State state;
    Workers workers{1};
    Controls controls{{Levers{}}, {Switches{}}};
    MachineReading reading;
};

TEST(Truck, CarriesItsLoadOnItsTyresAndKeepsItThroughABendAndAStop) {
    Haul haul;
    double borne = 0;
    for (const Tread& tread : haul.state.machines[0].gear.treads) borne += tread.load;
    EXPECT_NEAR(borne / kGravity / (23000 + Haul::kLoad), 1, 0.01);

    haul.run(14, 8, 0);
    EXPECT_GT(haul.reading.speed, 6);
    haul.run(6, 7, radians(12));
    haul.run(4, 0, 0);
    EXPECT_LT(std::abs(haul.reading.speed), 0.02);
    EXPECT_GT(haul.bed().load, 0.995 * Haul::kLoad);
}

TEST(Truck, TurnsOnTheCircleOfItsGeometry) {
    Haul haul;
    haul.run(6, 1.5, radians(35));
    const Berth before = haul.driving->berth(haul.reading);
    haul.run(6, 1.5, radians(35));
    const Berth after = haul.driving->berth(haul.reading);
    const double radius =
        glm::distance(after.axle, before.axle) / (2 * std::abs(std::sin((after.heading - before.heading) / 2)));

    // The bogie's tyres scrub, which widens it a little.
    EXPECT_NEAR(radius / ((1.21 + 3.8 * std::cos(after.bend)) / std::sin(after.bend)), 1.05, 0.07);
}

TEST(Truck, TipsItsLoadOutBehind) {
    Haul haul;
    haul.controls.machines[0][3] = 1;
    haul.run(3, 0, 0);
    EXPECT_GT(haul.bed().load, 0.9 * Haul::kLoad);
    haul.run(12, 0.4, 0);
    EXPECT_NEAR(degrees(haul.reading.angles[haul.truck.bed->body]), 70, 1);
    haul.run(2, 0.4, 0);
    EXPECT_EQ(haul.bed().load, 0);
    EXPECT_GT(haul.state.soil.terrain().surface({10, 20}).height, 0.5);
}

// A bucket on a rig puts a load in the truck, and hangs over it until 26 s. An excavator is parked on the way to the
// tip.
TEST(TruckDriver, LeavesAtTheHornOnceClearGoesRoundAMachineTipsAndComesBack) {
    const Job job{{12, 12}, {56, 18}};
    Model model = siteWithTruck({70, 36}, {15.65, 12}, 0);
    model.machines[0].job = job;
    model.machines.push_back({shipped("excavator"), {33, 13}, radians(-90)});
    Rig rig = scoopingRig();
    rig.path.resize(5);
    rig.path.insert(rig.path.end(), {{10, {5.8, 5, 4.6}, 0, radians(-65)},
                                     {14, {12.5, 12, 4.6}, 0, radians(-65)},
                                     {17, {12.5, 12, 3.6}, 0, radians(110)},
                                     {26, {12.5, 12, 3.6}, 0, radians(110)},
                                     {29, {3, 3, 6}, 0, radians(110)}});
    model.rigs = {rig};
    World world(std::make_shared<Model>(model), 1);
    const std::unique_ptr<Operator> driver = makeTruckDriver(world.model(), 0);
    ASSERT_TRUE(driver);
    EXPECT_FALSE(makeTruckDriver(world.model(), 1));

    Controls controls{{Levers{}, Levers{}}, {Switches{}, Switches{}}};
    const Readings& now = world.readings();
    const auto workUntil = [&](double time, const auto& done) {
        while (now.time() < time && !done()) {
            controls.switches[1].horn = std::abs(now.time() - 19) < 0.2;
            driver->work(world, controls);
            world.step(controls);
        }
        return done();
    };
    const Vec3 parked = now.machines[1].position;
    ASSERT_FALSE(workUntil(26, [&] { return now.time() > 1 && !truckAwaitsLoad(world, 0); }));
    ASSERT_GT(now.beds[0].load, 600);
    ASSERT_TRUE(workUntil(110, [&] { return now.beds[0].load < 300; }));
    EXPECT_LT(glm::distance(Vec2(now.beds[0].pose.position), job.to), 4);
    ASSERT_TRUE(workUntil(200, [&] { return truckAwaitsLoad(world, 0); }));
    EXPECT_LT(glm::distance(Vec2(now.beds[0].pose.toParent({2.6, 0, 0})), job.from), 0.7);
    EXPECT_LT(std::abs(degrees(now.machines[0].heading)), 20);
    EXPECT_LT(glm::distance(Vec2(now.machines[1].position), Vec2(parked)), 0.005);
    EXPECT_EQ(world.massError(), 0);
}

// The driver of the first machine, with an excavator parked in earshot.
struct Driven {
    explicit Driven(const std::string& text)
        : world(readScenario(JsonValue::parse(text, "site.json")).model, 1),
          driver(makeTruckDriver(world.model(), 0)) {}

    template <class Done>
    bool workUntil(double time, const Done& done) {
        while (world.readings().time() < time && !done()) {
            driver->work(world, controls);
            world.step(controls);
        }
        return done();
    }

    World world;
    std::unique_ptr<Operator> driver;
    Controls controls{{Levers{}, Levers{}}, {Switches{}, Switches{}}};
};

TEST(TruckDriver, HaulsAndTipsBouldersWithNoSoil) {
    Driven site(R"({"format": 1, "terrain": {"size": [70, 36], "depth": 2, "soil": "dirt-2"},
        "machines": [{"model": "truck", "at": [12, 15], "job": {"from": [8.35, 15], "to": [36, 15]}},
                     {"model": "excavator", "at": [8, 28]}],
        "props": [{"rock": 1.4, "at": [7.6, 15], "drop": 2.2}, {"rock": 1.4, "at": [9.4, 15], "drop": 2.2}]})");
    site.controls.switches[1].horn = true;
    const Readings& now = site.world.readings();
    ASSERT_TRUE(site.workUntil(10, [&] { return now.machines[0].position.x > 13; }));
    ASSERT_TRUE(site.workUntil(150, [&] { return truckAwaitsLoad(site.world, 0); }));
    for (const PropReading& rock : now.props) {
        EXPECT_LT(glm::distance(Vec2(rock.pose.position), Vec2(36, 15)), 7);
        EXPECT_LT(rock.pose.position.z, 1);
    }
}

TEST(TruckDriver, StandsALittleAsideAtOnceIfItsStandIsCrowded) {
    Driven site(R"({"format": 1, "terrain": {"size": [70, 36], "depth": 2, "soil": "dirt-2"},
        "machines": [{"model": "truck", "at": [14, 15], "job": {"from": [35, 15], "to": [60, 15]}},
                     {"model": "excavator", "at": [36, 18.1], "heading_deg": 180}]})");
    EXPECT_TRUE(site.workUntil(28, [&] { return truckAwaitsLoad(site.world, 0); }));
    EXPECT_LT(site.world.readings().machines[0].position.y, 14.7);
}

}  // namespace
}  // namespace berm::test
