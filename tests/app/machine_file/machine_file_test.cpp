#include "app/scenario/machine_file.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "app/scenario/data_folder.hpp"
#include "app/scenario/input_error.hpp"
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

// The message for the shipped excavator with one change to its text.
std::string complaint(const std::string& old, const std::string& replacement) {
    std::ostringstream shipped;
    shipped << std::ifstream(dataFolder() / "assets/machines/excavator.json").rdbuf();
    std::string text = shipped.str();
    try {
        readText(text.replace(text.find(old), old.size(), replacement));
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
