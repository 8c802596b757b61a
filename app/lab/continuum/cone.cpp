// The two cones of the continuum's paper, each dropped from three heights, at finer and finer spacings.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/lab/continuum/continuum_bin.hpp"
#include "app/lab/continuum/continuum_drop.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/trials.hpp"

namespace berm::lab {
namespace {

constexpr double kModulus = 2e6;                            // Pa
constexpr double kInertialNumber = 0.08, kViscosity = 0.2;  // as in the paper, like the markers
constexpr std::array kHeights{0.0, 0.5, 1.0};               // in the cone's lengths

// Lengths, masses and the modulus are not in the paper. They are from its authors' script for the test, Chrono's
// demo_FSI_Cone_Drop, which cites the report of the measurements (Williams, Chen, Rapp and Negrut, SBEL TR-2016-04).
struct Cone {
    double apexDeg, diameter, length, mass;  // m, m, kg
    const char* soil;
    double density, friction, fastFriction, grain;
};

// The paper gives the second cone a diameter of 9.2 mm. At its length and angle, that is its radius.
constexpr std::array kCones{Cone{60, 0.01986, 0.0221, 0.1357, "glass beads", 1500, 0.7, 0.8, 0.003},
                            Cone{30, 2 * 0.00921, 0.03436, 0.1411, "Ottawa sand", 1780, 0.8, 1, 0.0007}};

struct Drop {
    const Cone* cone;
    double height;                   // m
    std::vector<Penetration> paths;  // by spacing, from the coarsest

