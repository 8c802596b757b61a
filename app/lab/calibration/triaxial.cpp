// berm lab triaxial: a soil's grains at several confining pressures.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/lab/calibration/soil_figures.hpp"
#include "app/lab/calibration/triaxial_cell.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/report/report.hpp"
#include "physics/dem/calibration.hpp"
#include "physics/dem/soil_spheres.hpp"

namespace berm::lab {
namespace {

// The pressure over the grains' modulus at which they overlap by about a tenth, and Hertz's law fails.
constexpr double kMostSqueeze = 0.01;

constexpr const char* kMethod =
    "A cube of spheres is packed as a bed of them is, and pressed between six smooth walls with no gravity. Two walls "
    "then close at a steady rate while the other four hold the pressure. The strength is the greatest mean deviator "
    "over 3 % of strain. The line that best touches the Mohr circles gives φ and c, and goes through the origin if "
    "the grains have no cohesion. The rate of swelling at the peak gives ψ, and the secant to half the strength gives "
    "E, both at the pressure nearest to 15 kPa.";

// Sample after sample, each at all the pressures.
struct Programme {
    std::vector<double> pressures;  // Pa, rising
    std::vector<TriaxialTest> tests;
    std::vector<TriaxialCurve> curves;
    std::vector<CurveReading> readings;

    std::size_t samples() const { return tests.size() / pressures.size(); }

