// The database: what it keeps, and what it survives.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <set>

#include "app/files/text_file.hpp"
#include "app/records/exports.hpp"
#include "app/records/reports.hpp"
#include "app/records/schema.hpp"
#include "app/scenario/user_files.hpp"
#include "tests/app/records/school.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using Store = RecordsFixture;

const std::string kFile = "data/records.sqlite";

TEST(DataFolder, FollowsTheEnvironmentAndNeverLeavesAMovedConfigFolder) {
    const auto check = [] {
        for (const char* name : {"BERM_DATA_DIR", "BERM_CONFIG_DIR", "LOCALAPPDATA"}) unsetenv(name);
        setenv("HOME", "/home/someone", 1);
        setenv("XDG_DATA_HOME", "relative", 1);
        std::fputs(userDataFolder().c_str(), stderr);
        for (const char* name : {"XDG_DATA_HOME", "BERM_CONFIG_DIR", "BERM_DATA_DIR"}) {
            setenv(name, "/x", 1);
            std::fprintf(stderr, " %s", userDataFolder().c_str());
        }
        _exit(0);
    };
    EXPECT_EXIT(check(), testing::ExitedWithCode(0), "^/home/someone/.local/share/berm /x/berm /x/data /x$");
}

TEST_F(Store, KeepsNamesInAnyScriptAsTheyAre) {
    for (const std::string& name : kAwkwardNames) {
        const RecordId id = records.addTrainee(name, name, records.addClass(name));
        const std::vector<Trainee> found = Records(folder / "data").traineesCalled(name);
        ASSERT_EQ(found.size(), 1) << name;
        EXPECT_EQ(std::tie(found[0].id, found[0].name, found[0].code, found[0].className),
                  std::tie(id, name, name, name));
    }
}

TEST_F(Store, SortsAndFindsWhateverTheCaseAccentsOrDigits) {
    for (const char* name : {"Trainee 10", "zeta", " E\u0301ta \n test ", "Trainee 2", "Alpha"})
        records.addTrainee(name);
    EXPECT_THAT(names(), ElementsAre("Alpha", "Éta test", "Trainee 2", "Trainee 10", "zeta"));
    EXPECT_THAT(names(0, {1, 2}), ElementsAre("Éta test", "Trainee 2"));
    EXPECT_THAT(names(0, {}, "ETA"), ElementsAre("Éta test", "zeta"));
    EXPECT_EQ(records.countTrainees(0, "%"), 0);
}

TEST_F(Store, RefusesBadNamesAndKeepsNothingOfThem) {
    records.addTrainee("Trainee 1", "a1");
    for (const std::string& name : {std::string(" \t"), std::string("\xFF"), std::string(101, 'x')}) {
        EXPECT_THROW(records.addTrainee(name), InputError);
    }
    EXPECT_THROW(records.addTrainee("Trainee 2", "A1"), InputError);
    EXPECT_THROW(records.addTrainee("Trainee 2", "", 9), InputError);
    EXPECT_THROW(records.save({.trainee = 9}, {}), InputError);
    EXPECT_THROW(records.addComment(9, "Text"), InputError);
    EXPECT_EQ(records.countTrainees(), 1);
}

TEST_F(Store, GivesBackAScoreWholeAndSavesARecordingOnce) {
    const Sitting sitting = records.begin({.exam = true}, "../odd name"), other = records.begin(sitting, "../odd name");
    EXPECT_NE(sitting.recording, other.recording);
    EXPECT_EQ(sitting.recording.parent_path().parent_path(), folder / "data/recordings");
    const Score score = sampleScore(3, 0.2);
    const RecordId id = records.save(sitting, score);
    EXPECT_EQ(records.save(sitting, score), id);
    EXPECT_EQ(scoreJson(records.score(id), true), scoreJson(score, true));
    ASSERT_EQ(records.unsaved().size(), 1);
    EXPECT_EQ(records.unsaved()[0].recording, other.recording);
    records.abandon(other);
    EXPECT_THAT(records.unsaved(), IsEmpty());

    fs::copy(folder / "data", folder / "moved", fs::copy_options::recursive);
    const AttemptEntry entry = Records(folder / "moved").attempts(records.guest()).at(0);
    EXPECT_EQ(entry.recording, folder / "moved" / sitting.recording.lexically_relative(folder / "data"));
    EXPECT_TRUE(entry.exam);
    EXPECT_EQ(entry.faults, 2);  // the third is a warning
}

