#include "app/sheet/sheet.hpp"

#include <gmock/gmock.h>

#include <map>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/sheet/posing.hpp"
#include "app/sheet/proving_ground.hpp"
#include "app/sheet/range_drawing.hpp"
#include "tests/physics/machine/yard.hpp"

namespace berm {
namespace {

using Figures = std::map<std::string, double>;

MachineModel shipped(const std::string& name) {
    return *readMachineFile(dataFolder() / "assets/machines" / (name + ".json"));
}

Figures figuresOf(const MachineModel& model) {
    Figures figures;
    for (const SheetSection& section : makeSheet(model)) {
        for (const Figure& figure : section.figures)
            EXPECT_TRUE(figures.emplace(figure.key, figure.value).second) << figure.key;
    }
    return figures;
}

struct Published {
    const char* key;
    double low, high = low;
};

void expectWithinATenth(const std::string& machine, const std::vector<Published>& published) {
    const Figures figures = figuresOf(shipped(machine));
    for (const auto& [key, low, high] : published) {
        ASSERT_TRUE(figures.contains(key)) << key;
        EXPECT_THAT(figures.at(key), testing::AllOf(testing::Ge(0.9 * low), testing::Le(1.1 * high))) << key;
    }
}

TEST(Sheet, TheExcavatorIsOfItsClass) {
    expectWithinATenth("excavator", {{"mass_t", 21, 22.5},
                                     {"engine_kw", 110, 125},
                                     {"reach", 9.8},
                                     {"depth", 6.7},
                                     {"edge_height", 9.4, 10},
                                     {"dump_height", 6.5, 7.1},
                                     {"bucket_force_kn", 140, 149},
                                     {"stick_force_kn", 107},
                                     {"boom_plus_time", 4.2},
                                     {"stick_minus_time", 3.5},
                                     {"stick_plus_time", 2.7},
                                     {"bucket_plus_time", 3},
                                     {"bucket_minus_time", 2.2},
                                     {"swing_rpm", 11.3, 12.4},
                                     {"swing_torque_kn_m", 74},
                                     {"forward_1_km_h", 3},
                                     {"forward_2_km_h", 5.5},
                                     {"pull_kn", 180, 205}});
}

TEST(Sheet, TheLoaderIsOfItsClass) {
    expectWithinATenth("loader", {{"mass_t", 18.2},
                                  {"engine_kw", 172, 185},
                                  {"tool_width", 2.93},
                                  {"breakout_kn", 152, 180},
                                  {"tipping_t", 12.6},
                                  {"tipping_turned_t", 10.9},
                                  {"lift_plus_time", 5.3, 6.1},
                                  {"tilt_minus_time", 1.4, 2},
                                  {"lift_minus_time", 2.8, 3.3},
                                  {"forward_1_km_h", 7},
                                  {"forward_2_km_h", 12},
                                  {"forward_3_km_h", 21},
                                  {"forward_4_km_h", 37},
                                  {"steering_deg", 40},
                                  {"pin_height", 4},
                                  {"rack_back_ground_deg", 41},
                                  {"rack_back_top_deg", 60},
                                  {"dump_deg", 53}});
}

TEST(Sheet, TheDozerIsOfItsClass) {
    expectWithinATenth("dozer", {{"mass_t", 20.4, 23.2},
                                 {"engine_kw", 149},
                                 {"tool_width", 3.88},
                                 {"edge_height", 1.17},
                                 {"depth", 0.74},
                                 {"blade_tilt", 0.44},
                                 {"blade_angle_deg", 24},
                                 {"ripper_depth", 0.5},
                                 {"forward_1_km_h", 3.8},
                                 {"forward_2_km_h", 6.6},
                                 {"forward_3_km_h", 11.4},
                                 {"reverse_1_km_h", 4.8},
                                 {"reverse_2_km_h", 8.4},
                                 {"reverse_3_km_h", 14.6}});
}

TEST(Sheet, TheTruckIsOfItsClass) {
    expectWithinATenth("truck", {{"mass_t", 23}, {"tip_deg", 70}});
}

TEST(Sheet, TheSmallExcavatorIsWhatItsFileWasSizedFor) {
    expectWithinATenth("mini-excavator", {{"mass_t", 5},
                                          {"reach", 6},
                                          {"depth", 3.7},
                                          {"bucket_force_kn", 40},
                                          {"stick_force_kn", 26},
                                          {"swing_rpm", 9.5},
                                          {"forward_1_km_h", 2.8},
                                          {"forward_2_km_h", 4.6}});
}

TEST(Sheet, ForcesFollowTheCylindersAndTimesTheirValves) {
    MachineModel model = shipped("excavator");
    const Figures before = figuresOf(model);
    for (Actuator& actuator : model.actuators) {
        if (actuator.name == "bucket") actuator.force.forward *= 1.5;
        if (actuator.name == "stick") actuator.speed.back /= 2;
    }
    const Figures after = figuresOf(model);
    EXPECT_NEAR(after.at("bucket_force_kn") / before.at("bucket_force_kn"), 1.5, 1e-6);
    EXPECT_NEAR(after.at("stick_force_kn") / before.at("stick_force_kn"), 1, 1e-6);
    // The valve's ramp and the cushion take the same time as before.
    EXPECT_NEAR(after.at("stick_plus_time") / before.at("stick_plus_time"), 1.9, 0.15);
}

TEST(Sheet, AStrokeThatDoesNotFinishHasNoTime) {
    MachineModel model = shipped("excavator");
    for (Actuator& actuator : model.actuators) {
        if (actuator.name == "boom") actuator.force.forward /= 20;
        if (actuator.name == "stick") actuator.speed.back /= 40;
    }
    const Figures figures = figuresOf(model);
    EXPECT_EQ(figures.at("boom_plus_time"), kInfinity);
    EXPECT_EQ(figures.at("stick_plus_time"), kInfinity);
    EXPECT_LT(figures.at("bucket_plus_time"), 4);
}

// The sheet balances moments. Here the solver has to find the same, with the load as a pull on the bucket.
TEST(Sheet, ALoaderKeepsItsRearWheelsDownOnlyBelowItsTippingLoad) {
    const double tipping = 1000 * figuresOf(shipped("loader")).at("tipping_t");
    const auto mostPitch = [](double load) {
        Yard yard("assets/machines/loader.json", TestGround(), {30, 30}, {});
        const MountedTool& tool = yard.model->tools[0];
        yard.hold({{"lift", 0.6}});
        for (int k = 0; k < 1200 && yard.reading.parts[tool.body].position.z < 2; ++k) yard.step();
        yard.run(2, {{"tilt", 1}});
        Vec2 middle(0);
        for (const Vec2& corner : tool.shape.profile) middle += corner / static_cast<double>(tool.shape.profile.size());
        double weight = 0;
        yard.moreRows = [&] {
            const Vec3 point = (yard.reading.parts[tool.body] * tool.frame).toParent({-middle.x, 0, middle.y});
            Row row = rowAlong(yard.bodies, tool.body, kNoBody, point, {0, 0, -1});
            row.kind = Row::Kind::velocity;
            row.speed = 100;
            row.upper = weight = std::min(weight + load * kGravity * kStep / 6, load * kGravity);
            yard.solver.add(row);
        };
        yard.run(9, {});
        return -degrees(yard.reading.pitch);
    };
    EXPECT_LT(mostPitch(0.85 * tipping), 4);
    EXPECT_GT(mostPitch(1.15 * tipping), 8);
}

TEST(WorkingRange, HoldsEveryPlaceThatTheLeversReachAndTouchesTheFarthest) {
    const MachineModel model = shipped("excavator");
    const std::vector<Vec2> outline = workingRange(model);
    const auto outside = [&](const Vec2& point) {
        bool inside = false;
        double nearest = kInfinity;
        for (std::size_t k = 0; k < outline.size(); ++k) {
            const Vec2 &a = outline[k], &b = outline[(k + 1) % outline.size()];
            if ((a.y > point.y) != (b.y > point.y) && point.x < glm::mix(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
                inside = !inside;
            nearest = std::min(nearest, glm::distance(a, point));
        }
        return inside ? -nearest : nearest;
    };

    ProvingGround ground(model);
    ground.restraint = ProvingGround::Restraint::bolted;
    const Vec3 start = ground.reading().position;
    double farthest = -kInfinity;
    for (const int corner : {0, 1, 3, 2, 6, 7, 5, 4}) {
        for (int lever = 0; lever < 3; ++lever) ground.levers[lever] = (corner >> lever) % 2 == 0 ? -1 : 1;
        for (int k = 0; k < 50; ++k) {
            ground.run(0.1);
            const Vec3 edge = (ground.reading().parts[model.tools[0].body] * model.tools[0].frame).position - start;
            farthest = std::max(farthest, outside({edge.x, edge.z}));
        }
    }
    EXPECT_NEAR(farthest, 0, 0.1);
}

TEST(WorkingRange, TheDrawingEscapesTheNameAndHasARangeOnlyForATool) {
    MachineModel model = shipped("dozer");
    model.name = "Cut & <fill>";
    const std::string drawing = drawWorkingRange(model);
    EXPECT_THAT(drawing, testing::HasSubstr("Cut &#38; &#60;fill&#62;"));
    EXPECT_THAT(drawing, testing::HasSubstr(R"(id="range")"));
    EXPECT_THAT(drawWorkingRange(shipped("truck")), testing::Not(testing::HasSubstr(R"(id="range")")));
}

}  // namespace
}  // namespace berm
