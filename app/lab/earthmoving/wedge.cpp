// The angle at which soil fails ahead of a blade: from the grains' motion, from the paper's law, and from least force.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/memory.hpp"
#include "app/lab/earthmoving/wedge_cut.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/report/report.hpp"
#include "app/lab/trials.hpp"
#include "physics/dem/calibration.hpp"
#include "physics/dem/plane_strain.hpp"
#include "physics/world/model.hpp"

namespace berm::lab {
namespace {

constexpr const char* kMethod =
    "A blade that spans a narrow bin cuts 0.2 m deep along the ground, and the soil spills over its top. For each "
    "50 mm of its way, a grain is in the wedge if it goes over half as far as the wedge does, and the failure plane is "
    "the line up from the edge that best parts those from the rest. The scatter is the standard deviation of these "
    "readings. The wedge's heading is steeper than the plane if the soil swells as it shears. Beside them are "
    "equation 22 of Servin and others (2021), θ = 90° − (φ + β) / 2; what their Fig. 20 measured on grains of dirt-1, "
    "with a bucket at about 45°; and the plane that the real-time model finds by least force on the same path. All "
    "angles are to the ground.";

// One slope. Curves are of degrees against the blade's travel.
struct Trial {
    Cut cut;
    std::shared_ptr<const Model> model;
    Failure middle;
    std::vector<Point> measured, heading, leastForce;
};

struct Spread {
    double mean = 0, deviation = 0;
};

// Of the readings that there are.
Spread spreadOf(std::vector<Point> curve) {
    std::erase_if(curve, [](const Point& point) { return !std::isfinite(point.y); });
    if (curve.empty()) return {std::nan(""), std::nan("")};
    const auto count = static_cast<double>(curve.size());
    double mean = 0, squares = 0;
    for (const Point& point : curve) mean += point.y / count;
    for (const Point& point : curve) squares += square(point.y - mean);
    return {mean, std::sqrt(squares / (count - 1))};
}

// The paper does not say how steep its slope is.
double figure20(const Soil& soil, const Cut& cut) {
    if (soil.name != "dirt-1" || std::abs(degrees(cut.rake) - 45) > 5) return std::nan("");
    return cut.slope > 0 ? 40 : 53;
}

void measure(Trial& trial, const Request& request, int threads, Progress& progress) {
    const std::vector<Failure> failures = watchGrains(trial.cut, *trial.model, *request.placement, threads, progress);
    const std::vector<double> planes = leastForcePlanes(trial.cut, request.soil);
    for (std::size_t k = 0; k < failures.size(); ++k) {
        trial.measured.push_back({failures[k].travel, degrees(failures[k].plane)});
        trial.heading.push_back({failures[k].travel, degrees(failures[k].heading)});
        trial.leastForce.push_back({failures[k].travel, degrees(planes[k])});
    }
    trial.middle = failures[failures.size() / 2];
}

Plot sectionOf(const Trial& trial, const Soil& soil) {
    const double slope = degrees(trial.cut.slope);
    Plot plot{fmt::format("slope_{:g}", slope),
              fmt::format("The wedge on {:g}°, halfway along the cut", slope),
              {"along", "Along the ground", "m"},
              {"up", "Above the edge", "m"},
              {},
              true};
    const auto dots = [&](const char* name, std::vector<Point> all, std::size_t colour) {
        std::erase_if(all, [](Point p) { return p.x < -1.5 * kCutDepth || p.x > 2.5 * kCutDepth; });
        Series& series = plot.series.emplace_back(Series{name, {}, Series::Style::dots, colour});
        for (std::size_t k = 0; k < all.size(); k += 1 + all.size() / 1500) series.points.push_back(all[k]);
    };
    const auto line = [&](const char* name, double angle, Series::Style style, std::size_t colour) {
        if (angle > 0) plot.series.push_back({name, {{0, 0}, {kCutDepth / std::tan(angle), kCutDepth}}, style, colour});
    };
    dots("At rest", trial.middle.resting, kPaleSeries);
    dots("Moving", trial.middle.moving, 0);
    line("Blade", kPi - trial.cut.rake, Series::Style::line, kGreySeries);
    line("Measured, mean", radians(spreadOf(trial.measured).mean), Series::Style::line, 1);
    line("Equation 22", papersAngle(soil, trial.cut.rake), Series::Style::dashes, 2);
    line("Least force", radians(spreadOf(trial.leastForce).mean), Series::Style::dashes, 3);
    return plot;
}

void report(const std::vector<Trial>& trials, const Soil& soil, Result& result) {
    Table table{"angles",
                "The failure angle",
                {{"slope_deg", "Slope", "°"},
                 {"grains", "Grains"},
                 {"measured_deg", "Measured", "°"},
                 {"paper_deg", "Equation 22", "°"},
                 {"least_force_deg", "Least force", "°"},
                 {"figure_20_deg", "Fig. 20", "°"},
                 {"scatter_deg", "Scatter", "°"},
                 {"heading_deg", "Wedge's heading", "°"}},
                {},
                Table::Shown::everywhere};
    Plot readings{
        "readings", "Each reading", {"travel", "The blade's travel", "m"}, {"angle_deg", "Failure angle", "°"}};
    for (std::size_t k = 0; k < trials.size(); ++k) {
        const Trial& trial = trials[k];
        const double slope = degrees(trial.cut.slope);
        const Spread measured = spreadOf(trial.measured);
        const auto grains = static_cast<double>(trial.middle.moving.size() + trial.middle.resting.size());
        table.rows.push_back({slope, grains, measured.mean, degrees(papersAngle(soil, trial.cut.rake)),
                              spreadOf(trial.leastForce).mean, figure20(soil, trial.cut), measured.deviation,
                              spreadOf(trial.heading).mean});
        readings.series.push_back({fmt::format("Grains, {:g}°", slope), trial.measured, Series::Style::line, k});
        readings.series.push_back(
            {fmt::format("Least force, {:g}°", slope), trial.leastForce, Series::Style::dashes, k});
        result.plots.push_back(sectionOf(trial, soil));
        if (soil.cohesion == 0 && trial.cut.slope > soil.frictionAngle)
            result.warnings.push_back(fmt::format("The soil cannot stand at {:g}°, and slides by itself.", slope));
    }
    result.figures = {{"failure_deg", fmt::format("Failure angle on {:g}°", table.number(0, "slope_deg")),
                       table.number(0, "measured_deg"), "°", table.number(0, "least_force_deg"), "least force"}};
    result.tables = {table};
    result.plots.push_back(readings);
}

Result run(const Request& request, Progress& progress) {
    const double grain = request.number("--grain", request.bySize(0.025, 0.0125)), rake = request.number("--rake", 45);
    const auto stretches =
        static_cast<int>(std::lround(request.number("--travel", request.bySize(0.4, 1.0)) / kCutStretch));
    std::vector<Trial> trials;
    double work = 0;
    Workload largest;
    for (const double slope : request.list("--slopes", {0, 20})) {
        const Cut cut{radians(slope), radians(rake), stretches};
        const Workload load =
            workloadOf(*trials.emplace_back(Trial{cut, cut.onGrains(request.soil, grain, request.seed)}).model);
        work += load.count * cut.steps();
        if (load.hostBytes > largest.hostBytes) largest = load;
    }
    largest = largest.atOnce(trialsAtOnce(trials.size(), request.threads));
    requireMemory(largest.hostBytes, "this experiment", "ask for a larger --grain, or fewer --threads");
    request.placement->choose(largest);
    progress.plan("Cutting", work);
    runTrials(trials.size(), request.threads,
              [&](std::size_t k, Workers& workers) { measure(trials[k], request, workers.count(), progress); });

    Result result{.title = "The failure wedge in " + request.soil.name,
                  .method = kMethod,
                  .settings = {{"grain", "Grain diameter", grain, "m"},
                               {"rake_deg", "Rake β", rake, "°"},
                               {"travel", "Travel that is read", stretches * kCutStretch, "m"},
                               {"speed", "The blade's speed", kCutSpeed, "m/s"},
                               {"blade_friction_deg", "Its friction", degrees(kBladeFriction), "°"}}};
    if (std::string warning = dem::recipeWarning(dem::inTriaxialTerms(request.soil)); !warning.empty())
        result.warnings.push_back(std::move(warning));
    report(trials, request.soil, result);
    return result;
}

}  // namespace

Experiment wedgeExperiment() {
    using Kind = Option::Kind;
    return {"wedge",
            "Measure the angle at which soil fails ahead of a blade",
            "dirt-1",
            {{"--grain", "METRES", "The grains' diameter (default: 0.025, or 0.0125 at the paper's size)", Kind::number,
              0.001, 0.05},
             {"--slopes", "A,B", "Of the ground, uphill, in degrees (default: 0,20)", Kind::numbers, 0, 30},
             {"--rake", "DEGREES", "The blade's angle to the ground (default: 45)", Kind::number, 35, 90},
             {"--travel", "METRES", "Over which the angle is read (default: 0.4, or 1)", Kind::number, 0.1, 20}},
            run};
}

}  // namespace berm::lab
