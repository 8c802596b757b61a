// The collapse of a round column, against the run-out that Lube, Huppert, Sparks and Hallworth (2004) measured.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/lab/experiments.hpp"
#include "app/lab/grains/apparatus.hpp"
#include "app/lab/trials.hpp"

namespace berm::lab {
namespace {

constexpr double kDiameter = 0.01;  // m

// In the time of a fall through half the column, or half its radius if that is more.
constexpr double kSettling = 2, kSpreading = 8;

struct Deposit {
    std::size_t grains = 0;
    double aspect = 0;  // of the column as it stood
    double runOut = 0;  // the gain in radius, over the column's
    std::vector<Point> surface;
};

double lube(double aspect) {
    return aspect < 1.7 ? 1.24 * aspect : 1.6 * std::sqrt(aspect);
}

dem::PackOrder columnOf(double radius, double aspect) {
    return {
        .low = {-radius, -radius, 0}, .high = {radius, radius, aspect * radius}, .round = true, .diameter = kDiameter};
}

double fallTime(const dem::PackOrder& column) {
    return std::sqrt(std::max(column.high.x, column.high.z) / kGravity);
}

// Where the deposit is half a grain deep, since strays lie far beyond it. A deposit that is nowhere so deep has none.
double edgeOf(const std::vector<Point>& surface) {
    constexpr double kEdge = kDiameter / 2;
    const auto last = std::find_if(surface.rbegin(), surface.rend(), [](Point p) { return p.y > kEdge; });
    if (last == surface.rend()) return std::nan("");
    const Point inside = *last, outside = *last.base();
    return std::lerp(inside.x, outside.x, (inside.y - kEdge) / (inside.y - outside.y));
}

Deposit collapse(const Request& request, const dem::PackOrder& order, Workers& workers, Progress& progress) {
    const double radius = order.high.x;
    const dem::Barrier floor{.friction = std::tan(request.soil.frictionAngle)},
        tube{.kind = dem::Barrier::Kind::drum, .offset = radius};
    Apparatus column(request, order, {.barriers = {floor, tube}}, std::sqrt(kGravity * order.high.z) / 4, workers);

    // A sphere's rolling resistance stands for a real grain's shape, which is the same on the floor as among others.
    column.enclosure.barriers.front().rollingResistance =
        request.number("--floor-rolling", column.material().rollingResistance);
    column.runUntilStill(kSettling * fallTime(order), progress);

    // A column settles in its tube, so its height is taken as it stands: twice that of its centre.
    Deposit deposit{.grains = column.grains.size()};
    for (const dem::Grain& grain : column.grains)
        deposit.aspect += 2 * grain.position.z / radius / static_cast<double>(deposit.grains);

    column.enclosure.barriers.pop_back();
    column.runUntilStill(kSpreading * fallTime(order), progress);
    deposit.surface = column.depths(
        kDiameter, [](const Vec3& at) { return glm::length(Vec2(at)); },
        [](double at) { return 2 * kPi * at * kDiameter; });
    const double edge = edgeOf(deposit.surface);
    deposit.runOut = edge / radius - 1;
    std::erase_if(deposit.surface, [&](Point p) { return p.x > 1.2 * edge; });  // or strays would set the plot's scale
    for (Point& point : deposit.surface) point = {point.x / radius, point.y / radius};
    return deposit;
}

Result run(const Request& request, Progress& progress) {
    const double radius = request.number("--radius", request.bySize(7, 14)) * kDiameter;
    const std::vector aspects =
        request.list("--aspects", request.bySize<std::vector<double>>({1, 2.5}, {0.5, 1, 2, 3}));
    Apparatus::check(request, columnOf(radius, *std::max_element(aspects.begin(), aspects.end())), aspects.size());
    double work = 0;
    for (const double aspect : aspects) {
        const dem::PackOrder order = columnOf(radius, aspect);
        work += dem::packSize(order).grains * (kSettling + kSpreading) * fallTime(order);
    }
    progress.plan("Collapsing", work);
    std::vector<Deposit> deposits(aspects.size());
    runTrials(aspects.size(), request.threads, [&](std::size_t k, Workers& workers) {
        deposits[k] = collapse(request, columnOf(radius, aspects[k]), workers, progress);
    });

    const Column aspect{"aspect", "Height over radius"}, runOut{"run_out", "Run-out over radius"};
    Table table{"columns",
                "Each column",
                {aspect, {"grains", "Grains"}, runOut, {"law", "Lube's law"}, {"ratio", "Ratio"}},
                {},
                Table::Shown::everywhere};
    Plot law{"run_out",
             "Run-out",
             aspect,
             runOut,
             {{"Grains", {}, Series::Style::dots}, {"Lube's law", {}, Series::Style::dashes}}};
    Plot shapes{"deposits", "The deposits", {"r", "Distance over radius"}, {"z", "Depth over radius"}};
    double ratio = 0;
    std::size_t most = 0;
    for (std::size_t k = 0; k < aspects.size(); ++k) {
        const Deposit& deposit = deposits[k];
        const double expected = lube(deposit.aspect);
        table.rows.push_back(
            {deposit.aspect, static_cast<double>(deposit.grains), deposit.runOut, expected, deposit.runOut / expected});
        law.series[0].points.push_back({deposit.aspect, deposit.runOut});
        shapes.series.push_back({fmt::format("a = {:g}", aspects[k]), deposit.surface});
        ratio += deposit.runOut / expected / static_cast<double>(aspects.size());
        most = std::max(most, deposit.grains);
    }
    for (int k = 0; k <= 40; ++k) {
        const double at = *std::max_element(aspects.begin(), aspects.end()) * k / 40;
        law.series[1].points.push_back({at, lube(at)});
    }

    Result result{
        .title = "Collapse of columns of " + request.soil.name,
        .method =
            "A round column stands in a smooth tube on a floor with the soil's friction, and the tube is taken away at "
            "once. The "
            "deposit ends where it is half a grain deep. Lube and others (2004) found, for sands, salt and "
            "other grains alike, that a column of height a times its radius gains 1.24 a radii below a = 1.7, "
            "and 1.6 √a above. Theirs were much wider in grains, and a narrow column falls short of the law.",
        .figures = {{"run_out_ratio", "Mean run-out over the law's", ratio, "", 1, "Lube"}},
        .tables = {table},
        .plots = {law, shapes}};
    describeGrains(request, kDiameter, most, result);
    result.settings.push_back({"radius", "Radius of the columns", radius, "m"});
    if (std::isnan(ratio))
        result.warnings.emplace_back("A column spread to under half a grain deep, and left no edge to measure.");
    if (request.soil.cohesion > 0)
        result.warnings.emplace_back("The soil has cohesion, and the law is for one with none.");
    return result;
}

}  // namespace

Experiment collapseExperiment() {
    return {
        "collapse",
        "Let round columns collapse, and measure their run-out",
        "dry-sand",
        {{"--radius", "GRAINS", "The columns' radius (default: 7, or 14 at the paper's size)", Option::Kind::number, 5,
          500},
         {"--aspects", "A,B", "Their heights over that (default: 1,2.5, or 0.5,1,2,3)", Option::Kind::numbers, 0.4, 10},
         {"--floor-rolling", "MU", "The floor's rolling resistance (default: the grains' own)", Option::Kind::number, 0,
          2}},
        run};
}

}  // namespace berm::lab
