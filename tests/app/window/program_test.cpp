// The built program, as a user starts it.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "tests/app/window/desktop.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

const std::vector<std::string> kNoDriver{"VK_ICD_FILENAMES=none.json", "VK_DRIVER_FILES=none.json"};

struct ProgramTest : testing::Test {
    // `environment` is as env(1) takes it.
    std::unique_ptr<Process> berm(const std::vector<std::string>& arguments,
                                  const std::vector<std::string>& environment = {}) const {
        std::vector<std::string> command{"env"};
        command.insert(command.end(), environment.begin(), environment.end());
        command.emplace_back(BERM_PROGRAM);
        command.insert(command.end(), arguments.begin(), arguments.end());
        return std::make_unique<Process>(command, desktop.folder());
    }

    Desktop desktop;
};

TEST_F(ProgramTest, TheKeyboardDigs) {
    // It waits, paused, for the keys, so that a busy PC changes nothing.
    const std::vector<std::string> arguments{"play",   "demo",    "--paused", "--duration", "2",
                                             "--size", "320x240", "--fps",    "2"};
    const auto play = [&](const std::vector<std::string>& keys) {
        const auto program = berm(arguments);
        desktop.focusBerm();
        desktop.xdotool(keys);
        const Process::Result result = program->wait();
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.output, AllOf(HasSubstr("Simulated 2.00 s"), HasSubstr("simulated over wall")));
        return result.output;
    };
    EXPECT_THAT(play({"key", "p"}), HasSubstr("Cut 0 kg"));
    EXPECT_THAT(play({"keydown", "i", "keydown", "s", "key", "p"}), ContainsRegex("Cut [1-9][0-9]+ kg"));
}

TEST_F(ProgramTest, ABareBermOpensTheMenuTakesAPictureAndQuits) {
    const auto program = berm({}, {"BERM_VALIDATE=1"});
    desktop.focusBerm();
    desktop.xdotool({"key", "F12", "Escape", "Escape"});
    const Process::Result result = program->wait();
    EXPECT_EQ(pngSize(desktop.folder() / "berm-001.png"), (PixelSize{1280, 720}));
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, AllOf(HasSubstr("Cut 0 kg"), testing::Not(HasSubstr("alidation"))));
}

TEST_F(ProgramTest, TheMouseAndTheKeysWorkTheMenuAndItsChoicesAreKept) {
    std::filesystem::create_directory(desktop.folder() / "config");
    std::ofstream(desktop.folder() / "config/settings.json") << "{";
    const auto program = berm({"menu", "--size", "640x360", "--fps", "4"}, {"BERM_VALIDATE=1"});
    const std::string window = desktop.focusBerm();
    const auto kept = [&](const char* text) {
        return eventually([&] {
            std::ostringstream file;
            file << std::ifstream(desktop.folder() / "config/settings.json").rdbuf();
            return file.str().find(text) != std::string::npos;
        });
    };
    // The first picture along the bottom, and then the second of the machines.
    desktop.xdotool({"mousemove", "--window", window, "240", "285", "click", "1"});
    desktop.xdotool({"mousemove", "--window", window, "320", "90", "click", "1"});
    ASSERT_TRUE(kept("mini-excavator"));

    // With no window manager, full screen moves and sizes the window all the same.
    desktop.xdotool({"key", "F11"});
    ASSERT_TRUE(kept(R"("full_screen": true)"));
    EXPECT_TRUE(eventually([&] {
        return desktop.xdotool({"getwindowgeometry", window}).find("800x600") != std::string::npos;
    }));

    desktop.xdotool({"windowfocus", window, "key", "F11"});
    ASSERT_TRUE(kept(R"("full_screen": false)"));
    EXPECT_TRUE(eventually([&] {
        return desktop.xdotool({"getwindowgeometry", window}).find("640x360") != std::string::npos;
    }));

    desktop.xdotool({"mousemove", "--window", window, "100", "105", "click", "1"});  // Start
    ASSERT_TRUE(eventually([&] { return desktop.xdotool({"getwindowname", window}) == "Berm: Open field\n"; }));
    desktop.xdotool({"windowfocus", window, "key", "Escape", "Escape"});
    const Process::Result result = program->wait();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, AllOf(HasSubstr("set aside as settings.json.damaged-1"), HasSubstr("Simulated"),
                                     testing::Not(HasSubstr("alidation"))));
}

TEST_F(ProgramTest, BenchLatencySeesEveryMoveInTheFirstFrameWhoseStepHasIt) {
    const Process::Result result = berm({"bench", "latency", "--size", "128x72", "--frames", "6", "--json"})->wait();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, AllOf(HasSubstr(R"("moves": 6,)"), HasSubstr(R"("disagreements": 0,)"),
                                     ContainsRegex(R"("boom": [1-9])")));
}

TEST_F(ProgramTest, WithNoDisplayItSaysWhatToDo) {
    const Process::Result result = berm({"play", "demo"}, {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"})->wait();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.output, AllOf(HasSubstr("no display"), HasSubstr("berm run")));
}

TEST_F(ProgramTest, WithNoVulkanDriverItSaysWhatToInstall) {
    for (const char* threads : {"0", "1"}) {
        const Process::Result result = berm({"play", "demo", "--threads", threads}, kNoDriver)->wait();
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.output, HasSubstr("mesa-vulkan-drivers"));
    }
}

TEST_F(ProgramTest, DoctorListsWhatIsThereAndWhatIsNot) {
    const Process::Result whole = berm({"doctor"})->wait();
    EXPECT_EQ(whole.status, 0);
    EXPECT_THAT(whole.output, AllOf(ContainsRegex("llvmpipe[^\n]*in use"), HasSubstr("CUDA devices"),
                                    HasSubstr("Controllers"), HasSubstr("Vector instructions")));

    const Process::Result bare = berm({"doctor"}, kNoDriver)->wait();
    EXPECT_EQ(bare.status, 0);
    EXPECT_THAT(bare.output, AllOf(HasSubstr("mesa-vulkan-drivers"), HasSubstr("Cores")));
}

}  // namespace
}  // namespace berm
