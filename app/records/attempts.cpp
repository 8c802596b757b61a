// Attempts, what is gathered from them, and comments.
#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/records/database.hpp"
#include "app/records/records.hpp"
#include "app/records/words.hpp"
#include "app/scenario/user_files.hpp"
#include "app/training/exercise.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr int kRecent = 5;  // attempts that a trainee's needs are gathered from
constexpr std::size_t kLargestScore = std::size_t{64} << 20U;

const std::string kSitting = "trainee, exam, ghost, taken_over, helped, at, recording";
const std::string kAttempts = "SELECT " + kSitting +
                              ", id, exercise, title, finished, passed, total, faults, seconds, fuel_l, "
                              "safety, quality, production, fuel, care FROM attempts ";

// From the data folder if it is inside it, so that the folder can be moved.
SqlValue storedPath(const fs::path& file, const fs::path& folder) {
    if (file.empty()) return {};
    const fs::path whole = fs::absolute(file).lexically_normal(), relative = whole.lexically_relative(folder);
    return {(relative.empty() || *relative.begin() == ".." ? whole : relative).generic_string()};
}

SqlRow rowOf(const Sitting& s, const fs::path& folder) {
    return {s.trainee, s.exam, s.ghost, s.takenOver, s.helped, s.at, storedPath(s.recording, folder)};
}

Sitting sittingOf(const SqlRow& r, const fs::path& folder) {
    return {r[0].integer,
            r[1].flag(),
            r[2].flag(),
            r[3].flag(),
            r[4].flag(),
            r[5].integer,
            r[6].null() ? fs::path() : folder / r[6].text};
}

AttemptEntry attemptOf(const SqlRow& r, const fs::path& folder) {
    AttemptEntry entry{sittingOf(r, folder), r[7].integer,  r[8].text,     r[9].text,  r[10].flag(),
                       r[11].flag(),         r[12].count(), r[13].count(), r[14].real, r[15].real};
    for (std::size_t k = 0; k < entry.parts.size(); ++k) {
        if (!r[16 + k].null()) entry.parts.at(k) = r[16 + k].real;
    }
    return entry;
}

SqlRow figuresOf(const Score& score) {
    const auto faults = std::count_if(score.faults.begin(), score.faults.end(),
                                      [](const Fault& fault) { return fault.severity > Severity::warning; });
    SqlRow row{score.exercise,           score.title, score.finished, score.passed, score.total,
               static_cast<int>(faults), score.time,  score.fuel};
    for (const std::string_view name : kAspectNames) {
        const auto part = std::find_if(score.parts.begin(), score.parts.end(),
                                       [&](const ScorePart& one) { return one.name == name && one.weight > 0; });
        row.push_back(part == score.parts.end() ? SqlValue() : SqlValue(part->score));
    }
    return row;
}

SqlValue packed(const std::string& text) {
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    std::string bytes(ZSTD_compressBound(text.size()), '\0');
    const std::size_t size = ZSTD_compress2(packer.get(), bytes.data(), bytes.size(), text.data(), text.size());
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    return {bytes.substr(0, size), SqlValue::Kind::blob};
}

// Empty if it is damaged.
std::string unpacked(const std::string& bytes) {
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > kLargestScore) return "";
    std::string text(size, '\0');
    return ZSTD_decompress(text.data(), text.size(), bytes.data(), bytes.size()) == size ? text : "";
}

