#include "app/records/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace berm {
namespace {

constexpr int kApplication = 0x4265726D;  // "Berm"

// `standings` and `totals` are summaries, so that no list has to read a trainee's attempts.
constexpr std::string_view kVersion1 = R"(
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE, sort_key TEXT NOT NULL);
CREATE TABLE trainees (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, code TEXT NOT NULL,
    class INTEGER REFERENCES classes ON DELETE SET NULL, guest INTEGER NOT NULL DEFAULT 0,
    folder TEXT NOT NULL, code_key TEXT UNIQUE, search_key TEXT NOT NULL, sort_key TEXT NOT NULL);
CREATE INDEX trainees_by_name ON trainees (sort_key);
CREATE INDEX trainees_by_class ON trainees (class, sort_key);
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE,
    exam INTEGER NOT NULL, ghost INTEGER NOT NULL, taken_over INTEGER NOT NULL, helped INTEGER NOT NULL,
    at INTEGER NOT NULL, recording TEXT UNIQUE, exercise TEXT NOT NULL, title TEXT NOT NULL,
    finished INTEGER NOT NULL, passed INTEGER NOT NULL, total INTEGER NOT NULL, faults INTEGER NOT NULL,
    seconds REAL, fuel_l REAL, safety REAL, quality REAL, production REAL, fuel REAL, care REAL);
CREATE INDEX attempts_by_trainee ON attempts (trainee, at);
CREATE TABLE scores (attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE, json_zstd BLOB NOT NULL);
CREATE TABLE advice (
    attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE, rank INTEGER NOT NULL,
    key TEXT NOT NULL, title TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (attempt, rank));
CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT, attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    time REAL, text TEXT NOT NULL, at INTEGER NOT NULL);
CREATE INDEX comments_by_attempt ON comments (attempt);
CREATE TABLE unsaved (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE,
    exam INTEGER NOT NULL, ghost INTEGER NOT NULL, taken_over INTEGER NOT NULL, helped INTEGER NOT NULL,
    at INTEGER NOT NULL, recording TEXT NOT NULL UNIQUE);
CREATE TABLE standings (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, exercise TEXT NOT NULL, title TEXT NOT NULL,
    attempts INTEGER NOT NULL, first INTEGER NOT NULL, latest INTEGER NOT NULL, best INTEGER, best_pass INTEGER,
    passed_exam INTEGER NOT NULL, first_at INTEGER NOT NULL, last_at INTEGER NOT NULL,
    PRIMARY KEY (trainee, exercise)) WITHOUT ROWID;
CREATE TABLE totals (
    trainee INTEGER PRIMARY KEY REFERENCES trainees ON DELETE CASCADE,
    attempts INTEGER NOT NULL, passed INTEGER NOT NULL, seconds REAL NOT NULL, last_at INTEGER NOT NULL);
CREATE TRIGGER summarise AFTER INSERT ON attempts BEGIN
    INSERT INTO standings VALUES (
        new.trainee, new.exercise, new.title, 1, new.total, new.total,
        iif(new.taken_over OR new.helped, NULL, new.total),
        iif(new.taken_over OR new.helped OR NOT new.passed, NULL, new.total),
        new.exam AND new.passed AND NOT (new.taken_over OR new.helped), new.at, new.at)
    ON CONFLICT (trainee, exercise) DO UPDATE SET
        attempts = attempts + 1, title = excluded.title,
        first = iif(new.at < first_at, new.total, first), latest = iif(new.at >= last_at, new.total, latest),
        best = coalesce(max(best, excluded.best), best, excluded.best),
        best_pass = coalesce(max(best_pass, excluded.best_pass), best_pass, excluded.best_pass),
        passed_exam = passed_exam OR excluded.passed_exam,
        first_at = min(first_at, new.at), last_at = max(last_at, new.at);
    INSERT INTO totals VALUES (
        new.trainee, 1, (SELECT count(best_pass) FROM standings WHERE trainee = new.trainee),
        coalesce(new.seconds, 0), new.at)
    ON CONFLICT (trainee) DO UPDATE SET
        attempts = attempts + 1, passed = excluded.passed, seconds = seconds + excluded.seconds,
        last_at = max(last_at, new.at);
END;
)";

constexpr std::array kSteps{kVersion1};

std::runtime_error tooNew(const std::filesystem::path& file, std::size_t version, std::size_t newest) {
    return std::runtime_error(fmt::format(
        "{} has schema version {}, from a newer Berm; this one knows up to {}. It has been left as it is: update Berm",
        file.string(), version, newest));
}

