#include "app/records/exports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/files/input_error.hpp"
#include "app/files/whole_file.hpp"
#include "app/records/csv.hpp"
#include "app/records/reports.hpp"
#include "app/records/words.hpp"
#include "app/scenario/user_files.hpp"
#include "app/training/exercise.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

Json timeOf(Moment at) {
    return at == 0 ? Json() : Json(localTime(at, "%Y-%m-%dT%H:%M:%S%z"));
}

Json jsonOf(const fs::path& file) {
    return file.empty() ? Json() : Json(file.generic_string());
}

Json jsonOf(const ClassEntry& group) {
    return {{"number", group.id}, {"name", group.name}, {"trainees", group.trainees}};
}

Json jsonOf(const Trainee& one) {
    return {
        {"number", one.id},         {"name", one.name},     {"id", one.code},        {"class", one.className},
        {"attempts", one.attempts}, {"passed", one.passed}, {"seat_s", one.seconds}, {"last_at", timeOf(one.lastAt)}};
}

Json jsonOf(const AttemptEntry& one) {
    Json parts = Json::object();
    for (std::size_t k = 0; k < kAspectNames.size(); ++k) {
        if (const std::optional<double>& part = one.parts.at(k)) parts[std::string(kAspectNames.at(k))] = *part;
    }
    return {{"number", one.id},     {"trainee", one.trainee},
            {"at", timeOf(one.at)}, {"exercise", one.exercise},
            {"title", one.title},   {"exam", one.exam},
            {"ghost", one.ghost},   {"taken_over", one.takenOver},
            {"helped", one.helped}, {"finished", one.finished},
            {"passed", one.passed}, {"counts", one.counts()},
            {"score", one.total},   {"parts", parts},
            {"faults", one.faults}, {"time_s", one.seconds},
            {"fuel_l", one.fuel},   {"recording", jsonOf(one.recording)}};
}

Json jsonOf(const Comment& one) {
    return {{"number", one.id},
            {"time_s", one.time ? Json(*one.time) : Json()},
            {"text", one.text},
            {"at", timeOf(one.at)}};
}

template <class Entry>
Json listOf(const std::vector<Entry>& entries) {
    Json list = Json::array();
    for (const Entry& entry : entries) list.push_back(jsonOf(entry));
    return list;
}

std::string commentsText(const std::vector<Comment>& comments) {
    std::string text;
    for (const Comment& comment : comments) {
        text +=
            (text.empty() ? "" : "\n") + comment.text + (comment.time ? " (at " + clockText(*comment.time) + ")" : "");
    }
    return text;
}

// Returns its place in the export; empty if there is none.
fs::path copyRecording(const fs::path& file, const fs::path& folder, const std::string& stem,
                       std::vector<fs::path>& missing) {
    if (file.empty()) return {};
    if (!fs::is_regular_file(file)) {
        missing.push_back(file);
        return {};
    }
    fs::path copy = fs::path("recordings") / (stem + ".bermrec");
    writeInParts(folder / copy, [&](const PutBytes& put) {
        std::ifstream stream(file, std::ios::binary);
        std::string block(std::size_t{1} << 16U, '\0');
        while (stream.read(block.data(), std::ssize(block)).gcount() > 0)
            put({block.data(), static_cast<std::size_t>(stream.gcount())});
        if (!stream.eof()) throw std::runtime_error(file.string() + " cannot be read");
    });
    return copy;
}

// trainee.json comes last.
std::vector<fs::path> writeExport(Records& records, const Trainee& who, const fs::path& folder) {
    std::vector<fs::path> missing;
    Json attempts = Json::array(), cutShort = Json::array();
    for (AttemptEntry& attempt : records.attempts(who.id)) {
        const std::string stem = fmt::format("attempt-{}", attempt.id);
        attempt.recording = copyRecording(attempt.recording, folder, stem, missing);
        writeWhole(folder / "reports" / (stem + ".html"), reportHtml(records, ReportOn::attempt, attempt.id));
        Json entry = jsonOf(attempt);
        entry["comments"] = listOf(records.comments(attempt.id));
        entry["details"] = "scores/" + stem + ".json";
        writeWhole(folder / "scores" / (stem + ".json"), scoreJson(records.score(attempt.id), true));
        attempts.push_back(entry);
    }
    for (const Sitting& sitting : records.unsaved(who.id)) {
        const fs::path copy =
            copyRecording(sitting.recording, folder, fmt::format("cut-short-{}", cutShort.size() + 1), missing);
        cutShort.push_back({{"at", timeOf(sitting.at)}, {"recording", jsonOf(copy)}});
    }
    writeWhole(folder / "report.html", reportHtml(records, ReportOn::trainee, who.id));
    writeWhole(folder / "attempts.csv", attemptsCsv(records, {who}));
    writeWhole(
        folder / "trainee.json",
        dumped({{"format", 1}, {"trainee", jsonOf(who)}, {"attempts", attempts}, {"cut_short", cutShort}}) + "\n");
    return missing;
}

}  // namespace

