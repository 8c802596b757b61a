// Classes and trainees. attempts.cpp has the rest.
#include "app/records/records.hpp"

#include <fmt/core.h>

#include <random>

#include "app/files/input_error.hpp"
#include "app/records/database.hpp"
#include "app/records/words.hpp"
#include "app/scenario/user_files.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

const std::string kFile = "records.sqlite";
const std::string kClasses = "SELECT id, name, (SELECT count(*) FROM trainees WHERE class = c.id) FROM classes c ";
const std::string kTrainees =
    "SELECT t.id, t.name, code, class, c.name, attempts, passed, seconds, last_at FROM trainees t "
    "LEFT JOIN classes c ON c.id = class LEFT JOIN totals ON trainee = t.id ";

std::vector<Trainee> traineesOf(const std::vector<SqlRow>& rows) {
    std::vector<Trainee> found;
    found.reserve(rows.size());
    for (const SqlRow& r : rows) {
        found.push_back({r[0].integer, r[1].text, r[2].text, r[3].integer, r[4].text, r[5].count(), r[6].count(),
                         r[7].real, r[8].integer});
    }
    return found;
}

// With ?1 for the class and ?2 for the search.
std::string filter(RecordId classId, const std::string& search) {
    return fmt::format("WHERE {} AND {} ", classId == 0 ? "?1 = 0" : "class = ?1",
                       search.empty() ? "?2 = ''" : "instr(search_key, ?2) > 0");
}

