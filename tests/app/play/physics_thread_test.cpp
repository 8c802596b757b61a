#include "app/play/physics_thread.hpp"

#include <gmock/gmock.h>

#include "app/play/pacing.hpp"
#include "app/play/play.hpp"
#include "tests/app/play/manual_clock.hpp"
#include "tests/app/play/yard.hpp"
#include "tests/input/virtual_pad.hpp"

namespace berm {
namespace {

using namespace std::chrono_literals;

struct PhysicsThreadTest : testing::Test {
    void start(
        SessionSettings settings, const std::function<void()>& duringStep = [] {}) {
        settings.afterStep = [this, duringStep](const World& world, const Controls& controls) {
            booms.push_back(leverOf(world.model(), controls, "boom"));
            duringStep();
        };
        physics = std::make_unique<PhysicsThread>(settings, clock, [this](KeyboardState& keys, PadState& state, bool) {
            keyboard.read(keys);
            gamepads.read(state);
        });
        physics->start();
        clock.settle(1);
    }

    void pass(WallTime time) {
        clock.advance(time);
        clock.settle(1);
    }

    void waitForTheEnd() const {
        while (!physics->ended()) std::this_thread::sleep_for(1ms);
    }

    ManualClock clock;
    Keyboard keyboard;
    VirtualPad pad;
    Gamepads gamepads;
    std::vector<double> booms;  // one for each step; read only while the thread sleeps
    std::unique_ptr<PhysicsThread> physics;
};

TEST_F(PhysicsThreadTest, StepsAndReadsLeversThoughNothingIsEverDrawn) {
    start(yard());
    pass(kOneStep / 2);
    EXPECT_EQ(booms.size(), 0U);
    for (std::size_t step = 1; step <= 60; ++step) {
        const double travel = step % 2 == 0 ? 1 : -1;
        pad.push(SDL_CONTROLLER_AXIS_RIGHTY, travel);
        pass(kOneStep);
        ASSERT_EQ(booms.size(), step);
        EXPECT_EQ(booms.back(), travel);
    }
    const News news = physics->takeNews();
    ASSERT_EQ(news.snapshots.size(), 2U);
    EXPECT_EQ(news.snapshots[0].readings.steps, 59);
    EXPECT_EQ(news.snapshots[1].readings.steps, 60);
    EXPECT_EQ(news.status.padName, "Virtual pad");
}

TEST_F(PhysicsThreadTest, AShortHitchIsMadeUpAndALongOneIsLetGo) {
    start(yard());
    pass(12 * kOneStep);
    EXPECT_EQ(booms.size(), 12U);
    pass(1h);  // as when a laptop's lid is shut
    EXPECT_EQ(booms.size(), 12U + 1 + Metronome::kMostLag * kStepsPerSecond / 1s);
}

TEST_F(PhysicsThreadTest, OnASlowPcSimulatedTimeSlowsAndIsReported) {
    SessionSettings settings = yard();
    settings.duration = 1.5;
    start(settings, [&] { clock.advance(2 * kOneStep); });
    clock.advance(kOneStep);
    waitForTheEnd();

    EXPECT_NEAR(physics->takeNews().status.speed, 0.5, 1e-6);  // kOneStep is rounded to 1 ns
    const TimePlayed time = physics->finish();
    EXPECT_EQ(time.simulated, 1.5);
    EXPECT_NEAR(time.wall, 3 + kStep, 1e-6);
}

TEST_F(PhysicsThreadTest, TheWindowGetsNewsWhileAStepIsUnderWay) {
    std::atomic<bool> stepping = false, released = false;
    start(yard(), [&] {
        stepping = true;
        stepping.notify_all();
        released.wait(false);
    });
    clock.advance(kOneStep);
    stepping.wait(false);
    EXPECT_EQ(physics->takeNews().snapshots.size(), 1U);  // the start's
    released = true;
    released.notify_all();
    physics->finish();
}

TEST_F(PhysicsThreadTest, APauseIsNeitherCountedNorMadeUp) {
    start(yard());
    pass(kOneStep);
    pad.tap(SDL_CONTROLLER_BUTTON_START);
    for (int tick = 0; tick < 30; ++tick) pass(kOneStep);
    pad.tap(SDL_CONTROLLER_BUTTON_START);
    pass(kOneStep);
    const TimePlayed time = physics->finish();
    EXPECT_EQ(booms.size(), 2U);
    EXPECT_NEAR(time.wall, 2 * kStep, 1e-6);
}

TEST_F(PhysicsThreadTest, ARestartDropsTheOldWorldsSnapshots) {
    start(yard());
    pass(5 * kOneStep);
    physics->post([](Session& session) { session.request(Action::restart); });  // it takes two presses
    keyboard.press(keyNamed("F5"));
    pass(kOneStep);
    const News news = physics->takeNews();
    EXPECT_TRUE(news.restarted);
    ASSERT_EQ(news.snapshots.size(), 1U);
    EXPECT_EQ(news.snapshots[0].readings.steps, 1);
    EXPECT_FALSE(physics->takeNews().restarted);
}

TEST_F(PhysicsThreadTest, AnExceptionEndsItAndReachesTheCaller) {
    start(yard(), [] { throw std::runtime_error("out of particles"); });
    clock.advance(kOneStep);
    waitForTheEnd();
    EXPECT_THAT([&] { physics->finish(); }, testing::ThrowsMessage<std::runtime_error>("out of particles"));
}

TEST(PlayThreads, LeaveCoresToDrawWith) {
    EXPECT_EQ(playThreads(0, false), 1);  // the count is unknown
    EXPECT_EQ(playThreads(2, true), 1);
    EXPECT_EQ(playThreads(8, true), 2);
    EXPECT_EQ(playThreads(8, false), 4);
}

}  // namespace
}  // namespace berm
