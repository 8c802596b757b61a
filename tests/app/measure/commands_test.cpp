#include <nlohmann/json.hpp>

#include "tests/app/cli/program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

class SiteCommands : public Program {
protected:
    // 100 m east by 40 m north, rising 1 % to the east, under a level pad of 20 m by 10 m.
    void SetUp() override {
        std::string grid = "ncols 50\nnrows 20\nxllcorner 431000\nyllcorner 5401000\ncellsize 2\n";
        for (int k = 0; k < 1000; ++k) grid += std::to_string(80.01 + 0.02 * (k % 50)) + (k % 50 == 49 ? "\n" : " ");
        folder.write("ground.dat", grid);
        folder.write("pad.csv",
                     "1,5401010,431040,80.5,A\n2,5401010,431060,80.5,A\n3,5401020,431060,80.5,A\n"
                     "4,5401020,431040,80.5,A\n");
    }

    nlohmann::json answer(const std::string& arguments) const {
        const Outcome outcome = berm("site " + arguments + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }
};

TEST_F(SiteCommands, InfoShowsWhatWasAssumedAndAFlagOverridesIt) {
    const nlohmann::json plain = answer("info pad.csv");
    EXPECT_EQ(plain["kind"], "points");
    EXPECT_EQ(plain["extent_east_m"], 20);
    EXPECT_THAT(plain["assumed"].dump(), HasSubstr("--columns"));
    EXPECT_THAT(berm("site info pad.csv").out, HasSubstr("--unit"));

    const nlohmann::json told = answer("info pad.csv --columns penzd --unit ft");
    EXPECT_EQ(told["unit"], "ft");
    EXPECT_NEAR(told["extent_east_m"], 3.048, 1e-6);
    EXPECT_NEAR(told["max_z_m"], 80.5 * 0.3048, 1e-6);
}

TEST_F(SiteCommands, VolumesAreThoseOfTwoWedgesAndTheMapIsWritten) {
    const nlohmann::json found = answer("volumes ground.dat pad.csv --map new/map.png");
    EXPECT_NEAR(found["cut_m3"], 5, 1e-3);
    EXPECT_NEAR(found["fill_m3"], 5, 1e-3);
    EXPECT_THAT(folder.read("new/map.png"), testing::StartsWith("\x89PNG"));
    EXPECT_NEAR(answer("volumes ground.dat pad.csv --crop 431050,5401000,431100,5401015")["net_m3"], 2.5, 1e-3);
}

TEST_F(SiteCommands, ASurfaceIsTheSameInEveryFormatThatIsWritten) {
    for (const std::string name : {"copy.tif", "copy.asc", "copy.xml"}) {
        ASSERT_EQ(berm("site export ground.dat --out " + name).status, 0);
        EXPECT_NEAR(answer("volumes " + name + " pad.csv")["cut_m3"], 5, 0.01) << name;
        ASSERT_EQ(berm("site export pad.csv --out " + name).status, 0);
        EXPECT_NEAR(answer("volumes ground.dat " + name)["fill_m3"], 5, 0.01) << name;
    }
}

TEST_F(SiteCommands, MistakesAreRefusedAndLoseNothing) {
    expectRefusal("site info absent.tif", "absent.tif: cannot be opened");
    expectRefusal("site info pad.csv --unit yard", "--unit must be m, ft, us-ft or degree");
    expectRefusal("site info pad.csv --columns nez,z", "--columns must be a letter for each column");
    expectRefusal("site volumes ground.dat pad.csv --design-columns penzd", "swapped: set --design-columns");
    expectRefusal("site volumes ground.dat pad.csv --crop 0,0,10,10", "--crop must hold some of the site");
    expectRefusal("site export pad.csv --out pad.dwg", ".tif");
    folder.write("cloud.xyz", std::string("LASF\0\0\0\0", 8));
    expectRefusal("site info cloud.xyz", "is a LAS or LAZ point cloud");

    const std::string before = folder.read("ground.dat");
    folder.write("ground.asc", before);
    expectRefusal("site export ground.asc --out ./ground.asc", "is being read");
    EXPECT_EQ(folder.read("ground.asc"), before);
}

TEST_F(SiteCommands, AGridThatIsCutWithinItsLastHeightIsRefusedButPlayedAsBefore) {
    const std::string whole = folder.read("ground.dat");
    for (std::size_t lost = 2; lost <= 9; ++lost) {
        folder.write("cut.asc", whole.substr(0, whole.size() - lost));
        expectRefusal("site info cut.asc", "cut.asc:25: the file seems cut short");
    }
    folder.write("old.json", R"({"format": 1, "terrain": {"file": "cut.asc", "cell": 1}})");
    const Outcome played = berm("check old.json");
    EXPECT_EQ(played.status, 0);
    EXPECT_THAT(played.out + played.err, HasSubstr("seems cut short"));

    folder.write("unended.asc", whole.substr(0, whole.size() - 1));
    EXPECT_EQ(answer("info unended.asc")["columns"], 50);
}

TEST_F(SiteCommands, GapsMayBeSpelledAsOlderToolsDo) {
    for (const std::string gap : {"-1.#IND", "1.#QNAN0", "null"}) {
        folder.write("a.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nbyteorder LSBFIRST\n" + gap +
                                  " 2\n3 4\n");
        EXPECT_EQ(answer("info a.asc")["no_data"], 1) << gap;
    }
}

TEST_F(SiteCommands, LandXmlMayHaveATitleAndReferToItsPoints) {
    const std::string text = R"(Exported surface
<LandXML><CoordinateSystem epsgCode="urn:ogc:def:crs:EPSG::25832"/>
<CgPoints><CgPoint name="a">5401000 431100 80</CgPoint></CgPoints>
<Surfaces><Surface><Definition><Pnts>
<P id="1">5401000 431000 80</P><P id="2" pntRef="a"/><P id="3">5401040 431000 80</P>
</Pnts><Faces><F>1 2 3</F></Faces></Definition></Surface></Surfaces></LandXML>)";
    folder.write("a.xml", text);
    const nlohmann::json found = answer("info a.xml");
    EXPECT_EQ(found["area_m2"], 2000);
    EXPECT_THAT(found["crs"].dump(), HasSubstr("32N"));
    folder.write("a.xml", replaced(text, R"(pntRef="a")", R"(pntRef="b")"));
    expectRefusal("site info a.xml", "a.xml:5: pntRef names point");
}

