// What the built program keeps and says when the graphics device, the disk or the user stops it.
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "app/recording/recording.hpp"
#include "app/records/records.hpp"
#include "tests/app/school/drills.hpp"
#include "tests/app/window/desktop.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Words = std::vector<std::string>;

// See tests/render/window_faults/drivers/failing.cpp. What ImGui's back end made before a failure is never freed.
Words failing(const std::string& fault) {
    return {"VK_ICD_FILENAMES=" BERM_FAILING_DRIVER, "VK_DRIVER_FILES=" BERM_FAILING_DRIVER, "BERM_TEST_FAULT=" + fault,
            "LSAN_OPTIONS=detect_leaks=0"};
}

struct Breakdowns : testing::Test {
    Breakdowns() {
        unsetenv("BERM_DATA_DIR");
        std::ofstream(at("drill.json")) << drill();
        std::ofstream(at("yard.json")) << R"({"format": 1, "terrain": {"size": [20, 20], "soil": "clay"},
                                             "machines": [{"model": "excavator", "at": [8, 10]}]})";
    }

    fs::path at(const std::string& name) const { return desktop.folder() / name; }

    // `before` is as env(1) takes it.
    Process& start(Words before, const Words& arguments) {
        before.insert(before.begin(), "env");
        before.emplace_back(BERM_PROGRAM);
        before.insert(before.end(), arguments.begin(), arguments.end());
        before.insert(before.end(), {"--size", "160x120", "--quality", "light", "--threads", "1"});
        if (arguments.front() == "play") before.insert(before.end(), {"--fps", "3"});
        return program.emplace(before, desktop.folder());
    }

    // Waits until some recording holds a second of work.
    fs::path recordingUnderWay() const {
        fs::path found;
        EXPECT_TRUE(eventually([&] {
            try {
                for (const auto& entry : fs::recursive_directory_iterator(desktop.folder())) {
                    if (entry.path().extension() == ".bermrec" && Recording::open(entry)->steps > 0) found = entry;
                }
            } catch (const std::runtime_error&) {
                return false;  // it has no beginning yet
            }
            return !found.empty();
        }));
        return found;
    }

    std::vector<AttemptEntry> attemptsOfAnn() const {
        Records records(data);
        return records.attempts(records.traineesCalled("Ann").at(0).id);
    }

    Desktop desktop;
    fs::path data = at("config/data");
    std::optional<Process> program;
};

TEST_F(Breakdowns, ALostDeviceKeepsTheAttemptAndTheNextStartSaysSo) {
    start(failing("lost vkQueueSubmit 1 now"), {"play", "drill.json", "--trainee", "Ann"});
    const fs::path file = recordingUnderWay();
    std::ofstream(at("now")).close();
    const Process::Result result = program->wait();
    EXPECT_EQ(result.status, 1);
    const auto tellsAll =
        AllOf(HasSubstr("the graphics device was lost"), HasSubstr("The recording is " + file.string()),
              HasSubstr("The attempt is in the records"));
    EXPECT_THAT(result.output, tellsAll);
    const auto recording = Recording::open(file);
    EXPECT_EQ(recording->ending, Recording::Ending::finished);
    ASSERT_EQ(attemptsOfAnn().size(), 1);
    EXPECT_NEAR(attemptsOfAnn()[0].seconds, recording->duration(), 0.01);

    const Words brief{"play", "yard.json", "--duration", "0"};
    EXPECT_THAT(start({}, brief).wait().output, AllOf(HasSubstr("Last time, Berm had to stop"), tellsAll));
    EXPECT_THAT(start({}, brief).wait().output, Not(HasSubstr("Last time")));
}

TEST_F(Breakdowns, AFailureAtAnyKindOfCallKeepsTheRecordingOfFreePlay) {
    // The last of these is ImGui's.
    for (const std::string fault : {"lost vkAcquireNextImageKHR", "lost vkWaitForFences", "lost vkQueuePresentKHR",
                                    "full vkQueueSubmit", "full vkFlushMappedMemoryRanges"}) {
        const Process::Result result =
            start(failing(fault + " 2"), {"play", "yard.json", "--record", "a.bermrec"}).wait();
        EXPECT_EQ(result.status, 1) << fault;
        EXPECT_THAT(result.output, HasSubstr(fault.starts_with("lost") ? "device was lost" : "run out of memory"));
        EXPECT_THAT(result.output, HasSubstr("The recording is " + at("a.bermrec").string()));
        EXPECT_EQ(Recording::open(at("a.bermrec"))->ending, Recording::Ending::finished) << fault;
        fs::remove(at("a.bermrec"));
    }
}

