#include <fstream>
#include <sstream>

#include "app/recording/replay.hpp"
#include "app/school/claim.hpp"
#include "tests/app/menu/letters.hpp"
#include "tests/app/school/classroom.hpp"
#include "tests/app/window/desktop.hpp"

namespace berm {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr const char* kCold = R"("start": "cold", )";
constexpr const char* kStartUp = R"({"do": "start_up", "prompt": "Start up."}, )";
constexpr const char* kDrive = R"({"do": "drive", "prompt": "Track ahead.", "at": [19, 15], "within": 1},
                                  {"do": "wait", "prompt": "Wait.", "seconds": 60})";

struct SchoolTest : Classroom {
    // What the last frame has written on it, less the spaces.
    std::string words() const {
        std::string all;
        for (int list = 0; list < frame.panels->CmdListsCount; ++list) {
            for (const Letter& letter : lettersIn(*frame.panels->CmdLists[list])) all += static_cast<char>(letter.code);
        }
        return all;
    }

    bool shows(std::string text) const {
        std::erase(text, ' ');
        return words().find(text) != std::string::npos;
    }

    void expectLegiblePage() const {
        for (int list = 0; list < frame.panels->CmdListsCount; ++list)
            expectLegible(lettersIn(*frame.panels->CmdLists[list]), {{0, 0}, frame.panels->DisplaySize}, 8);
    }

    std::shared_ptr<const Recording> recording(std::size_t latest = 0) const {
        return Recording::open(attempts().at(latest).recording);
    }
};

TEST_F(SchoolTest, ANoviceEnrolsIsCoachedAndFindsTheScoreOnTheCourse) {
    folder.write("exercises/drill.json", drill());
    open();
    choose("Training");
    expectLegiblePage();
    choose("New trainee");
    keyboard.type("Trainee 1x");
    keyboard.type("", Edit::backspace);
    press("Enter");
    ASSERT_EQ(shell->campus().school().page(), School::Page::course);
    expectLegiblePage();
    press("Left");
    choose("Your own");
    EXPECT_TRUE(shows("Not tried yet"));
    choose("Drill");
    EXPECT_TRUE(shows("Move each lever in turn."));
    expectLegiblePage();
    choose("Practise");
    EXPECT_TRUE(shows("STEP 1 OF 2") && shows("Raise the boom.") && shows("K Boom up"));
    expectLegiblePage();

    workTwoLevers();
    ASSERT_THAT(attempts(), SizeIs(1));
    EXPECT_TRUE(standing().passed);
    EXPECT_TRUE(shows("Passed: Drill"));
    expectLegiblePage();
    EXPECT_EQ(recording()->ending, Recording::Ending::finished);
    EXPECT_EQ(recording()->score->total, attempts()[0].total);
    choose("The course");
    EXPECT_TRUE(shows("Passed, " + std::to_string(attempts()[0].total)));
    for (int pages = 0; pages < 2; ++pages) press("Esc");
    EXPECT_EQ(shell->menu().page(), Page::home);
    EXPECT_FALSE(status().lesson);
}

TEST_F(SchoolTest, AFaultIsExplainedAsItHappensAndCanBeRetriedFromBefore) {
    play(drill(kStartUp + std::string(kTwoLevers), kCold));
    EXPECT_FALSE(shows("The engine is off"));  // to obey that would be the fault
    press("3");
    pass(8 * kStepsPerSecond);
    press("1");
    passUntil([&] { return !lesson().freshFaults.empty(); });
    const Fault fault = lesson().freshFaults.at(0);
    EXPECT_EQ(fault.rule, "horn");
    EXPECT_TRUE(shows(fault.what) && shows("Instead: " + fault.instead));
    expectLegiblePage();
    endHere();
    expectLegiblePage();

    choose("Retry the last mistake");
    passUntil([&] { return shell->menu().page() == Page::play; });
    pass(30);
    EXPECT_EQ(lesson().stage, LessonStatus::Stage::waiting);
    EXPECT_EQ(status().gauges.time, 3);
    EXPECT_TRUE(status().switches.belt && !status().switches.ignition);
    for (const char* key : {"B", "1"}) press(key);
    holdUntil("=", [&] { return status().switches.throttle == 1; });
    press("B");
    press("2");
    holdUntil("K", [&] { return lesson().step == 2; });
    holdUntil("A", [&] { return atResults(); });
    ASSERT_THAT(attempts(), SizeIs(2));
    EXPECT_TRUE(attempts()[0].finished && attempts()[0].takenOver);
    EXPECT_EQ(attempts()[0].faults, 0);
    EXPECT_FALSE(standing().passed);
}