    // From the spacing before, as a share of the depth.
    double changeAt(std::size_t level) const {
        return level == 0 ? NAN : std::abs(1 - paths[level - 1].depth() / paths[level].depth());
    }
};

// What is left of its length above the point is a cylinder.
Convex shapeOf(const Cone& cone) {
    constexpr int kSides = 24;
    const double radius = cone.diameter / 2, point = radius / std::tan(radians(cone.apexDeg / 2));
    std::vector<Vec3> corners{Vec3(0)};
    for (int k = 0; k < kSides; ++k) {
        const Vec2 out = radius * Vec2(std::cos(2 * kPi * k / kSides), std::sin(2 * kPi * k / kSides));
        corners.emplace_back(out, point);
        if (cone.length > point) corners.emplace_back(out, cone.length);
    }
    return convexHull(corners, 0);
}

DropBin binFor(const Cone& cone, double spacing, const Request& request) {
    return {{.spacing = spacing,
             .artificialViscosity = kViscosity,
             .boundary = sph::Boundary::adami,
             .materials = {{.youngsModulus = kModulus,
                            .friction = cone.friction,
                            .extraFriction = cone.fastFriction - cone.friction,
                            .inertialNumber = kInertialNumber,
                            .grain = cone.grain}}},
            cone.density,
            request.bySize(Vec3(0.06, 0.06, 0.0525), Vec3(0.1))};
}

Table spacingsOf(const std::vector<Drop>& drops, const std::vector<double>& spacings, const Request& request) {
    Table table{"spacings",
                "How far the six depths move from the spacing before",
                {{"spacing_mm", "Spacing", "mm"},
                 {"particles", "Particles"},
                 {"mean_change_percent", "On average", "%"},
                 {"most_change_percent", "At most", "%"}},
                {},
                Table::Shown::everywhere};
    for (std::size_t level = 0; level < spacings.size(); ++level) {
        double mean = 0, most = NAN;
        for (const Drop& drop : drops) {
            mean += drop.changeAt(level) / static_cast<double>(drops.size());
            most = std::fmax(most, drop.changeAt(level));
        }
        table.rows.push_back(
            {1000 * spacings[level], binFor(kCones[0], spacings[level], request).particles(), 100 * mean, 100 * most});
    }
    return table;
}

Result resultOf(const std::vector<Drop>& drops, const std::vector<double>& spacings, const Request& request) {
    Result result{
        .title = "Cones dropped into the continuum",
        .method =
            "A rough cone of 60° and 136 g falls into glass beads, and one of 30° and 141 g into Ottawa sand, with the "
            "frictions of the continuum's paper. Each falls from the surface, from half its length and from its whole "
            "length, and is followed until it has all but stopped. Every drop is made again at each spacing. The "
            "paper's measured depths are not in its text, so there are none to set beside these."};
    const Column spacing{"spacing_mm", "Spacing", "mm"}, depth{"depth_mm", "Depth of the point", "mm"};
    Table table{"drops",
                "Each drop",
                {{"apex_deg", "Cone", "°"}, {"height_mm", "Height", "mm"}, spacing, depth},
                {},
                Table::Shown::everywhere};
    Plot bySpacing{"convergence", "Depth against the spacing", spacing, depth};
    Plot byTime{"paths", "The cones as they sink, at the finest spacing", {"t", "Time", "s"}, depth};
    for (const Drop& drop : drops) {
        const std::string name = fmt::format("{:g}° from {:.0f} mm", drop.cone->apexDeg, 1000 * drop.height);
        bySpacing.series.push_back({name});
        for (std::size_t level = 0; level < spacings.size(); ++level) {
            const Point point{1000 * spacings[level], 1000 * drop.paths[level].depth()};
            table.rows.push_back({drop.cone->apexDeg, 1000 * drop.height, point.x, point.y});
            bySpacing.series.back().points.push_back(point);
            if (!drop.paths[level].stopped) {
                result.warnings.push_back(
                    fmt::format("At a spacing of {:g} mm, the cone of {} was still sinking in {}.", point.x, name,
                                drop.cone->soil));
            }
        }
        byTime.series.push_back({name, drop.paths.back().depths});
        for (Point& point : byTime.series.back().points) point.y *= 1000;
    }
    const Table changes = spacingsOf(drops, spacings, request);
    const std::size_t finest = spacings.size() - 1;
    result.settings = {{"particles", "Particles, at the finest spacing", changes.number(finest, "particles")},
                       {"spacing", "The finest spacing", spacings.back(), "m"}};
    result.figures = {{"mean_change_percent", "Change of depth at the last refinement, on average",
                       changes.number(finest, "mean_change_percent"), "%"},
                      {"most_change_percent", "The same, at most", changes.number(finest, "most_change_percent"), "%"}};
    result.tables = {table, changes};
    result.plots = {bySpacing, byTime};
    return result;
}

Result run(const Request& request, Progress& progress) {
    std::vector<double> spacings =
        request.list("--spacings", request.bySize<std::vector<double>>({7.5, 5, 3.75}, {2.5, 2, 1.25, 1}));
    std::ranges::sort(spacings, std::greater());
    for (double& spacing : spacings) spacing /= 1000;
    std::vector<Drop> drops;
    for (const Cone& cone : kCones) {
        for (const double height : kHeights)
            drops.push_back({&cone, height * cone.length, std::vector<Penetration>(spacings.size())});
    }
    const std::size_t trials = drops.size() * spacings.size();
    ContinuumBin::check(request, "cone", binFor(kCones[0], spacings.back(), request).particles(), trials);

    double work = 0;
    for (const double spacing : spacings) work += binFor(kCones[0], spacing, request).work();
    progress.plan("Dropping", work * static_cast<double>(drops.size()));
    runTrials(trials, request.threads, [&](std::size_t k, Workers& workers) {
        Drop& drop = drops[k % drops.size()];
        const std::size_t level = spacings.size() - 1 - k / drops.size();
        drop.paths[level] = dropInto(binFor(*drop.cone, spacings[level], request),
                                     {shapeOf(*drop.cone), drop.cone->mass, drop.height}, request, workers, progress);
    });
    return resultOf(drops, spacings, request);
}

}  // namespace

Experiment coneExperiment() {
    return {"cone",
            "Drop two cones into the continuum, at finer and finer spacings",
            "",
            {{"--spacings", "MM,MM", "Of the particles (default: 7.5,5,3.75, or 2.5,2,1.25,1 at the paper's size)",
              Option::Kind::numbers, 0.25, 10}},
            run};
}

}  // namespace berm::lab
