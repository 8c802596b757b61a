#include "app/records/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "app/files/svg.hpp"
#include "app/records/html.hpp"
#include "app/records/words.hpp"

namespace berm::html {
namespace {

constexpr double kWidth = 730;
constexpr const char *kGood = "#2f9450", *kBad = "#cf4a38", *kWary = "#f0a81e", *kBlue = "#3d6fa8", *kRule = "#e3e6ea";
constexpr std::array kPhaseColours{"#a9642b", "#f0a81e", "#3d6fa8", "#9cc0e4", "#c4c9d0"};

// From the lowest ground to the highest. The limits are those between the colours on either side of zero, mm.
constexpr std::array kMapColours{"#1d4a8c", "#3f7fc4", "#86b5e0", "#cfe2f3", "#8fcf9a",
                                 "#fde9c0", "#f7bd6b", "#e57d3a", "#ad3420"};
constexpr std::array kDesignLimits{25, 50, 100, 250}, kGroundLimits{50, 250, 500, 1000};

std::size_t colourOf(int above, const std::array<int, 4>& limits) {
    const auto band = std::lower_bound(limits.begin(), limits.end(), std::abs(above)) - limits.begin();
    return static_cast<std::size_t>(above < 0 ? 4 - band : 4 + band);
}

const char* mapColour(std::size_t colour, bool againstDesign) {
    return colour == 4 && !againstDesign ? "#e4e0d6" : kMapColours.at(colour);
}

// One path for each colour, of runs along the rows, in units of one sample.
std::string mapCells(const CutFillMap& map) {
    constexpr std::size_t kGap = kMapColours.size();
    std::array<std::string, kGap + 1> paths;
    const std::array<int, 4>& limits = map.againstDesign ? kDesignLimits : kGroundLimits;
    for (int row = 0; row < map.rows; ++row) {
        const auto at = [&](int column) {
            const int above = map.above[static_cast<std::size_t>(row) * map.columns + column];
            if (above == CutFillMap::kNoData) return (row + column) % 4 == 0 ? kGap : paths.size();
            return above == CutFillMap::kNothing ? paths.size() : colourOf(above, limits);
        };
        for (int from = 0, to = 0; from < map.columns; from = to) {
            const std::size_t colour = at(from);
            while (to < map.columns && at(to) == colour) ++to;
            if (colour == paths.size()) continue;
            paths.at(colour) += fmt::format("M{0} {1}h{2}v1h-{2}z", from, map.rows - 1 - row, to - from);
        }
    }
    std::string cells = block(0, 0, map.columns, map.rows, "#f3f5f7");
    for (std::size_t k = 0; k < paths.size(); ++k) {
        if (!paths.at(k).empty())
            cells += fmt::format(R"(<path fill="{}" d="{}"/>)", k == kGap ? "#59626e" : mapColour(k, map.againstDesign),
                                 paths.at(k));
    }
    return cells;
}

std::string mapMargins(const CutFillMap& map, Vec2 corner, double cell) {
    const double width = cell * map.columns, height = cell * map.rows, perMetre = cell / map.spacing;
    const double step = roundStep(70 / perMetre), bottom = corner.y + height;
    const Vec2 low = map.first - Vec2(map.spacing / 2), first = glm::ceil(low / step) * step;
    std::string body;
    for (int k = 0; k < 20; ++k) {
        const Vec2 at = first + Vec2(k * step), in = (at - low) * perMetre;
        if (in.x <= width)
            body += block(corner.x + in.x, bottom, 1, 4, "#59626e") +
                    label(corner.x + in.x, bottom + 16, fmt::format("{:.10g}", at.x + 0.0));
        if (in.y <= height)
            body += block(corner.x - 4, bottom - in.y, 4, 1, "#59626e") +
                    label(corner.x - 7, bottom - in.y + 4, fmt::format("{:.10g}", at.y + 0.0), "end");
    }
    const double length = step * perMetre, x = corner.x + width + 24;
    body += block(corner.x, bottom + 29, length, 5, "#1c2129") +
            block(corner.x + length / 2, bottom + 30, length / 2 - 1, 3, "#fff");
    body += label(corner.x + length + 6, bottom + 35, fmt::format("{:g} m", step), "start");
    return body + fmt::format(R"(<path d="M{:.0f} {:.0f}l7 22l-7-5l-7 5z" fill="#1c2129"/>)", x, corner.y) +
           label(x, corner.y + 35, "N");
}

}  // namespace

std::string scoreDial(int total, bool passed) {
    return svg(
        104, 104, fmt::format("{} out of 100", total),
        fmt::format(R"svg(<g fill="none" stroke-width="10"><circle cx="52" cy="52" r="46" stroke="{}"/>)svg"
                    R"svg(<circle cx="52" cy="52" r="46" stroke="{}" pathLength="100" stroke-dasharray="{} 100" )svg"
                    R"svg(transform="rotate(-90 52 52)"/></g><text x="52" y="58" text-anchor="middle" )svg"
                    R"svg(style="font-size:32px;font-weight:700;fill:#1c2129">{}</text>{})svg",
                    kRule, passed ? kGood : kBad, total, total, label(52, 74, "of 100")));
}

std::string progressChart(const std::vector<ProgressPoint>& points) {
    if (points.empty()) return "";
    const double pitch = (kWidth - 40) / static_cast<double>(points.size());
    const auto height = [](double score) { return static_cast<int>(std::lround(160 - 1.5 * score)); };
    std::string body, trend, marks, day;
    for (int score = 0; score <= 100; score += 25) {
        body += block(30, height(score), kWidth, 1, kRule) + label(24, height(score) + 4, std::to_string(score), "end");
    }
    double sum = 0, labelled = -100;
    for (std::size_t k = 0; k < points.size(); ++k) {
        const ProgressPoint& point = points[k];
        const auto x = static_cast<int>(35 + pitch * (static_cast<double>(k) + 0.5));
        sum += point.total - (k >= 5 ? points[k - 5].total : 0);
        trend += fmt::format("{},{} ", x, height(sum / static_cast<double>(std::min<std::size_t>(k + 1, 5))));
        marks += fmt::format(R"(<rect x="{}" y="{}" width="8" height="8" rx="{}" fill="{}" stroke="{}"/>)", x - 4,
                             height(point.total) - 4, point.exam ? 0 : 4, point.passed ? kGood : "#fff",
                             point.passed ? kGood : kBad);
        if (x < labelled + 90 || x > kWidth - 32 || localDay(point.at) == day) continue;
        day = localDay(point.at);
        labelled = x;
        body += block(x, 160, 1, 5, "#59626e") + label(x, 178, day);
    }
    body +=
        fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/><g stroke-width="1.6">{}</g>)",
                    trend, kBlue, marks);
    return svg(kWidth, 184, "The score of each attempt, in order", body) +
           key(swatch(kGood, "Passed", "border-radius:6px") +
               swatch("#fff", "Not passed", "border-radius:6px;border:2px solid #cf4a38") +
               swatch(kGood, "A square is an exam") + swatch(kBlue, "Mean of five", "height:2px;vertical-align:3px"));
}

