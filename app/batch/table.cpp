#include "app/batch/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/batch/figures.hpp"
#include "app/batch/file_lock.hpp"
#include "app/batch/json_nodes.hpp"
#include "app/files/csv_cell.hpp"
#include "app/files/whole_file.hpp"

namespace berm::batch {
namespace {

class Columns {
public:
    explicit Columns(const std::vector<Job>& jobs) : names_{"job", "name", "scenario", "status", "error"} {
        for (std::string& name : figureColumns(jobs)) names_.push_back(std::move(name));
        names_.insert(names_.end(), {"folder", "notes"});
        std::vector<std::string> swept;
        for (const Job& job : jobs) {
            for (const auto& axis : job.entry->axes) {
                if (ofKey_.contains(axis->key)) continue;
                const bool taken = std::ranges::count(names_, axis->key) > 0;
                swept.push_back(ofKey_[axis->key] = (taken ? "set." : "") + axis->key);
            }
        }
        names_.insert(std::ranges::find(names_, "status"), swept.begin(), swept.end());
    }

    const std::vector<std::string>& names() const { return names_; }

    // With null where it has no value.
    JsonNode rowOf(const Job& job, Result result) const {
        JsonNode& known = result.figures;
        addMember(known, "job", nodeOf(static_cast<double>(job.number)));
        addMember(known, "name", nodeOf(job.entry->name));
        addMember(known, "scenario", nodeOf(job.entry->scenario));
        for (std::size_t k = 0; k < job.choices.size(); ++k)
            addMember(known, ofKey_.at(job.entry->axes[k]->key), job.value(k));
        addMember(known, "status", nodeOf(std::string(kStatusNames.at(static_cast<std::size_t>(result.status)))));
        if (!result.error.empty()) addMember(known, "error", nodeOf(result.error));
        addMember(known, "folder", nodeOf(job.folder));
        if (!result.notes.empty()) addMember(known, "notes", nodeOf(result.notes));

        JsonNode row{.kind = Kind::object};
        for (const std::string& name : names_) {
            const JsonNode* value = memberOf(known, name);
            addMember(row, name, value != nullptr ? *value : JsonNode());
        }
        return row;
    }

private:
    std::vector<std::string> names_;
    std::map<std::string, std::string> ofKey_;
};

// One line, whatever its cells hold, so that line tools can work on the table.
std::string csvLine(const JsonNode& row) {
    std::string line;
    for (const JsonNode& cell : row.children) {
        if (&cell != row.children.data()) line += ',';
        if (cell.kind != Kind::null) line += csvCell(asTyped(cell));
    }
    std::ranges::replace_if(
        line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return line + '\n';
}

}  // namespace

Table makeTable(const std::vector<Job>& jobs, const std::function<Result(const Job&)>& resultOf) {
    const Columns columns(jobs);
    JsonNode header{.kind = Kind::list};
    for (const std::string& name : columns.names()) header.children.push_back(nodeOf(name));

    Table table{.csv = csvLine(header)};
    std::string rows;
    for (const Job& job : jobs) {
        Result result = resultOf(job);
        table.statuses.push_back(result.status);
        const JsonNode row = columns.rowOf(job, std::move(result));
        table.csv += csvLine(row);
        rows += (rows.empty() ? "\n  " : ",\n  ") + asJson(row);
    }
    const auto count = [&](Status status) { return std::ranges::count(table.statuses, status); };
    table.json = fmt::format(
        "{{\"format\": 1, \"done\": {}, \"failed\": {}, \"pending\": {},\n \"columns\": {},\n \"rows\": [{}\n ]}}\n",
        count(Status::done), count(Status::failed), count(Status::pending), asJson(header), rows);
    return table;
}

Table writeTable(const std::vector<Job>& jobs, Results& results) {
    const FileLock lock(results.folder() / ".table.lock", FileLock::Wait::yes);
    results.digests().lookAgain();
    Table table = makeTable(jobs, [&](const Job& job) { return results.find(job).value_or(Result()); });
    const auto write = [&](const char* name, const std::string& text) {
        writeInParts(results.folder() / name, [&](const PutBytes& put) { put(text); });
    };
    write(kCsvTable, table.csv);
    write(kJsonTable, table.json);
    return table;
}

}  // namespace berm::batch
