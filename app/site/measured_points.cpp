#include "app/site/measured_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "app/files/utf8.hpp"
#include "app/files/wording.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
constexpr double kHighest = 12000, kFarthest = 1e8;  // m
constexpr std::size_t kMostNamed = 5;

bool hasHeight(const MeasuredPoint& point) {
    return !std::isnan(point.place.z);
}

// What `of` gives for each point that has a height.
template <class Of>
std::vector<double> valuesOf(const MeasuredPoints& measured, const Of& of) {
    std::vector<double> values;
    values.reserve(measured.points.size());
    for (const MeasuredPoint& point : measured.points) {
        if (hasHeight(point)) values.push_back(of(point.place));
    }
    return values;
}

template <class Test>
std::vector<std::uint32_t> pointsWhere(const MeasuredPoints& measured, const Test& test) {
    std::vector<std::uint32_t> found;
    for (std::uint32_t k = 0; k < measured.points.size(); ++k) {
        if (test(measured.points[k].place)) found.push_back(k);
    }
    return found;
}

double medianOf(std::vector<double> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

Vec2 middleOf(const MeasuredPoints& measured) {
    return {medianOf(valuesOf(measured, [](const Vec3& place) { return place.x; })),
            medianOf(valuesOf(measured, [](const Vec3& place) { return place.y; }))};
}

// The distance that most lie within, if the few others begin `least` farther out, and at four times as far.
double reachOfMost(std::vector<double> distances, double least) {
    if (distances.size() < 5) return kInfinity;
    const auto few = static_cast<std::ptrdiff_t>(std::max<std::size_t>(1, distances.size() / 10));
    const auto last = distances.end() - few - 1;
    std::nth_element(distances.begin(), last, distances.end());
    std::sort(last, distances.end());
    const auto gap = std::adjacent_find(
        last, distances.end(), [&](double near, double far) { return far > std::max(4 * near, near + least); });
    return gap == distances.end() ? kInfinity : *gap;
}

// No ground has these heights.
bool surelyFiller(double z) {
    const double whole = std::floor(std::abs(z));
    return (z < 0 && whole == 9999) || whole == 99999 || whole == 999999 || whole == 9999999 || whole >= 1e9 ||
           z == -32768 || z == -32767 || z == 65535;
}

// A mine or a mountain may have these.
bool perhapsFiller(double z) {
    static constexpr std::array kFillers{-99.0,   -99.9,    -99.99, -99.999, -999.0,  -999.9,   -999.99, -999.999,
                                         -999.25, -10000.0, 9999.0, 9999.9,  9999.99, 9999.999, 32767.0};
    return std::find(kFillers.begin(), kFillers.end(), z) != kFillers.end();
}

void blankFillers(MeasuredPoints& measured, const SurveyOptions& options, SurveyFile& survey) {
    constexpr double kApart = 50;  // from every other height, in the file's unit
    double lowest = kInfinity, highest = -kInfinity;
    std::vector<std::uint32_t> suspects, empty;
    for (std::uint32_t k = 0; k < measured.points.size(); ++k) {
        const double z = measured.points[k].place.z;
        if (std::isnan(z)) {
            empty.push_back(k);
        } else if (z == options.noData || surelyFiller(z) || (!options.noData && perhapsFiller(z))) {
            suspects.push_back(k);
        } else {
            lowest = std::min(lowest, z);
            highest = std::max(highest, z);
        }
    }
    std::map<double, std::vector<std::uint32_t>> fillers;
    for (const std::uint32_t k : suspects) {
        double& z = measured.points[k].place.z;
        const bool apart = lowest <= highest && (z < lowest - kApart || z > highest + kApart);
        if (z != options.noData && !surelyFiller(z) && !apart) continue;
        fillers[fillers.size() < kMostNamed || fillers.contains(z) ? z : fillers.begin()->first].push_back(k);
        z = kNone;
    }
    const auto warn = [&](const std::vector<std::uint32_t>& some, const std::string& height, const std::string& more) {
        const bool one = some.size() == 1;
        survey.leftOut += static_cast<std::int64_t>(some.size());
        survey.warnings.push_back(fmt::format("{} {} {}, and {} toward nothing: {}.{}", some.size(),
                                              one ? "point has" : "points have", height, one ? "counts" : "count",
                                              measured.namesOf(some, {}), more));
    };
    for (const auto& [z, some] : fillers) {
        const bool guessed = z != options.noData && !surelyFiller(z);
        warn(some, fmt::format("the filler height {}", z),
             guessed ? fmt::format(" If it is real, give another filler with {}.", options.named("no_data")) : "");
    }
    if (!empty.empty()) warn(empty, "no height", "");
}

// Returns their numbers. The far corners of a design, which lie all round its detail, are not strays.
std::vector<std::uint32_t> findStrays(const MeasuredPoints& measured, const Vec2& middle, const Vec2& scale,
                                      double leastGap) {
    constexpr double kFarFromOrigin = 10000;  // m
    const auto distance = [&](const Vec3& place) { return glm::length((Vec2(place) - middle) * scale); };
    const auto isOrigin = [&, far = distance(Vec3(0)) > std::max(kFarFromOrigin, leastGap)](const Vec3& place) {
        return far && place.x == 0 && place.y == 0;
    };
    std::vector<double> distances = valuesOf(measured, [&](const Vec3& at) { return isOrigin(at) ? 0 : distance(at); });
    double reach = reachOfMost(distances, leastGap);
    const auto isStray = [&](const Vec3& at) { return !std::isnan(at.z) && (isOrigin(at) || distance(at) > reach); };

    const std::vector<std::uint32_t> far = pointsWhere(measured, isStray);
    SiteBox frame;
    double framed = 0;
    std::size_t corners = 0;
    for (const std::uint32_t k : far) {
        const Vec3& place = measured.points[k].place;
        if (distance(place) > kFarFromOrigin) continue;
        frame.add(place);
        framed = std::max(framed, distance(place));
        ++corners;
    }
    if (corners >= 3 && frame.holds(middle)) reach = framed;
    return pointsWhere(measured, isStray);
}

// A first look at the unit, from the half of the points that is nearest the middle, so that no stray has a say. Returns
// the metres in it. Numbers too close together to be a site in metres are stated to be degrees.
Vec2 judgeUnit(const MeasuredPoints& measured, const Vec2& middle, StatedReference& stated,
               const SurveyOptions& options, SurveyFile& survey) {
    constexpr double kWidestInDegrees = 0.1;
    const auto offset = [&](const Vec3& place) { return glm::length(Vec2(place) - middle); };
    const double near = medianOf(valuesOf(measured, offset));
    SiteBox core;
    for (const MeasuredPoint& point : measured.points) {
        if (hasHeight(point) && offset(point.place) <= near) core.add(point.place);
    }
    SurveyFile trial{.file = survey.file, .format = survey.format, .kind = survey.kind};
    settleReference(trial, stated, options, core.low, core.high);
    const bool small = near > 0 && near < kWidestInDegrees && glm::length(middle) > 1;
    if (trial.georeference.unitStated || !small || std::max(std::abs(middle.x), std::abs(middle.y)) > 180) {
        return trial.georeference.scale;
    }
    if (std::abs(middle.y) > 90) {
        refuseLine(survey.file, measured.points[0].line,
                   fmt::format("its numbers look like degrees, but {} is no latitude; give their order with {}, or "
                               "their unit with {}",
                               middle.y, options.named(survey.format == "LandXML" ? "axes" : "columns"),
                               options.named("unit")));
    }
    survey.assumed.push_back(fmt::format(
        "Its numbers look like degrees, and are read so: longitude {:.4f}, latitude {:.4f}; {} says otherwise.",
        middle.x, middle.y, options.named("unit")));
    stated.unit = trial.georeference.unit = LengthUnit::degree;
    trial.georeference.layFlat(core.low, core.high);
    return trial.georeference.scale;
}

void leaveOutStrays(MeasuredPoints& measured, bool joined, StatedReference& stated, const SurveyOptions& options,
                    SurveyFile& survey) {
    const Vec2 middle = middleOf(measured), scale = judgeUnit(measured, middle, stated, options, survey);
    const double leastGap = std::max(joined ? 10000.0 : 250.0, options.longestEdge.value_or(0));  // m
    const std::vector<std::uint32_t> strays = findStrays(measured, middle, scale, leastGap);
    if (strays.empty()) return;
    const std::string names = measured.namesOf(strays, [&](const Vec3& place) {
        return fmt::format("east {}, north {}, {:.0f} m away", place.x, place.y,
                           glm::length((Vec2(place) - middle) * scale));
    });
    survey.warnings.push_back(fmt::format("Left out as wild, far from all the other points: {}. A {} that reaches {}.",
                                          names, options.named("longest_edge"),
                                          strays.size() == 1 ? "it keeps it" : "them keeps them"));
    for (const std::uint32_t k : strays) measured.points[k].place = Vec3(kNone);
}

void checkRange(const MeasuredPoints& measured, const MeasuredPoint& point, const Vec3& metres,
                const SurveyOptions& options, const SurveyFile& survey) {
    if (std::max(std::abs(metres.x), std::abs(metres.y)) > kFarthest) {
        refuseLine(survey.file, point.line,
                   fmt::format("a point may lie at most {} m from the origin, got east {}, north {}", kFarthest,
                               point.place.x, point.place.y));
    }
    if (std::abs(metres.z) <= kHighest) return;
    const std::string name(measured.text.substr(point.nameAt, point.nameSize));
    refuseLine(survey.file, point.line,
               fmt::format("the height{} must be within {} m of 0, got {}; if that marks a gap, give it as {}{}",
                           name.empty() ? "" : " of point " + inQuotes(name), kHighest, point.place.z,
                           options.named("no_data"),
                           survey.format == "LandXML"
                               ? ""
                               : ", and if it is no height, give the order with " + options.named("columns")));
}

}  // namespace

