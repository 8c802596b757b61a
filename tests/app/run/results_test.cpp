#include <gmock/gmock.h>

#include <map>

#include "app/files/output_file.hpp"
#include "app/run/step_tally.hpp"
#include "app/run/trace.hpp"
#include "tests/app/scratch_folder.hpp"

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

TEST(OutputFile, TheEarlierFileStaysUntilTheNewOneIsPublished) {
    const ScratchFolder folder;
    folder.write("a.csv", "old");
    {
        OutputFile abandoned(folder / "a.csv");
        abandoned.write("half");
        abandoned.close();
    }
    EXPECT_EQ(folder.read("a.csv"), "old");
    EXPECT_FALSE(std::filesystem::exists(folder / "a.csv.partial"));

    OutputFile file(folder / "a.csv");
    file.write("new");
    file.publish();
    EXPECT_EQ(folder.read("a.csv"), "new");
}

StepTimes timesOf(const std::vector<float>& milliseconds) {
    StepTally tally;
    for (const float time : milliseconds) tally.add(time);
    return tally.times();
}

TEST(StepTimes, ThePercentileIsByNearestRank) {
    std::vector<float> times(200);
    for (int k = 0; k < 200; ++k) times[k] = static_cast<float>(200 - k);
    EXPECT_THAT(timesOf(times), testing::FieldsAre(100.5, 198, 200));
    EXPECT_THAT(timesOf({3}), testing::FieldsAre(3, 3, 3));
    EXPECT_THAT(timesOf({}), testing::FieldsAre(0, 0, 0));

    times.resize(100'000);
    for (int k = 0; k < 100'000; ++k) times[k] = static_cast<float>(k + 1);
    EXPECT_THAT(timesOf(times).p99, testing::AllOf(testing::Ge(99'000), testing::Le(99'000 * 1.004)));
}

std::map<std::string, double> byColumn(const std::string& header, std::string_view row) {
    std::istringstream names(header.substr(0, header.size() - 1)), values{std::string(row)};
    std::map<std::string, double> columns;
    for (std::string name, value; std::getline(names, name, ',');) {
        columns[name] = std::getline(values, value, ',') ? std::stod(value) : -kInfinity;
    }
    EXPECT_TRUE(values.eof()) << "the row is longer than the header";
    return columns;
}

TEST(Trace, EachValueIsUnderItsNameInTheScenariosCoordinates) {
    Model model;
    model.origin = {21500000, 6780000, 1700};
    model.rigs.resize(1);
    model.machines.push_back({std::make_shared<MachineModel>(MachineModel{.tools = {{}}})});
    const Readings readings{.steps = 90,
                            .particles = 7,
                            .tools = {{.pose = {{0.000001, 2, 3}}, .force = {4, 5, 6}, .load = 8},
                                      {.pose = {{9, 10, 11}}, .force = {12, 13, 14}, .load = 15}},
                            .machines = {{.position = {16, 17, 18},
                                          .heading = radians(19),
                                          .pitch = radians(20),
                                          .roll = radians(21),
                                          .swing = radians(400),
                                          .speed = 22,
                                          .slip = 0.5,
                                          .power = 62000,
                                          .fuel = 0.6,
                                          .revs = 60 * kPi,
                                          .pressure = 23e6,
                                          .gear = 2}}};
    Trace trace(model);

    const std::map<std::string, double> expected{{"t", 1.5},
                                                 {"particles", 7},
                                                 {"rig0.x", 21500000.000001},
                                                 {"rig0.y", 6780002},
                                                 {"rig0.z", 1703},
                                                 {"rig0.fx", 4},
                                                 {"rig0.fy", 5},
                                                 {"rig0.fz", 6},
                                                 {"rig0.load", 8},
                                                 {"machine0.edge_x", 21500009},
                                                 {"machine0.edge_y", 6780010},
                                                 {"machine0.edge_z", 1711},
                                                 {"machine0.fx", 12},
                                                 {"machine0.fy", 13},
                                                 {"machine0.fz", 14},
                                                 {"machine0.load", 15},
                                                 {"machine0.x", 21500016},
                                                 {"machine0.y", 6780017},
                                                 {"machine0.z", 1718},
                                                 {"machine0.heading_deg", 19},
                                                 {"machine0.pitch_deg", 20},
                                                 {"machine0.roll_deg", 21},
                                                 {"machine0.swing_deg", 400},
                                                 {"machine0.engine_kw", 62},
                                                 {"machine0.fuel_l", 0.6},
                                                 {"machine0.engine_rpm", 1800},
                                                 {"machine0.pump_mpa", 23},
                                                 {"machine0.gear", 2},
                                                 {"machine0.speed", 22},
                                                 {"machine0.slip", 0.5}};
    EXPECT_EQ(byColumn(trace.header(), trace.row(readings)), expected);
}

TEST(Trace, BedsAndBlocksComeAfterTheTools) {
    Model model;
    model.origin = {100, 200, 300};
    model.rigs.resize(1);
    model.beds.resize(1);
    model.blocks.resize(1);
    // Turning about +y puts the nose down, and about +x the left side up.
    const Pose leaning =
        toolPose({8, 9, 10}, 2, radians(-11)) * Pose{.rotation = glm::angleAxis(radians(12), Vec3(1, 0, 0))};
    const Readings readings{.tools = {{}},
                            .beds = {{.pose = toolPose({1, 2, 3}, 4, radians(-50)), .force = {4, 5, 6}, .load = 7}},
                            .blocks = {leaning}};
    Trace trace(model);
    EXPECT_THAT(trace.header(),
                testing::EndsWith("rig0.load,bed0.x,bed0.y,bed0.z,bed0.tip_deg,bed0.fx,bed0.fy,bed0.fz,"
                                  "bed0.load,block0.x,block0.y,block0.z,block0.pitch_deg,block0.roll_deg\n"));
    const std::map<std::string, double> expected{
        {"bed0.x", 101},   {"bed0.y", 202},          {"bed0.z", 303},        {"bed0.tip_deg", 50}, {"bed0.fx", 4},
        {"bed0.fy", 5},    {"bed0.fz", 6},           {"bed0.load", 7},       {"block0.x", 108},    {"block0.y", 209},
        {"block0.z", 310}, {"block0.pitch_deg", 11}, {"block0.roll_deg", 12}};
    EXPECT_THAT(byColumn(trace.header(), trace.row(readings)), testing::IsSupersetOf(expected));
}

TEST(Trace, PropsAndSlingsComeLast) {
    Model model;
    model.origin = {100, 200, 300};
    model.machines.push_back({std::make_shared<MachineModel>(MachineModel{.liftingEye = Mount{}})});
    model.props.resize(1);
    const Readings readings{
        .machines = {{}}, .props = {{.pose = {{1, 2, 3}}}}, .slings = {{.hooked = true, .mass = 4, .tension = 5}}};
    Trace trace(model);
    EXPECT_THAT(trace.header(), testing::EndsWith("prop0.roll_deg,machine0.hook_load,machine0.hook_force\n"));
    const std::map<std::string, double> expected{
        {"prop0.x", 101}, {"prop0.y", 202}, {"prop0.z", 303}, {"machine0.hook_load", 4}, {"machine0.hook_force", 5}};
    EXPECT_THAT(byColumn(trace.header(), trace.row(readings)), testing::IsSupersetOf(expected));
}

}  // namespace
}  // namespace berm
