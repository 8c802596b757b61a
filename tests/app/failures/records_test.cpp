// The records on a full or read-only disk, and where SQLite does something by itself.
#include <csignal>

#include "app/files/input_error.hpp"
#include "app/records/database.hpp"
#include "app/records/records.hpp"
#include "tests/app/failures/mishap_program.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string kFile = "data/records.sqlite";

class RecordsMishap : public Mishap {
protected:
    RecordsMishap() {
        Records records(folder / "data");
        const Sitting sitting = records.begin({.trainee = records.addTrainee("trainee-1")}, "trench");
        std::ofstream(recording = sitting.recording) << "its recording";
        records.save(sitting, {.exercise = "trench"});
    }

    // So that a list of the trainees finds it damaged, and they themselves can still be read.
    std::string damage() const {
        const auto page =
            Connection(folder / kFile).one("SELECT rootpage FROM sqlite_master WHERE name = 'totals'").integer;
        std::string bytes = folder.read(kFile).replace((page - 1) * 4096, 4096, 4096, '\xAA');
        folder.write(kFile, bytes);
        return bytes;
    }

    fs::path recording;
};

TEST_F(RecordsMishap, AFullDiskChangesNothingAndTheyCanStillBeRead) {
    const Files before = filesIn("data");
    for (const char* command : {"records add trainee-2", "records erase trainee-1 --yes"}) {
        const Outcome outcome = suffer("full", "records.sqlite", command);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("records.sqlite: the disk is full, so nothing was changed"));
        EXPECT_TRUE(filesIn("data") == before) << command;
    }
    EXPECT_THAT(suffer("full", "records.sqlite", "records list").out, HasSubstr("trainee-1"));
}

TEST_F(RecordsMishap, AReadOnlyFolderChangesNothingAndTheyCanStillBeRead) {
    const Files before = filesIn("data");
    for (const char* command : {"records add trainee-2", "records erase trainee-1 --yes"}) {
        const Outcome outcome = suffer("unprivileged", "", command, "chmod a-w data;");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("records.sqlite: it or its folder is read-only"));
        EXPECT_TRUE(filesIn("data") == before) << command;
    }
    EXPECT_EQ(suffer("unprivileged", "", "records export trainee-1 --out o", "chmod -R a-w data;").status, 0);
    EXPECT_EQ(folder.read("o/recordings/attempt-1.bermrec"), "its recording");
}

TEST_F(RecordsMishap, AnExportThatFindsNoRoomLeavesNothingInTheWayOfTheNext) {
    const Outcome outcome = suffer("full", "trainee.json", "records export trainee-1 --out o");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("trainee.json cannot be written: No space"));
    EXPECT_EQ(undisturbed("records export trainee-1 --out o").status, 0);
}

TEST_F(RecordsMishap, AnExportIsNotLedIntoAFolderThatIsInUse) {
    folder.write("report.html", "mine");
    EXPECT_EQ(suffer("full", "trainee.json", "records export trainee-1 --out new/..").status, 2);
    EXPECT_EQ(folder.read("report.html"), "mine");
}

TEST_F(RecordsMishap, MendingThatIsCutShortIsDoneAgain) {
    const std::string damaged = damage();
    EXPECT_EQ(suffer("full", "records.sqlite", "records list").status, 1);
    EXPECT_EQ(suffer("signal 9", "records.sqlite.partial", "records list").status, 128 + SIGKILL);
    EXPECT_TRUE(folder.read(kFile) == damaged);

    const Outcome outcome = undisturbed("records list");
    EXPECT_THAT(outcome.err, HasSubstr("1 trainee and 1 attempt could be read"));
    EXPECT_EQ(shell("ls data").out, "recordings\nrecords.sqlite\nrecords.sqlite.damaged-1\n");
}

TEST_F(RecordsMishap, MendingGivesNoNumberASecondTime) {
    Records records(folder / "data");
    const RecordId gone = records.addTrainee("trainee-2");
    records.erase(gone);
    damage();
    Records mended(folder / "data");
    EXPECT_EQ(mended.trainees().size(), 1);
    EXPECT_THAT(mended.takeMessage(), HasSubstr("was damaged"));
    EXPECT_GT(records.addTrainee("trainee-3"), gone);
}

TEST_F(RecordsMishap, APartThatFailsIsUndoneThoughTheWholeGoesOn) {
    Records records(folder / "data");
    records.together([&] {
        EXPECT_THROW(records.addTrainee(" "), InputError);
        records.addTrainee("trainee-2");
    });
    EXPECT_EQ(records.countTrainees(), 2);
}

TEST_F(RecordsMishap, NothingIsKeptOfATransactionThatSqliteRolledBackByItself) {
    Connection connection(folder / "a.sqlite");
    connection.script("CREATE TABLE t (x); PRAGMA max_page_count = 4");
    const auto work = [&] {
        connection.rows("INSERT INTO t VALUES (1)");
        EXPECT_THROW(connection.rows("INSERT INTO t VALUES (zeroblob(100000))"), std::runtime_error);
        connection.rows("INSERT INTO t VALUES (2)");
    };
    EXPECT_THROW(connection.transaction(work), std::runtime_error);
    EXPECT_EQ(connection.one("SELECT count(*) FROM t").integer, 0);
}

TEST_F(RecordsMishap, AFileThatAnotherToolLeftInWalModeBecomesOneFileAgain) {
    ASSERT_EQ(Connection(folder / kFile).one("PRAGMA journal_mode = WAL").text, "wal");
    EXPECT_THAT(undisturbed("records list").out, HasSubstr("trainee-1"));
    EXPECT_EQ(Connection(folder / kFile).one("PRAGMA journal_mode").text, "delete");
}

TEST_F(Mishap, NewRecordsAreAsOpenToAGroupAsTheUmaskSays) {
    ASSERT_EQ(suffer("", "", "records add trainee-1", "umask 002;").status, 0);
    EXPECT_EQ(shell("stat -c %a " + kFile).out, "664\n");
}

}  // namespace
}  // namespace berm
