// The angle of repose: the slope that is left as the wall of a full bin draws slowly away.

#include <algorithm>
#include <cmath>

#include "app/lab/experiments.hpp"
#include "app/lab/grains/apparatus.hpp"

namespace berm::lab {
namespace {

constexpr double kDiameter = 0.02;  // m

// In the height of the bed: its length, its width, and how far the wall goes at most.
constexpr double kLength = 1, kWidth = 0.35, kTravel = 2.5;

// The wall's speed, in that of a fall through half the bed. The slope keeps up with it, and never slides far at once.
constexpr double kWallSpeed = 0.06;

// Rowe's stress-dilatancy law, as Bolton (1986) gives it for plane strain: phi = phi_cs + 0.8 psi.
double criticalAngle(const Soil& soil) {
    return soil.frictionAngle - 0.8 * soil.dilatancy;
}

void drawWall(Apparatus& bin, double height, Progress& progress) {
    const double speed = kWallSpeed * std::sqrt(kGravity * height), part = 0.1 * height / speed;
    bin.enclosure.movers.front().velocity.x = speed;
    const auto touching = [&] {
        const double wall = bin.enclosure.movers.front().pose.position.x + kLength * height;
        return std::any_of(bin.grains.begin(), bin.grains.end(), [&](const dem::Grain& grain) {
            return grain.position.x > wall - kDiameter && grain.position.z > 1.5 * kDiameter;
        });
    };
    int left = static_cast<int>(kTravel / 0.1);
    for (; left > 0 && touching(); --left) bin.run(part, progress);
    progress.advance(static_cast<double>(bin.grains.size()) * left * part);
    bin.enclosure.movers.front().velocity.x = 0;
}

// The slope of the grains that ran out beyond the bed's end. Behind that the bed has only slumped, and lies flatter.
// The toe is left out too, since it is as thick as a grain whatever the angle.
std::span<const Point> fanOf(std::span<const Point> surface, double bedEnd) {
    const auto first = std::find_if(surface.begin(), surface.end(), [&](Point p) { return p.x > bedEnd; });
    return {first, std::find_if(first, surface.end(), [](Point p) { return p.y < 2 * kDiameter; })};
}

Result run(const Request& request, Progress& progress) {
    const double height = request.number("--height", request.bySize(16, 36)) * kDiameter;
    const dem::PackOrder order{.high = Vec3(kLength, kWidth, 1) * height, .diameter = kDiameter};
    Apparatus::check(request, order, 1);
    const double fall = std::sqrt(height / kGravity);
    progress.plan("Drawing the wall", dem::packSize(order).grains * fall * (6 + kTravel / kWallSpeed));
    Workers workers(request.threads);
    Apparatus bin(request, order, {.barriers = dem::bin(order.low, order.high)}, 0, workers);
    bin.enclosure.movers.emplace_back();
    for (dem::Barrier& barrier : bin.enclosure.barriers) barrier.mover = barrier.normal.x < 0 ? 0 : dem::kFixed;

    bin.runUntilStill(2 * fall, progress);
    drawWall(bin, height, progress);
    bin.runUntilStill(4 * fall, progress);

    const std::vector<Point> surface = bin.tops(order.high + bin.enclosure.movers.front().pose.position);
    const std::span<const Point> fan = fanOf(surface, order.high.x);
    const bool stands = fan.size() < 2;
    const dem::LineFit line = lineThrough(fan);

    Result result{.title = "Angle of repose of " + request.soil.name,
                  .method =
                      "A bin with a rough floor and smooth sides is filled with grains, and one end is drawn slowly "
                      "away. The angle is that of the straight line through the fan of grains that have run out beyond "
                      "where the wall stood, down to a depth of two grains. A slope that has flowed stands at about "
                      "the soil's critical-state angle, which is "
                      "its peak angle less 0.8 times its dilatancy."};
    describeGrains(request, kDiameter, bin.grains.size(), result);
    result.settings.push_back({"height", "Height of the bed", height, "m"});
    result.figures.push_back({"repose_deg", "Angle of repose", stands ? 90 : degrees(std::atan(-line.slope())), "°",
                              degrees(criticalAngle(request.soil)), "φ − 0.8 ψ"});
    if (request.soil.cohesion > 0)
        result.warnings.emplace_back(
            "The soil has cohesion, so it stands more steeply than its friction alone allows.");

    const Column x{"x", "From the back wall", "m"}, z{"z", "Height", "m"};
    Table& table = result.tables.emplace_back(Table{"surface", "The surface", {x, z}, {}, Table::Shown::inFiles});
    for (const Point& point : surface) table.rows.push_back({point.x, point.y});
    Plot& plot = result.plots.emplace_back(Plot{"surface", "The slope", x, z, {{"Grains", surface}}, true});
    if (!stands) {
        const auto on = [&](double at) { return Point{at, line.intercept() + line.slope() * at}; };
        plot.series.push_back({"Fitted line", {on(fan.front().x), on(fan.back().x)}, Series::Style::dashes});
    }
    return result;
}

}  // namespace

Experiment reposeExperiment() {
    return {"repose",
            "Measure the angle of repose",
            "dry-sand",
            {{"--height", "GRAINS", "The bed's height (default: 16, or 36 at the paper's size)", Option::Kind::number,
              12, 1000}},
            run};
}

}  // namespace berm::lab