std::string sparkline(const std::vector<ProgressPoint>& points) {
    if (points.empty()) return "";
    const double pitch = std::min(8.0, 110 / static_cast<double>(points.size()));
    std::string body;
    double x = 0;
    for (const ProgressPoint& point : points) {
        const double height = 1 + 0.19 * point.total;
        body += block(std::exchange(x, x + pitch), 20 - height, 0.75 * pitch, height, point.passed ? kGood : "#aab1ba");
    }
    return svg(110, 20, "The score of each attempt", body, " class=\"spark\"");
}

std::string timeline(const Score& score) {
    if (!(score.time > 0)) return "";
    const auto place = [&](double time) { return 14 + (kWidth - 28) * std::clamp(time / score.time, 0.0, 1.0); };
    std::string body = block(14, 18, kWidth - 28, 16, kRule);
    double from = place(0);
    for (std::size_t k = 0; k < score.steps.size(); ++k) {
        const std::optional<double>& done = score.steps[k].doneAt;
        if (!done) break;
        body += block(from, 18, place(*done) - from - 1, 16, "#cfe2f3");
        if (place(*done) - from > 16) body += label((from + place(*done)) / 2, 30, std::to_string(k + 1));
        from = place(*done);
    }
    for (const Fault& fault : score.faults) {
        body += fmt::format(R"(<path d="M{:.0f} 17l-5-12h10z" fill="{}"/>)", place(fault.time),
                            fault.severity == Severity::warning ? kWary : kBad);
    }
    for (int k = 0; k <= 4; ++k) body += label(place(score.time * k / 4), 48, clockText(score.time * k / 4));
    return svg(kWidth, 54, "The steps and faults in order of time", body);
}

Phases meanPhases(const std::vector<Cycle>& cycles) {
    Phases mean{};
    for (const Cycle& cycle : cycles) {
        for (std::size_t k = 0; k < mean.size(); ++k)
            mean.at(k) += cycle.phases.at(k) / static_cast<double>(cycles.size());
    }
    return mean;
}

double sumOf(const Phases& phases) {
    return std::accumulate(phases.begin(), phases.end(), 0.0);
}