    // The first sample's name the pressures in the key.
    Series seriesOf(std::size_t test) const {
        return {.name = test < pressures.size() ? fmt::format("{:g} kPa", pressures[test] / 1e3) : "",
                .colour = test % pressures.size()};
    }
};

Programme plan(const Request& request) {
    TriaxialTest test{.recipe = dem::recipeFor(request.soil, TriaxialTest().diameter), .placement = request.placement};
    if (test.recipe.material.shape) {
        throw InputError(fmt::format("triaxial: the soil {} has shaped grains, and only spheres can be tested",
                                     inQuotes(request.soil.name)));
    }
    test.grains = request.number("--grains", test.grains);
    test.strain = request.number("--strain", test.strain);
    test.inertialNumber = request.number("--inertial-number", request.bySize(test.inertialNumber, 5e-4));

    const auto own = dem::SphereChoice{.cohesion = test.recipe.material.cohesion}.pressures();
    Programme programme;
    std::vector<double>& pressures = programme.pressures;
    pressures = request.list("--pressures", request.bySize<std::vector<double>>({own.begin(), own.end()},
                                                                                {1e3, 5e3, 15e3, 30e3, 50e3, own[2]}));
    std::sort(pressures.begin(), pressures.end());
    pressures.erase(std::unique(pressures.begin(), pressures.end()), pressures.end());
    if (const double most = kMostSqueeze * test.recipe.material.youngsModulus; pressures.back() > most) {
        throw InputError(
            fmt::format("triaxial: --pressures must be at most {:.0f} Pa for grains as soft as those of {}, got {:.0f}",
                        most, inQuotes(request.soil.name), pressures.back()));
    }
    for (int sample = 0; sample < request.number("--samples", request.bySize(1, 3)); ++sample) {
        test.seed = request.seed * 1000 + sample;
        for (const double pressure : pressures) {
            test.pressure = pressure;
            programme.tests.push_back(test);
        }
    }
    return programme;
}

Plot curvePlot(const Programme& programme, Plot plot, double TriaxialPoint::*value, double scale) {
    plot.x = {"axial_strain_percent", "Axial strain", "%"};
    for (const TriaxialCurve& curve : programme.curves) {
        Series series = programme.seriesOf(plot.series.size());
        for (const TriaxialPoint& point : curve.points)
            series.points.push_back({100 * point.strain, scale * point.*value});
        plot.series.push_back(std::move(series));
    }
    return plot;
}

Plot mohrPlot(const Programme& programme, const dem::BulkValues& reached, const dem::BulkValues& soil) {
    constexpr int kArcs = 60;
    Plot plot{.key = "mohr",
              .title = "Mohr circles at the peak",
              .x = {"normal_stress_kpa", "Normal stress", "kPa"},
              .y = {"shear_stress_kpa", "Shear stress", "kPa"},
              .equalAxes = true};
    double farthest = 0;
    for (const CurveReading& reading : programme.readings) {
        Series series = programme.seriesOf(plot.series.size());
        const double radius = reading.peak.strength / 2e3, centre = reading.peak.pressure / 1e3 + radius;
        for (int k = 0; k <= kArcs; ++k)
            series.points.push_back({centre - radius * std::cos(kPi * k / kArcs), radius * std::sin(kPi * k / kArcs)});
        plot.series.push_back(std::move(series));
        farthest = std::max(farthest, centre);
    }
    const auto line = [&](const dem::BulkValues& bulk) {
        return std::vector<Point>{{0, bulk.cohesion / 1e3},
                                  {farthest, bulk.cohesion / 1e3 + farthest * std::tan(bulk.friction)}};
    };
    plot.series.push_back({"Fitted", line(reached), Series::Style::line, kGreySeries});
    plot.series.push_back({"The soil's", line(soil), Series::Style::dashes, kGreySeries});
    return plot;
}

Table testTable(const Programme& programme) {
    Table table{.key = "tests",
                .title = "Each test",
                .columns = {{"sample", "Sample"},
                            {"pressure_kpa", "Pressure", "kPa"},
                            {"settlement_percent", "Settled", "%"},
                            {"strength_kpa", "Strength", "kPa"},
                            {"peak_strain_percent", "At strain", "%"},
                            {"residual_kpa", "At the end", "kPa"},
                            {"dilatancy_deg", "ψ", "°"},
                            {"youngs_modulus_mpa", "E", "MPa"}},
                .shown = Table::Shown::everywhere};
    for (std::size_t k = 0; k < programme.tests.size(); ++k) {
        const auto& [peak, strain, residual] = programme.readings[k];
        const std::size_t sample = k / programme.pressures.size() + 1;
        table.rows.push_back({static_cast<double>(sample), peak.pressure / 1e3, 100 * programme.curves[k].settlement,
                              peak.strength / 1e3, 100 * strain, residual / 1e3, degrees(peak.dilatancy),
                              peak.modulus / 1e6});
    }
    return table;
}

std::vector<Figure> settingsOf(const Programme& programme) {
    const TriaxialTest& test = programme.tests.front();
    std::vector<Figure> settings = grainFigures(test.recipe);
    settings.insert(settings.end(), {{"grains", "Grains", static_cast<double>(programme.curves.front().grains)},
                                     {"samples", "Samples", static_cast<double>(programme.samples())},
                                     {"inertial_number", "Inertial number", test.inertialNumber}});
    return settings;
}

Result run(const Request& request, Progress& progress) {
    Programme programme = plan(request);
    progress.plan("Shearing", workOf(programme.tests));
    programme.curves = runTriaxials(programme.tests, request.threads, progress);
    std::vector<dem::TriaxialReading> peaks, ends;
    for (const TriaxialCurve& curve : programme.curves) {
        const CurveReading& reading = programme.readings.emplace_back(readCurve(curve));
        peaks.push_back(reading.peak);
        ends.push_back({curve.pressure, reading.residual});
    }

    Result result{.title = "Triaxial tests of " + request.soil.name, .method = kMethod};
    if (std::string warning = dem::recipeWarning(request.soil); !warning.empty())
        result.warnings.push_back(std::move(warning));
    const bool cohesive = programme.tests.front().recipe.material.cohesion > 0;
    const dem::BulkValues soil = dem::bulkValuesOf(request.soil);
    dem::BulkValues reached = dem::bulkValuesOf(peaks, cohesive), last = dem::bulkValuesOf(ends, cohesive);
    if (cohesive && programme.pressures.size() < 2) {
        reached.friction = reached.cohesion = last.friction = std::numeric_limits<double>::quiet_NaN();
        result.warnings.emplace_back("One pressure cannot tell friction from cohesion.");
    }
    result.figures = bulkFigures(reached, soil);
    result.figures.push_back({"residual_friction_deg", "Friction angle at the end", degrees(last.friction), "°"});
    result.settings = settingsOf(programme);
    result.tables = {testTable(programme)};
    result.plots = {curvePlot(programme, {"stress", "Stress", {}, {"deviator_kpa", "Deviator σ1 − σ3", "kPa"}},
                              &TriaxialPoint::deviator, 1e-3),
                    curvePlot(programme, {"volume", "Volume", {}, {"swelling_percent", "Swelling", "%"}},
                              &TriaxialPoint::swelling, 100),
                    mohrPlot(programme, reached, soil)};
    return result;
}

}  // namespace

Experiment triaxialExperiment() {
    using Kind = Option::Kind;
    return {
        "triaxial",
        "Shear a soil's grains at several pressures, for its friction, cohesion, dilatancy and stiffness",
        "sand-1",
        {{"--pressures", "PA,PA", "Confining pressures (default: 5000,15000,75000; paper: six)", Kind::numbers, 100,
          1e8},
         {"--grains", "N", "Grains in a sample (default: 1000)", Kind::integer, 200, 1e9},
         {"--samples", "N", "Samples at each pressure (default: 1; paper: 3)", Kind::integer, 1, 100},
         {"--strain", "SHARE", "The axial strain at the end (default: 0.2)", Kind::number, kLeastStrain, 0.5},
         {"--inertial-number", "I", "The rate of strain (default: 0.004; paper: 0.0005)", Kind::number, 1e-5, 0.01}},
        run};
}

}  // namespace berm::lab
