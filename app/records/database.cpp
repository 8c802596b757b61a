#include "app/records/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/files/disk.hpp"
#include "app/files/partial_file.hpp"
#include "app/records/schema.hpp"
#include "app/records/words.hpp"
#include "app/scenario/user_files.hpp"

namespace berm {
namespace {

constexpr int kPatience = 30'000;  // with another seat's writing, ms

int bindCell(sqlite3_stmt* statement, int place, const SqlValue& cell) {
    switch (cell.kind) {
        case SqlValue::Kind::integer:
            return sqlite3_bind_int64(statement, place, cell.integer);
        case SqlValue::Kind::real:
            return sqlite3_bind_double(statement, place, cell.real);
        case SqlValue::Kind::text:
            return sqlite3_bind_text64(statement, place, cell.text.data(), cell.text.size(), nullptr, SQLITE_UTF8);
        case SqlValue::Kind::blob:
            return sqlite3_bind_blob64(statement, place, cell.text.data(), cell.text.size(), nullptr);
        default:
            return sqlite3_bind_null(statement, place);
    }
}

SqlValue readCell(sqlite3_stmt* statement, int column) {
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL) return {};
    if (type == SQLITE_INTEGER) return {static_cast<std::int64_t>(sqlite3_column_int64(statement, column))};
    if (type == SQLITE_FLOAT) return {sqlite3_column_double(statement, column)};
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement, column));
    return {size == 0 ? std::string() : std::string(bytes, size),
            type == SQLITE_TEXT ? SqlValue::Kind::text : SqlValue::Kind::blob};
}

// For what is worth doing, and can be done without.
void tryScript(Connection& connection, const std::string& sql) {
    try {
        connection.script(sql);
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace

Connection::Connection(std::filesystem::path file) : file_(std::move(file)) {
    const std::u8string name = std::filesystem::absolute(file_).u8string();
    const int status = sqlite3_open(reinterpret_cast<const char*>(name.c_str()), &handle_);
    if (status != SQLITE_OK) {
        const std::string reason = reasonFor(status);
        sqlite3_close(handle_);
        throw std::runtime_error(fmt::format("{} cannot be opened: {}", file_.string(), reason));
    }
    sqlite3_busy_timeout(handle_, kPatience);
}

Connection::~Connection() {
    sqlite3_close(handle_);
}

// SQLite's own words name neither the cause of a disk's error, nor the folder that its journal needs.
std::string Connection::reasonFor(int status) const {
    const std::string words = sqlite3_errmsg(handle_);
    if (status == SQLITE_BUSY) return words + "; another program has held it for 30 s";
    if (status == SQLITE_READONLY) return "it or its folder is read-only, so nothing was changed";
    if (status == SQLITE_FULL) return "the disk is full, so nothing was changed";
    const int cause = status == SQLITE_IOERR || status == SQLITE_CANTOPEN ? sqlite3_system_errno(handle_) : 0;
    // Having failed to make a file, it tries to read one, and reports that there is none.
    if (cause == ENOENT) return "a file cannot be made in its folder, which is read-only, full or gone";
    return cause == 0 ? words : words + ": " + std::generic_category().message(cause);
}

void Connection::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    const std::string problem = fmt::format("{}: {}", file_.string(), reasonFor(status));
    // A header that is partly overwritten is reported only in words.
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || problem.ends_with("unsupported file format")) {
        throw DamagedDatabase(problem);
    }
    throw std::runtime_error(problem);
}

// After some errors, such as a full disk, SQLite rolls back by itself. What came next would then be kept at once.
void Connection::checkTransaction() const {
    if (inTransaction() && sqlite3_get_autocommit(handle_) != 0)
        throw std::runtime_error(file_.string() + ": the change was undone by an earlier error");
}

void Connection::script(const std::string& sql) {
    checkTransaction();
    check(sqlite3_exec(handle_, sql.c_str(), nullptr, nullptr, nullptr));
}

void Connection::each(const std::string& sql, const SqlRow& values, const std::function<void(SqlRow&&)>& take) {
    checkTransaction();
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(handle_, sql.c_str(), -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    int place = 0;
    for (const SqlValue& value : values) check(bindCell(statement, ++place, value));
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        SqlRow row;
        const int columns = sqlite3_column_count(statement);
        row.reserve(static_cast<std::size_t>(columns));
        for (int column = 0; column < columns; ++column) row.push_back(readCell(statement, column));
        take(std::move(row));
    }
    check(status);
}

std::vector<SqlRow> Connection::rows(const std::string& sql, const SqlRow& values) {
    std::vector<SqlRow> found;
    each(sql, values, [&](SqlRow&& row) { found.push_back(std::move(row)); });
    return found;
}