TEST_F(SchoolTest, AnExamHasNoAidsWhateverIsPressed) {
    settings.overlays.set(Overlay::forces);
    play(drill(kDrive, "", R"("design": [{"name": "pit", "at": [25, 25], "radius": 1, "level": -1}], )"),
         LessonMode::exam);
    for (const char* key : {"V", "G", "G", "F1", "F2", "F3", "F8", "Tab", "3"}) press(key);
    holdUntil("Up", [&] { return !status().score->faults.empty(); });  // with no belt
    EXPECT_EQ(shell->menu().page(), Page::play);
    EXPECT_EQ(frame.shot.view, View::cab);
    EXPECT_FALSE(frame.shot.aids || frame.shot.overlays.any() || status().inspectorShown || status().paused);
    EXPECT_EQ(status().slowness, 1);
    EXPECT_EQ(status().driver, Driver::user);
    EXPECT_TRUE(shows("Track ahead."));
    EXPECT_FALSE(shows("fault") || shows("Instead") || shows("Left track"));
    press("P");
    for (const char* row : {"View", "Show me how", "Look inside the model", "Instructor's panel"})
        EXPECT_FALSE(moveTo(row)) << row;
    press("P");
    endHere();
    EXPECT_TRUE(attempts().at(0).exam && shows("Instead"));
    EXPECT_FALSE(moveTo("Retry the last mistake"));
}

TEST_F(SchoolTest, WithHelpFromTheDemoOperatorItIsNoPass) {
    play(drill());
    press("G");
    EXPECT_EQ(status().driver, Driver::user);
    press("G");
    passUntil([&] { return atResults(); });
    EXPECT_TRUE(attempts().at(0).finished && attempts().at(0).helped);
    EXPECT_FALSE(standing().passed || shows("Passed"));
}

TEST_F(SchoolTest, WithAChangedSoilItIsNoPass) {
    play(drill());
    Soil weaker = status().soils->at(0);
    weaker.cohesion *= 0.9;
    shell->theatre().post([=](Session& session) { session.carryOut({.soils = {{0, weaker}}}); });
    workTwoLevers();
    EXPECT_FALSE(standing().passed);
    EXPECT_TRUE(recording()->has(Event::Kind::soil, recording()->steps));
}

TEST_F(SchoolTest, ADemonstrationNamesItsLeversIsNotKeptAndLeadsToPractice) {
    play(drill(kStartUp + std::string(kTwoLevers), kCold), LessonMode::demonstration);
    EXPECT_FALSE(status().switches.ignition);
    passUntil([&] { return lesson().step == 2 && shows("A Swing left"); });
    passUntil([&] { return atResults(); });
    EXPECT_TRUE(status().score->passed);
    EXPECT_THAT(attempts(), IsEmpty());
    choose("Practise");
    EXPECT_EQ(status().driver, Driver::user);
}

TEST_F(SchoolTest, TheGhostGoesAheadWaitsAndSetsOutAgainFromTheTrainee) {
    play(drill(kDrive), LessonMode::ghost);
    const auto ghostX = [&] { return frame.shot.aids->ghost.value().reading.parts.at(0).position.x; };
    const double start = ghostX();
    EXPECT_THAT(frame.shot.aids->markers, Not(IsEmpty()));
    passUntil([&] { return lesson().ghostWaits; });
    const double there = ghostX();
    EXPECT_GT(there - start, 2.5);
    pass(5 * kStepsPerSecond);
    EXPECT_EQ(ghostX(), there);
    EXPECT_EQ(lesson().step, 0);
    passUntil([&] { return !lesson().ghostWaits; });
    EXPECT_NEAR(ghostX(), start, 0.2);
    endHere();
    EXPECT_TRUE(attempts().at(0).ghost && attempts().at(0).counts());
}