void MeasuredPoints::add(const Vec3& place, std::size_t line, std::string_view name) {
    points.push_back({place, static_cast<std::uint32_t>(line),
                      name.empty() ? 0 : static_cast<std::uint32_t>(name.data() - text.data()),
                      static_cast<std::uint32_t>(name.size())});
}

std::string MeasuredPoints::nameOf(const MeasuredPoint& point) const {
    const std::string name = mendedUtf8(std::string(text.substr(point.nameAt, point.nameSize)));
    if (name.empty()) return fmt::format("line {}", point.line);
    return fmt::format("point {} on line {}", allDigits(name) && name.size() < 20 ? name : inQuotes(name), point.line);
}

std::string MeasuredPoints::namesOf(std::span<const std::uint32_t> some,
                                    const std::function<std::string(const Vec3&)>& detail) const {
    std::string names;
    for (const std::uint32_t k : some.first(std::min(some.size(), kMostNamed))) {
        names += (names.empty() ? "" : ", ") + nameOf(points[k]);
        if (detail) names += fmt::format(" ({})", detail(points[k].place));
    }
    return some.size() > kMostNamed ? fmt::format("{} and {} more", names, some.size() - kMostNamed) : names;
}

void placePoints(MeasuredPoints& measured, bool joined, StatedReference stated, const SurveyOptions& options,
                 SurveyFile& survey) {
    blankFillers(measured, options, survey);
    const auto count = std::count_if(measured.points.begin(), measured.points.end(), hasHeight);
    if (count < 3) {
        refuseLine(survey.file, measured.points.empty() ? 0 : measured.points.back().line,
                   fmt::format("a surface needs three or more points that have a height, got {}", count));
    }
    for (MeasuredPoint& point : measured.points) point.place *= measured.unitSize;
    leaveOutStrays(measured, joined, stated, options, survey);

    SiteBox own;
    for (const MeasuredPoint& point : measured.points) {
        if (hasHeight(point)) own.add(point.place);
    }
    settleReference(survey, stated, options, own.low, own.high);
    for (MeasuredPoint& point : measured.points) {
        const Vec3 metres = survey.georeference.toMetres(point.place);
        if (hasHeight(point)) checkRange(measured, point, metres, options, survey);
        point.place = metres;
    }
}

