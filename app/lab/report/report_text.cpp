// A report as plain text and as CSV, and its files.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <list>
#include <set>

#include "app/files/csv_cell.hpp"
#include "app/files/output_file.hpp"
#include "app/lab/report/report.hpp"

namespace berm::lab {
namespace {

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

// In letters, of UTF-8.
std::size_t widthOf(const std::string& text) {
    return std::count_if(text.begin(), text.end(), [](char c) { return (static_cast<unsigned>(c) & 0xC0U) != 0x80U; });
}

using Lines = std::vector<std::vector<std::string>>;

std::string inColumns(const Lines& lines, const std::vector<bool>& toRight) {
    std::vector<std::size_t> widths(toRight.size());
    for (const auto& line : lines) {
        for (std::size_t k = 0; k < line.size(); ++k) widths.at(k) = std::max(widths.at(k), widthOf(line[k]));
    }
    std::string text;
    for (const auto& line : lines) {
        std::string row;
        for (std::size_t k = 0; k < line.size(); ++k) {
            const std::string space(widths[k] - widthOf(line[k]), ' ');
            row.append("  ").append(toRight[k] ? space + line[k] : line[k] + space);
        }
        text.append(row, 0, row.find_last_not_of(' ') + 1).append("\n");
    }
    return text;
}

std::string textOf(const Table& table) {
    Lines lines(2);
    std::vector<bool> toRight;
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        lines[0].push_back(table.columns[k].label);
        lines[1].push_back(table.columns[k].unit);
        toRight.push_back(!table.rows.empty() && std::holds_alternative<double>(table.rows[0].at(k)));
    }
    for (const std::vector<Cell>& row : table.rows) {
        lines.emplace_back();
        for (const Cell& cell : row) lines.back().push_back(rounded(cell));
    }
    return fmt::format("\n{}\n{}", table.title, inColumns(lines, toRight));
}

Table tableOfFigures(const Result& result) {
    Table table{.columns = {{"key"}, {"label"}, {"value"}, {"unit"}, {"reference"}, {"source"}}};
    for (const std::vector<Figure>* figures : {&result.figures, &result.settings}) {
        for (const Figure& one : *figures)
            table.rows.push_back({one.key, one.label, one.value, one.unit, one.reference.value_or(kNone), one.source});
    }
    return table;
}

Table tableOf(const Plot& plot) {
    Table table{.columns = {{"series"}, plot.x, plot.y}};
    for (const Series& series : plot.series) {
        for (const Point& point : series.points) table.rows.push_back({series.name, point.x, point.y});
    }
    return table;
}

std::string csvOf(const Cell& cell) {
    if (const double* number = std::get_if<double>(&cell))
        return std::isfinite(*number) ? fmt::format("{:.9g}", *number) : "";
    // A soil's name is the user's, and a spreadsheet must not take it for a formula.
    const auto& text = std::get<std::string>(cell);
    return csvCell(text.find_first_of("=+-@") == 0 ? "'" + text : text);
}

}  // namespace

std::string rounded(double value) {
    if (!std::isfinite(value)) return "-";
    if (std::abs(value) >= 1000 && std::abs(value) < 1e7) return fmt::format("{:.0f}", value);
    return std::abs(value) >= 100 ? fmt::format("{:.4g}", value) : fmt::format("{:.3g}", value + 0.0);
}

std::string rounded(const Cell& cell) {
    const double* number = std::get_if<double>(&cell);
    return number != nullptr ? rounded(*number) : std::get<std::string>(cell);
}

std::string headingOf(const Column& column) {
    return column.unit.empty() ? column.label : column.label + ", " + column.unit;
}

std::string textOf(const Report& report) {
    Lines lines;
    for (const std::vector<Figure>* figures : {&report.result.figures, &report.result.settings}) {
        if (!lines.empty() && !figures->empty()) lines.emplace_back();
        for (const Figure& one : *figures) {
            const std::string_view colon = one.reference && !one.source.empty() ? ": " : "";
            lines.push_back({one.label, rounded(one.value), one.unit,
                             fmt::format("{}{}{}", one.source, colon, one.reference ? rounded(*one.reference) : "")});
        }
    }
    std::string text = report.result.title + '\n' + inColumns(lines, {false, true, false, false});
    for (const Table& table : report.result.tables) {
        if (table.shown == Table::Shown::everywhere) text += textOf(table);
    }
    return text;
}

std::string csvOf(const Table& table) {
    std::string text;
    for (std::size_t k = 0; k < table.columns.size(); ++k) text.append(k > 0 ? "," : "").append(table.columns[k].key);
    for (const std::vector<Cell>& row : table.rows) {
        for (std::size_t k = 0; k < row.size(); ++k) text.append(k > 0 ? "," : "\n").append(csvOf(row[k]));
    }
    return text + '\n';
}

std::vector<Attachment> filesOf(const Report& report) {
    const std::string& name = report.experiment;
    std::vector<Attachment> files{{name + ".json", jsonOf(report)},
                                  {name + ".html", pageOf(report)},
                                  {name + ".csv", csvOf(tableOfFigures(report.result))}};
    for (const Table& table : report.result.tables)
        files.push_back({fmt::format("{}-{}.csv", name, table.key), csvOf(table)});
    for (const Plot& plot : report.result.plots)
        files.push_back({fmt::format("{}-plot-{}.csv", name, plot.key), csvOf(tableOf(plot))});
    files.insert(files.end(), report.result.attachments.begin(), report.result.attachments.end());
    for (Attachment& file : files) std::ranges::replace(file.name, '/', '_');  // a key may hold a soil's name
    return files;
}

void checkFolder(const std::filesystem::path& folder, const std::string& experiment) {
    for (const char* extension : {".json", ".html", ".csv"}) const OutputFile trial(folder / (experiment + extension));
}

void writeReport(const Report& report, const std::filesystem::path& folder) {
    std::list<OutputFile> files;
    std::set<std::string> names;
    for (const Attachment& file : filesOf(report)) {
        if (!names.insert(file.name).second) continue;  // a trial that was asked for twice
        files.emplace_back(folder / file.name).write(file.bytes);
        files.back().close();
    }
    for (OutputFile& file : files) file.publish();
}

}  // namespace berm::lab
