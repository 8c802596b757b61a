// The editor and the instructor's panel, worked by presses and the mouse.
#include "app/editor/editor.hpp"

#include <gmock/gmock.h>

#include "app/editor/shelf.hpp"
#include "app/editor/stock.hpp"
#include "app/files/text_file.hpp"
#include "app/instructor/instructor_panel.hpp"
#include "app/operator/choice.hpp"
#include "app/scenario/weather_reader.hpp"
#include "app/training/attempt.hpp"
#include "physics/machine/machine_model.hpp"
#include "tests/app/full_disk.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

constexpr PixelSize kSize{1280, 720};

class AtTheEditor : public testing::Test {
protected:
    EditorOrders give(const UiInput& input = {}) {
        ui_.begin(kSize, input);
        EditorOrders orders = editor_->layOut(ui_);
        panels_ = ui_.end();
        return orders;
    }

    void focus(const std::string& text) {
        give();
        for (int k = 0; k < 200 && ui_.focusedText() != text; ++k) {
            give({.nav = Nav::down});
            give();
        }
        ASSERT_EQ(ui_.focusedText(), text);
    }

    EditorOrders press(const std::string& text, Nav nav = Nav::accept, int times = 1) {
        focus(text);
        for (int k = 1; k < times; ++k) give({.nav = nav});
        return give({.nav = nav});
    }

    void drag(const Vec2& from, const Vec2& to) {
        give();
        give({.mouse = editor_->pixelOf(from), .mouseDown = true, .mousePressed = true});
        give({.mouse = editor_->pixelOf(to), .mouseMoved = true, .mouseDown = true});
        give({.mouse = editor_->pixelOf(to)});
    }

    void add(const std::string& name) {
        press("Add to the site");
        press(name);
    }

    // Whether anything on the screen is in the colour of warnings.
    bool warns() {
        give();
        return std::any_of(panels_->CmdLists, panels_->CmdLists + panels_->CmdListsCount, [](const ImDrawList* list) {
            return std::any_of(list->VtxBuffer.begin(), list->VtxBuffer.end(),
                               [](const ImDrawVert& corner) { return corner.col == ink::kWarning; });
        });
    }
    Scenario saved(const std::string& stem = "new-exercise") const {
        return loadScenario((data_ / ("exercises/" + stem + ".json")).string());
    }

    ScratchFolder data_;
    Ui ui_;
    ImDrawData* panels_ = nullptr;
    std::unique_ptr<Editor> editor_ = std::make_unique<Editor>(data_.path());
};

TEST_F(AtTheEditor, ACopyCanTakeTheOriginalsPlaceInTheCourse) {
    const std::string stem = ExerciseShelf::shipped().at(0).stem().string();
    press(stem);
    press("Name, briefing and marks");
    press("Pass mark", Nav::right, 2);
    press("Safety and care", Nav::left);
    give({.nav = Nav::back});
    EXPECT_TRUE(press("Save in place of the original").saved);
    EXPECT_EQ(saved(stem).exercise->passMark, loadScenario(stem).exercise->passMark + 10);
    EXPECT_EQ(saved(stem).exercise->partPassMark, loadScenario(stem).exercise->partPassMark - 5);
}

TEST_F(AtTheEditor, AStepsHazardCanBeAnyHose) {
    for (const char* row : {"New, for the excavator", "Steps", "Add a step", "Wait", "After the horn", "With a hazard"})
        press(row);
    press("Hazard", Nav::right);
    press("Of the lever", Nav::right);
    press("Done");
    give({.nav = Nav::back});
    press("Save");
    EXPECT_EQ(saved().exercise->steps.at(1).hazards.at(0), (Hazard{Hazard::Kind::hose, 0, 1}));
    EXPECT_TRUE(saved().exercise->steps.at(1).horn);
}

