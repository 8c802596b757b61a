// The real window, with the validation layer on, worked by a virtual gamepad and timed by a manual clock.
#include <gmock/gmock.h>

#include <fstream>

#include "app/play/lever_watch.hpp"
#include "app/play/play.hpp"
#include "app/recording/recording.hpp"
#include "app/records/records.hpp"
#include "tests/app/play/manual_clock.hpp"
#include "tests/app/play/yard.hpp"
#include "tests/app/school/drills.hpp"
#include "tests/app/window/desktop.hpp"
#include "tests/input/virtual_pad.hpp"

namespace berm {
namespace {

class WindowTest : public testing::Test {
protected:
    WindowTest() {
        settings.size = {320, 240};
        settings.drawing.render.validation = validation;
        settings.drawing.frameRateLimit = 5;
        settings.drawing.lastFrame = desktop.folder() / "last.png";
        settings.drawing.pictureFolder = desktop.folder();
    }

    // Plays on this thread, as GLFW requires, while `user` works the controls and the clock from another.
    PlayReport playWith(const std::function<void()>& user) {
        settings.session.afterStep = [this](const World& world, const Controls& given) {
            controls = given;
            ++steps;
            if (afterStep) afterStep(world);
        };
        Task task;
        task.start([&](const std::stop_token& stop) {
            stop_ = stop;
            try {
                if (clock.settle(2, stop)) user();
            } catch (const std::exception& error) {
                ADD_FAILURE() << error.what();
            }
            pad.tap(SDL_CONTROLLER_BUTTON_B);
            pad.tap(SDL_CONTROLLER_BUTTON_B);
            clock.advance(kOneStep);
        });
        PlayReport report = play(settings, clock);
        task.finish();
        EXPECT_EQ(validation->messages, 0);
        return report;
    }

    // Moves the clock a step at a time, letting both the physics and the drawing do what is due.
    void pass(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            clock.advance(kOneStep);
            if (!clock.settle(2, stop_)) throw std::runtime_error("play ended early");
        }
    }

    // For what comes by way of the X server, which takes its own time.
    bool passUntil(const std::function<bool()>& condition) {
        return eventually([&] {
            pass(1);
            return condition();
        });
    }

    void waitForTheEnd() const {
        eventually([&] { return stop_.stop_requested(); });
    }

    double lever(const char* name) const { return leverOf(*settings.session.scenario.model, controls, name); }

    Desktop desktop;
    ManualClock clock;
    VirtualPad pad;
    std::shared_ptr<ValidationLog> validation = std::make_shared<ValidationLog>();
    PlaySettings settings{.session = yard()};