TEST_F(SchoolTest, AGamepadWalksRoundAndReportsWhatItSees) {
    VirtualPad pad;
    const auto tap = [&](SDL_GameControllerButton button) {
        pad.tap(button);
        pass(2);
        pass(2);
    };
    play(drill(R"({"do": "walk_round", "prompt": "Walk round."})", kCold,
               R"("worksite": {"defects": [{"machine": 0, "at": "teeth"}]}, )"));
    tap(SDL_CONTROLLER_BUTTON_A);
    const std::vector<CheckPoint> points = *lesson().walk->points;
    for (const CheckPoint& point : points) {
        passUntil([&] { return lesson().walk->looked; });
        ASSERT_TRUE(shows(point.name));
        EXPECT_EQ(shows(point.defect.substr(1)), point.key == "teeth");
        if (point.key == "teeth") tap(SDL_CONTROLLER_BUTTON_A);
        tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    }
    passUntil([&] { return atResults(); });
    EXPECT_THAT(status().score->faults, IsEmpty());
    EXPECT_TRUE(standing().passed);
}

TEST_F(SchoolTest, RestartingLeavingAndClosingEachKeepTheAttempt) {
    play(drill());
    pass(20);
    for (const char* key : {"F5", "F5"}) press(key);
    passUntil([&] { return lesson().stage == LessonStatus::Stage::working; });
    EXPECT_LT(status().gauges.time, 0.2);
    pass(20);
    press("P");
    choose("Main menu");
    choose("Yes, to the main menu");
    EXPECT_THAT(attempts(), SizeIs(2));
    play(drill());
    shell.reset();
    ASSERT_THAT(attempts(), SizeIs(3));
    for (const AttemptEntry& attempt : attempts()) {
        EXPECT_FALSE(attempt.finished);
        EXPECT_NEAR(Recording::open(attempt.recording)->duration(), attempt.seconds, 1e-3);
    }
    EXPECT_THAT(Records(folder.path()).unsaved(), IsEmpty());
}

TEST_F(SchoolTest, AnAttemptThatWasCutShortIsRecoveredUnlessAnotherSeatIsMakingIt) {
    play(drill());
    workTwoLevers();
    const Sitting cut = Records(folder.path()).begin({.trainee = trainee()}, "drill");
    std::filesystem::copy_file(attempts().at(0).recording, cut.recording);
    {
        const RecordingClaim otherSeat(cut.recording);
        Registrar(folder.path()).records();
        EXPECT_THAT(attempts(), SizeIs(1));
    }
    Registrar(folder.path()).records();
    EXPECT_THAT(attempts(), SizeIs(2));

    const auto cutAnother = [&] {
        const Sitting more = Records(folder.path()).begin({.trainee = trainee()}, "drill");
        std::filesystem::copy_file(cut.recording, more.recording);
    };
    cutAnother();
    shell->campus().enter(Door::records);  // at a seat that has been open all along
    EXPECT_THAT(attempts(), SizeIs(3));
    cutAnother();
    Process list({"env", "BERM_DATA_DIR=" + folder.path().string(), BERM_PROGRAM, "records", "list"}, folder.path());
    EXPECT_THAT(list.wait().output, HasSubstr("cut short"));
    EXPECT_THAT(attempts(), SizeIs(4));
}

TEST_F(SchoolTest, ATraineeWhoIsErasedAtAnotherSeatIsStillGradedAndLeavesNothing) {
    play(drill());
    pass(10);
    Records(folder.path()).erase(trainee());
    testing::internal::CaptureStderr();
    workTwoLevers();
    EXPECT_TRUE(shows("Passed: Drill"));
    EXPECT_FALSE(shows("Kept for"));
    choose("Report");
    ASSERT_TRUE(moveTo("Retry", "Up"));
    press("Enter");
    endHere();
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("is not in the records"));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        EXPECT_NE(entry.path().extension(), ".bermrec");
        if (!entry.is_regular_file()) continue;
        std::ostringstream bytes;
        bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
        EXPECT_EQ(bytes.str().find("Trainee 1"), std::string::npos) << entry.path();
    }
}

