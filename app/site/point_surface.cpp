#include "app/site/point_surface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "app/site/survey_text.hpp"

namespace berm {
namespace {

constexpr double kFinestStep = 1e-4;  // m; points that are nearer are one
constexpr double kBayWidth = 5;       // in usual spacings

using Points = std::vector<MeasuredPoint>;

// Sorts the points from west to east, as the sweep takes them, so that neighbours lie together in memory. The first
// of them match the places that are returned; those that repeat a place follow.
std::vector<WholePlace> sortIntoPlaces(MeasuredPoints& measured, SurveyFile& survey) {
    SiteBox box;
    for (const MeasuredPoint& point : measured.points) {
        if (!std::isnan(point.place.z)) box.add(point.place);
    }
    double step = kFinestStep;
    while (std::max(box.size().x, box.size().y) / step > 2e9) step *= 10;

    struct Entry {
        std::uint64_t place;
        std::uint32_t rank;  // a measured point comes before a hole, and then the first in the file
        bool operator<(const Entry& other) const {
            return place != other.place ? place < other.place : rank < other.rank;
        }
    };
    constexpr std::uint32_t kHole = 1U << 31U;
    std::vector<Entry> entries;
    entries.reserve(measured.points.size());
    for (std::uint32_t k = 0; k < measured.points.size(); ++k) {
        const Vec3& place = measured.points[k].place;
        if (std::isnan(place.x) || !box.holds(place)) continue;
        const auto whole = [&](double metres) { return static_cast<std::uint64_t>(std::llround(metres / step)); };
        entries.push_back(
            {whole(place.x - box.low.x) << 32U | whole(place.y - box.low.y), std::isnan(place.z) ? k | kHole : k});
    }
    std::sort(entries.begin(), entries.end());

    std::vector<WholePlace> places;
    Points sorted, repeats;
    std::vector<std::uint32_t> differing;
    places.reserve(entries.size());
    sorted.reserve(entries.size());
    for (std::size_t k = 0; k < entries.size(); ++k) {
        const auto [place, rank] = entries[k];
        const MeasuredPoint& point = measured.points[rank & ~kHole];
        if (k == 0 || place != entries[k - 1].place) {
            places.push_back({static_cast<std::int32_t>(place >> 32U), static_cast<std::int32_t>(place & ~0U)});
            sorted.push_back(point);
        } else if (rank < kHole) {
            repeats.push_back(point);
            if (std::abs(point.place.z - sorted.back().place.z) > 0.001) differing.push_back(rank);
        }
    }
    if (!differing.empty()) {
        std::sort(differing.begin(), differing.end());
        survey.warnings.push_back(
            fmt::format("In the place of an earlier point but at another height, and so not on the surface: {}.",
                        measured.namesOf(differing, {})));
    }
    sorted.insert(sorted.end(), repeats.begin(), repeats.end());
    measured.points = std::move(sorted);
    return places;
}

double squaredLength(const Points& points, std::uint32_t a, std::uint32_t b) {
    return square(points[a].place.x - points[b].place.x) + square(points[a].place.y - points[b].place.y);
}

double longestEdge(const Points& points, const TinFace& face) {
    return std::sqrt(std::max({squaredLength(points, face[0], face[1]), squaredLength(points, face[1], face[2]),
                               squaredLength(points, face[2], face[0])}));
}

double areaOf(const Points& points, const TinFace& face) {
    return twiceArea(points[face[0]].place, points[face[1]].place, points[face[2]].place) / 2;
}

double areaOf(const Points& points, const std::vector<TinFace>& faces) {
    double area = 0;
    for (const TinFace& face : faces) area += areaOf(points, face);
    return area;
}

// Of the longest edges, so that it is the distance between cross-sections, and not that along one.
double usualSpacing(const Points& points, const std::vector<TinFace>& faces) {
    std::vector<double> lengths;
    lengths.reserve(faces.size());
    for (const TinFace& face : faces) lengths.push_back(longestEdge(points, face));
    const auto middle = lengths.begin() + static_cast<std::ptrdiff_t>(lengths.size() / 2);
    std::nth_element(lengths.begin(), middle, lengths.end());
    return *middle;
}

// Which points are joined by a chain of short edges.
class Chains {
public:
    explicit Chains(std::size_t points) : leaders_(points) { std::iota(leaders_.begin(), leaders_.end(), 0); }

    bool joined(std::uint32_t a, std::uint32_t b) { return leader(a) == leader(b); }
    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = leader(a), second = leader(b);
        leaders_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::uint32_t leader(std::uint32_t point) {
        while (leaders_[point] != point) point = leaders_[point] = leaders_[leaders_[point]];
        return point;
    }

    std::vector<std::uint32_t> leaders_;
};

// A bay is where the survey's outline turns inward by more than `limit`. Its mouth is an edge on the rim, longer than
// that, whose ends the survey joins another way round by short edges; its faces lie behind that across other such
// edges. The long sides of a sparse design have no such way round, and stay.
void peelBays(const Points& points, double limit, std::vector<TinFace>& faces) {
    struct LongEdge {
        std::uint32_t from, to, face;
        bool operator<(const LongEdge& other) const { return from != other.from ? from < other.from : to < other.to; }
    };
    Chains chains(points.size());
    std::vector<LongEdge> edges;
    for (std::uint32_t f = 0; f < faces.size(); ++f) {
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t from = faces[f][k], to = faces[f][(k + 1) % 3];
            if (squaredLength(points, from, to) > square(limit)) {
                edges.push_back({from, to, f});
            } else {
                chains.join(from, to);
            }
        }
    }
    std::erase_if(edges, [&](const LongEdge& edge) { return !chains.joined(edge.from, edge.to); });
    std::sort(edges.begin(), edges.end());
    const auto across = [&](std::uint32_t from, std::uint32_t to) -> const LongEdge* {
        const auto twin = std::lower_bound(edges.begin(), edges.end(), LongEdge{to, from, 0});
        return twin != edges.end() && twin->from == to && twin->to == from ? &*twin : nullptr;
    };