std::string plainFileName(std::string name) {
    name.resize(std::min<std::size_t>(name.size(), 60));
    const auto odd = [](char c) { return !((c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z')); };
    std::replace_if(name.begin(), name.end(), odd, '-');
    return name;
}

// An attempt's first piece of advice counts 3, its second 2 and its third 1; and each attempt 0.7 of the one after it.
class NeedTally {
public:
    void add(Database& database, RecordId trainee) {
        RecordId attempt = 0;
        double recency = 1;
        for (const SqlRow& r : database.rows(
                 "SELECT id, rank, key, advice.title, text FROM (SELECT id, at FROM attempts WHERE trainee = ? "
                 "ORDER BY at DESC, id DESC LIMIT ?) JOIN advice ON attempt = id ORDER BY at DESC, id DESC, rank",
                 {trainee, kRecent})) {
            if (std::exchange(attempt, r[0].integer) != r[0].integer) recency *= 0.7;
            Tally& tally = tallies_.try_emplace(r[2].text, Tally{{{r[2].text, r[3].text, r[4].text}}}).first->second;
            tally.weight += recency * std::max(1, 3 - r[1].count());
            ++tally.need.attempts;
            if (std::exchange(tally.last, trainee) != trainee) ++tally.need.trainees;
        }
    }

    std::vector<Need> firstThree() const {
        std::multimap<double, const Need*, std::greater<>> ranked;
        for (const auto& [key, tally] : tallies_) ranked.emplace(tally.weight, &tally.need);
        std::vector<Need> needs;
        for (const auto& [weight, need] : ranked) {
            if (needs.size() < 3) needs.push_back(*need);
        }
        return needs;
    }

private:
    struct Tally {
        Need need;
        double weight = 0;
        RecordId last = 0;  // trainee
    };
    std::map<std::string, Tally> tallies_;
};

}  // namespace

Sitting Records::begin(Sitting sitting, const std::string& exercise) {
    if (sitting.trainee == 0) sitting.trainee = guest();
    if (sitting.at == 0) sitting.at = momentNow();
    const fs::path own = recordingsFolder(folder_) / folderName(sitting.trainee);
    fs::create_directories(own);
    const std::string stem = localTime(sitting.at, "%Y-%m-%d-%H%M%S-") + plainFileName(exercise);
    together([&] {
        for (int copy = 1;; ++copy) {
            sitting.recording = own / (copy == 1 ? stem + ".bermrec" : fmt::format("{}-{}.bermrec", stem, copy));
            const SqlValue taken = database_->one(
                "SELECT 1 FROM attempts WHERE recording = ?1 UNION ALL SELECT 1 FROM unsaved WHERE recording = ?1",
                {storedPath(sitting.recording, folder_)});
            if (taken.null() && !fs::exists(sitting.recording)) break;
        }
        database_->rows("INSERT INTO unsaved (" + kSitting + ") VALUES (?, ?, ?, ?, ?, ?, ?)", rowOf(sitting, folder_));
    });
    return sitting;
}

RecordId Records::save(const Sitting& sitting, const Score& score) {
    const SqlValue whole = packed(scoreJson(score, true)), path = storedPath(sitting.recording, folder_);
    const SqlRow figures = figuresOf(score);
    RecordId id = 0;
    together([&] {
        id = database_->one("SELECT id FROM attempts WHERE recording = ?", {path}).integer;
        if (id != 0) return;
        Sitting made = sitting;
        if (made.trainee == 0) made.trainee = guest();
        if (made.at == 0) made.at = momentNow();
        folderName(made.trainee);  // throws if there is no such trainee
        SqlRow row = rowOf(made, folder_);
        row.insert(row.end(), figures.begin(), figures.end());
        id = database_
                 ->one(
                     "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
                     "RETURNING id",
                     row)
                 .integer;
        database_->rows("INSERT INTO scores VALUES (?, ?)", {id, whole});
        int rank = 0;
        for (const Advice& advice : score.practise) {
            database_->rows("INSERT INTO advice VALUES (?, ?, ?, ?, ?)",
                            {id, rank++, advice.key, advice.title, advice.text});
        }
        database_->rows("DELETE FROM unsaved WHERE recording = ?", {path});
    });
    return id;
}

void Records::abandon(const Sitting& sitting) {
    const SqlValue path = storedPath(sitting.recording, folder_);
    together([&] {
        if (database_->one("DELETE FROM unsaved WHERE recording = ? RETURNING 1", {path}).null()) return;
        std::error_code ignored;
        fs::remove(sitting.recording, ignored);
    });
}

std::vector<Sitting> Records::unsaved(RecordId trainee) {
    std::vector<Sitting> found;
    for (const SqlRow& r : database_->rows(
             "SELECT " + kSitting + " FROM unsaved WHERE ? IN (0, trainee) ORDER BY at DESC, rowid DESC", {trainee})) {
        found.push_back(sittingOf(r, folder_));
    }
    return found;
}

std::vector<AttemptEntry> Records::attempts(RecordId trainee, Slice slice) {
    const std::vector<SqlRow> rows = database_->rows(
        kAttempts + "WHERE trainee = ? ORDER BY at DESC, id DESC LIMIT ? OFFSET ?", {trainee, slice.most, slice.skip});
    std::vector<AttemptEntry> found;
    found.reserve(rows.size());
    for (const SqlRow& r : rows) found.push_back(attemptOf(r, folder_));
    return found;
}

std::vector<ProgressPoint> Records::progress(RecordId trainee) {
    const std::vector<SqlRow> rows = database_->rows(
        "SELECT at, total, passed AND NOT (taken_over OR helped), exam FROM attempts WHERE trainee = ? "
        "ORDER BY at DESC, id DESC LIMIT ?",
        {trainee, kProgressPoints});
    std::vector<ProgressPoint> found;
    found.reserve(rows.size());
    for (const SqlRow& r : rows) found.push_back({r[0].integer, r[1].count(), r[2].flag(), r[3].flag()});
    std::reverse(found.begin(), found.end());
    return found;
}

std::optional<AttemptEntry> Records::findAttempt(RecordId id) {
    const std::vector<SqlRow> found = database_->rows(kAttempts + "WHERE id = ?", {id});
    return found.empty() ? std::nullopt : std::optional(attemptOf(found[0], folder_));
}

Score Records::score(RecordId attempt) {
    const std::string json = unpacked(database_->one("SELECT json_zstd FROM scores WHERE attempt = ?", {attempt}).text);
    if (!json.empty()) return readScore(json);
    const std::optional<AttemptEntry> entry = findAttempt(attempt);
    if (!entry) throw InputError(fmt::format("there is no attempt {}", attempt));
    return {.exercise = entry->exercise,
            .title = entry->title,
            .finished = entry->finished,
            .passed = entry->passed,
            .total = entry->total,
            .verdict = "The details of this attempt are damaged in the records. Its recording still has them.",
            .time = entry->seconds,
            .fuel = entry->fuel};
}

std::vector<Standing> Records::standings(RecordId trainee) {
    std::vector<Standing> found;
    for (const SqlRow& r : database_->rows(
             "SELECT exercise, title, attempts, first, latest, coalesce(best_pass, best), best_pass NOT NULL, "
             "passed_exam, last_at FROM standings WHERE trainee = ? ORDER BY exercise",
             {trainee})) {
        found.push_back({r[0].text, r[1].text, r[2].count(), r[3].count(), r[4].count(),
                         r[5].null() ? std::nullopt : std::optional(r[5].count()), r[6].flag(), r[7].flag(),
                         r[8].integer});
    }
    return found;
}

std::vector<Need> Records::needsOfTrainee(RecordId trainee) {
    NeedTally tally;
    tally.add(*database_, trainee);
    return tally.firstThree();
}

std::vector<Need> Records::needsOfClass(RecordId classId) {
    NeedTally tally;
    for (const Trainee& trainee : trainees(classId)) tally.add(*database_, trainee.id);
    return tally.firstThree();
}

RecordId Records::addComment(RecordId attempt, const std::string& text, std::optional<double> time) {
    const std::string tidy = tidyComment(text);
    if (time && !(*time >= 0 && std::isfinite(*time))) throw InputError("a comment's time must be 0 s or more");
    RecordId id = 0;
    together([&] {
        if (!findAttempt(attempt)) throw InputError(fmt::format("there is no attempt {}", attempt));
        id = database_
                 ->one("INSERT INTO comments VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                       {attempt, time ? SqlValue(*time) : SqlValue(), tidy, momentNow()})
                 .integer;
    });
    return id;
}

void Records::removeComment(RecordId id) {
    together([&] {
        if (!database_->one("DELETE FROM comments WHERE id = ? RETURNING id", {id}).null()) return;
        throw InputError(fmt::format("there is no comment {}", id));
    });
}

std::vector<Comment> Records::comments(RecordId attempt) {
    std::vector<Comment> found;
    for (const SqlRow& r : database_->rows(
             "SELECT id, time, text, at FROM comments WHERE attempt = ? ORDER BY time NULLS LAST, id", {attempt})) {
        found.push_back({r[0].integer, r[1].null() ? std::nullopt : std::optional(r[1].real), r[2].text, r[3].integer});
    }
    return found;
}

}  // namespace berm
