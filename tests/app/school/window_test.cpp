// Training in the built program, by real keys.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "app/recording/recording.hpp"
#include "app/records/records.hpp"
#include "app/school/syllabus.hpp"
#include "tests/app/school/drills.hpp"
#include "tests/app/window/desktop.hpp"

// Last, for its macros.
#include <X11/Xlib.h>

namespace berm {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// As a window manager does when the user clicks the cross.
void askToClose(const std::string& id) {
    Display* display = XOpenDisplay(nullptr);
    ASSERT_NE(display, nullptr);
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = std::stoul(id);
    event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    XCloseDisplay(display);
}

struct SchoolWindow : testing::Test {
    void start(std::vector<std::string> arguments) {
        fs::create_directories(data / "exercises");
        std::ofstream(file) << drill();
        arguments.insert(arguments.begin(), {"env", "BERM_VALIDATE=1", "BERM_NO_BROWSER=1",
                                             "BERM_DATA_DIR=" + data.string(), BERM_PROGRAM});
        arguments.insert(arguments.end(), {"--size", "400x300", "--fps", "2", "--quality", "light", "--threads", "1"});
        program.emplace(arguments, desktop.folder());
        window = desktop.focusBerm();
    }

    bool titled(const std::string& title) const {
        return eventually([&] { return desktop.xdotool({"getwindowname", window}) == title + "\n"; });
    }

    // Empty while it is hidden.
    std::string instructors() const {
        const std::string found =
            Process({"xdotool", "search", "--onlyvisible", "--name", "^Instructor"}, desktop.folder()).wait().output;
        return found.substr(0, found.find('\n'));
    }

    void passTheDrill() const {
        desktop.xdotool({"windowfocus", "--sync", window, "keydown", "k", "keydown", "a"});
        ASSERT_TRUE(titled("Berm: results"));
        desktop.xdotool({"keyup", "k", "keyup", "a"});
    }

    AttemptEntry closeAndFindAttempt() {
        askToClose(window);
        const Process::Result result = program->wait();
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.output, AllOf(Not(HasSubstr("alidation")), Not(HasSubstr("cannot be drawn"))));
        Records records(data);
        return records.attempts(records.traineesCalled("Trainee 1").at(0).id).at(0);
    }

    Desktop desktop;
    fs::path data = desktop.folder() / "data";
    fs::path file = data / "exercises" / (Syllabus("").entries.at(0).id + ".json");  // and so first in the course
    std::optional<Process> program;
    std::string window;
};

TEST_F(SchoolWindow, FromTheMenuThroughAnExerciseToItsReport) {
    start({"menu"});
    desktop.xdotool({"key", "Down", "Return", "Return"});  // Training; New trainee
    desktop.xdotool({"type", "Trainee 1"});
    desktop.xdotool({"key", "Return", "Return", "Return"});  // the name; Drill; Practise
    ASSERT_TRUE(titled("Berm: Drill"));
    desktop.xdotool({"key", "F12"});  // once it is saved, the levers have been read at rest
    ASSERT_TRUE(eventually([&] { return pngSize(desktop.folder() / "berm-001.png").width > 0; }));
    passTheDrill();

    desktop.xdotool({"key", "Up", "Up", "Up", "Return"});  // Report
    std::ostringstream report;
    ASSERT_TRUE(eventually([&] {
        std::error_code error;
        for (const auto& page : fs::recursive_directory_iterator(data / "reports", error)) {
            if (page.path().extension() == ".html") report << std::ifstream(page.path()).rdbuf();
        }
        return !report.str().empty();
    }));
    const AttemptEntry attempt = closeAndFindAttempt();
    EXPECT_TRUE(attempt.passed && attempt.counts());
    EXPECT_THAT(report.str(), AllOf(HasSubstr("Trainee 1"), HasSubstr("Drill"), HasSubstr("Swing to the left.")));
}

TEST_F(SchoolWindow, TheInstructorsWindowHasItsOwnKeysAndClosingItEndsNothing) {
    start({"play", file.string(), "--trainee", "Trainee 1", "--exam", "--instructor"});
    ASSERT_TRUE(eventually([&] { return !instructors().empty(); }));
    const std::string second = instructors();
    desktop.xdotool({"windowfocus", "--sync", second, "key", "Right", "Return"});  // Comment
    desktop.xdotool({"type", "keep it up"});  // in the seat, these would work the boom and pause
    desktop.xdotool({"key", "Return"});
    desktop.xdotool({"key", "Down", "Return"});  // Close
    ASSERT_TRUE(eventually([&] { return instructors().empty(); }));

    // Settings, in the pause menu, opens it again.
    desktop.xdotool({"windowfocus", "--sync", window, "key", "p", "F12"});
    ASSERT_TRUE(eventually([&] { return pngSize(desktop.folder() / "berm-001.png").width > 0; }));
    desktop.xdotool({"key", "Down", "Down", "Down", "Return", "Down", "Down", "Down", "Return"});
    ASSERT_TRUE(eventually([&] { return !instructors().empty(); }));
    askToClose(second);
    ASSERT_TRUE(eventually([&] { return instructors().empty(); }));
    desktop.xdotool({"windowfocus", "--sync", window, "key", "Escape", "F12"});
    ASSERT_TRUE(eventually([&] { return pngSize(desktop.folder() / "berm-002.png").width > 0; }));
    desktop.xdotool({"key", "p"});
    passTheDrill();

    const AttemptEntry attempt = closeAndFindAttempt();
    EXPECT_TRUE(attempt.passed && attempt.exam);
    const std::vector<Event> events = Recording::open(attempt.recording)->events;
    ASSERT_EQ(events.size(), 2);  // and the pause
    EXPECT_EQ(events[0].text, "keep it up");
}

}  // namespace
}  // namespace berm