TEST_F(AtTheEditor, ASiteIsLaidOutAndSavedAndTheDemoOperatorPassesIt) {
    press("New, for the excavator");
    add("Design: trench");
    press("Level", Nav::right, 12);
    drag({27.5, 18}, {26, 18});
    press("Done");
    add("Buried service");
    press("Kind", Nav::right);
    drag({25, 15}, {35, 17});  // by its body
    press("Done");
    add("Pipe");
    press("North", Nav::left, 32);
    press("Done");
    press("Steps");
    press("Add a step");
    press("Grade");
    press("Done");
    give({.nav = Nav::back});
    press("Name, briefing and marks");
    focus("Name");
    give({.typed = " 2"});
    give({.nav = Nav::back});
    EXPECT_TRUE(press("Save").saved);

    const Scenario scenario = saved("new-exercise-2");
    const Worksite& site = scenario.model->worksite;
    ASSERT_EQ(site.design.size(), 1U);
    EXPECT_NEAR(site.design[0].level, -0.4, 1e-9);
    EXPECT_NEAR(site.design[0].outline[0].x, 26, 0.051);
    ASSERT_EQ(site.services.size(), 1U);
    EXPECT_EQ(site.services[0].kind, Service::Kind::water);
    EXPECT_LT(glm::distance(site.services[0].path[0], Vec3(35, 16, -0.9)), 0.08);
    EXPECT_EQ(scenario.model->props.at(0).at, Vec2(25, 10));
    ASSERT_EQ(scenario.exercise->steps.size(), 3U);
    EXPECT_EQ(scenario.exercise->steps[1].kind, Step::Kind::grade);

    World world(scenario.model, 1);
    Attempt attempt(scenario.exercise, world);
    const auto demo = makeOperator(OperatorKind::demo, scenario);
    for (Controls controls; !attempt.over() && world.readings().time() < 400; attempt.observe(world)) {
        demo->work(world, controls);
        world.step(controls);
    }
    EXPECT_TRUE(attempt.score(world).passed) << attempt.score(world).verdict;
}

TEST_F(AtTheEditor, WhatIsWrongIsNotSavedAndCanBeUndone) {
    press("New, for the dozer");
    drag({18, 18}, {30, 12});
    press("Remove");
    EXPECT_FALSE(press("Save").saved);
    EXPECT_FALSE(press("Try it").trial);
    press("Undo");
    const EditorOrders orders = press("Watch the demo operator");
    ASSERT_TRUE(orders.trial && orders.demonstrate);
    EXPECT_LT(glm::distance(orders.trial->model->machines.at(0).at, Vec2(30, 12)), 0.08);
    press("Undo");
    EXPECT_EQ(press("Try it").trial->model->machines.at(0).at, Vec2(18, 18));
    press("Redo");
    EXPECT_NE(press("Try it").trial->model->machines.at(0).at, Vec2(18, 18));
}

TEST_F(AtTheEditor, UnsavedWorkOutlastsTheWindowAndLeavingAsksFirst) {
    press("New, for the loader");
    add("Cone");
    editor_ = std::make_unique<Editor>(data_.path());
    press("Go on with the unsaved exercise");
    give({.nav = Nav::back});
    press("Save and leave");
    EXPECT_EQ(saved().model->worksite.cones.size(), 1U);
    EXPECT_FALSE(std::filesystem::exists(data_ / "unsaved-exercise.json"));

    const std::string first = data_.read("exercises/new-exercise.json");
    press("new-exercise");
    press("Limits");
    press("Line clearance", Nav::right, 5);
    give({.nav = Nav::back});
    press("Save");
    EXPECT_NEAR(saved().exercise->rules.limits.lineClearance, 3.5, 1e-9);
    EXPECT_EQ(data_.read("exercises/new-exercise.json.bak"), first);
}

TEST_F(AtTheEditor, EverySheetOfEveryThingCanBeOpenedAndAllOfTheStockIsValid) {
    press("New, for the excavator");
    for (const StockItem& item : stock()) {
        const bool step = item.list == std::string(kStepList);
        press(step ? "Steps" : "Add to the site");
        if (step) press("Add a step");
        press(item.name);
        press("Done");
        if (step) give({.nav = Nav::back});
        ASSERT_TRUE(press("Try it").trial) << item.name;
    }
}

TEST_F(AtTheEditor, BeginningAnotherExerciseDoesNotLoseTheUnsavedOne) {
    const std::string draft = blankExercise("loader");
    data_.write("unsaved-exercise.json", draft);
    press("New, for the dozer");
    add("Cone");
    EXPECT_EQ(data_.read("unsaved-exercise.json.bak"), draft);
}