TEST_F(SiteCommands, OtherTextGridsAreNotTakenForPoints) {
    folder.write("a.asc", "north: 3\nsouth: 0\neast: 3\nwest: 0\nrows: 3\ncols: 3\n1 2 3\n9 5 6\n7 8 1\n");
    expectRefusal("site info a.asc", "is a GRASS ASCII grid");
}

TEST_F(SiteCommands, AProjectionFileIsNeitherLostNorFatal) {
    folder.write("pad.prj", std::string("\0\1\2\0\0\3\4", 7));
    EXPECT_THAT(answer("info pad.csv")["warnings"].dump(), HasSubstr("was left out"));
    expectRefusal("site export pad.csv --like ground.dat --out pad.asc", "would replace");
}

TEST_F(SiteCommands, AFileWithNoUnitBesideOneInFeetIsNotSilentlyMetres) {
    expectRefusal("site volumes ground.dat pad.csv --design-unit us-ft", "set the ground's unit to us-ft");

    // Near the origin they meet in either unit.
    folder.write("lot.xyz", "0 0 10\n100 0 10\n100 100 10\n0 100 10\n");
    folder.write("pit.xyz", "10 10 9\n20 10 9\n20 20 9\n10 20 9\n");
    EXPECT_NEAR(answer("volumes lot.xyz pit.xyz --ground-unit ft")["cut_m3"], 2.83168, 1e-4);
    EXPECT_THAT(answer("volumes lot.xyz pit.xyz --design-unit ft")["warnings"].dump(), HasSubstr("names no unit"));
}

#ifdef __GLIBC__
TEST_F(SiteCommands, OnlyAFileThatNeedsItLoadsGdal) {
    const auto loaded = [&](const std::string& arguments) { return berm(arguments, "LD_DEBUG=files").err; };
    ASSERT_EQ(berm("site export ground.dat --out ground.tif").status, 0);
    EXPECT_THAT(loaded("site info ground.tif"), HasSubstr("libgdal"));
    for (const char* arguments : {"--version", "check demo", "site volumes ground.dat pad.csv"})
        EXPECT_THAT(loaded(arguments), testing::Not(HasSubstr("libgdal"))) << arguments;
}
#endif

}  // namespace
}  // namespace berm
