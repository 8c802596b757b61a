// A report as one page, with its plots drawn in it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "app/files/html.hpp"
#include "app/files/svg.hpp"
#include "app/lab/report/report.hpp"

namespace berm::lab {
namespace {

using html::escaped;

constexpr double kLeft = 62, kRight = 18, kTop = 10, kBottom = 42;

struct Room {
    double across = 0, up = 0, mostUp = 0;  // inside the axes
    double marksAcross = 0, marksUp = 0;    // at most
};
constexpr Room kFull{650, 270, 420, 10, 7}, kHalf{271, 150, 220, 7, 6};

// With more plots than this, they stand in pairs.
constexpr std::size_t kMostFullPlots = 3;

// A table breaks its headings, and never its names. One of many columns widens the page.
constexpr const char* kStyle =
    "<style>.data{overflow-x:auto}.data th{white-space:normal}.data td{white-space:nowrap}"
    "body:has(.wide){max-width:1040px}.wide table{font-size:11px}.wide th{font-size:10px}.wide th,.wide "
    "td{padding-right:5px}"
    ".pair h2{font-size:13px;margin:22px 0 4px}</style>\n";
constexpr std::array kColours{"#3d6fa8", "#e57d3a", "#2f9450", "#cf4a38", "#8a5fb0", "#a9642b", "#1fa3b0", "#59626e"};

bool isFinite(const Point& point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

struct Axis {
    double low = std::numeric_limits<double>::infinity(), high = -low;
    double step = 1;    // between marks
    double length = 0;  // on the page

    void takeIn(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    void giveRoom() {
        if (low > high) takeIn(0);
        if (high - low <= 1e-9 * std::max(std::abs(high), 1e-200)) high = low + std::max(std::abs(low) / 10, 1.0);
    }
    void endAtMarks(double between) {
        step = between;
        low = step * std::floor(low / step + 1e-2);
        high = std::max(step * std::ceil(high / step - 1e-2), low + step);
    }
    int marks() const { return static_cast<int>(std::lround((high - low) / step)) + 1; }
    double mark(int k) const { return step * (std::round(low / step) + k) + 0.0; }
    double place(double value) const { return length * (value - low) / (high - low); }
};

struct Frame {
    Axis x, y;

    Frame(const Plot& plot, const Room& room) {
        takeIn({0, 0});
        for (const Series& series : plot.series) {
            for (const Point& point : series.points) takeIn(point);
        }
        x.giveRoom();
        y.giveRoom();
        const double across = html::roundStep((x.high - x.low) / room.marksAcross),
                     up = html::roundStep((y.high - y.low) / room.marksUp);
        x.endAtMarks(plot.equalAxes ? std::max(across, up) : across);
        y.endAtMarks(plot.equalAxes ? std::max(across, up) : up);
        const double scale = std::min(room.across / (x.high - x.low), room.mostUp / (y.high - y.low));
        x.length = plot.equalAxes ? scale * (x.high - x.low) : room.across;
        y.length = plot.equalAxes ? scale * (y.high - y.low) : room.up;
    }

    void takeIn(const Point& point) {
        if (!isFinite(point)) return;
        x.takeIn(point.x);
        y.takeIn(point.y);
    }
    Point place(const Point& point) const { return {kLeft + x.place(point.x), kTop + y.length - y.place(point.y)}; }
};

std::string gridOf(const Plot& plot, const Frame& frame) {
    const double bottom = kTop + frame.y.length;
    const auto rule = [](double value) { return value == 0 ? "#aab1ba" : "#e3e6ea"; };
    std::string body;
    for (int k = 0; k < frame.x.marks(); ++k) {
        const double value = frame.x.mark(k), x = frame.place({value, 0}).x;
        body += html::block(x - 0.5, kTop, 1, frame.y.length, rule(value));
        body += html::label(x, bottom + 16, fmt::format("{:.6g}", value));
    }
    for (int k = 0; k < frame.y.marks(); ++k) {
        const double value = frame.y.mark(k), y = frame.place({0, value}).y;
        body += html::block(kLeft, y - 0.5, frame.x.length, 1, rule(value));
        body += html::label(kLeft - 6, y + 4, fmt::format("{:.6g}", value), "end");
    }
    return fmt::format(R"svg({}{}<g transform="rotate(-90)">{}</g>)svg", body,
                       html::label(kLeft + frame.x.length / 2, bottom + 35, headingOf(plot.x)),
                       html::label(-kTop - frame.y.length / 2, 13, headingOf(plot.y)));
}

const char* colourOf(const Plot& plot, std::size_t series) {
    if (plot.series[series].colour == kPaleSeries) return "#cdd2d8";
    return kColours.at(plot.series[series].colour.value_or(series) % kColours.size());
}

// A line breaks where a point is missing.
std::string curveOf(const Series& series, const char* colour, const Frame& frame) {
    const bool dots = series.style == Series::Style::dots;
    std::string marks;
    bool joined = false;
    for (const Point& point : series.points) {
        const Point at = frame.place(point);
        if (isFinite(point) && dots) {
            marks += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", at.x, at.y,
                                 series.points.size() > 200 ? 1.5 : 3.5);
        } else if (isFinite(point)) {
            marks += fmt::format("{}{:.1f} {:.1f}", joined ? 'L' : 'M', at.x, at.y);
        }
        joined = isFinite(point);
    }
    if (dots) return fmt::format(R"(<g fill="{}">{}</g>)", colour, marks);
    return fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="1.7" stroke-linejoin="round"{}/>)", marks,
                       colour, series.style == Series::Style::dashes ? R"( stroke-dasharray="6 4")" : "");
}

std::string keyOf(const Plot& plot) {
    constexpr std::array kShapes{
        "width:18px;height:3px;vertical-align:3px",
        "width:18px;height:3px;vertical-align:3px;background-image:linear-gradient(90deg,#0000 38%,#fff 0 62%,#0000 0)",
        "border-radius:6px"};
    std::string swatches;
    for (std::size_t k = 0; k < plot.series.size(); ++k) {
        const Series& series = plot.series[k];
        if (!series.name.empty())
            swatches +=
                html::swatch(colourOf(plot, k), series.name, kShapes.at(static_cast<std::size_t>(series.style)));
    }
    return html::key(swatches);
}

std::string htmlOf(const std::vector<Figure>& figures) {
    const bool compared = std::any_of(figures.begin(), figures.end(),
                                      [](const Figure& one) { return one.reference || !one.source.empty(); });
    std::vector<std::string> headings{"", ">Value", "", ">Reference", "Source"};
    headings.resize(compared ? 5 : 3);
    std::vector<std::vector<std::string>> rows;
    for (const Figure& one : figures) {
        rows.push_back({escaped(one.label), "<b>" + rounded(one.value) + "</b>", escaped(one.unit),
                        one.reference ? rounded(*one.reference) : "", escaped(one.source)});
        rows.back().resize(headings.size());
    }
    return html::table(headings, rows);
}

std::string htmlOf(const Table& table) {
    if (table.rows.empty()) return "";
    std::vector<std::string> headings;
    for (std::size_t k = 0; k < table.columns.size(); ++k)
        headings.push_back((std::holds_alternative<double>(table.rows[0].at(k)) ? ">" : "") +
                           headingOf(table.columns[k]));
    std::vector<std::vector<std::string>> rows;
    for (const std::vector<Cell>& row : table.rows) {
        rows.emplace_back();
        for (const Cell& cell : row) rows.back().push_back(escaped(rounded(cell)));
    }
    return fmt::format(R"(<div class="data{}">{}</div>)", headings.size() > 11 ? " wide" : "",
                       html::table(headings, rows));
}

std::string htmlOf(const std::vector<Table>& tables, Table::Shown shown) {
    std::string body;
    for (const Table& table : tables) {
        if (table.shown == shown) body += html::section(table.title, htmlOf(table), false);
    }
    return body;
}

std::string htmlOf(const std::vector<Plot>& plots) {
    const auto section = [&](std::size_t k, bool half) {
        return html::section(plots[k].title, svgOf(plots[k], half) + keyOf(plots[k]));
    };
    std::string body;
    std::size_t k = 0;
    for (; plots.size() > kMostFullPlots && k + 1 < plots.size(); k += 2)
        body += html::pair(section(k, true), section(k + 1, true));
    for (; k < plots.size(); ++k) body += section(k, false);
    return body;
}

}  // namespace