TEST_F(Store, OnlyUnaidedAttemptsEarnAPassOrABest) {
    const RecordId id = records.addTrainee("Trainee 1");
    attempt(id, 1, {.exam = true, .takenOver = true, .at = 200});
    attempt(id, 1, {.helped = true, .at = 300});
    EXPECT_FALSE(records.standings(id).at(0).best);
    Score unsafe = sampleScore(0, 0.9);
    unsafe.passed = false;
    records.save({.trainee = id, .at = 100}, unsafe);
    EXPECT_FALSE(records.standings(id).at(0).passed);
    attempt(id, 0.6, {.at = 250});
    const Standing one = records.standings(id).at(0);
    EXPECT_EQ(std::tie(one.attempts, one.first, one.latest, one.best, one.passed, one.passedExam),
              std::tuple(4, 92, 98, 75, true, false));
}

TEST_F(Store, SummariesAgreeWithTheAttemptsThemselves) {
    fillWithSamples(records, 3, 60);
    for (const Trainee& trainee : records.trainees()) {
        std::set<std::string> passed;
        double seconds = 0;
        for (const AttemptEntry& one : records.attempts(trainee.id)) {
            if (one.passed) passed.insert(one.exercise);
            seconds += one.seconds;
        }
        EXPECT_EQ(trainee.attempts, 60);
        EXPECT_EQ(trainee.passed, passed.size());
        EXPECT_NEAR(trainee.seconds, seconds, 1e-6);
        EXPECT_EQ(records.progress(trainee.id).size(), kProgressPoints);
        EXPECT_EQ(records.progress(trainee.id).back().total, records.attempts(trainee.id, {0, 1}).at(0).total);
    }
}

TEST_F(Store, NeedsFollowWhatKeepsComingUpLately) {
    const RecordId group = records.addClass("Class 1"), one = records.addTrainee("Trainee 1", "", group);
    const auto advise = [&](RecordId trainee, const std::vector<std::string>& keys) {
        Score score;
        for (const std::string& key : keys) score.practise.push_back({key, key, ""});
        records.save({.trainee = trainee}, score);
    };
    for (int k = 0; k < 10; ++k) advise(one, {"old"});
    for (int k = 0; k < 4; ++k) advise(one, {"steady", "second"});
    advise(one, {"new", "steady"});
    const auto keyed = [](const char* key) { return testing::Field(&Need::key, key); };
    EXPECT_THAT(records.needsOfTrainee(one), ElementsAre(keyed("steady"), keyed("second"), keyed("new")));
    advise(records.addTrainee("Trainee 2", "", group), {"new"});
    advise(records.addTrainee("In no class"), {"second"});
    const std::vector<Need> needs = records.needsOfClass(group);
    ASSERT_THAT(needs, ElementsAre(keyed("steady"), keyed("new"), keyed("second")));
    EXPECT_EQ(needs[1].trainees, 2);
}