    constexpr TinFace kPeeled{};
    std::vector<bool> reached(faces.size());
    std::vector<std::uint32_t> bay;
    for (const LongEdge& mouth : edges) {
        if (reached[mouth.face] || across(mouth.from, mouth.to) != nullptr) continue;
        bay = {mouth.face};
        reached[mouth.face] = true;
        double farthest = 0;  // from the mouth, times the mouth's length
        for (std::size_t b = 0; b < bay.size(); ++b) {
            const TinFace& face = faces[bay[b]];
            for (std::size_t k = 0; k < 3; ++k) {
                farthest = std::max(farthest, 2 * areaOf(points, TinFace{mouth.from, mouth.to, face[k]}));
                const LongEdge* next = across(face[k], face[(k + 1) % 3]);
                if (next == nullptr || reached[next->face]) continue;
                reached[next->face] = true;
                bay.push_back(next->face);
            }
        }
        if (farthest <= limit * std::sqrt(squaredLength(points, mouth.from, mouth.to))) continue;
        for (const std::uint32_t face : bay) faces[face] = kPeeled;
    }
    std::erase(faces, kPeeled);
}

void trimAsTold(const Points& points, const SurveyOptions& options, double limit, std::vector<TinFace>& faces,
                SurveyFile& survey) {
    const double spacing = usualSpacing(points, faces);
    std::erase_if(faces, [&](const TinFace& face) { return longestEdge(points, face) > limit + kFinestStep; });
    if (!faces.empty()) return;
    refuseLine(
        survey.file, 0,
        fmt::format("{} of {} m leaves no faces; most need {:.2f} m", options.named("longest_edge"), limit, spacing));
}

void trimBays(const Points& points, const SurveyOptions& options, std::vector<TinFace>& faces, SurveyFile& survey) {
    constexpr double kWorthTelling = 0.01;  // of the area
    const double limit = kBayWidth * usualSpacing(points, faces), whole = areaOf(points, faces);
    peelBays(points, limit, faces);
    if (const double peeled = whole - areaOf(points, faces); peeled > 0) {
        survey.assumed.push_back(
            fmt::format("Where the points' outline turns inward, {:.0f} m2 under faces longer than {:.1f} m is taken "
                        "as not surveyed; a larger {} keeps it.",
                        peeled, limit, options.named("longest_edge")));
    }
    double bridged = 0, longest = 0;
    for (const TinFace& face : faces) {
        const double length = longestEdge(points, face);
        if (length > limit) bridged += areaOf(points, face);
        longest = std::max(longest, length);
    }
    if (bridged <= kWorthTelling * whole) return;
    survey.assumed.push_back(fmt::format(
        "Faces up to {:.1f} m long bridge {:.0f} m2 that has no points; a smaller {} leaves such gaps open.", longest,
        bridged, options.named("longest_edge")));
}

// Rounding makes slivers of points on one line, and may turn them over.
void dropSlivers(const Points& points, std::vector<TinFace>& faces, const SurveyFile& survey) {
    constexpr double kNarrowest = 0.002;  // m, for the whole site
    std::erase_if(faces, [&](const TinFace& face) { return areaOf(points, face) <= 0; });
    SiteBox box;
    for (const MeasuredPoint& point : points) box.add(point.place);
    if (areaOf(points, faces) > kNarrowest * glm::length(box.size())) return;
    refuseLine(survey.file, 0, "all its points lie on one line in plan; a surface needs three that do not");
}

}  // namespace

void triangulate(MeasuredPoints measured, const SurveyOptions& options, SurveyFile& survey,
                 const OnProgress& progress) {
    const Points& points = measured.points;
    std::vector<TinFace> faces = delaunay(sortIntoPlaces(measured, survey), progressBetween(progress, 0.05, 0.95));
    dropSlivers(points, faces, survey);
    std::erase_if(faces, [&](const TinFace& face) {
        return std::isnan(points[face[0]].place.z + points[face[1]].place.z + points[face[2]].place.z);
    });
    if (faces.empty()) {
        // Holes that take all of a sparse design were never meant as holes.
        survey.warnings.emplace_back("The points with no height would leave no surface, so it passes over them.");
        std::erase_if(measured.points, [](const MeasuredPoint& point) { return std::isnan(point.place.z); });
        return triangulate(std::move(measured), options, survey, {});
    }
    if (options.longestEdge) {
        trimAsTold(points, options, *options.longestEdge, faces, survey);
    } else {
        trimBays(points, options, faces, survey);
    }
    warnOfSpikes(measured, faces, options, survey);
    survey.tin = std::make_shared<Tin>(tinOfMeasured(measured, std::move(faces)));
    if (progress) progress(1);
}

}  // namespace berm