// No table begins with "ID", which Excel takes for the mark of another format.
std::string attemptsCsv(Records& records, const std::vector<Trainee>& trainees, char separator) {
    CsvWriter csv(separator);
    csv.row({"Name", "ID", "Class", "Attempt", "When", "Exercise", "Title", "Mode", "Result", "Score", "Safety",
             "Quality", "Production", "Fuel", "Care", "Faults", "Time (s)", "Fuel (L)", "Comments"});
    for (const Trainee& trainee : trainees) {
        std::vector<AttemptEntry> attempts = records.attempts(trainee.id);
        std::reverse(attempts.begin(), attempts.end());
        for (const AttemptEntry& one : attempts) {
            csv.text(trainee.name).text(trainee.code).text(trainee.className).plain(std::to_string(one.id));
            csv.plain(localTime(one.at, "%Y-%m-%d %H:%M:%S")).text(one.exercise).text(one.title);
            csv.plain(modeText(one)).plain(resultText(one)).number(one.total);
            for (const std::optional<double>& part : one.parts) csv.number(part);
            csv.number(one.faults)
                .number(one.seconds, 1)
                .number(one.fuel, 2)
                .text(commentsText(records.comments(one.id)));
            csv.endRow();
        }
    }
    return csv.bytes();
}

std::string traineesCsv(const std::vector<Trainee>& trainees, char separator) {
    CsvWriter csv(separator);
    csv.row({"Name", "ID", "Class", "Record", "Attempts", "Exercises passed", "In the seat (h)", "Last attempt"});
    for (const Trainee& one : trainees) {
        csv.text(one.name).text(one.code).text(one.className).plain(std::to_string(one.id)).number(one.attempts);
        csv.number(one.passed)
            .number(one.seconds / 3600, 2)
            .plain(one.lastAt == 0 ? "" : localDay(one.lastAt))
            .endRow();
    }
    return csv.bytes();
}

std::vector<fs::path> exportTrainee(Records& records, RecordId trainee, const fs::path& folder) {
    const std::optional<Trainee> who = records.findTrainee(trainee);
    if (!who) throw InputError(fmt::format("there is no trainee #{}", trainee));
    // A path such as `new/..` is not there until the export begins, and then names a folder that was.
    const fs::path real = fs::weakly_canonical(fs::absolute(folder));
    if (fs::exists(real) && !(fs::is_directory(real) && fs::is_empty(real))) {
        throw InputError(folder.string() + ": is already there; an export needs a new or empty folder");
    }
    try {
        return writeExport(records, *who, folder);
    } catch (const std::exception&) {
        // Half an export would pass for a whole one, and stand in the way of the next.
        std::error_code ignored;
        for (const char* name : {"recordings", "reports", "scores", "report.html", "attempts.csv"})
            fs::remove_all(real / name, ignored);
        throw;
    }
}

std::string asJson(const std::string& text) {
    return dumped(text);
}

std::string asJson(const std::vector<fs::path>& files) {
    return dumped(listOf(files));
}

std::string asJson(const std::vector<ClassEntry>& classes) {
    return dumped(listOf(classes));
}

std::string asJson(const std::vector<Trainee>& trainees) {
    return dumped(listOf(trainees));
}

std::string asJson(const std::vector<AttemptEntry>& attempts) {
    return dumped(listOf(attempts));
}

std::string asJson(const std::vector<Comment>& comments) {
    return dumped(listOf(comments));
}

std::string asJson(const Imported& imported) {
    return dumped({{"added", imported.added},
                   {"changed", imported.changed},
                   {"unchanged", imported.unchanged},
                   {"notes", imported.notes}});
}

}  // namespace berm
