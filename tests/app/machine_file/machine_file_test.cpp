#include "app/scenario/machine_file.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "app/files/data_folder.hpp"
#include "app/files/input_error.hpp"
#include "physics/machine/linkage.hpp"
#include "physics/machine/machine.hpp"
#include "tests/physics/multibody/test_ground.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::shared_ptr<const MachineModel> readText(const std::string& text) {
    struct Temporary {
        std::filesystem::path path;
        ~Temporary() {
            std::error_code ignored;
            std::filesystem::remove(path, ignored);
        }
    };
    const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
    const Temporary file{std::filesystem::path(testing::TempDir()) / (test + "_machine.json")};
    std::ofstream(file.path) << text;
    return readMachineFile(file.path);
}

std::string shipped(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(dataFolder() / "assets/machines" / (name + ".json")).rdbuf();
    return text.str();
}

std::string changed(std::string text, const std::string& old, const std::string& replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

// The message for a machine with one change to its text.
std::string complaint(const std::string& old, const std::string& replacement,
                      const std::string& text = shipped("excavator")) {
    try {
        readText(changed(text, old, replacement));
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(MachineFile, RefusesWhatCannotWorkAndNamesThePart) {
    EXPECT_THAT(complaint(R"("mass": 2000)", R"("mass": 0)"),
                AllOf(HasSubstr("_machine.json:"), HasSubstr("boom.mass")));
    EXPECT_THAT(complaint(R"({"body": "stick")", R"({"body": "stik")"),
                AllOf(HasSubstr("bucket.hinge.body"), HasSubstr("stik")));
    EXPECT_THAT(complaint(R"("stroke": 1.49)", R"("stroke": 2.2)"), HasSubstr("cylinders.stick cannot reach"));
    EXPECT_THAT(complaint(R"("closed": 2.295, "stroke": 1.49)", R"("closed": 2.295, "stroke": 0.3)"),
                HasSubstr("cannot reach"));
    EXPECT_THAT(complaint("[0.62, 0, 0]}", "[3, 0, 0]}"), AllOf(HasSubstr("cannot close"), HasSubstr("bucket link")));
    EXPECT_THAT(complaint(R"("turns": "bucket")", R"("turns": "rocker")"), HasSubstr("cylinders.bucket.turns"));
    EXPECT_THAT(complaint(R"("rod": 0.085)", R"("rod": 0.2)"), HasSubstr("cylinders.boom.rod"));
    EXPECT_THAT(complaint(R"("lever": "swing")", R"("lever": "slew")"),
                AllOf(HasSubstr("slew"), HasSubstr("track_left")));
    EXPECT_THAT(complaint(R"("paint": "glass")", R"("paint": "pink")"), HasSubstr("pink"));
    EXPECT_THAT(complaint(R"("power_kw")", R"("power")"), HasSubstr("power_kw"));
}

TEST(MachineFile, RefusesAMassThatIsNotPositive) {
    for (const char* mass : {R"("mass": 0)", R"("mass": -1700)"})
        EXPECT_THAT(complaint(R"("mass": 1700)", mass, shipped("loader")), HasSubstr("bodies.bucket.mass"));
}

TEST(MachineFile, RefusesStopsThatAreOutOfOrderOrLeaveOutTheStart) {
    for (const char* stops : {"[13, -13]", "[2, 13]"})
        EXPECT_THAT(complaint("[-13, 13]", stops, shipped("loader")), HasSubstr("rear axle.hinge.stops_deg"));
}

// Without its stops the bucket goes too far: in dumping at the top, and in racking back near the ground.
TEST(MachineFile, RefusesALinkageThatJamsAnywhereInItsTravel) {
    EXPECT_THAT(complaint("[-98.6, 78.4]", "[-170, 78.4]", shipped("loader")),
                AllOf(HasSubstr("loops[0] cannot close"), HasSubstr("bucket link"), HasSubstr("travel")));
    const std::string longer = changed(shipped("loader"), R"("stroke": 0.535)", R"("stroke": 0.542)");
    EXPECT_THAT(complaint("[-98.6, 78.4]", "[-98.6, 170]", longer),
                HasSubstr("cylinders.tilt cannot reach: once another"));
}

TEST(Linkage, TakesThePoseThatItsCylindersLengthsGive) {
    const auto model = readMachineFile(dataFolder() / "assets/machines/loader.json");
    const Actuator &lift = model->actuators[0], &tilt = model->actuators[1];
    Linkage wanted(*model), posed(*model);
    wanted.angles[lift.joint] = radians(35);
    wanted.angles[tilt.joint] = radians(-70);
    ASSERT_EQ(wanted.assemble(), -1);
    EXPECT_TRUE(posed.pose(wanted.lengths()));
    EXPECT_LT(glm::distance(posed.tool().position, wanted.tool().position), 1e-6);

    EXPECT_FALSE(posed.setLength(tilt, tilt.cylinder.closed)) << "the dump stop comes first";
    EXPECT_NEAR(posed.angles[tilt.joint], model->bodies[tilt.joint].leastAngle, 1e-6);
    EXPECT_FALSE(posed.jam());
}

TEST(HingeStop, SlowsAFallingFlapOverSeveralStepsAndHoldsIt) {
    const auto model = readText(R"({
      "format": 1, "name": "Sled with a flap", "power_kw": 5, "levers": [], "paints": {},
      "bodies": {
        "sled": {"mass": 9000, "centre": [0, 0, 0.2], "size": [4, 4, 0.4],
                 "guards": [[2, 2, 0], [2, -2, 0], [-2, 2, 0], [-2, -2, 0]]},
        "flap": {"mass": 50, "centre": [0.5, 0, 0], "size": [1, 0.2, 0.2],
                 "hinge": {"body": "sled", "at": [0, 0, 2], "axis": "y", "stops_deg": [-10, 45]}}},
      "eye": {"body": "sled", "at": [0, 0, 2]}})");
    const TestGround ground;
    std::vector<Body> bodies;
    MachineState state = placeMachine(*model, 0, {10, 10}, 0, ground, bodies);
    EXPECT_NEAR(degrees(state.angles[1]), 45, 0.1) << "it is placed as it settles";

    bodies[1].spin = {0, -20, 0};
    BodySolver solver;
    double least = kInfinity, most = -kInfinity, fastest = 0, sharpest = 0;
    for (int k = 0; k < 120; ++k) {
        const double before = bodies[1].spin.y;
        solver.clear();
        addMachineRows(*model, {}, {}, ground, bodies, state, solver);
        solver.solve(bodies, {0, 0, -kGravity});
        advance(bodies);
        finishMachineStep(*model, bodies, solver, state);
        least = std::min(least, degrees(state.angles[1]));
        most = std::max(most, degrees(state.angles[1]));
        fastest = std::max(fastest, bodies[1].spin.y);
        if (before > 0) sharpest = std::max(sharpest, before - bodies[1].spin.y);
    }
    EXPECT_LT(least, -5);
    EXPECT_GE(least, -10.01);
    EXPECT_NEAR(most, 45, 0.01);
    EXPECT_GT(fastest, 3);
    EXPECT_LT(sharpest, 0.3 * fastest);
}

TEST(MachineFile, ANewMachineNeedsNoCode) {
    const auto model = readText(R"({
      "format": 1, "name": "Sled with a paddle", "power_kw": 5, "levers": ["turn"], "paints": {},
      "bodies": {
        "sled": {"mass": 900, "centre": [0, 0, 0.2], "size": [2, 2, 0.4],
                 "guards": [[1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0]]},
        "paddle": {"mass": 50, "centre": [0.5, 0, 0], "size": [1, 0.2, 0.2],
                   "hinge": {"body": "sled", "at": [0, 0, 1], "axis": "z"}}},
      "motors": {"turn": {"lever": "turn", "turns": "paddle", "torque": 500, "speed_rpm": 30}},
      "tool": {"body": "paddle", "at": [1, 0, 0], "shape": {"width": 0.5, "profile": [[0, 0], [0.3, 0]]}},
      "eye": {"body": "sled", "at": [0, 0, 2]}})");
    const TestGround ground;
    std::vector<Body> bodies(1);
    MachineState state = placeMachine(*model, 3, {10, 10}, 1, ground, bodies);
    BodySolver solver;
    for (int k = 0; k < 120; ++k) {
        solver.clear();
        addMachineRows(*model, {1}, {}, ground, bodies, state, solver);
        solver.solve(bodies, {0, 0, -kGravity});
        advance(bodies);
        finishMachineStep(*model, bodies, solver, state);
    }
    EXPECT_NEAR(bodies[state.firstBody + model->tools[0].body].spin.z, kPi, 0.01);
    EXPECT_NEAR(bodies[state.firstBody].pose.position.z, 0.2, 0.005);
}

}  // namespace
}  // namespace berm
