#include "app/importer/importer.hpp"

#include <gmock/gmock.h>

#include <future>

#include "app/scenario/json_reader.hpp"
#include "app/school/syllabus.hpp"
#include "tests/app/importer/site_files.hpp"
#include "tests/app/menu/letters.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using enum SiteRole;

struct ImporterPage : testing::Test {
    void give(const UiInput& input) {
        ui.begin(size, input);
        ImporterOrders asked = importer.layOut(ui);
        drawn = ui.end();
        if (asked.close || asked.play) orders = std::move(asked);
    }
    void press(Nav nav) {
        give({.nav = nav, .byPad = nav != Nav::accept});
        give({});
    }
    void settle() {
        for (give({}); !importer.settled() && !orders.play; give({}))
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    void moveTo(const std::string& text, Nav way = Nav::down) {
        give({});
        for (int tries = 0; tries < 30 && ui.focusedText() != text; ++tries) press(way);
        ASSERT_EQ(ui.focusedText(), text);
    }
    void choose(const std::string& text, Nav way = Nav::down) {
        moveTo(text, way);
        press(Nav::accept);
    }
    void act(const std::string& button) {
        for (int k = 0; k < 3; ++k) press(Nav::left);
        moveTo("Play it now");
        choose(button, Nav::right);
        settle();
    }
    void type(const std::string& text) {
        give({.typed = text});
        press(Nav::accept);
    }
    void drop(const std::vector<fs::path>& files) {
        importer.offer(files);
        settle();
    }
    void dropJob() { drop({folder.write("b.xml", landXml(padSurface())), folder.write("c.asc", levelGrid())}); }

    Vec2 pixelOf(const Vec2& place) const {
        const ImVec2 at = importer.map().pointOf(place);
        return Vec2(at.x, at.y) * static_cast<double>(ui.fonts().text->FontSize);
    }
    void drag(const Vec2& from, const Vec2& to) {
        give({.mouse = pixelOf(from), .mouseDown = true, .mousePressed = true});
        give({.mouse = pixelOf(to), .mouseMoved = true, .mouseDown = true});
        give({.mouse = pixelOf(to)});
        settle();
    }

    // All on the screen, with no spaces.
    std::string words() const {
        std::string text;
        for (const Letter& letter : lettersIn(*drawn->CmdLists[0])) text += static_cast<char>(letter.code);
        return text;
    }
    static std::string squeezed(std::string text) {
        std::erase(text, ' ');
        return text;
    }

    const SiteDraft& draft() const { return importer.draft(); }
    std::string nameOf(SiteRole role) const { return draft().file(role).path.filename().string(); }
    SiteBox crop() const { return draft().crop().value_or(SiteBox()); }
    double cropCut() const { return draft().cropVolumes().value_or(Volumes()).cut; }
    double wholeCut() const { return draft().wholeVolumes().value_or(Volumes()).cut; }

    ScratchFolder folder;
    Ui ui;
    PixelSize size{640, 360};  // laid out as at 720p, with a smaller map to draw
    Importer importer{folder / "data", {.machines = {{"Digger", "excavator"}}, .soils = {{"Clay", "clay"}}}};
    ImporterOrders orders;
    ImDrawData* drawn = nullptr;
};

TEST_F(ImporterPage, SortsSeveralDroppedFilesAndMeasuresThem) {
    savePng({{16, 16}, std::vector<std::uint8_t>(768, 90)}, folder / "a.png");
    drop({folder / "a.png", folder.write("b.xml", landXml(padSurface())), folder.write("c.asc", levelGrid()),
          folder.write("other.prj", ""), folder.write("notes.pdf", std::string("%PDF\0\1\2", 7))});
    EXPECT_EQ(nameOf(ground) + nameOf(design) + nameOf(photo), "c.ascb.xmla.png");
    EXPECT_NEAR(wholeCut(), 50, 1e-3);
    EXPECT_THAT(words(), testing::AllOf(HasSubstr("Cut"), HasSubstr("50.0m"), HasSubstr("notes.pdfisnotused"),
                                        Not(HasSubstr("other.prj"))));
    ASSERT_NE(draft().map().picture, nullptr);

    choose("Swap ground and design");
    settle();
    EXPECT_EQ(nameOf(ground), "b.xml");
    EXPECT_NEAR(draft().wholeVolumes().value_or(Volumes()).fill, 50, 1e-3);
}

TEST_F(ImporterPage, GoesByTheNamesOfFilesAndSurfaces) {
    drop({folder.write("Finished ground.asc", levelGrid())});
    EXPECT_EQ(nameOf(design), "Finished ground.asc");
    drop({folder.write("road_EG.xml", landXml(padSurface()))});
    EXPECT_EQ(nameOf(ground), "road_EG.xml");
}

TEST_F(ImporterPage, TakesGroundAndDesignFromOneFile) {
    drop({folder.write("job.xml", landXml(padSurface() + levelSurface("EG", 5000, 2000, 5090, 2070, 100) +
                                          levelSurface("Rock", 5000, 2000, 5090, 2070, 99)))});
    EXPECT_NEAR(wholeCut(), 50, 1e-3);

    choose("Design");
    moveTo("Surface");
    press(Nav::right);
    press(Nav::right);
    settle();
    EXPECT_NEAR(wholeCut(), 90 * 70, 1e-3);
}

TEST_F(ImporterPage, BrowsesToAFile) {
    folder.write("jobs/north/second.asc", levelGrid());
    folder.write("jobs/north/first.asc", levelGrid());
    choose("Ground");
    press(Nav::left);
    choose("Type a path");
    type("\"" + (folder / "jobs").string() + "\"");
    choose("north/");
    give({.typed = "SEC"});
    give({});
    press(Nav::accept);
    settle();
    EXPECT_EQ(draft().file(ground).path, folder / "jobs/north/second.asc");
    EXPECT_NE(draft().land(ground), nullptr);
}

TEST_F(ImporterPage, ShowsWhatWasAssumedAndLetsItBeOverridden) {
    drop({folder.write("c.asc", levelGrid())});
    ASSERT_FALSE(draft().file(ground).assumed.empty());
    const std::string assumed = squeezed(draft().file(ground).assumed.front());
    EXPECT_THAT(words(), HasSubstr(assumed));
    choose("Ground");
    EXPECT_THAT(words(), HasSubstr(assumed));
    moveTo("Unit");
    press(Nav::right);
    press(Nav::right);
    settle();
    EXPECT_NEAR(draft().land(ground)->box().size().x, 90 * 0.3048, 1e-9);

    choose("No-data value");
    type("none at all");
    EXPECT_THAT(words(), HasSubstr("mustbeanumber"));
    EXPECT_EQ(draft().file(ground).options.unit, LengthUnit::foot);
}

TEST_F(ImporterPage, ARefusalIsShownWholeAndCanBePutRight) {
    drop({folder.write("c.asc", levelGrid().substr(0, 900)), folder.write("b.xml", landXml(padSurface()))});
    const std::string refusal = draft().file(ground).refusal;
    ASSERT_THAT(refusal, HasSubstr("c.asc"));
    EXPECT_THAT(words(), HasSubstr(squeezed(refusal)));

    folder.write("c.asc", levelGrid());
    press(Nav::start);
    EXPECT_THAT(words(), HasSubstr(squeezed(refusal)));
    choose("Read it again");
    settle();
    EXPECT_NEAR(wholeCut(), 50, 1e-3);
}

TEST_F(ImporterPage, TheMouseDrawsSizesAndMovesTheWorkArea) {
    dropJob();
    drag({5021, 2026}, {5040, 2044});
    EXPECT_NEAR(cropCut(), 10 * 10 * 0.25, 0.05);
    drag({5040, 2035}, {5044, 2037});
    EXPECT_NEAR(crop().high.x, 5044, 0.01);
    EXPECT_NEAR(crop().high.y, 2044, 0.01);
    drag({5033, 2035}, {5035, 2035});
    EXPECT_NEAR(crop().low.x, 5023, 0.01);
    EXPECT_NEAR(cropCut(), 16 * 10 * 0.25, 0.05);

    const Vec2 under = pixelOf({5040, 2035});
    const double before = importer.map().shown().size().x;
    give({.mouse = under, .wheel = 3});
    settle();
    EXPECT_LT(draft().map().box.size().x, before / 2);
    EXPECT_LT(glm::distance(pixelOf({5040, 2035}), under), 0.5);
}

TEST_F(ImporterPage, ThePadMovesAndSizesItAndKeepsItOnTheGround) {
    dropJob();
    const SiteBox first = crop();
    choose("Map", Nav::right);
    press(Nav::up);
    EXPECT_GT(crop().low.y, first.low.y);
    EXPECT_NEAR(crop().size().y, first.size().y, 1e-9);
    for (int k = 0; k < 100; ++k) press(Nav::right);
    EXPECT_NEAR(crop().high.x, 5090, 1e-9);
    press(Nav::accept);
    press(Nav::left);
    EXPECT_LT(crop().size().x, first.size().x);
    press(Nav::back);
    EXPECT_FALSE(orders.close);
    press(Nav::back);
    EXPECT_TRUE(orders.close);
}

TEST_F(ImporterPage, MakesAnExerciseAndNeverReplacesOneUnasked) {
    dropJob();
    for (const char* row : {"Machine", "Soil"}) {
        moveTo(row);
        press(Nav::right);
    }
    moveTo("Name");
    act("Make the exercise");
    EXPECT_THAT(words(), HasSubstr("Made:b"));
    const std::string first = folder.read("data/exercises/b.json");
    const Scenario made = loadScenario((folder / "data/exercises/b.json").string());
    EXPECT_NE(made.exercise, nullptr);
    EXPECT_EQ(made.model->soil.name, "clay");
    EXPECT_THAT(first, HasSubstr("\"excavator\""));

    press(Nav::back);
    moveTo("Play it now", Nav::left);
    moveTo("Tolerance", Nav::up);
    press(Nav::right);
    moveTo("Name");
    act("Make the exercise");
    choose("Keep both");
    settle();
    EXPECT_EQ(folder.read("data/exercises/b.json"), first);
    const Syllabus course(folder / "data/exercises");
    ASSERT_NE(course.find("b-2"), nullptr);
    EXPECT_EQ(course.find("b-2")->title, "b 2");
    EXPECT_EQ(course.find("b-2")->picture, folder / "data/exercises/b-2.png");
}

TEST_F(ImporterPage, SavesTheMapAndDrivesWithNoDesign) {
    dropJob();
    act("Save the map");
    EXPECT_THAT(folder.read("data/exports/b-map.png"), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(words(), HasSubstr("b-map.png"));
    press(Nav::back);
    act("Drive freely");
    const Scenario scenario = orders.play.value_or(Scenario());
    ASSERT_NE(scenario.model, nullptr);
    EXPECT_EQ(scenario.exercise, nullptr);
    EXPECT_EQ(scenario.model->machines.size(), 1);
    EXPECT_FALSE(fs::exists(folder / "data/exercises"));
}

TEST(SiteDraft, ACancelledFileSaysSoAndCanBeReadAgain) {
    const ScratchFolder folder;
    SiteDraft draft;
    draft.choose(ground, folder.write("c.asc", levelGrid()));
    draft.update();
    ASSERT_NE(draft.working(), nullptr);
    draft.cancel();
    EXPECT_TRUE(draft.settled());
    EXPECT_THAT(draft.file(ground).refusal, HasSubstr("cancelled"));
    for (draft.readAgain(ground); !draft.settled(); std::this_thread::yield()) draft.update();
    EXPECT_NE(draft.land(ground), nullptr);
}

TEST(Errand, NeverWaitsAndIsNotHeardOfOnceReplaced) {
    std::promise<void> gate;
    std::string heard;
    std::atomic<bool> wentOn = false;
    const auto hear = [&](const std::string& message) { heard += message; };
    Errand errand;
    errand.start(
        "",
        [&](const Errand::Report& report) -> Errand::Finish {
            gate.get_future().wait();
            report(0.5);
            wentOn = true;
            return [&] { heard += "first"; };
        },
        hear);
    errand.start(
        "", [](const Errand::Report&) -> Errand::Finish { throw std::runtime_error("second"); }, hear);
    EXPECT_FALSE(errand.poll());
    gate.set_value();
    while (!errand.poll()) std::this_thread::yield();
    EXPECT_EQ(heard, "second");
    EXPECT_FALSE(wentOn || errand.busy());
}

}  // namespace
}  // namespace berm
