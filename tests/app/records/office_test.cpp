// The pages of the records, worked as a user would.
#include "app/office/office.hpp"

#include "app/ui/text_field.hpp"
#include "tests/app/full_disk.hpp"
#include "tests/app/records/school.hpp"

namespace berm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OfficePages : public RecordsFixture {
protected:
    void give(const UiInput& input) {
        for (const UiInput& one : {input, UiInput{.byPad = input.byPad}, UiInput{.byPad = input.byPad}}) {
            ui.begin({1280, 720}, one);
            open = open && office.draw(ui);
            ui.end();
        }
    }
    void press(Nav nav) { give({.nav = nav, .byPad = true}); }
    void type(const std::string& text) {
        give({.typed = text});
        give({.nav = Nav::accept});
    }

    // With a gamepad's arrows alone.
    void choose(const std::string& words) {
        give({.byPad = true});
        for (const Nav across : {Nav::none, Nav::left, Nav::right}) {
            for (int k = 0; k < 80; ++k) {
                if (ui.focusedText().find(words) != std::string::npos) return press(Nav::accept);
                const bool stepped =
                    ui.focusedText() == "Showing" || ui.focusedText() == "Comment at" || ui.focusedText() == "Class";
                press(k % 2 == 1 && !stepped ? across : (k < 40 ? Nav::down : Nav::up));
            }
        }
        FAIL() << words << " cannot be reached";
    }

    Ui ui;
    bool open = true;
    std::vector<std::filesystem::path> opened;
    Office office{records, [this](const std::filesystem::path& file) {
                      opened.push_back(file);
                      return true;
                  }};
};

TEST_F(OfficePages, AClassIsMadeFilledAndReportedOn) {
    choose("Add a class");
    EXPECT_TRUE(ui.typing());
    type("Class 1");
    choose("Add a trainee");
    type("   ");  // is refused with a message
    choose("Add a trainee");
    for (const Nav nav :
         {Nav::accept, Nav::right, Nav::accept, Nav::accept, Nav::previous, Nav::next, Nav::accept, Nav::start})
        press(nav);
    office.offer(folder.write("list.csv", "Name\n测试\n"));
    give({});
    EXPECT_THAT(names(1), ElementsAre("Qw W"));
    choose("Import 1 trainee");
    EXPECT_THAT(names(1), ElementsAre("Qw W", "测试"));
    choose("Class report");
    choose("Export for a spreadsheet");
    choose("With semicolons");
    EXPECT_THAT(folder.read("data/reports/classes/class-1-trainees.csv"), HasSubstr("Qw W;;Class 1;"));
    ASSERT_EQ(opened.size(), 2);
    EXPECT_EQ(filesWith("测试").size(), 3);  // the database, the report and the table of trainees
    press(Nav::back);
    EXPECT_TRUE(open);
    press(Nav::back);
    EXPECT_FALSE(open);
}

TEST_F(OfficePages, WhatAFullDiskRefusedNeedNotBeTypedAgain) {
    choose("Add a class");
    {
        const FullDisk full;
        type("Evening class");
    }
    ASSERT_THAT(records.classes(), testing::IsEmpty());
    give({.nav = Nav::accept});
    ASSERT_EQ(records.classes().size(), 1);
    EXPECT_EQ(records.classes()[0].name, "Evening class");
}

TEST_F(OfficePages, AListIsFoundByBrowsing) {
    folder.write("Documents/Evening.csv", "Trainee 1\nTrainee 2\n");
    const char* home = std::getenv("HOME");
    const std::string real = home != nullptr ? home : "";
    setenv("HOME", folder.path().c_str(), 1);
    choose("Import a class list");
    setenv("HOME", real.c_str(), 1);
    for (const char* words : {"Documents", "Evening.csv", "Import 2 trainees", "Evening", "Trainee 2"}) choose(words);
    EXPECT_EQ(records.trainees().at(1).className, "Evening");
}