// A spike stands clear of all its neighbours by more than they differ, and more steeply than ground does.
void warnOfSpikes(const MeasuredPoints& measured, std::span<const TinFace> faces, const SurveyOptions& options,
                  SurveyFile& survey) {
    constexpr double kLeastSpike = 2, kTallSpike = 30, kLeastGap = 100;  // m
    struct Neighbours {
        float lowest = INFINITY, highest = -INFINITY;  // above the point, m
        float nearest = INFINITY;                      // squared, m^2
    };
    std::vector<Neighbours> around(measured.points.size());
    for (const TinFace& face : faces) {
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3 step = measured.points[face[(k + 1) % 3]].place - measured.points[face[k]].place;
            if (std::isnan(step.z)) continue;
            const auto note = [&](Neighbours& of, double rise) {
                of = {std::min<float>(of.lowest, rise), std::max<float>(of.highest, rise),
                      std::min<float>(of.nearest, square(step.x) + square(step.y))};
            };
            note(around[face[k]], step.z);
            note(around[face[(k + 1) % 3]], -step.z);
        }
    }
    const double usual = medianOf(valuesOf(measured, [](const Vec3& place) { return place.z; }));
    const double reach =
        reachOfMost(valuesOf(measured, [&](const Vec3& at) { return std::abs(at.z - usual); }), kLeastGap);

    std::vector<std::uint32_t> spikes;
    for (std::uint32_t k = 0; k < around.size(); ++k) {
        const auto [lowest, highest, nearest] = around[k];
        const double clear = std::max(lowest, -highest), run = std::sqrt(nearest);
        const bool spike = lowest <= highest && clear > std::max<double>(kLeastSpike, 3 * (highest - lowest)) &&
                           clear > (clear > kTallSpike ? run / 2 : run);
        if (spike || std::abs(measured.points[k].place.z - usual) > reach) spikes.push_back(k);
    }
    if (spikes.empty()) return;
    const std::string names = measured.namesOf(spikes, [&](const Vec3& place) {
        return fmt::format("height {:.10g}", survey.georeference.toOwn(place).z / measured.unitSize.z);
    });
    survey.warnings.push_back(
        fmt::format("Likely wild, far above or below the ground around, but kept: {}. To leave a height out, give it "
                    "as {}.",
                    names, options.named("no_data")));
}

