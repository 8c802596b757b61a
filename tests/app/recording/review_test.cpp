#include "app/review/review.hpp"

#include <thread>

#include "app/recording/understudy.hpp"
#include "physics/worksite/aids.hpp"
#include "physics/world/checkpoint.hpp"
#include "tests/app/recording/taping.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

constexpr PixelSize kWindow{1280, 720};

template <class Ready>
void waitUntil(const Ready& ready) {
    for (int tries = 0; !ready(); ++tries) {
        ASSERT_LT(tries, 30'000);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

class Reviewing : public testing::Test {
protected:
    void open(std::shared_ptr<const Recording> recording, ReviewOptions options = {}) {
        review.emplace(std::move(recording), std::move(options));
        give({.elapsed = 0});
    }

    void give(const UiInput& input) {
        ui.begin(kWindow, input);
        orders = review->layOut(ui);
        ui.end();
    }
    void press(Nav nav) { give({.nav = nav, .byPad = true, .elapsed = 0}); }
    void type(const char* key) { give({.typed = key, .elapsed = 0}); }
    void wait(int seconds) {
        for (int k = 0; k < 2 * seconds; ++k) give({.elapsed = 0.5});
    }

    // With the pad alone.
    void choose(const std::string& button) {
        if (ui.focusedText() == "Timeline") press(Nav::down);
        for (int k = 0; k < 9; ++k) press(Nav::left);
        for (int k = 0; k < 9 && (press(Nav::none), !ui.focusedText().starts_with(button)); ++k) press(Nav::right);
        ASSERT_THAT(ui.focusedText(), testing::StartsWith(button));
        press(Nav::accept);
    }

    ScratchFolder folder;
    Ui ui;
    std::optional<Review> review;
    ReviewOrders orders;
};

TEST_F(Reviewing, PlaysPausesAndScrubsByPadKeysAndMouse) {
    open(carelessDig(folder / "a.bermrec", 10));
    EXPECT_TRUE(review->takeScene().restart);
    wait(2);
    EXPECT_EQ(review->time(), 2);
    ReviewScene scene = review->takeScene();
    EXPECT_FALSE(scene.restart);
    EXPECT_EQ(scene.snapshots.back().readings.steps, 120);
    press(Nav::start);
    wait(1);
    EXPECT_TRUE(review->takeScene().snapshots.empty());
    press(Nav::right);
    EXPECT_EQ(review->time(), 3);
    type(",");
    EXPECT_NEAR(review->time(), 3 - kStep, 1e-9);
    type(".");
    type("+");
    type(" ");
    wait(1);
    EXPECT_NEAR(review->time(), 5, 1e-9);

    // The timeline is in the middle of the window, so its middle is half way.
    const double y = kWindow.height - 5.3 * ui.fonts().text->FontSize;
    give({.mouse = Vec2(900, y), .mouseDown = true, .mousePressed = true, .elapsed = 0});
    EXPECT_GT(review->time(), 7);
    review->takeScene();
    give({.mouse = Vec2(640, 100), .mouseMoved = true, .mouseDown = true, .elapsed = 1});
    EXPECT_NEAR(review->time(), 5, 0.01);
    EXPECT_FALSE(review->takeScene().restart);
    give({.mouse = Vec2(640, 100), .elapsed = 0});
    wait(1);
    EXPECT_TRUE(review->takeScene().restart);  // which wipes the prints of the future
    wait(3);
    EXPECT_EQ(review->time(), 10);
    EXPECT_FALSE(review->playing());
    EXPECT_FALSE(ui.covers({640, 300}));

    choose("View");
    EXPECT_EQ(review->takeScene().shot.view, View::top);
    choose("Fly");
    EXPECT_TRUE(review->flying());
    EXPECT_EQ(review->view(), View::free);
    press(Nav::back);
    EXPECT_FALSE(review->flying() || orders.close);
    press(Nav::back);
    EXPECT_TRUE(orders.close);
}

TEST_F(Reviewing, JumpsToAFaultAndRetriesFromJustBeforeIt) {
    const auto recording = carelessDig(folder / "a.bermrec", 18);
    const Fault fault = recording->score.value().faults.at(0);
    open(recording, {.paused = true});
    press(Nav::next);
    EXPECT_LT(review->time(), fault.time);
    wait(5);
    EXPECT_EQ(review->time(), fault.time);
    EXPECT_FALSE(review->playing());
    EXPECT_EQ(review->takeScene().shot.aids->markers.back().label, fault.title);

    choose("Retry");
    waitUntil([&] { return press(Nav::none), orders.takeOver.has_value(); });
    EXPECT_EQ(orders.takeOver.value().step, 60 * std::floor(fault.time - kRunUp));
    EXPECT_TRUE(orders.takeOver->attempt->faults().empty());
    EXPECT_EQ(review->notice(), "");
}

TEST_F(Reviewing, SaysThatItNoLongerMatchesAndRefusesToTakeOverPastThat) {
    open(Recording::open(folder.write("b.bermrec", inOtherSoil(*carelessDig(folder / "a.bermrec", 8)))),
         {.startAt = 7, .paused = true});
    waitUntil([&] { return !review->notice().empty(); });
    EXPECT_THAT(review->notice(), HasSubstr("no longer matches"));
    type("t");
    waitUntil([&] { return press(Nav::none), review->notice().starts_with("It cannot be taken over at 0:07"); });
    EXPECT_FALSE(orders.takeOver);
    EXPECT_FALSE(review->takeScene().snapshots.back().particles.empty());
}

// The steps that a take-over has to simulate once the user has come to rest there.
std::int64_t costOfTakingOver(Understudy& understudy, std::int64_t step) {
    understudy.focusOn(step);
    waitUntil([&] { return understudy.status().idle; });
    const std::int64_t before = understudy.status().stepsSimulated;
    understudy.ask(step);
    std::optional<Understudy::Answer> answer;
    waitUntil([&] { return (answer = understudy.takeAnswer()).has_value(); });
    EXPECT_EQ(World(*answer.value().takeOver.value().checkpoint, 1).readings().steps, step);
    return understudy.status().stepsSimulated - before;
}

TEST(Understudy, ATakeOverCostsUnderTenSecondsAndMemoryStaysBounded) {
    const ScratchFolder folder;
    const auto live = std::make_shared<SavedStates>();
    Taping taping(yard(), {.file = folder / "a.bermrec", .states = live});
    taping.workUntil(3);
    taping.controls.machines[0] = {};
    while (taping.world.readings().time() < 85) taping.step();
    taping.finish();
    const auto recording = Recording::open(folder / "a.bermrec");
    EXPECT_EQ(live->count(), 8);
    {
        Understudy straightAfter(recording, 1, live);
        EXPECT_EQ(costOfTakingOver(straightAfter, 79 * 60), 9 * 60);
        EXPECT_EQ(straightAfter.status().stepsSimulated, (5 + 9) * 60);
    }
    const std::size_t room = bytesHeld(*taping.world.checkpoint()) * 7 / 2;
    const auto few = std::make_shared<SavedStates>(room);
    Understudy later(recording, 1, few);
    for (const std::int64_t second : {19, 67, 38}) {
        EXPECT_EQ(costOfTakingOver(later, second * 60), second % 10 * 60);
        EXPECT_LE(few->bytes(), room);
    }
    EXPECT_EQ(later.status().checked, recording->steps);
    EXPECT_EQ(few->count(), 3);
}

}  // namespace
}  // namespace berm