std::string cycleChart(const std::vector<Cycle>& cycles) {
    constexpr std::ptrdiff_t kMostColumns = 30;
    const std::ptrdiff_t count = std::ssize(cycles), group = (count + kMostColumns - 1) / kMostColumns;
    std::vector<Phases> columns;
    double longest = 1;
    for (std::ptrdiff_t k = 0; k < count; k += group) {
        columns.push_back(meanPhases({cycles.begin() + k, cycles.begin() + std::min(k + group, count)}));
        longest = std::max(longest, sumOf(columns.back()));
    }
    const double step = roundStep(longest / 4), lines = std::min(4.0, std::ceil(longest / step)),
                 scale = 130 / (lines * step);
    const double pitch = std::min(40.0, 320 / static_cast<double>(std::max<std::size_t>(columns.size(), 1)));
    std::string body;
    for (int k = 0; k <= lines; ++k) {
        const double y = 140 - k * step * scale;
        body += block(36, y, 324, 1, kRule) + label(32, y + 4, fmt::format("{:g} s", k * step), "end");
    }
    for (std::size_t k = 0; k < columns.size(); ++k) {
        const double x = 40 + pitch * static_cast<double>(k);
        double y = 140;
        for (std::size_t phase = 0; phase < kPhaseColours.size(); ++phase) {
            y -= scale * columns[k].at(phase);
            body += block(x, y, 0.8 * pitch, scale * columns[k].at(phase), kPhaseColours.at(phase));
        }
        if (pitch > 18 || k % 3 == 0)
            body += label(x + 0.4 * pitch, 154, std::to_string(static_cast<std::ptrdiff_t>(k) * group + 1));
    }
    return svg(360, 160, "The time of each cycle, by its phases", body);
}

std::string phaseBar(const Phases& phases, double fullScale) {
    std::string body;
    double x = 0;
    for (std::size_t k = 0; k < phases.size(); ++k) {
        const double width = 300 * phases.at(k) / std::max(fullScale, 1.0);
        body += block(std::exchange(x, x + width), 3, width, 13, kPhaseColours.at(k));
    }
    return svg(300, 16, "The mean cycle, by its phases", body, " style=\"width:220px;margin-top:3px\"");
}

std::string phaseKey() {
    std::string swatches;
    for (std::size_t k = 0; k < kPhaseColours.size(); ++k)
        swatches += swatch(kPhaseColours.at(k), capitalised(Cycle::kPhaseNames.at(k)));
    return key(swatches);
}

bool hasMap(const Score& score) {
    const CutFillMap& map = score.map;
    return map.columns > 0 && map.rows > 0 && map.spacing > 0 &&
           std::ssize(map.above) == std::ptrdiff_t{map.columns} * map.rows;
}

std::string mapPicture(const CutFillMap& map, bool large) {
    const Vec2 room = large ? Vec2(kWidth - 130, 300) : Vec2(170, 110);
    const double cell = std::min(room.x / map.columns, room.y / map.rows), width = large ? kWidth : room.x;
    const Vec2 corner = large ? Vec2((width - cell * map.columns) / 2 + 5, 8) : Vec2(0);
    const std::string cells = fmt::format(
        R"svg(<g shape-rendering="crispEdges" transform="translate({:.1f} {:.1f}) scale({:.4f})">{}</g>)svg", corner.x,
        corner.y, cell, mapCells(map));
    return svg(width, cell * map.rows + (large ? 50 : 3), "Cut and fill map",
               large ? cells + mapMargins(map, corner, cell) : cells);
}

std::string mapKey(bool againstDesign) {
    const std::array<int, 4>& limits = againstDesign ? kDesignLimits : kGroundLimits;
    constexpr double kEach = 60, kStart = (kWidth - 9 * kEach) / 2;
    std::string body = label(kStart, 11, againstDesign ? "Below the design: needs fill" : "Cut", "start") +
                       label(kWidth / 2, 11, againstDesign ? "On grade" : "As it was") +
                       label(kWidth - kStart, 11, againstDesign ? "Above the design: needs cut" : "Fill", "end");
    for (std::size_t k = 0; k < kMapColours.size(); ++k) {
        const double x = kStart + kEach * static_cast<double>(k);
        body += block(x, 16, kEach, 12, mapColour(k, againstDesign));
        if (k > 0)
            body += label(x, 42, k < 5 ? fmt::format("−{}", limits.at(4 - k)) : fmt::format("+{}", limits.at(k - 5)));
    }
    return svg(kWidth, 46, "The map's colours", body + label(kWidth - kStart, 42, "mm", "end"));
}

}  // namespace berm::html