SqlValue Connection::one(const std::string& sql, const SqlRow& values) {
    const std::vector<SqlRow> found = rows(sql, values);
    return found.empty() ? SqlValue() : found[0][0];
}

// It begins as a writer, since SQLite does not wait for another seat when a reader becomes one.
void Connection::transaction(const std::function<void()>& work) {
    const bool nested = inTransaction();
    script(nested ? "SAVEPOINT part" : "BEGIN IMMEDIATE");
    ++depth_;
    try {
        work();
        script(nested ? "RELEASE part" : "COMMIT");
    } catch (...) {
        --depth_;
        if (!nested || sqlite3_exec(handle_, "ROLLBACK TO part; RELEASE part", nullptr, nullptr, nullptr) != SQLITE_OK)
            sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
    --depth_;
}

bool Connection::moved() const {
    int answer = 0;
    return sqlite3_file_control(handle_, "main", SQLITE_FCNTL_HAS_MOVED, &answer) == SQLITE_OK && answer != 0;
}

Database::Database(std::filesystem::path file) : file_(std::move(file)) {
    guarded([] {});
}

// The rollback journal, not WAL: the records are then one file, which can be copied or kept on a network's drive.
void Database::open() {
    std::error_code error;
    std::filesystem::create_directories(file_.parent_path(), error);
    if (error)
        throw std::runtime_error(fmt::format("{} cannot be made: {}", file_.parent_path().string(), error.message()));
    // SQLite would make it writable by its owner alone, whatever the umask, and so shut out a group's other seats.
    if (std::FILE* made = std::fopen(file_.string().c_str(), "wbx")) std::fclose(made);
    ready_ = false;
    connection_ = std::make_unique<Connection>(file_);
    // With temporary tables on the disk, VACUUM would copy the records out of their folder.
    connection_->script(
        "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON; PRAGMA temp_store = "
        "MEMORY");
    upgradeSchema(*connection_);
    // WAL stays with a file, so another tool may have left it on. It cannot be turned off while that has the file open.
    tryScript(*connection_, "PRAGMA journal_mode = DELETE");
    connection_->script("PRAGMA foreign_keys = ON");
    ready_ = true;
}

// The damaged file stays until its successor is whole, so that a kill or a full disk leaves it to be mended next time.
// Returns its new name, or nothing if another seat came first.
std::filesystem::path Database::replaceBySalvage() {
    ready_ = false;
    tryScript(*connection_, "BEGIN IMMEDIATE");  // keeps the other seats from writing, if it is sound enough for that
    if (connection_->moved()) return {};
    PartialFile draft(file_, file_.string() + " is damaged, and cannot be mended");
    draft.close();
    {
        Connection fresh(draft.path());
        fresh.script("PRAGMA journal_mode = MEMORY");
        salvage(file_, fresh);
    }
    draft.close();
    std::error_code ignored;
    std::filesystem::permissions(draft.path(), std::filesystem::status(file_).permissions(), ignored);
    if (connection_->moved()) return {};
    connection_.reset();
    std::filesystem::path aside = setAside(file_);
    draft.rename(file_);
    syncFolderOf(file_);
    return aside;
}

void Database::mend() {
    std::filesystem::path aside;
    try {
        aside = replaceBySalvage();
    } catch (...) {
        connection_.reset();  // and its lock
        throw;
    }
    open();
    if (aside.empty()) return;
    message_ = fmt::format(
        "{} was damaged, and has been set aside as {}. {} and {} could be read from it, and are kept.", file_.string(),
        aside.filename().string(), counted(connection_->one("SELECT count(*) FROM trainees").integer, "trainee"),
        counted(connection_->one("SELECT count(*) FROM attempts").integer, "attempt"));
}

void Database::guarded(const std::function<void()>& work) {
    if (connection_ && connection_->inTransaction()) return work();
    try {
        if (!ready_ || connection_->moved()) open();
        return work();
    } catch (const DamagedDatabase&) {
        mend();
    } catch (const std::runtime_error&) {
        // Another seat may have mended it while this one waited, and SQLite will not write to a file that has moved.
        if (!ready_ || !connection_->moved()) throw;
        open();
    }
    work();
}

std::vector<SqlRow> Database::rows(const std::string& sql, const SqlRow& values) {
    std::vector<SqlRow> found;
    guarded([&] { found = connection_->rows(sql, values); });
    return found;
}

SqlValue Database::one(const std::string& sql, const SqlRow& values) {
    const std::vector<SqlRow> found = rows(sql, values);
    return found.empty() ? SqlValue() : found[0][0];
}

void Database::write(const std::function<void()>& work) {
    guarded([&] {
        const bool outermost = !connection_->inTransaction();
        connection_->transaction([&] {
            if (outermost) upgradeSchema(*connection_);  // a newer Berm at another seat may have changed it
            work();
        });
    });
}

}  // namespace berm