// A process that saves attempts numbered from `first`, and says so down the pipe after each.
pid_t startSeat(const fs::path& data, int first, int count, int pipe) {
    const pid_t child = fork();
    if (child != 0) return child;
    try {
        Records records(data);
        const Score score = sampleScore(0, 0.5);
        for (int at = first; at < first + count; ++at) {
            records.save({.at = at}, score);
            if (write(pipe, &at, sizeof at) != sizeof at) _exit(2);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        _exit(1);
    }
    _exit(0);
}

// Every attempt is whole, and the summaries match. Returns their numbers.
std::set<Moment> soundAttempts(const fs::path& data) {
    Records records(data);
    EXPECT_EQ(records.takeMessage(), "");
    EXPECT_EQ(Connection(data / "records.sqlite").one("PRAGMA integrity_check").text, "ok");
    std::set<Moment> found;
    for (const AttemptEntry& one : records.attempts(records.guest())) {
        EXPECT_EQ(records.score(one.id).cycles.size(), 8);
        found.insert(one.at);
    }
    EXPECT_EQ(records.countTrainees(), 1);
    EXPECT_EQ(records.trainees().at(0).attempts, found.size());
    return found;
}

TEST(Seats, TwoMakeTheFileAndWriteAtOnce) {
    const ScratchFolder folder;
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    for (const pid_t seat :
         {startSeat(folder.path(), 1000, 40, ends[1]), startSeat(folder.path(), 2000, 40, ends[1])}) {
        int status = -1;
        waitpid(seat, &status, 0);
        EXPECT_EQ(status, 0);
    }
    for (const int end : ends) close(end);
    EXPECT_EQ(soundAttempts(folder.path()).size(), 80);
}

TEST(Seats, AKillInMidWriteLosesNoFinishedAttempt) {
    const ScratchFolder folder;
    std::vector<Moment> finished;
    int caught = 0;  // in mid-write, as the journal that was left shows
    for (int round = 1; round <= 400 && (round <= 12 || caught < 5); ++round) {
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const pid_t seat = startSeat(folder.path(), 10'000 * round, 10'000, ends[1]);
        close(ends[1]);
        int at = 0;
        ASSERT_EQ(read(ends[0], &at, sizeof at), sizeof at);
        for (int look = 0; look < 5000 && !fs::exists(folder / "records.sqlite-journal"); ++look) usleep(20);
        usleep(static_cast<useconds_t>(round % 6 * 150));
        kill(seat, SIGKILL);
        waitpid(seat, nullptr, 0);
        caught += fs::exists(folder / "records.sqlite-journal") ? 1 : 0;
        do {
            finished.push_back(at);
        } while (read(ends[0], &at, sizeof at) == sizeof at);
        close(ends[0]);
    }
    EXPECT_GE(caught, 5);
    const std::set<Moment> kept = soundAttempts(folder.path());
    for (const Moment at : finished) EXPECT_TRUE(kept.contains(at)) << at;
}

TEST(Schema, AFileOfVersion1Opens) {
    const ScratchFolder folder;
    Connection(folder / "records.sqlite").script(readTextFile(BERM_FIXTURES "/version-1.sql", 1));
    Records records(folder.path());
    const Trainee trainee = records.traineesCalled("T001").at(0);
    EXPECT_EQ(std::tie(trainee.name, trainee.className, trainee.attempts), std::tuple("Trainee 1", "Class 1", 1));
    EXPECT_EQ(records.score(1).map.columns, 60);
    EXPECT_EQ(records.comments(1).at(0).time, 12.5);
    records.save({.trainee = trainee.id}, sampleScore(0, 1));
    EXPECT_EQ(records.standings(trainee.id).at(0).attempts, 2);
    EXPECT_THAT(reportHtml(records, ReportOn::trainee, trainee.id), HasSubstr("A comment"));
}

TEST_F(Store, AMigrationIsWholeOrNothingAndANewerFileIsLeftAlone) {
    records.addTrainee("Trainee 1");
    Connection later(folder / kFile);
    std::vector<std::string_view> steps(schemaSteps().begin(), schemaSteps().end());
    steps.insert(steps.end(), {"ALTER TABLE trainees ADD COLUMN hand TEXT DEFAULT 'left'", "NOT SQL"});
    EXPECT_THROW(upgradeSchema(later, steps), std::runtime_error);
    steps.pop_back();
    upgradeSchema(later, steps);
    EXPECT_EQ(later.one("SELECT name || hand FROM trainees").text, "Trainee 1left");

    const std::string bytes = folder.read(kFile);
    EXPECT_THAT([&] { const Records again(folder / "data"); },
                ThrowsMessage<std::runtime_error>(HasSubstr("newer Berm")));
    EXPECT_THAT([&] { records.addClass("Class 1"); }, ThrowsMessage<std::runtime_error>(HasSubstr("newer Berm")));
    EXPECT_EQ(folder.read(kFile), bytes);

    Connection(folder / "records.sqlite").script("CREATE TABLE other (x)");
    EXPECT_THAT([&] { const Records other(folder.path()); },
                ThrowsMessage<std::runtime_error>(HasSubstr("not Berm's")));
}

TEST_F(Store, AFileThatIsNoDatabaseIsSetAsideAndTheOtherSeatFollows) {
    const std::string rubbish(5000, 'x');
    folder.write(kFile, rubbish);
    Records other(folder / "data");
    EXPECT_THAT(other.takeMessage(), HasSubstr("records.sqlite.damaged-1"));
    EXPECT_EQ(folder.read(kFile + ".damaged-1"), rubbish);
    const RecordId id = records.addTrainee("Trainee 1");
    EXPECT_EQ(other.countTrainees(), 1);
    EXPECT_THAT(records.erase(id), ElementsAre(folder / (kFile + ".damaged-1")));
}

TEST_F(Store, WhatCanBeReadOfADamagedFileIsKept) {
    fillWithSamples(records, 4, 50);
    const std::string sound = folder.read(kFile);
    std::string holed = sound;
    const std::size_t row = holed.find("sample-09Sample exercise 9", holed.size() / 4);  // on a page of attempts
    ASSERT_NE(row, std::string::npos);
    holed.replace(row / 4096 * 4096, 4096, 4096, '\xAA');
    for (const std::string& bytes : {holed, sound.substr(0, sound.size() * 3 / 4)}) {
        const ScratchFolder other;
        other.write("records.sqlite", bytes);
        Records mended(other.path());
        for (const Trainee& trainee : mended.trainees()) mended.attempts(trainee.id);
        EXPECT_THAT(mended.takeMessage(), HasSubstr("4 trainees"));
        EXPECT_EQ(other.read("records.sqlite.damaged-1"), bytes);
        const std::vector<AttemptEntry> kept = mended.attempts(1);
        EXPECT_THAT(kept.size(), testing::AllOf(testing::Ge(30), testing::Lt(50)));
        EXPECT_EQ(mended.trainees().at(0).attempts, kept.size());
        for (const AttemptEntry& one : kept) EXPECT_EQ(mended.score(one.id).total, one.total);
    }
}

TEST_F(Store, ErasingLeavesNoTraceAndSparesOthers) {
    fillWithSamples(records, 30, 2);
    Trainee gone{.id = records.addTrainee("Zqxjk Formerly", "zqxjk-id", 1),
                 .name = "Zqxjk Test",
                 .code = "zqxjk-id",
                 .classId = 1};
    records.changeTrainee(gone);
    records.together([&] {
        for (int k = 0; k < 150; ++k) records.addTrainee("Zqxj " + std::to_string(k));  // so that its pages split
    });
    const RecordId own = attempt(gone.id, 0.5), others = attempt(1, 0.5);
    records.addComment(own, "Zqxjk dug well");
    std::ofstream(records.begin({.trainee = gone.id}, "cut").recording) << "Zqxjk";
    const fs::path outside = folder.write("elsewhere.bermrec", "kept");
    records.save({.trainee = gone.id, .recording = outside}, {});
    writeReport(records, ReportOn::attempt, own);
    writeReport(records, ReportOn::trainee, gone.id);
    writeReport(records, ReportOn::wholeClass, 1);
    const fs::path spared = writeReport(records, ReportOn::attempt, others);
    ASSERT_EQ(filesWith("qxjk").size(), 6);

    const Records otherSeat(folder / "data");
    EXPECT_THAT(records.erase(gone.id), ElementsAre(outside));
    EXPECT_THAT(filesWith("qxjk"), IsEmpty());
    EXPECT_FALSE(records.findAttempt(own));
    EXPECT_TRUE(fs::exists(spared) && fs::exists(records.attempts(1).at(0).recording));
    EXPECT_EQ(records.countTrainees(), 180);
}

TEST_F(Store, AnExportHoldsAllOfOneTraineeAndNothingOfAnother) {
    const RecordId id = records.addTrainee("Trainee 1");
    records.addComment(attempt(id, 0.5), "A comment", 3);
    attempt(id, 0.6);
    const fs::path lost = records.attempts(id).at(0).recording;
    fs::remove(lost);
    std::ofstream(records.begin({.trainee = id}, "cut").recording) << "cut";
    attempt(records.addTrainee("Somebody else"), 0.5);
    EXPECT_THAT(exportTrainee(records, id, folder / "data/out"), ElementsAre(lost));
    EXPECT_EQ(folder.read("data/out/recordings/attempt-1.bermrec"), "the recording of Trainee 1");
    EXPECT_EQ(folder.read("data/out/recordings/cut-short-1.bermrec"), "cut");
    EXPECT_EQ(readScore(folder.read("data/out/scores/attempt-2.json")).total, 75);
    for (const char* file : {"trainee.json", "attempts.csv", "report.html", "reports/attempt-1.html"}) {
        EXPECT_THAT(folder.read(std::string("data/out/") + file), HasSubstr("A comment")) << file;
    }
    EXPECT_THAT(filesWith("Somebody else"), testing::Each(testing::Not(HasSubstr("/out/"))));
    EXPECT_THROW(exportTrainee(records, id, folder / "data/out"), InputError);
}

}  // namespace
}  // namespace berm