// No northing passes 10,000 km, but an easting that starts with its zone's number may. An easting of thousands of km
// with a northing of hundreds is what UTM's numbers look like when changed over, and few real grids have it.
bool looksSwapped(const SurveyFile& survey) {
    if (survey.georeference.unit != LengthUnit::metre) return false;
    const Vec3& place = survey.tin->points.front();
    if (place.y > 1.01e7) return place.x > 0 && place.x < 1e7;
    const bool utm = survey.georeference.systemName.find("UTM") != std::string::npos;
    return place.y > 1e5 && place.y < 9e5 && place.x > (utm ? 1e6 : 3e6) && place.x < 1e7;
}

Tin tinOfMeasured(const MeasuredPoints& measured, std::vector<TinFace> faces) {
    constexpr std::uint32_t kGone = ~0U;
    Tin tin;
    tin.points.reserve(measured.points.size());
    std::vector<std::uint32_t> numbers;
    numbers.reserve(measured.points.size());
    for (const MeasuredPoint& point : measured.points) {
        numbers.push_back(hasHeight(point) ? tin.points.size() : kGone);
        if (hasHeight(point)) tin.points.push_back(point.place);
    }
    if (tin.points.size() < measured.points.size()) {
        for (TinFace& face : faces) face = {numbers[face[0]], numbers[face[1]], numbers[face[2]]};
        std::erase_if(faces, [](const TinFace& face) { return std::max({face[0], face[1], face[2]}) == kGone; });
    }
    tin.faces = std::move(faces);
    return tin;
}

}  // namespace berm
