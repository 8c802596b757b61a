// The whole program bar the windows and the renderer, worked by keys and timed by a manual clock.
#pragma once

#include <gmock/gmock.h>

#include <thread>

#include "app/play/bindings_file.hpp"
#include "app/play/shell.hpp"
#include "tests/app/play/manual_clock.hpp"
#include "tests/app/school/drills.hpp"
#include "tests/app/scratch_folder.hpp"
#include "tests/input/virtual_pad.hpp"

namespace berm {

struct Classroom : testing::Test {
    void open() {
        SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
        SDL_setenv("BERM_NO_BROWSER", "1", 1);
        std::map<Key, std::string> caps;
        for (const NamedKey& named : namedKeys()) caps[named.key] = named.name;
        settings.userFolder = folder / "config";
        settings.dataFolder = folder.path();
        shell.reset();
        shell = std::make_unique<Shell>(settings, clock, keyboard, caps, true);
        shell->theatre().start();
        pass(2);
    }

    // As `berm play drill.json --trainee "Trainee 1"` does.
    void play(const std::string& text, LessonMode mode = LessonMode::practice) {
        settings.session.scenario = loadScenario(folder.write("exercises/drill.json", text).string());
        settings.session.plan.mode = mode;
        settings.opening = Opening::scenario;
        settings.trainee = "Trainee 1";
        open();
    }

    // So many ticks, and then one frame.
    void pass(int ticks = 1) {
        for (int k = 0; k < ticks; ++k) {
            clock.settle(1);
            clock.advance(kOneStep);
            clock.settle(1);
        }
        frame = shell->frame(size, {}, {});
        if (watch) watch();
    }

    // The disk and the replay have threads that the clock does not rule, so the limit is far off.
    void passUntil(const std::function<bool()>& done) {
        for (int frames = 0; frames < 3000 && !done(); ++frames) {
            pass(4);
            if (frames > 300) std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        ASSERT_TRUE(done());
    }

    void press(const std::string& name) {
        keyboard.press(keyNamed(name));
        keyboard.release(keyNamed(name));
        pass();
        pass();
    }

    void holdUntil(const std::string& name, const std::function<bool()>& done) {
        keyboard.press(keyNamed(name));
        passUntil(done);
        keyboard.release(keyNamed(name));
    }

    bool moveTo(const std::string& text, const std::string& way = "Down") {
        for (int tries = 0; tries < 25 && shell->ui().focusedText() != text; ++tries) press(way);
        return shell->ui().focusedText() == text;
    }

    void choose(const std::string& text) {
        ASSERT_TRUE(moveTo(text)) << text;
        press("Enter");
    }

    void workTwoLevers() {
        holdUntil("K", [&] { return lesson().step == 1; });
        holdUntil("A", [&] { return atResults(); });
    }

    void endHere() {
        press("P");
        choose("End here");
        choose("Yes, show my score");
        passUntil([&] { return atResults(); });
    }

    bool atResults() const {
        return shell->menu().page() == Page::campus && shell->campus().school().page() == School::Page::results;
    }
    const PlayStatus& status() const { return shell->status(); }
    const LessonStatus& lesson() const { return *status().lesson; }

    // By a connection of the test's own.
    RecordId trainee() const { return Records(folder.path()).traineesCalled("Trainee 1").at(0).id; }
    std::vector<AttemptEntry> attempts() const { return Records(folder.path()).attempts(trainee()); }
    Standing standing() const { return Records(folder.path()).standings(trainee()).at(0); }

    ScratchFolder folder;
    ManualClock clock;
    Keyboard keyboard;
    PixelSize size{1280, 720};
    PlaySettings settings{.session = {.bindings = loadShippedBindings()}, .opening = Opening::menu};
    std::unique_ptr<Shell> shell;
    ShellFrame frame;
    std::function<void()> watch;  // after each frame
};

}  // namespace berm