// Whether it is beneath `folder`, wherever links lead.
bool isWithin(const fs::path& file, const fs::path& folder) {
    std::error_code error;
    const fs::path relative = fs::relative(file.parent_path(), folder, error);
    return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

Records::Records(fs::path dataFolder) : folder_(std::move(dataFolder)) {
    if (folder_.empty()) throw std::runtime_error("there is no folder for the records; set BERM_DATA_DIR");
    folder_ = fs::absolute(folder_).lexically_normal();
    database_ = std::make_unique<Database>(folder_ / kFile);
}

Records::~Records() = default;

std::string Records::takeMessage() {
    return database_->takeMessage();
}

void Records::together(const std::function<void()>& work) {
    database_->write(work);
}

RecordId Records::addClass(const std::string& name) {
    const std::string tidy = tidyName(name, "a class's name");
    RecordId id = 0;
    together([&] {
        id = database_->one("SELECT id FROM classes WHERE name_key = ?", {caseless(tidy)}).integer;
        if (id != 0) return;
        id = database_
                 ->one("INSERT INTO classes VALUES (NULL, ?, ?, ?) RETURNING id", {tidy, caseless(tidy), sortKey(tidy)})
                 .integer;
    });
    return id;
}

void Records::renameClass(RecordId id, const std::string& name) {
    const std::string tidy = tidyName(name, "a class's name");
    together([&] {
        if (!findClass(id)) throw InputError(fmt::format("there is no class #{}", id));
        if (!database_->one("SELECT id FROM classes WHERE name_key = ? AND id <> ?", {caseless(tidy), id}).null()) {
            throw InputError(fmt::format("there is already a class called \"{}\"", tidy));
        }
        database_->rows("UPDATE classes SET name = ?, name_key = ?, sort_key = ? WHERE id = ?",
                        {tidy, caseless(tidy), sortKey(tidy), id});
    });
}

void Records::removeClass(RecordId id) {
    together([&] { database_->rows("DELETE FROM classes WHERE id = ?", {id}); });
}

std::vector<ClassEntry> Records::classes() {
    std::vector<ClassEntry> found;
    for (const SqlRow& r : database_->rows(kClasses + "ORDER BY sort_key")) {
        found.push_back({r[0].integer, r[1].text, r[2].count()});
    }
    return found;
}

std::optional<ClassEntry> Records::findClass(RecordId id) {
    const std::vector<SqlRow> found = database_->rows(kClasses + "WHERE id = ?", {id});
    if (found.empty()) return std::nullopt;
    return ClassEntry{id, found[0][1].text, found[0][2].count()};
}

RecordId Records::addTrainee(const std::string& name, const std::string& code, RecordId classId) {
    RecordId id = 0;
    together([&] {
        id = database_
                 ->one(
                     "INSERT INTO trainees (name, code, folder, search_key, sort_key) "
                     "VALUES ('', '', '', '', '') RETURNING id")
                 .integer;
        // By chance, so that a trainee of a later database never comes to own the files of an earlier one's.
        database_->rows("UPDATE trainees SET folder = ? WHERE id = ?",
                        {fmt::format("trainee-{}-{:06x}", id, std::random_device()() & 0xFFFFFFU), id});
        changeTrainee({.id = id, .name = name, .code = code, .classId = classId});
    });
    return id;
}

void Records::changeTrainee(const Trainee& trainee) {
    const std::string name = tidyName(trainee.name, "a name"), code = tidyName(trainee.code, "an ID", true);
    const SqlValue codeKey = code.empty() ? SqlValue() : SqlValue(caseless(code));
    together([&] {
        if (trainee.classId != 0 && !findClass(trainee.classId)) {
            throw InputError(fmt::format("there is no class #{}", trainee.classId));
        }
        const SqlValue holder =
            database_->one("SELECT name FROM trainees WHERE code_key = ? AND id <> ?", {codeKey, trainee.id});
        if (!holder.null()) throw InputError(fmt::format("the ID \"{}\" already belongs to {}", code, holder.text));
        const SqlValue changed = database_->one(
            "UPDATE trainees SET name = ?, code = ?, class = nullif(?, 0), code_key = ?, search_key = ?, sort_key = ? "
            "WHERE id = ? RETURNING id",
            {name, code, trainee.classId, codeKey, searchKey(name + "\n" + code), sortKey(name), trainee.id});
        if (changed.null()) throw InputError(fmt::format("there is no trainee #{}", trainee.id));
    });
}

// One that has been given a name is somebody, and the next guest is new.
RecordId Records::guest() {
    RecordId id = 0;
    together([&] {
        id = database_->one("SELECT id FROM trainees WHERE sort_key = 'guest' AND guest").integer;
        if (id != 0) return;
        id = addTrainee("Guest");
        database_->rows("UPDATE trainees SET guest = 1 WHERE id = ?", {id});
    });
    return id;
}

std::optional<Trainee> Records::findTrainee(RecordId id) {
    const std::vector<Trainee> found = traineesOf(database_->rows(kTrainees + "WHERE t.id = ?", {id}));
    return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::vector<Trainee> Records::traineesCalled(const std::string& nameOrCode) {
    const std::string key = caseless(nameOrCode);
    std::vector<Trainee> found = traineesOf(
        database_->rows(kTrainees + "WHERE t.sort_key = ? OR code_key = ? ORDER BY t.id", {sortKey(nameOrCode), key}));
    std::erase_if(found, [&](const Trainee& one) { return caseless(one.name) != key && caseless(one.code) != key; });
    return found;
}

std::vector<Trainee> Records::trainees(RecordId classId, Slice slice, const std::string& search) {
    // The rows that are skipped are passed in the index alone.
    return traineesOf(database_->rows(kTrainees + "WHERE t.id IN (SELECT id FROM trainees " + filter(classId, search) +
                                          "ORDER BY sort_key, id LIMIT ?3 OFFSET ?4) ORDER BY t.sort_key, t.id",
                                      {classId, searchKey(search), slice.most, slice.skip}));
}

int Records::countTrainees(RecordId classId, const std::string& search) {
    return database_->one("SELECT count(*) FROM trainees " + filter(classId, search), {classId, searchKey(search)})
        .count();
}

std::string Records::folderName(RecordId trainee) {
    const SqlValue name = database_->one("SELECT folder FROM trainees WHERE id = ?", {trainee});
    if (name.null()) throw InputError(fmt::format("there is no trainee #{}", trainee));
    // It is removed whole in an erasure, so a damaged row must not be able to name any other.
    const bool sound = name.text.starts_with("trainee-") && name.text.find_first_of("/\\.:") == std::string::npos;
    return sound ? name.text : fmt::format("trainee-{}", trainee);
}

// The files go within the transaction: not at all if the records cannot be changed, and if this is cut short the
// trainee is still there to be erased again.
std::vector<fs::path> Records::erase(RecordId trainee) {
    const std::string own = folderName(trainee);
    std::vector<fs::path> left;
    std::error_code error;
    together([&] {
        const std::vector<AttemptEntry> made = attempts(trainee);
        database_->rows("DELETE FROM trainees WHERE id = ?", {trainee});
        left.clear();
        for (const fs::path& folder :
             {recordingsFolder(folder_) / own, reportsFolder(folder_) / own, reportsFolder(folder_) / kClassReports}) {
            fs::remove_all(folder, error);
            if (error) left.push_back(folder);
        }
        for (const Sitting& attempt : made) {
            if (attempt.recording.empty()) continue;
            if (isWithin(attempt.recording, recordingsFolder(folder_))) fs::remove(attempt.recording, error);
            if (fs::exists(attempt.recording, error)) left.push_back(attempt.recording);
        }
    });
    // Rows that were moved between pages leave copies that deleting does not reach. It needs room for the whole file.
    try {
        database_->rows("VACUUM");
    } catch (const std::runtime_error& problem) {
        database_->tell(
            fmt::format("The trainee is erased, but the file could not be rewritten, and scraps may stay "
                        "in it until the next erasure ({}).",
                        problem.what()));
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
        if (entry.path().filename().string().starts_with(kFile + ".damaged-")) left.push_back(entry.path());
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / kExports, error)) {
        if (entry.path().filename().string().starts_with(own)) left.push_back(entry.path());
    }
    return left;
}

}  // namespace berm