std::string svgOf(const Plot& plot, bool halfWidth) {
    const Room& room = halfWidth ? kHalf : kFull;
    const Frame frame(plot, room);
    std::string body = gridOf(plot, frame);
    for (std::size_t k = 0; k < plot.series.size(); ++k) body += curveOf(plot.series[k], colourOf(plot, k), frame);
    return html::svg(kLeft + room.across + kRight, kTop + frame.y.length + kBottom, plot.title, body);
}

std::string pageOf(const Report& report) {
    const Result& result = report.result;
    std::string body = kStyle;
    for (const std::string& warning : result.warnings)
        body += fmt::format("<p>{} {}</p>\n", html::badge("Warning", html::Tone::wary), escaped(warning));
    body += html::section("Results", htmlOf(result.figures));
    body += htmlOf(result.tables, Table::Shown::everywhere);
    body += htmlOf(result.plots);
    for (const Attachment& file : result.attachments) {
        if (file.name.ends_with(".svg")) body += html::section(file.name, file.bytes, false);
    }
    body += htmlOf(result.tables, Table::Shown::onPage);
    body += html::section(
        "Method", (result.method.empty() ? "" : "<p>" + escaped(result.method) + "</p>") + htmlOf(result.settings));
    return html::document("Soil lab", result.title, "<code>" + escaped(report.command) + "</code>", body,
                          fmt::format("Simulated by Berm in {} s.", rounded(report.wallTime)));
}

}  // namespace berm::lab