std::size_t versionOf(Connection& connection, std::size_t newest) {
    const SqlRow found = connection
                             .rows(
                                 "SELECT user_version, application_id, EXISTS (SELECT 1 FROM sqlite_master) "
                                 "FROM pragma_user_version, pragma_application_id")
                             .at(0);
    const std::string file = connection.file().string();
    if (found[2].flag() && (found[1].integer != kApplication || found[0].integer < 1)) {
        throw std::runtime_error(file + " is not Berm's records, and has been left as it is");
    }
    const auto version = static_cast<std::size_t>(found[0].integer);
    if (version <= newest) return version;
    throw tooNew(file, version, newest);
}

// Past a page that cannot be read, it feels for the next row in growing strides.
void copyRows(Connection& from, Connection& to, const std::string& table) {
    const auto columns = to.one("SELECT count(*) FROM pragma_table_info(?)", {table}).count();
    std::string insert = fmt::format("INSERT OR IGNORE INTO {} VALUES (?", table);
    for (int k = 1; k < columns; ++k) insert += ", ?";
    std::int64_t last = 0;
    for (int misses = 0; misses < 5000; ++misses) {
        std::vector<SqlRow> found;
        bool whole = true;
        try {
            from.each(fmt::format("SELECT *, rowid FROM {} WHERE rowid > ? ORDER BY rowid LIMIT 500", table), {last},
                      [&](SqlRow&& row) { found.push_back(std::move(row)); });
        } catch (const std::runtime_error&) {
            whole = false;
        }
        for (SqlRow& row : found) {
            if (row.back().integer <= last || row.size() != static_cast<std::size_t>(columns) + 1) continue;
            last = row.back().integer;
            misses = 0;
            row.pop_back();
            to.rows(insert + ")", row);
        }
        if (whole && found.empty()) return;
        if (misses > 0) last += 1 + misses / 200;
    }
}

// AUTOINCREMENT keeps the highest numbers that were ever given in a table of its own.
void copyCounters(Connection& from, Connection& to) {
    std::vector<SqlRow> counters;
    try {
        counters = from.rows("SELECT name, seq FROM sqlite_sequence WHERE seq BETWEEN 1 AND 1e9");
    } catch (const std::runtime_error&) {
        return;
    }
    for (const SqlRow& counter : counters) to.rows("INSERT INTO sqlite_sequence VALUES (?, ?)", counter);
}

// Rows whose owner is lost. Attempts are worth keeping, so their trainee is made again.
constexpr const char* kAdoptOrphans = R"(
INSERT INTO trainees (id, name, code, folder, search_key, sort_key)
    SELECT DISTINCT trainee, 'Name lost (' || trainee || ')', '', 'trainee-lost-' || trainee, 'name lost', 'name lost'
    FROM attempts WHERE typeof(trainee) = 'integer' AND trainee NOT IN (SELECT id FROM trainees);
UPDATE trainees SET class = NULL WHERE class NOT IN (SELECT id FROM classes);
DELETE FROM unsaved WHERE trainee NOT IN (SELECT id FROM trainees);
DELETE FROM scores WHERE attempt NOT IN (SELECT id FROM attempts);
DELETE FROM advice WHERE attempt NOT IN (SELECT id FROM attempts);
DELETE FROM comments WHERE attempt NOT IN (SELECT id FROM attempts);
)";

}  // namespace

std::span<const std::string_view> schemaSteps() {
    return kSteps;
}

void upgradeSchema(Connection& connection, std::span<const std::string_view> steps) {
    if (versionOf(connection, steps.size()) == steps.size()) return;
    connection.transaction([&] {
        // Asked again, since another seat may have come first.
        for (const std::string_view step : steps.subspan(versionOf(connection, steps.size()))) {
            connection.script(std::string(step));
        }
        connection.script(
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplication, steps.size()));
    });
}

void salvage(const std::filesystem::path& damaged, Connection& fresh) {
    Connection old(damaged);
    std::size_t version = 0;
    bool ours = false;
    try {
        old.script("PRAGMA query_only = ON; PRAGMA writable_schema = ON");  // the second lets a short file be read
        version = static_cast<std::size_t>(old.one("PRAGMA user_version").integer);
        ours = old.one("PRAGMA application_id").integer == kApplication;
    } catch (const std::runtime_error&) {
        version = 0;  // not even its header is left
    }
    // No release will have had so many more, so beyond that the number is part of the damage.
    if (ours && version > kSteps.size() && version < 256) throw tooNew(damaged, version, kSteps.size());
    fresh.transaction([&] {
        const bool readable = version >= 1 && version <= kSteps.size();
        if (readable) {
            upgradeSchema(fresh, schemaSteps().first(version));
            copyCounters(old, fresh);
            for (const char* table : {"classes", "trainees", "attempts", "scores", "advice", "comments", "unsaved"}) {
                copyRows(old, fresh, table);
            }
        }
        upgradeSchema(fresh);
        fresh.script(kAdoptOrphans);
    });
}

}  // namespace berm
