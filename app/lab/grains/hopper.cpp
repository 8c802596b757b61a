// A flat-bottomed hopper's discharge, against the law of Beverloo, Leniger and van de Velde (1961).

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/lab/experiments.hpp"
#include "app/lab/grains/apparatus.hpp"
#include "app/lab/trials.hpp"

namespace berm::lab {
namespace {

constexpr double kDiameter = 0.01;  // m

// The law asks for a silo over 2.5 times as wide as the hole, and a fill that is deeper than the hole is wide.
constexpr double kSiloWidth = 2.6, kFillHeight = 1.0;  // over the hole's width; over the silo's
constexpr int kSectors = 24;                           // of the floor

// The flow is timed between these shares of the fill, and each half is timed too.
constexpr double kFirstShare = 0.08, kLastShare = 0.4;

struct Discharge {
    std::size_t grains = 0;
    std::vector<Point> mass;               // kg, against time
    double flow = 0, early = 0, late = 0;  // kg/s
    bool jammed = false;
};

double beverloo(double density, double hole) {
    return 0.58 * density * std::sqrt(kGravity) * std::pow(hole - 1.5 * kDiameter, 2.5);
}

dem::PackOrder fillOf(double hole) {
    const double radius = kSiloWidth * hole / 2;
    return {.low = {-radius, -radius, 0},
            .high = {radius, radius, 2 * kFillHeight * radius},
            .round = true,
            .diameter = kDiameter};
}

// A thin plate, whose hole is a polygon with the circle's area.
dem::Barrier floorWith(double hole) {
    constexpr double kRounding = kDiameter / 20, kTurn = 2 * kPi / kSectors;
    const double inner = (hole / 2 + kRounding) * std::sqrt(kTurn / std::sin(kTurn));
    std::vector<Convex> sectors;
    for (int k = 0; k < kSectors; ++k) {
        std::vector<Vec3> corners;
        for (const double angle : {k * kTurn, (k + 1) * kTurn}) {
            for (const double radius : {inner, 0.6 * kSiloWidth * hole}) {
                for (const double z : {-kRounding, -2 * kRounding})
                    corners.emplace_back(radius * std::cos(angle), radius * std::sin(angle), z);
            }
        }
        sectors.push_back(convexHull(corners, kRounding));
    }
    return {
        .kind = dem::Barrier::Kind::solid, .solid = std::make_shared<const Solid>(std::move(sectors)), .friction = 0.5};
}

double lawsTime(const Request& request, double hole) {
    const double density = request.soil.density;
    return kLastShare * density * dem::packSize(fillOf(hole)).volume / beverloo(density, hole);
}

double flowBetween(const std::vector<Point>& mass, double from, double to) {
    const auto reaching = [&](double kg) {
        return std::find_if(mass.begin(), mass.end(), [&](Point p) { return p.y >= kg; });
    };
    const std::span part(reaching(from), reaching(to));
    return part.size() < 2 ? 0 : lineThrough(part).slope();
}

Discharge discharge(const Request& request, double hole, Workers& workers, Progress& progress) {
    const dem::PackOrder order = fillOf(hole);
    const dem::Barrier side{.kind = dem::Barrier::Kind::drum, .offset = order.high.x, .friction = 0.3};
    Apparatus silo(request, order, {.barriers = {side, floorWith(hole)}}, 0, workers);
    const double fill = silo.mass(), look = std::sqrt(kDiameter / kGravity), longest = 4 * lawsTime(request, hole);
    Discharge found{.grains = silo.grains.size(), .mass = {{0, 0}}};
    for (int idle = 0; found.mass.back().y < kLastShare * fill && !found.jammed;) {
        silo.run(look, progress);
        const auto gone = std::erase_if(silo.grains, [](const dem::Grain& g) { return g.position.z < -2 * kDiameter; });
        found.mass.push_back({found.mass.back().x + look, fill - silo.mass()});
        idle = gone > 0 ? 0 : idle + 1;
        found.jammed = idle > 20 || found.mass.back().x > longest;
    }
    if (found.jammed) return found;
    const double from = kFirstShare * fill, to = kLastShare * fill;
    found.flow = flowBetween(found.mass, from, to);
    found.early = flowBetween(found.mass, from, (from + to) / 2);
    found.late = flowBetween(found.mass, (from + to) / 2, to);
    return found;
}

Result run(const Request& request, Progress& progress) {
    std::vector holes = request.list("--holes", request.bySize<std::vector<double>>({7}, {8, 10, 12}));
    for (double& hole : holes) hole *= kDiameter;
    const double widest = *std::max_element(holes.begin(), holes.end());
    Apparatus::check(request, fillOf(widest), holes.size());
    double work = 0;
    for (const double hole : holes)
        work += dem::packSize(fillOf(hole)).grains * (1 - kLastShare / 2) * lawsTime(request, hole);
    progress.plan("Discharging", work);
    std::vector<Discharge> found(holes.size());
    runTrials(holes.size(), request.threads,
              [&](std::size_t k, Workers& workers) { found[k] = discharge(request, holes[k], workers, progress); });

    Result result{
        .title = "Discharge of " + request.soil.name + " from a hopper",
        .method =
            "Grains run out of a round silo through a hole in its flat floor. The flow is the slope of the mass "
            "that has left, from 8 to 40 % of the fill. Beverloo's law gives 0.58 ρ √g (D − 1.5 d)^2.5 for a "
            "hole D and grains d, whatever the height of the fill; ρ is the soil's bank density here."};
    const Column width{"hole", "Hole", "m"}, flow{"flow", "Flow", "kg/s"};
    Table table{"holes",
                "Each hole",
                {width,
                 {"grains", "Grains"},
                 flow,
                 {"law", "Beverloo", "kg/s"},
                 {"ratio", "Ratio"},
                 {"late_ratio", "Late over early"}},
                {},
                Table::Shown::everywhere};
    Plot law{
        "flow", "Flow", width, flow, {{"Grains", {}, Series::Style::dots}, {"Beverloo", {}, Series::Style::dashes}}};
    Plot curves{"mass", "Mass that has left", {"t", "Time", "s"}, {"mass", "Mass", "kg"}};
    double ratio = 0;
    std::size_t most = 0;
    for (std::size_t k = 0; k < holes.size(); ++k) {
        const Discharge& one = found[k];
        const double expected = beverloo(request.soil.density, holes[k]);
        table.rows.push_back(
            {holes[k], static_cast<double>(one.grains), one.flow, expected, one.flow / expected, one.late / one.early});
        law.series[0].points.push_back({holes[k], one.flow});
        curves.series.push_back({fmt::format("{:g} grains wide", holes[k] / kDiameter), one.mass});
        if (one.jammed) result.warnings.push_back(fmt::format("The hole of {:g} grains jammed.", holes[k] / kDiameter));
        ratio += one.flow / expected / static_cast<double>(holes.size());
        most = std::max(most, one.grains);
    }
    for (int k = 0; k <= 40; ++k) {
        const double at = std::lerp(2 * kDiameter, widest, k / 40.0);
        law.series[1].points.push_back({at, beverloo(request.soil.density, at)});
    }
    describeGrains(request, kDiameter, most, result);
    if (request.soil.cohesion > 0)
        result.warnings.emplace_back("The soil has cohesion, and the law is for one with none.");
    result.figures = {{"flow_ratio", "Mean flow over the law's", ratio, "", 1, "Beverloo"}};
    result.tables = {table};
    result.plots = {law, curves};
    return result;
}

}  // namespace

Experiment hopperExperiment() {
    return {"hopper",
            "Let grains run out of a hopper, and measure the flow",
            "dry-sand",
            {{"--holes", "A,B", "The holes' widths, in grains (default: 7, or 8,10,12 at the paper's size)",
              Option::Kind::numbers, 3, 200}},
            run};
}

}  // namespace berm::lab