TEST_F(SchoolTest, WhatTheInstructorDoesIsInTheRecording) {
    play(drill(kDrive));
    shell->theatre().post([](Session& session) {
        session.cause({.kind = Hazard::Kind::person});
        session.comment("Look behind you");
    });
    shell->menu().weather.rain = 1;
    for (int frames = 0; frames < 3; ++frames) pass(5);
    EXPECT_THAT(frame.snapshots.back().readings.worksite.people, SizeIs(1));
    EXPECT_TRUE(shows("Look behind you"));
    endHere();
    EXPECT_THAT(recording()->hazards, SizeIs(1));
    EXPECT_EQ(recording()->weatherAt(recording()->steps).rain, 1);
    EXPECT_TRUE(recording()->has(Event::Kind::comment, recording()->steps));
    EXPECT_EQ(Records(folder.path()).comments(attempts().at(0).id).at(0).text, "Look behind you");
}

TEST_F(SchoolTest, TheInstructorsWindowSaysWhenAnAttemptHasEndedUnfinished) {
    play(drill(kDrive));
    frame = shell->boothFrame(size, {}, {});
    EXPECT_TRUE(shows("if it ended now") && shows("Somebody walks in"));
    endHere();
    frame = shell->boothFrame(size, {}, {});
    EXPECT_TRUE(shows(status().score->verdict));
    EXPECT_FALSE(shows("if it ended now") || shows("Somebody walks in"));
}

TEST_F(SchoolTest, TheResultsWaitForACommentThatIsBeingTyped) {
    play(drill(R"({"do": "wait", "prompt": "Wait.", "seconds": 2})"));
    press("F8");
    const Vec2 comment(1190, 54);
    shell->frame(size, {.at = comment, .changes = {{.at = comment, .down = true}, {.at = comment}}}, {});
    pass();
    ASSERT_TRUE(shell->ui().typing());
    keyboard.type("Well done");
    passUntil([&] { return lesson().stage == LessonStatus::Stage::shut; });
    press("Enter");
    passUntil([&] { return atResults(); });
    EXPECT_EQ(Records(folder.path()).comments(attempts().at(0).id).at(0).text, "Well done");
}

TEST_F(SchoolTest, ACommentThatIsBlankOrTakenBackLeavesTheAttemptAndItsReplay) {
    play(drill(kDrive));
    shell->theatre().post([](Session& session) {
        session.comment("\u3000");
        session.comment("Meant for another");
    });
    pass(5);
    endHere();
    const auto replayShowsIt = [&] {
        shell->menu().dropMessages();
        choose("Review");
        pass(20);
        const bool shown = shows("Meant for another");
        press("Esc");
        return shown;
    };
    EXPECT_TRUE(replayShowsIt());
    Records records(folder.path());
    records.removeComment(records.comments(attempts().at(0).id).back().id);
    EXPECT_FALSE(replayShowsIt());
}

TEST_F(SchoolTest, TheWorldIsFreeOnceTheLogbookIsClosed) {
    const Scenario scenario = loadScenario(folder.write("drill.json", drill()).string());
    World world(scenario.model, 1);
    Logbook logbook({.recording = RecorderOptions{.file = folder / "a.bermrec"}}, scenario, world, nullptr);
    const Controls controls{{Levers{1}}, {Switches()}};
    world.step(controls);
    logbook.step(world, controls, nullptr);
    logbook.close(world, std::nullopt);
    for (int k = 0; k < 5; ++k) world.step(controls);
    logbook.wait();

    World again(scenario.model, 1);
    Replay replay(Recording::open(folder / "a.bermrec"));
    again.step(replay.prepare(again));
    replay.check(again);
    replay.conclude(again);
    EXPECT_FALSE(replay.mismatch());
}

TEST_F(SchoolTest, TheSleeveRoundAServiceIsTheExercisesOwnClearance) {
    std::string text = drill();
    text.insert(text.find(R"("summary")"), R"("limits": {"service_clearance": 0.9}, )");
    play(text);
    EXPECT_EQ(frame.shot.aids->clearance, 0.9);
    endHere();
    choose("Review");
    EXPECT_EQ(frame.shot.aids->clearance, 0.9);
}

