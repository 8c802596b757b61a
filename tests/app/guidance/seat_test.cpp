// The guidance as a user meets it: through the keys, the pad and the screen.
#include "app/files/data_folder.hpp"
#include "app/files/text_file.hpp"
#include "app/play/cab.hpp"
#include "input/personal.hpp"
#include "physics/worksite/aids.hpp"
#include "render/common/grade_readout.hpp"
#include "tests/app/guidance/guided_seat.hpp"

namespace berm {
namespace {

using testing::HasSubstr;
using testing::Not;

Scenario yard(const std::string& machines = R"({"model": "dozer", "at": [12, 15]})") {
    return readScenario(JsonValue::parse(R"({"format": 1, "terrain": {"size": [40, 30], "soil": "dirt-1"},
        "design": [{"outline": [[10, 10], [30, 10], [30, 20], [10, 20]], "level": -0.2}],
        "machines": [)" + machines + "]}",
                                         "yard.json"));
}

TEST_F(GuidedSeat, KeysWorkTheDisplayTheColoursTheOffsetAndTheBlade) {
    sit(yard());
    EXPECT_THAT(words(), testing::AllOf(HasSubstr("MANUALCUT"), HasSubstr("Along"), HasSubstr("N15.00")));
    const double above = std::stod(frame.shot.readout->figure);
    EXPECT_NEAR(above, 0.5, 0.02);
    press("P");  // so that the blade is still
    const double paused = std::stod(frame.shot.readout->figure);
    for (const char* key : {"9", "PageUp", "9", "9", "8"}) press(key);
    EXPECT_NEAR(std::stod(frame.shot.readout->figure), paused - 0.03, 1e-6);
    EXPECT_TRUE(frame.shot.aids->design);
    EXPECT_DOUBLE_EQ(frame.shot.aids->gradeOffset, 0.03);
    press("P");
    EXPECT_THAT(words(), HasSubstr("Offset+0.030m"));
    holdUntil("8", [&] { return status().switches.gradeOffset < -0.02; });
    press("0");
    EXPECT_EQ(status().switches.gradeOffset, 0);

    press("7");
    EXPECT_TRUE(status().switches.autoBlade);
    EXPECT_THAT(words(), testing::AllOf(HasSubstr("AUTO"), Not(HasSubstr("MANUAL"))));
    press("6");
    EXPECT_FALSE(frame.shot.aids);
    press("5");
    EXPECT_THAT(words(), testing::AllOf(HasSubstr("CUT"), Not(HasSubstr("Along")), Not(HasSubstr("N15.00"))));
    press("5");
    EXPECT_THAT(words(), Not(HasSubstr("CUT")));
    EXPECT_FALSE(frame.shot.readout);
}

TEST_F(GuidedSeat, ItsWordsLieOnNoOthersOnAnyScreen) {
    for (const char* exercise : {"05-trench-to-grade", "20-finish-grade"}) {
        sit(loadScenario(exercise));
        Preferences& preferences = shell->menu().preferences;
        for (const PixelSize screen : {PixelSize{1280, 720}, {1024, 768}, {5760, 1080}}) {
            for (const KeyShown key : {KeyShown::atFirst, KeyShown::always}) {
                size = screen;
                preferences.screens = screen.width > 4000 ? 3 : 1;
                preferences.keyShown = key;
                pass();
                pass();
                EXPECT_THAT(words(), HasSubstr("Edgeslope"));
                const ImVec2 corner(static_cast<float>(size.width) / static_cast<float>(preferences.screens),
                                    static_cast<float>(size.height));
                expectLegible(lettersIn(*frame.panels->CmdLists[0]), {{0, 0}, corner}, 14);
            }
        }
    }
}

TEST_F(GuidedSeat, AnExamOnStakesHasNoneWhateverIsPressed) {
    settings.session.plan.mode = LessonMode::exam;
    sit(loadScenario("20-finish-grade"));
    for (const char* key : {"5", "6", "7", "9"}) press(key);
    EXPECT_FALSE(frame.shot.aids || frame.shot.readout || status().switches.autoBlade);
    EXPECT_EQ(status().switches.gradeOffset, 0);
    EXPECT_THAT(words(), Not(HasSubstr("Edgeslope")));
}

TEST(GuidanceSwitches, APadReachesThemThroughTheListAndLookingTakesNoLevers) {
    Session session({.scenario = yard(), .bindings = loadShippedBindings(), .operatorKind = OperatorKind::demo});
    const auto press = [&](std::initializer_list<PadControl> buttons) {
        for (const PadControl button : buttons) session.tick({}, {.pressed = {button}});
    };
    using enum PadControl;
    session.tick({.pressed = {keyNamed("5"), keyNamed("6")}}, {});
    EXPECT_EQ(session.status().driver, Driver::demo);
    press({rightClick, dpadUp, dpadRight, dpadUp, dpadLeft, dpadLeft});
    EXPECT_EQ(session.status().driver, Driver::user);
    EXPECT_TRUE(session.world().readings().machines[0].switches.autoBlade);
    EXPECT_DOUBLE_EQ(session.world().readings().machines[0].switches.gradeOffset, -0.02);
}

TEST(GuidanceSwitches, ChoicesGoFromSeatToSeatAndOnlyADozerHasAuto) {
    Session session({.scenario = yard(R"({"model": "truck", "at": [12, 5]}, {"model": "loader", "at": [12, 15]})"),
                     .bindings = loadShippedBindings(),
                     .seat = 1});
    session.tick({.pressed = {keyNamed("5"), keyNamed("7")}}, {});
    EXPECT_FALSE(session.status().switches.autoBlade);
    session.moveToSeat(0);
    EXPECT_EQ(session.status().guidance.layout, GuidanceLayout::off);
    session.moveToSeat(1);
    EXPECT_EQ(session.status().guidance.layout, GuidanceLayout::lightBar);
}

TEST(GuidanceSwitches, AnOlderFileOrProfileKeepsItsKeysAndGainsTheRest) {
    std::string text = readTextFile(dataFolder() / "assets" / "bindings.json", 1);
    const std::size_t from = text.rfind(',', text.find("\"guidance\""));
    text.erase(from, text.find("\n  },", from) - from);
    text.replace(text.find(R"(["B"])"), 5, R"(["9"])");
    const Bindings bindings = readBindings(JsonValue::parse(text, "mine.json"));
    ControlProfile profile;
    profile.rebindings.push_back({.function = "float", .key = keyNamed("7")});
    const Layout plain =
        layoutFor(*yard().model->machines[0].model, bindings, {Switch::guidance, Switch::offset, Switch::autoBlade});
    Layout layout = applyProfile(plain, bindings, profile);
    std::map<std::string, std::string> keys;
    for (const Function& function : functionsOf(layout))
        keys[function.name] = function.binding->keys.empty() ? "none" : nameOf(function.binding->keys[0]);
    EXPECT_THAT(keys, testing::IsSupersetOf(std::map<std::string, std::string>{{"horn", "9"},
                                                                               {"float", "7"},
                                                                               {"guidance", "5"},
                                                                               {"grade_offset+", "PageUp"},
                                                                               {"grade_offset-", "8"},
                                                                               {"auto_blade", "none"}}));
}

}  // namespace
}  // namespace berm
