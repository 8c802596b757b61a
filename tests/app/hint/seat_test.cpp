// The hint in the window: through the keys, the pad and the screen.
#include "app/files/data_folder.hpp"
#include "app/files/text_file.hpp"
#include "app/levelling/hint.hpp"
#include "app/play/cab.hpp"
#include "physics/machine/machine_model.hpp"
#include "render/common/pass_ribbon.hpp"
#include "tests/app/guidance/guided_seat.hpp"

namespace berm {
namespace {

using testing::HasSubstr;
using testing::Not;

using HintedSeat = GuidedSeat;

TEST_F(HintedSeat, ItsKeyTurnsItOnAndOffAndItsWordsLieOnNoOthers) {
    sit(loadScenario("18-spreading"));
    EXPECT_FALSE(frame.shot.ribbon);
    press("/");
    passUntil([&] { return frame.shot.ribbon != nullptr; });
    EXPECT_EQ(frame.shot.ribbon->rungs.size(), levelling::BladePath::kKnots);
    for (const PixelSize screen : {PixelSize{1024, 768}, {1280, 720}}) {
        size = screen;
        pass();
        pass();
        EXPECT_THAT(words(), testing::AllOf(HasSubstr("HintStartsin"), HasSubstr("Lane'serror")));
        expectLegible(lettersIn(*frame.panels->CmdLists[0]),
                      {{0, 0}, {static_cast<float>(size.width), static_cast<float>(size.height)}}, 14);
    }
    press("5");
    press("5");
    EXPECT_TRUE(frame.shot.ribbon) << "it does not need the display";
    press("/");
    EXPECT_FALSE(frame.shot.ribbon);
}

TEST_F(HintedSeat, AnExamHasNone) {
    settings.session.plan.mode = LessonMode::exam;
    settings.session.hint = true;
    sit(loadScenario("20-finish-grade"));
    for (int presses = 0; presses < 2; ++presses) {
        press("/");
        EXPECT_FALSE(status().guidance.hint || frame.shot.ribbon);
        EXPECT_THAT(words(), Not(HasSubstr("Hint")));
    }
}

std::string answerIn(Scenario scenario) {
    Session session({.scenario = std::move(scenario), .bindings = loadShippedBindings()});
    session.tick({.pressed = {keyNamed("/")}}, {});
    EXPECT_FALSE(session.status().guidance.hint);
    return session.status().notice;
}

TEST(HintSwitch, SaysWhyASeatCannotHaveIt) {
    EXPECT_THAT(answerIn(loadScenario("05-trench-to-grade")), HasSubstr("only a dozer"));
    EXPECT_THAT(answerIn(loadScenario("17-slot-dozing")), HasSubstr("needs a design"));

    Model model = *loadScenario("18-spreading").model;
    MachineModel narrow = *model.machines[0].model;
    narrow.tools[0].shape.width = 2.5;
    model.machines[0].model = std::make_shared<const MachineModel>(std::move(narrow));
    EXPECT_THAT(levelling::whyNoHint(model, 0), HasSubstr("about 3.9 m wide, and this one is 2.5 m"));
}

TEST(HintSwitch, APadReachesItAndTheDemoKeepsTheLevers) {
    Session session({.scenario = loadScenario("18-spreading"),
                     .bindings = loadShippedBindings(),
                     .operatorKind = OperatorKind::demo,
                     .plan = {.mode = LessonMode::demonstration}});
    using enum PadControl;
    for (const PadControl button : {rightClick, dpadUp, dpadUp, dpadUp, dpadUp, dpadRight})
        session.tick({}, {.pressed = {button}});
    EXPECT_TRUE(session.status().guidance.hint);
    EXPECT_EQ(session.status().driver, Driver::demo);
}

TEST(HintSwitch, OlderBindingsGainItAndKeepTheirOwnUseOfItsKey) {
    std::string text = readTextFile(dataFolder() / "assets" / "bindings.json", 1);
    const std::size_t from = text.find("\"pass_hint\"");
    text.erase(from, text.find('\n', from) - from);
    const auto keysOfHint = [&] {
        const Layout layout = layoutFor(*loadScenario("18-spreading").model->machines[0].model,
                                        readBindings(JsonValue::parse(text, "mine.json")), {Switch::passHint});
        EXPECT_EQ(layout.switches.back().which, Switch::passHint);
        return layout.switches.back().plus.keys;
    };
    EXPECT_THAT(keysOfHint(), testing::ElementsAre(keyNamed("/")));
    text.replace(text.find(R"(["B"])"), 5, R"(["/"])");
    EXPECT_THAT(keysOfHint(), testing::IsEmpty());
}

}  // namespace
}  // namespace berm
