// A ball dropped into the continuum, against the depths that Uehara, Ambroso, Ojha and Durian (2003) measured.

#include <fmt/format.h>

#include <cmath>

#include "app/lab/continuum/continuum_bin.hpp"
#include "app/lab/continuum/continuum_drop.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/trials.hpp"
#include "physics/dem/line_fit.hpp"

namespace berm::lab {
namespace {

// As the paper of the continuum has them.
constexpr double kRadius = 0.0125;  // m
constexpr double kDensity = 1510, kFriction = 0.3;
constexpr std::array kHeights{0.05, 0.1, 0.2};  // m
constexpr std::array kBallDensities{700.0, 2200.0};
constexpr double kLawsSlope = 0.14;

// The paper does not say how the friction rises in fast flow. These are from its authors' own script for the test,
// Chrono's demo_FSI_Cratering.
constexpr double kFastFriction = 0.48, kInertialNumber = 0.04;

constexpr double kModulus = 5e5;  // Pa. The hardest blow is a few kPa, so this is still stiff

struct Drop {
    double ballDensity = 0, height = 0;
    Penetration path;

    double depth() const { return path.depth(); }

    // The law, less its constant, for a fall of this much.
    double scale(double fall) const {
        return std::sqrt(ballDensity / kDensity) * std::cbrt(square(2 * kRadius) * fall) / kFriction;
    }
};

FallingBody ballOf(const Drop& drop) {
    return {convexHull(std::array{Vec3(0, 0, kRadius)}, kRadius), drop.ballDensity * 4 * kPi / 3 * std::pow(kRadius, 3),
            drop.height};
}

// By least squares, through the origin.
template <class Fall>
double slopeOf(const std::vector<Drop>& drops, const Fall& fallOf) {
    dem::LineFit fit;
    for (const Drop& drop : drops) fit.add(drop.scale(fallOf(drop)), drop.depth(), 1);
    return fit.slopeFromOrigin();
}

Result resultOf(const std::vector<Drop>& drops) {
    const Column scale{"scale", "√(ball's density / soil's) (2R)^⅔ H^⅓ / μ", "m"}, depth{"depth", "Depth", "m"};
    Table table{
        "drops",
        "Each drop",
        {{"ball_density", "Ball's density", "kg/m³"}, {"height", "Height", "m"}, depth, {"law", "The law", "m"}},
        {},
        Table::Shown::everywhere};
    Plot law{"law",
             "Depth against the law's scale",
             scale,
             depth,
             {{"Continuum", {}, Series::Style::dots}, {"The law", {{0, 0}}, Series::Style::dashes}}};
    Plot paths{"paths", "The balls as they sink", {"t", "Time", "s"}, depth};
    for (const Drop& drop : drops) {
        const double size = drop.scale(drop.height);
        table.rows.push_back({drop.ballDensity, drop.height, drop.depth(), kLawsSlope * size});
        law.series[0].points.push_back({size, drop.depth()});
        paths.series.push_back(
            {fmt::format("{:g} kg/m³ from {:g} m", drop.ballDensity, drop.height), drop.path.depths});
    }
    law.series[1].points.push_back({law.series[0].points.back().x, kLawsSlope * law.series[0].points.back().x});
    return {
        .title = "Craters of a dropped ball",
        .method =
            "A rough ball of 25 mm falls from three heights, at two densities, into a continuum of 1,510 kg/m³ with "
            "a friction of 0.3, which rises towards 0.48 in fast flow. Uehara and others (2003) found that such a ball "
            "sinks by 0.14 times the scale that is plotted. The paper of the continuum takes H as the height above the "
            "surface; they took the whole "
            "fall, depth included.",
        .figures = {{"slope", "Fitted slope", slopeOf(drops, [](const Drop& drop) { return drop.height; }), "",
                     kLawsSlope, "Uehara"},
                    {"slope_whole_fall", "The same, with H the whole fall",
                     slopeOf(drops, [](const Drop& drop) { return drop.height + drop.depth(); }), "", kLawsSlope,
                     "Uehara"}},
        .tables = {table},
        .plots = {law, paths}};
}

Result run(const Request& request, Progress& progress) {
    const DropBin bin{{.spacing = request.number("--spacing", request.bySize(5.0, 2.5)) / 1000,
                       .boundary = sph::Boundary::holmes,
                       .materials = {{.youngsModulus = kModulus,
                                      .friction = kFriction,
                                      .extraFriction = kFastFriction - kFriction,
                                      .inertialNumber = kInertialNumber}}},
                      kDensity,
                      request.bySize(Vec3(0.1, 0.1, 0.06), Vec3(0.14, 0.1, 0.15))};
    std::vector<Drop> drops;
    for (const double density : kBallDensities) {
        for (const double height : kHeights) drops.push_back({density, height});
    }
    ContinuumBin::check(request, "crater", bin.particles(), drops.size());

    progress.plan("Dropping", bin.work() * static_cast<double>(drops.size()));
    runTrials(drops.size(), request.threads, [&](std::size_t k, Workers& workers) {
        drops[k].path = dropInto(bin, ballOf(drops[k]), request, workers, progress);
    });
    Result result = resultOf(drops);
    result.settings = {{"particles", "Particles", bin.particles()},
                       {"spacing", "Their spacing", bin.settings.spacing, "m"}};
    return result;
}

}  // namespace

Experiment craterExperiment() {
    return {"crater",
            "Drop a ball into the continuum, and measure how far it sinks",
            "",
            {{"--spacing", "MM", "Of the particles (default: 5, or 2.5 at the paper's size)", Option::Kind::number, 0.5,
              8}},
            run};
}

}  // namespace berm::lab