    // The physics thread's; `user` touches them only while that sleeps.
    std::function<void(const World&)> afterStep;
    Controls controls;
    int steps = 0;

private:
    std::stop_token stop_;
};

TEST_F(WindowTest, AtFiveFramesASecondEveryStepIsTakenAndALeverActsAtOnce) {
    const PlayReport report = playWith([&] {
        // The lever moves every 7 steps and frames come every 12, so it moves at every phase of a frame.
        for (int move = 1; move <= 24; ++move) {
            const double travel = move % 2 == 0 ? 1 : -1;
            pad.push(SDL_CONTROLLER_AXIS_RIGHTY, travel);
            pass(1);
            ASSERT_EQ(lever("boom"), travel);
            pass(6);
            ASSERT_EQ(steps, 7 * move);
        }
    });
    EXPECT_EQ(report.time.simulated, 2.8);
    EXPECT_NEAR(report.time.wall, 2.8, 1e-6);   // of the manual clock, whose steps are rounded to 1 ns
    EXPECT_NEAR(report.frameRate, 5, 1 / 2.8);  // give or take the frame at time zero
}

// Steps and frames fall due together. The frame may begin just before its step ends, and then the next one has it.
TEST_F(WindowTest, AtSixtyFramesASecondALeverIsInThePictureWithinTwoFrames) {
    settings.size = {128, 96};
    settings.drawing.frameRateLimit = kStepsPerSecond;
    settings.session.view = View::cab;
    settings.look = kLookAtJoystick;
    Picture last;
    settings.drawing.afterFrame = [&](const FinishedFrame& frame) { last = frame.picture; };
    playWith([&] {
        pad.tap(SDL_CONTROLLER_BUTTON_X);
        pass(4);
        const Picture atRest = std::exchange(last, {});
        pad.push(SDL_CONTROLLER_AXIS_RIGHTY, 1);
        pass(4);
        const LeverWatch watch(atRest, last);
        ASSERT_TRUE(watch.seesLever());
        for (const bool over : {false, true, false, true, false}) {
            ASSERT_NE(watch.showsOver(last), over);
            pad.push(SDL_CONTROLLER_AXIS_RIGHTY, over ? 1 : 0);
            pass(2);
            EXPECT_EQ(watch.showsOver(last), over);
        }
    });
}

TEST_F(WindowTest, KeysActBetweenFramesAndLetGoWhenTheFocusIsLost) {
    settings.drawing.frameRateLimit = 1e-4;  // the first frame is the only one
    playWith([&] {
        desktop.focusBerm();
        desktop.xdotool({"keydown", "k", "keydown", "a"});
        ASSERT_TRUE(passUntil([&] { return lever("boom") == 1 && lever("swing") == 1; }));
        desktop.xdotool({"keyup", "a"});
        ASSERT_TRUE(passUntil([&] { return lever("swing") == 0; }));
        EXPECT_EQ(lever("boom"), 1);

        const std::string root = desktop.xdotool({"search", "--maxdepth", "0", "--name", ""});
        desktop.xdotool({"windowfocus", std::to_string(std::stol(root))});
        EXPECT_TRUE(passUntil([&] { return lever("boom") == 0; }));
    });
}

TEST_F(WindowTest, EveryViewSurvivesResizingAndRestarting) {
    playWith([&] {
        const std::string window = desktop.focusBerm();
        int pictures = 0;
        for (const PixelSize size : {PixelSize{640, 480}, {33, 200}, {400, 300}, {500, 180}}) {
            desktop.xdotool({"windowsize", window, std::to_string(size.width), std::to_string(size.height)});
            pad.tap(SDL_CONTROLLER_BUTTON_Y);
            ASSERT_TRUE(passUntil([&] {
                pad.tap(SDL_CONTROLLER_BUTTON_DPAD_UP);
                pass(24);
                const std::string number = std::to_string(1000 + ++pictures).substr(1);
                return pngSize(desktop.folder() / ("berm-" + number + ".png")) == size;
            }));
        }
        pad.tap(SDL_CONTROLLER_BUTTON_BACK);
        pad.tap(SDL_CONTROLLER_BUTTON_BACK);
        pass(13);
    });
    EXPECT_EQ(pngSize(settings.drawing.lastFrame), (PixelSize{500, 180}));
}

// The demo operator is the person here: it has no hold on the machine, and moves the pad's sticks in the ISO pattern.
TEST_F(WindowTest, AGamepadDigsABucketful) {
    settings.session.scenario = loadScenario("demo");
    settings.drawing.frameRateLimit = 2;
    const Model& model = *settings.session.scenario.model;
    const std::unique_ptr<Operator> person = makeDemoOperator(model);
    Controls wish{std::vector<Levers>(model.machines.size())};
    double load = 0, deepest = 0;
    afterStep = [&](const World& world) {
        person->work(world, wish);
        const ToolReading& bucket = world.readings().tools.back();
        const int i = static_cast<int>(bucket.pose.position.x / model.site->cell);
        const int j = static_cast<int>(bucket.pose.position.y / model.site->cell);
        deepest = std::max(deepest, model.site->height(i, j) - world.sampleHeight(i, j));
        if (bucket.pose.position.z > model.site->height(i, j) + 0.5) load = bucket.load;  // lifted clear
    };
    const auto push = [&](SDL_GameControllerAxis axis, double position) {
        const double deadZone = settings.session.bindings.deadZone;
        pad.push(axis, std::copysign(deadZone, position) + position * (1 - deadZone));
    };

    constexpr double kLeastLoad = 500;  // kg: a third of a bucket
    playWith([&] {
        while (load < kLeastLoad && steps < 30 * kStepsPerSecond) {
            push(SDL_CONTROLLER_AXIS_LEFTX, -leverOf(model, wish, "swing"));
            push(SDL_CONTROLLER_AXIS_LEFTY, -leverOf(model, wish, "stick"));
            push(SDL_CONTROLLER_AXIS_RIGHTX, -leverOf(model, wish, "bucket"));
            push(SDL_CONTROLLER_AXIS_RIGHTY, leverOf(model, wish, "boom"));
            pass(1);
        }
    });
    EXPECT_GE(load, kLeastLoad);
    EXPECT_GT(deepest, 0.15);
}

TEST_F(WindowTest, AStateThatStopsBeingFiniteKeepsTheRecordingAndFilesTheAttempt) {
    const std::filesystem::path file = desktop.folder() / "drill.json";
    std::string text = drill();
    std::ofstream(file) << text.insert(text.find("}],"), R"(}, {"model": "excavator", "at": [15, 24])");
    settings.session.scenario = loadScenario(file.string());
    settings.session.scenario.scripts.at(1) = {{.time = 1.2, .position = std::nan("")}};
    settings.dataFolder = desktop.folder() / "data";
    settings.drawing.frameRateLimit = 1e-4;
    const auto work = [&] {
        pass(70);
        clock.advance(10 * kOneStep);
        waitForTheEnd();
    };
    EXPECT_THAT([&] { playWith(work); },
                testing::ThrowsMessage<std::runtime_error>(testing::ContainsRegex(
                    "stopped being finite.*The recording is .*bermrec.*saved as far as it went")));
    Records records(settings.dataFolder);
    const std::vector<AttemptEntry> attempts = records.attempts(records.guest());
    ASSERT_EQ(attempts.size(), 1);
    EXPECT_GE(Recording::open(attempts[0].recording)->steps, 60);
}

TEST_F(WindowTest, AFailureOfThePhysicsClosesTheWindowAndIsThrown) {
    afterStep = [](const World&) { throw std::runtime_error("broken"); };
    EXPECT_THAT(
        [&] {
            playWith([&] {
                clock.advance(kOneStep);
                waitForTheEnd();
            });
        },
        testing::ThrowsMessage<std::runtime_error>("broken"));
    EXPECT_EQ(validation->messages, 0);
}

}  // namespace
}  // namespace berm
