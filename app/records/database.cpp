#include "app/records/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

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

}  // namespace

Connection::Connection(std::filesystem::path file) : file_(std::move(file)) {
    const std::u8string name = std::filesystem::absolute(file_).u8string();
    const int status = sqlite3_open(reinterpret_cast<const char*>(name.c_str()), &handle_);
    if (status != SQLITE_OK) {
        sqlite3_close(handle_);
        throw std::runtime_error(fmt::format("{} cannot be opened: {}", file_.string(), sqlite3_errstr(status)));
    }
    sqlite3_busy_timeout(handle_, kPatience);
}

Connection::~Connection() {
    sqlite3_close(handle_);
}

void Connection::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    const std::string problem = fmt::format("{}: {}", file_.string(), sqlite3_errmsg(handle_));
    // A header that is partly overwritten is reported only in words.
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || problem.ends_with("unsupported file format")) {
        throw DamagedDatabase(problem);
    }
    throw std::runtime_error(status == SQLITE_BUSY ? problem + "; another program has held it for 30 s" : problem);
}

void Connection::script(const std::string& sql) {
    check(sqlite3_exec(handle_, sql.c_str(), nullptr, nullptr, nullptr));
}

void Connection::each(const std::string& sql, const SqlRow& values, const std::function<void(SqlRow&&)>& take) {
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

void Connection::transaction(const std::function<void()>& work) {
    if (inTransaction()) return work();
    script("BEGIN IMMEDIATE");
    try {
        work();
        script("COMMIT");
    } catch (...) {
        sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

bool Connection::inTransaction() const {
    return sqlite3_get_autocommit(handle_) == 0;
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
    connection_ = std::make_unique<Connection>(file_);
    connection_->script("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON");
    upgradeSchema(*connection_);
    connection_->script("PRAGMA foreign_keys = ON");
}

void Database::mend() {
    if (connection_->moved()) return open();  // the other seat has done it
    connection_.reset();
    const std::filesystem::path aside = setAside(file_);
    Connection fresh(file_);
    salvage(aside, fresh);
    message_ = fmt::format(
        "{} was damaged, and has been set aside as {}. {} and {} could be read from it, and are kept.", file_.string(),
        aside.filename().string(), counted(fresh.one("SELECT count(*) FROM trainees").integer, "trainee"),
        counted(fresh.one("SELECT count(*) FROM attempts").integer, "attempt"));
    open();
}

void Database::guarded(const std::function<void()>& work) {
    if (connection_ && connection_->inTransaction()) return work();
    try {
        if (!connection_ || connection_->moved()) open();
        work();
    } catch (const DamagedDatabase&) {
        mend();
        work();
    }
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