TEST_F(SchoolTest, TheDiggingIsStillThereAfterAReviewAndInALateSecondWindow) {
    play(drill(kDrive));
    keyboard.press('S');
    holdUntil("I", [&] { return status().gauges.moved > 50; });
    keyboard.release('S');
    const ShellFrame booth = shell->boothFrame(size, {}, {});
    EXPECT_TRUE(booth.restart);
    EXPECT_THAT(booth.snapshots.at(0).tiles, Not(IsEmpty()));
    endHere();
    choose("Review");
    ASSERT_TRUE(shell->campus().reviewing());
    std::size_t tiles = 0;
    watch = [&] { tiles = frame.restart ? frame.snapshots.at(0).tiles.size() : tiles; };
    press("Esc");
    EXPECT_TRUE(atResults() && !shell->campus().reviewing());
    EXPECT_GE(tiles, booth.snapshots[0].tiles.size());
}

TEST_F(SchoolTest, WithNoPlaceForRecordsTheTraineeIsToldAndStillGraded) {
    folder.write("records.sqlite/in-the-way", "");
    folder.write("recordings", "in the way");
    testing::internal::CaptureStderr();
    play(drill());
    workTwoLevers();
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("record"));
    EXPECT_TRUE(shows("Passed: Drill"));
}

TEST_F(SchoolTest, ThePanelSharesTheWindowAndSaysWhenNoWallCanFall) {
    play(drill(kDrive));
    press("F8");
    ASSERT_EQ(shell->menu().page(), Page::instructor);
    holdUntil("K", [&] { return status().gauges.tool->depth < -1; });
    shell->theatre().post([](Session& session) { session.cause({.kind = Hazard::Kind::wall}); });
    pass(2);
    EXPECT_TRUE(shows("There is no wall"));
    for (const char* key : {"F8", "F8", "Esc"}) press(key);
    EXPECT_EQ(shell->menu().page(), Page::play);
    EXPECT_FALSE(status().paused);
}

TEST_F(SchoolTest, ATrialFromTheEditorIsNotKeptAndLeadsBackThere) {
    folder.write("exercises/drill.json", drill());
    open();
    for (const char* row : {"Exercise editor", "drill", "Try it"}) choose(row);
    workTwoLevers();
    choose("Back to the editor");
    EXPECT_TRUE(moveTo("Try it"));
    Records records(folder.path());
    EXPECT_THAT(records.attempts(records.guest()), IsEmpty());
}

TEST_F(SchoolTest, AFreeScenarioIsRecordedReplayedAndTakenOver) {
    settings.recordTo = folder / "dig.bermrec";
    settings.session.scenario = loadScenario("demo");
    settings.opening = Opening::scenario;
    open();
    holdUntil("K", [&] { return status().gauges.time > 2.5; });
    shell.reset();

    settings.replay = Recording::open(std::exchange(settings.recordTo, {}));
    settings.opening = Opening::menu;
    open();
    passUntil([&] { return !shell->campus().reviewing()->playing(); });
    keyboard.type("t");
    passUntil([&] { return shell->menu().page() == Page::play; });
    pass(10);
    EXPECT_EQ(status().gauges.time, 2);
    EXPECT_LT(status().gauges.tool->depth, -2);
    holdUntil("I", [&] { return status().gauges.time > 2; });
}

TEST(Syllabus, YourOwnFollowOrReplaceTheShippedAndTheNextIsTheFirstNotPassed) {
    const ScratchFolder folder;
    const Syllabus shipped("");
    ASSERT_GE(shipped.entries.size(), 3);
    const std::vector<SyllabusEntry>& all = shipped.entries;
    folder.write(all[1].id + ".json", drill());
    folder.write("mine.json", drill());
    folder.write("broken.json", "{");
    const Syllabus course(folder.path());
    EXPECT_THAT(course.entries, SizeIs(all.size() + 1));
    EXPECT_EQ(course.entries[1].title, "Drill");
    EXPECT_EQ(course.groups.at(course.entries.back().group), "Your own");
    EXPECT_THAT(course.notes.at(0), HasSubstr("broken.json"));

    EXPECT_EQ(course.suggestion({})->id, all[0].id);
    std::vector<Standing> standings{{.exercise = all[0].id, .passed = true, .lastAt = 1}};
    EXPECT_EQ(course.suggestion(standings)->id, all[1].id);
    standings.push_back({.exercise = "mine", .lastAt = 2});
    EXPECT_EQ(course.suggestion(standings)->id, "mine");
}

}  // namespace
}  // namespace berm
