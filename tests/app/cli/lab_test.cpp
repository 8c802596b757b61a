#include "tests/app/cli/program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

TEST_F(Program, LabRefusesBadUsageBeforeItRuns) {
    expectRefusal("lab", "lab: name one of triaxial");
    expectRefusal("lab triaxal --out o", "did you mean \"triaxial\"");
    expectRefusal("lab triaxial --size huge", "--size must be quick or paper");
    expectRefusal("lab triaxial --soil snad-1", "did you mean \"sand-1\"");
    expectRefusal("lab triaxial --soils absent.json", "absent.json");
    expectRefusal("lab triaxial --pressures 5000,5", "--pressures must be a number from 100");
    expectRefusal("lab triaxial --pressures 1e8", "for grains as soft as");
    expectRefusal("lab calibrate --table 5 --library", "does not go with");
    folder.write("none.json", R"({"format": 1, "soils": {}})");
    expectRefusal("lab repose --soils none.json", "none.json: it holds no soil");
    folder.write("taken", "");
    expectRefusal("lab triaxial --out taken/below", "the folder cannot be made");
}

TEST_F(Program, LabTestsAUsersSoilAndWritesItsFiles) {
    folder.write("mine.json", R"({"format": 1, "soils": {"mine": {"density": 1700, "friction_deg": 31, "cohesion": 0,
        "dilatancy_deg": 4, "youngs_modulus": 5e6, "swell": 0.1, "compression_index": 0.1}}})");
    const Outcome outcome =
        berm("lab triaxial --soils mine.json --grains 200 --pressures 1e4 --strain 0.06 --out o --json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out, folder.read("o/triaxial.json"));
    EXPECT_THAT(outcome.out, HasSubstr(R"("soil": "mine")"));
    EXPECT_THAT(folder.read("o/triaxial.html"), HasSubstr("Mohr circles"));
    EXPECT_THAT(folder.read("o/triaxial-tests.csv"), HasSubstr("\n1,10,"));
}

}  // namespace
}  // namespace berm