TEST_F(OfficePages, AnAttemptIsFoundCommentedOnAndWatchedAtItsFault) {
    fillWithSamples(records, 25, 1);
    const RecordId id = attempt(23, 0.4, {.at = 2'000'000'000}, 7);
    choose("All trainees");
    press(Nav::previous);
    for (const char* words : {"Trainee 23", "Sample exercise 8", "Add a comment"}) choose(words);
    type("Too fast");
    ASSERT_EQ(records.comments(id).size(), 1);
    EXPECT_FALSE(office.takeWatch());
    choose("2:10");
    const Office::Watch watch = office.takeWatch().value_or(Office::Watch{});
    EXPECT_EQ(std::tie(watch.recording, watch.attempt, watch.time),
              std::tuple(records.attempts(23).at(0).recording, id, 125));
    choose("Too fast");
    choose("Remove it");
    EXPECT_TRUE(records.comments(id).empty());
    std::filesystem::remove(watch.recording);
    choose("Watch the replay");
    EXPECT_FALSE(office.takeWatch());
}

TEST_F(OfficePages, ATraineeIsRenamedExportedAndErasedOnlyWhenConfirmed) {
    attempt(records.addTrainee("Trainee 1"), 0.5);
    for (const char* words : {"All trainees", "Trainee 1", "Details", "Name"}) choose(words);
    give({.edit = Edit::backspace});
    type("é");
    EXPECT_THAT(names(), ElementsAre("Trainee é"));
    choose("Export all");
    EXPECT_TRUE(std::filesystem::exists(opened.at(0) / "recordings/attempt-1.bermrec"));
    choose("Erase all");
    press(Nav::accept);
    EXPECT_EQ(records.countTrainees(), 1);
    choose("Erase all");
    choose("Erase for good");
    EXPECT_EQ(records.countTrainees(), 0);
    EXPECT_THAT(filesWith("Trainee "),
                testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(HasSubstr("exports/"))));
    choose("Add a trainee");
}

TEST_F(OfficePages, TheMouseWorksThemAndAnotherSeatsErasureClosesThem) {
    records.addTrainee("Trainee 1");
    give({});
    const double em = ui.canvas().em();
    for (int k = 0; k < 2; ++k) give({.mouse = Vec2(10 * em, 6 * em), .mouseDown = true, .mousePressed = true});
    EXPECT_EQ(ui.focusedText(), "Trainee's report");
    Records(folder / "data").erase(1);
    give({.elapsed = 10});
    choose("Add a trainee");
}

TEST(TextField, EditsWholeCharactersWithinItsLimit) {
    Ui ui;
    TextPrompt prompt;
    prompt.open("Name", "a测c", "", 4);
    bool accepted = false;
    for (const UiInput& input :
         {UiInput{.nav = Nav::left}, UiInput{.edit = Edit::backspace}, UiInput{.typed = "éñü"},
          UiInput{.edit = Edit::home}, UiInput{.edit = Edit::erase}, UiInput{.nav = Nav::accept}}) {
        ui.begin({640, 360}, input);
        accepted = prompt.draw(ui);
        ui.end();
    }
    EXPECT_TRUE(accepted && !prompt.isOpen());
    EXPECT_EQ(prompt.text(), "éñc");
}

// DejaVu Sans, which the program needs, has Hebrew and Arabic.
TEST(TextField, OtherScriptsAreTurnedJoinedAndLoaded) {
    Ui ui;
    ui.fit({640, 360});
    EXPECT_EQ(ui.fonts().text->FindGlyphNoFallback(0x5D0), nullptr);
    EXPECT_EQ(ui.atlas().legible("x \u05D0\u05D1"), "x \u05D1\u05D0");
    EXPECT_EQ(ui.atlas().legible("\u0628\u0628"), "\uFE90\uFE91");  // the final form, left of the initial one
    ui.fit({640, 360});
    const int revision = ui.atlas().revision();
    EXPECT_NE(ui.fonts().text->FindGlyphNoFallback(0x5D0), nullptr);
    EXPECT_NE(ui.fonts().heading->FindGlyphNoFallback(0xFE91), nullptr);
    ui.atlas().legible("\u05D0é");
    ui.fit({640, 360});
    EXPECT_EQ(ui.atlas().revision(), revision);
}

}  // namespace
}  // namespace berm