// With no X server to draw the box on, SDL asks zenity for it.
TEST_F(Breakdowns, AFailureIsInAMessageBoxOnlyIfTheDesktopEntryAsks) {
    std::ofstream(at("zenity")) << "#!/bin/sh\necho \"$@\" >> box\n";
    fs::permissions(at("zenity"), fs::perms::owner_all);
    for (const std::string wish : {"0", "1"}) {
        const Words before{"-u", "DISPLAY", "WAYLAND_DISPLAY=none", "PATH=" + desktop.folder().string(),
                           "BERM_MESSAGE_BOX=" + wish};
        EXPECT_EQ(start(before, {"play", "yard.json"}).wait().status, 1);
        EXPECT_EQ(fs::exists(at("box")), wish == "1");
    }
    std::ostringstream box;
    box << std::ifstream(at("box")).rdbuf();
    EXPECT_THAT(box.str(), HasSubstr("there is no display"));
}

TEST_F(Breakdowns, ARunWhoseDeviceIsLostKeepsItsResultsItsRecordingAndItsEarlierPictures) {
    const Process::Result result =
        start(failing("lost vkQueueSubmit 3"),
              {"run", "yard.json", "--duration", "1", "--out", "o", "--pictures-every", "0.2", "--record", "a.bermrec"})
            .wait();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.output, HasSubstr("the graphics device was lost"));
    EXPECT_EQ(Recording::open(at("a.bermrec"))->steps, 60);
    Words names;
    for (const auto& entry : fs::directory_iterator(at("o"))) names.push_back(entry.path().filename());
    EXPECT_THAT(names, testing::UnorderedElementsAre("picture-0000.png", "picture-0001.png", "summary.json",
                                                     "terrain.asc", "trace.csv"));
}

TEST_F(Breakdowns, CtrlCClosesTheRecordingAndFilesTheAttempt) {
    start({"--default-signal=INT"}, {"play", "drill.json", "--trainee", "Ann"});
    const fs::path file = recordingUnderWay();
    program->signal(SIGINT);
    const Process::Result result = program->wait();
    EXPECT_EQ(result.status, -SIGINT);
    EXPECT_THAT(result.output, AllOf(HasSubstr("Simulated"), HasSubstr("stopped. The recording is " + file.string())));
    EXPECT_EQ(Recording::open(file)->ending, Recording::Ending::finished);
    EXPECT_EQ(attemptsOfAnn().size(), 1);
}

TEST_F(Breakdowns, ARecordingReplacesNoScenarioAndAnEarlierOneOnlyOnceItIsWhole) {
    const auto size = fs::file_size(at("yard.json"));
    EXPECT_EQ(start({}, {"play", "yard.json", "--duration", "0.1", "--record", "yard.json"}).wait().status, 2);
    EXPECT_EQ(fs::file_size(at("yard.json")), size);

    std::ofstream(at("a.bermrec")) << "earlier";
    start({}, {"play", "yard.json", "--record", "a.bermrec"});
    recordingUnderWay();
    program->signal(SIGKILL);
    program->wait();
    EXPECT_EQ(fs::file_size(at("a.bermrec.earlier")), 7);

    EXPECT_EQ(start({}, {"play", "yard.json", "--duration", "0.1", "--record", "a.bermrec"}).wait().status, 0);
    EXPECT_FALSE(fs::exists(at("a.bermrec.earlier")));
}

TEST_F(Breakdowns, AfterAKillTheNextStartFilesTheAttempt) {
    start({}, {"play", "drill.json", "--trainee", "Ann"});
    const fs::path file = recordingUnderWay();
    program->signal(SIGKILL);
    program->wait();
    EXPECT_EQ(start({}, {"play", "yard.json", "--duration", "0"}).wait().status, 0);
    EXPECT_EQ(attemptsOfAnn().size(), 0);
    EXPECT_EQ(start({}, {"play", "drill.json", "--trainee", "Ann", "--duration", "0"}).wait().status, 0);
    ASSERT_EQ(attemptsOfAnn().size(), 1);
    EXPECT_EQ(attemptsOfAnn()[0].recording, file);
}

TEST_F(Breakdowns, ADataFolderThatCannotBeWrittenStopsNobodyWorking) {
    const Words exercise{"play", "drill.json", "--trainee", "Ann", "--duration", "0.5", "--record", "a.bermrec"};
    const auto worksAndSays = [&](const Words& before, const char* words) {
        const Process::Result result = start(before, exercise).wait();
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.output, AllOf(HasSubstr("Simulated 0.50 s"), HasSubstr(words)));
    };
    // Not even root can make a folder inside a file, or grow a file past this limit.
    worksAndSays({"BERM_DATA_DIR=drill.json/data"}, "this attempt is not kept");
    EXPECT_THAT(start({}, {"play", "yard.json", "--duration", "0"}).wait().output,
                AllOf(HasSubstr("As Berm last closed"), HasSubstr("The attempt is not in the records")));
    Records(data).addTrainee("Bob");
    worksAndSays({"--ignore-signal=XFSZ", "MESA_SHADER_CACHE_DISABLE=true", "prlimit", "--fsize=0"},
                 "a.bermrec: the recording cannot be written");
    EXPECT_EQ(Records(data).traineesCalled("Bob").size(), 1);
}

}  // namespace
}  // namespace berm
