#include <nlohmann/json.hpp>

#include "app/lab/report/report.hpp"

namespace berm::lab {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const std::vector<Figure>& figures) {
    Json all = Json::object();
    for (const Figure& figure : figures) {
        Json& one = all[figure.key] = {{"label", figure.label}, {"value", figure.value}, {"unit", figure.unit}};
        if (figure.reference) one["reference"] = *figure.reference;
        if (!figure.source.empty()) one["source"] = figure.source;
    }
    return all;
}

Json jsonOf(const Column& column) {
    return {{"key", column.key}, {"label", column.label}, {"unit", column.unit}};
}

Json jsonOf(const Table& table) {
    Json columns = Json::array(), rows = Json::array();
    for (const Column& column : table.columns) columns.push_back(jsonOf(column));
    for (const std::vector<Cell>& cells : table.rows) {
        Json& row = rows.emplace_back(Json::object());
        for (std::size_t k = 0; k < cells.size(); ++k)
            std::visit([&](const auto& cell) { row[table.columns.at(k).key] = cell; }, cells[k]);
    }
    return {{"title", table.title}, {"columns", columns}, {"rows", rows}};
}

Json jsonOf(const Plot& plot) {
    Json all = Json::array();
    for (const Series& series : plot.series) {
        Json x = Json::array(), y = Json::array();
        for (const Point& point : series.points) {
            x.push_back(point.x);
            y.push_back(point.y);
        }
        all.push_back({{"name", series.name}, {"x", x}, {"y", y}});
    }
    return {{"title", plot.title}, {"x", jsonOf(plot.x)}, {"y", jsonOf(plot.y)}, {"series", all}};
}

}  // namespace

std::string jsonOf(const Report& report) {
    const Result& result = report.result;
    Json tables = Json::object(), plots = Json::object();
    for (const Table& table : result.tables) tables[table.key] = jsonOf(table);
    for (const Plot& plot : result.plots) plots[plot.key] = jsonOf(plot);
    const Json top{{"format", 1},
                   {"experiment", report.experiment},
                   {"size", report.size},
                   {"soil", report.soil.empty() ? Json() : Json(report.soil)},
                   {"seed", report.seed},
                   {"command", report.command},
                   {"backend", nameOf(report.choice.backend)},
                   {"backend_reason", report.choice.reason},
                   {"device_fault", report.deviceFault.empty() ? Json() : Json(report.deviceFault)},
                   {"wall_s", report.wallTime},
                   {"warnings", result.warnings},
                   {"settings", jsonOf(result.settings)},
                   {"figures", jsonOf(result.figures)},
                   {"tables", tables},
                   {"plots", plots}};
    return top.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace berm::lab
