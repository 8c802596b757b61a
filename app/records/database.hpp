// The SQLite file: statements, transactions, and what is done when it is found damaged.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

struct sqlite3;

namespace berm {

// One value of SQL's. Reading it as another kind gives 0 or nothing.
struct SqlValue {
    enum class Kind { null, integer, real, text, blob };

    SqlValue() = default;
    SqlValue(std::int64_t value) : kind(Kind::integer), integer(value), real(static_cast<double>(value)) {}
    SqlValue(int value) : SqlValue(std::int64_t{value}) {}
    SqlValue(double value) : kind(Kind::real), real(value) {}
    SqlValue(std::string value, Kind as = Kind::text) : kind(as), text(std::move(value)) {}

    bool null() const { return kind == Kind::null; }
    bool flag() const { return integer != 0; }
    int count() const { return static_cast<int>(integer); }

    Kind kind = Kind::null;
    std::int64_t integer = 0;
    double real = 0;
    std::string text;
};

using SqlRow = std::vector<SqlValue>;

class DamagedDatabase : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Each call throws DamagedDatabase, or std::runtime_error for any other trouble.
class Connection {
public:
    explicit Connection(std::filesystem::path file);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    void script(const std::string& sql);
    void each(const std::string& sql, const SqlRow& values, const std::function<void(SqlRow&&)>& take);
    std::vector<SqlRow> rows(const std::string& sql, const SqlRow& values = {});
    SqlValue one(const std::string& sql, const SqlRow& values = {});  // null if there is no row

    // They may be nested. All that `work` did is undone if it throws, whether or not an outer one goes on.
    void transaction(const std::function<void()>& work);
    bool inTransaction() const { return depth_ > 0; }
    bool moved() const;  // the file has been renamed or removed
    const std::filesystem::path& file() const { return file_; }

private:
    void check(int status) const;
    void checkTransaction() const;
    std::string reasonFor(int status) const;

    std::filesystem::path file_;
    sqlite3* handle_ = nullptr;
    int depth_ = 0;  // of transactions
};

// A connection with the present schema, which outlives damage to its file.
class Database {
public:
    explicit Database(std::filesystem::path file);

    std::vector<SqlRow> rows(const std::string& sql, const SqlRow& values = {});
    SqlValue one(const std::string& sql, const SqlRow& values = {});

    // They may be nested. If the file turns out to be damaged, it is mended and `work` is run again.
    void write(const std::function<void()>& work);

    void tell(const std::string& message) { message_ += (message_.empty() ? "" : " ") + message; }
    std::string takeMessage() { return std::exchange(message_, ""); }

private:
    void guarded(const std::function<void()>& work);
    void open();
    void mend();
    std::filesystem::path replaceBySalvage();

    std::filesystem::path file_;
    std::unique_ptr<Connection> connection_;
    bool ready_ = false;  // the connection has been set up
    std::string message_;
};

}  // namespace berm
