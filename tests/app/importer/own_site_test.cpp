// From dropped files to the as-built surface, through the whole program bar its window.
#include "app/importer/importer.hpp"
#include "tests/app/importer/site_files.hpp"
#include "tests/app/school/classroom.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

struct OwnSite : Classroom {
    OwnSite() { size = {640, 360}; }

    void dropJob() {
        shell->offer({folder.write("pad.xml", landXml(padSurface())), folder.write("c.asc", levelGrid())});
    }
    void awaitImporter() {
        passUntil([&] { return shell->campus().importing() != nullptr && shell->campus().importing()->settled(); });
    }
    void save(const std::string& format, const std::string& file) {
        choose(format);
        passUntil([&] { return fs::exists(folder / file) && !shell->ui().focusedText().empty(); });
    }
};

TEST_F(OwnSite, IsPlayedRecordedAndSavedAsBuilt) {
    open();
    choose("Settings");
    dropJob();
    awaitImporter();
    choose("Play it now");
    passUntil([&] { return status().lesson != nullptr; });
    pass(5);

    press("P");
    choose("Save the as-built surface");
    save("ASCII grid", "exports/pad-as-built.asc");
    save("ASCII grid", "exports/pad-as-built-2.asc");
    EXPECT_NEAR(Landform(readSurvey(folder / "exports/pad-as-built.asc")).heightAt({5040, 2035}), 100, 1e-3);
    press("Esc");
    choose("End here");
    choose("Yes, show my score");
    passUntil([&] { return atResults(); });

    choose("Save the as-built surface");
    save("LandXML", "exports/pad-as-built.xml");
    EXPECT_NEAR(Landform(readSurvey(folder / "exports/pad-as-built.xml")).heightAt({5040, 2035}), 100, 1e-3);
    press("Esc");
    ASSERT_TRUE(atResults());
    Records records(folder.path());
    EXPECT_EQ(records.standings(records.guest()).at(0).exercise, "pad");

    choose("The course");
    choose("pad");
    passUntil([&] { return shell->campus().school().page() == School::Page::briefing; });
}

TEST_F(OwnSite, ADropInPlayWaitsForTheMainMenu) {
    open();
    choose("Start");
    const auto model = shell->theatre().model();
    dropJob();
    pass(3);
    EXPECT_EQ(shell->menu().page(), Page::play);
    EXPECT_EQ(shell->theatre().model(), model);

    press("P");
    choose("Main menu");
    choose("Yes, to the main menu");
    awaitImporter();
    EXPECT_NE(shell->campus().importing()->draft().land(SiteRole::design), nullptr);
    press("Esc");
    EXPECT_EQ(shell->menu().page(), Page::home);
}

TEST_F(OwnSite, TheRecordsStillTakeAClassListAndPassOnASurvey) {
    open();
    choose("Records");
    shell->offer({folder.write("class.csv", "Name\nTrainee 1\n")});
    pass();
    dropJob();
    awaitImporter();
    press("Esc");
    choose("Import 1 trainee");
    EXPECT_EQ(Records(folder.path()).traineesCalled("Trainee 1").size(), 1);
}

TEST_F(OwnSite, ALargeOneSaysThatItIsLoadingAndTheCourseReadsNoGround) {
    folder.write("config/scenarios/c.asc", levelGrid(120, 100));
    folder.write("config/scenarios/big.json", R"({"format": 1, "name": "Big", "terrain": {"file": "c.asc"}})");
    folder.write("exercises/lost.json", R"({"format": 1, "terrain": {"file": "lost.tif"}, "exercise": {}})");
    EXPECT_NE(Syllabus(folder / "exercises").find("lost"), nullptr);

    bool said = false;
    watch = [&] { said = said || (shell->menu().page() == Page::loading && !frame.still); };
    open();
    choose("Scenarios");
    for (int row = 0; row < 6 && !moveTo("Big", "Right"); ++row) {
        moveTo("", "Left");
        press("Down");
    }
    press("Enter");
    EXPECT_TRUE(said);
    EXPECT_EQ(shell->title(), "Berm: Big");
}

}  // namespace
}  // namespace berm