TEST_F(AtTheEditor, AFullDiskIsToldAtOnceAndLosesNeitherTheFileNorItsBackupNorTheWork) {
    data_.write("exercises/mine.json", blankExercise("loader"));
    data_.write("exercises/mine.json.bak", "older");
    press("mine");
    {
        const FullDisk full(20);
        EXPECT_FALSE(warns());
        add("Cone");
        EXPECT_TRUE(warns());
        press("Done");
        give({.elapsed = 60});
        EXPECT_FALSE(warns());
        EXPECT_FALSE(press("Save").saved);
        EXPECT_TRUE(warns());
        give({.nav = Nav::back});
        EXPECT_FALSE(press("Save and leave").saved);
    }
    EXPECT_EQ(data_.read("exercises/mine.json"), blankExercise("loader"));
    EXPECT_EQ(data_.read("exercises/mine.json.bak"), "older");
    EXPECT_TRUE(press("Save and leave").saved);
    EXPECT_EQ(saved("mine").model->worksite.cones.size(), 1U);
}

TEST_F(AtTheEditor, ADamagedFileIsLeftAlone) {
    data_.write("exercises/torn.json", "{\"format\": 1, ");
    press("torn");
    focus("New, for the dozer");
    EXPECT_EQ(data_.read("exercises/torn.json"), "{\"format\": 1, ");
}

TEST(Manuscripts, KeepAllThatAShippedExerciseSays) {
    const ScratchFolder elsewhere;
    for (const std::filesystem::path& file : ExerciseShelf::shipped()) {
        const Manuscript first(readTextFile(file, 16), file);
        const Manuscript second(first.written(), elsewhere / "copy.json");
        EXPECT_EQ(second.json(""), first.json("")) << file;
        EXPECT_EQ(World(second.scenario().model, 1).stateHash(),
                  World(loadScenario(file.string()).model, 1).stateHash())
            << file;
    }
}

TEST(Manuscripts, NamesFollowWhatIsRenamedOrRemoved) {
    Manuscript file(blankExercise("loader"), "new.json");
    file.insert("/machines", 0, R"({"model": "dozer", "at": [40, 30]})");
    file.setNumber("/exercise/machine", 1);
    file.insert("/design", 0, R"({"name": "a", "at": [9, 9], "radius": 2, "level": -1})");
    file.insert(kStepList, 1, R"({"do": "grade", "prompt": "", "shape": "a"})");
    file.erase("/machines/0");
    file.setText("/design/0/name", "b");
    file.settle();
    EXPECT_EQ(file.problem(), "");
    file.erase("/design/0");
    file.settle();
    EXPECT_THAT(file.problem(), testing::StartsWith("exercise.steps[1] needs a shape"));
}

TEST(InstructorsPanel, GivesAnOrderForEachButton) {
    const Scenario scenario = loadScenario("demo");
    const PlayStatus status;
    Ui ui;
    InstructorPanel panel;
    const auto give = [&](const UiInput& input) {
        ui.begin(kSize, input);
        InstructorOrders orders = panel.layOut(ui, {status, *scenario.model});
        ui.end();
        return orders;
    };
    const auto click = [&](const std::string& text) {
        give({});
        const ImVec2 at = panel.memory().boxes.at(text).centre();
        return give({.mouse = Vec2(at.x, at.y), .mouseDown = true, .mousePressed = true});
    };
    EXPECT_EQ(click("Pause").paused, true);
    EXPECT_EQ(click("Top").view, View::top);
    EXPECT_EQ(click("Fog").weather, weatherNamed("fog"));
    EXPECT_EQ(click("Somebody walks in").hazard, (Hazard{Hazard::Kind::person}));
    EXPECT_EQ(click("A wall gives way").hazard, (Hazard{Hazard::Kind::wall}));
    EXPECT_EQ(scenario.model->machines[0].model->levers.at(click("Stick hose fails").hazard.value().lever), "stick");
    EXPECT_TRUE(click("Own window").moveWindow);
    click("Comment");
    give({});
    EXPECT_TRUE(panel.typing());
    give({.typed = "Slower"});
    EXPECT_EQ(give({.nav = Nav::accept}).comment, "Slower");
    EXPECT_TRUE(click("Close").close);
}

}  // namespace
}  // namespace berm
