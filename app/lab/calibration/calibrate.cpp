// berm lab calibrate: the spheres for a soil or for the whole library, or the table that they are chosen from.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/lab/calibration/refinement.hpp"
#include "app/lab/calibration/soil_figures.hpp"
#include "app/lab/calibration/sphere_table.hpp"
#include "app/lab/experiments.hpp"
#include "physics/dem/plane_strain.hpp"

namespace berm::lab {
namespace {

constexpr const char* kMethod =
    "Spheres are chosen from surfaces that are fitted through a table of triaxial tests: their friction, and its "
    "square as rolling resistance, for φ; their cohesion for c; their solid fraction for ψ; and their stiffness for E. "
    "Each "
    "round tests them at three pressures and corrects the choice. What is reported was measured last, on fresh "
    "samples.";

// The columns of one row of spheres, after the first.
Table spheresTable(std::string key, std::string title, Column first) {
    return {.key = std::move(key),
            .title = std::move(title),
            .columns = {std::move(first),
                        {"grain_friction", "μ"},
                        {"grain_rolling_resistance", "μr"},
                        {"grain_cohesion_kpa", "cp", "kPa"},
                        {"grain_youngs_modulus_mpa", "Eg", "MPa"},
                        {"solid_fraction", "Solid"},
                        {"friction_deg", "φ", "°"},
                        {"cohesion_kpa", "c", "kPa"},
                        {"dilatancy_deg", "ψ", "°"},
                        {"youngs_modulus_mpa", "E", "MPa"}},
            .shown = Table::Shown::everywhere};
}

std::vector<Cell> rowOf(const std::string& name, const dem::SoilSpheres& found) {
    std::vector<Cell> row{name};
    for (const Figure& figure : grainFigures(found.spheres.recipe(1))) row.emplace_back(figure.value);
    for (const Figure& figure : bulkFigures(found.reached, found.wanted)) row.emplace_back(figure.value);
    return row;
}

// Dots of what was measured against what was wanted or expected, with the line on which they would agree.
Plot agreementPlot(const Figure& figure, const char* against, std::vector<Point> points) {
    double most = 0;
    for (const Point& point : points) most = std::max({most, point.x, point.y});
    return {
        .key = figure.key,
        .title = figure.label,
        .x = {lowerCase(against) + '_' + figure.key, against, figure.unit},
        .y = {figure.key, "Measured", figure.unit},
        .series = {{"", std::move(points), Series::Style::dots}, {"", {{0, 0}, {most, most}}, Series::Style::dashes}}};
}

double rootMeanSquareMiss(const std::vector<Point>& points) {
    double sum = 0;
    for (const Point& point : points) sum += square(point.y - point.x);
    return std::sqrt(sum / static_cast<double>(points.size()));
}

// Each of `rows` has the same figures, and each of those a reference.
void addAgreement(const std::vector<std::vector<Figure>>& rows, const char* against, Result& result) {
    for (std::size_t k = 0; !rows.empty() && k < rows.front().size(); ++k) {
        std::vector<Point> points;
        points.reserve(rows.size());
        for (const std::vector<Figure>& row : rows) points.push_back({row[k].reference.value_or(0), row[k].value});
        const Figure& figure = rows.front()[k];
        result.figures.push_back(
            {"rms_miss_" + figure.key, figure.label + ", r.m.s. miss", rootMeanSquareMiss(points), figure.unit});
        result.plots.push_back(agreementPlot(figure, against, std::move(points)));
    }
}

Plot envelopePlot(const std::vector<dem::SoilSpheres>& rounds) {
    const double end = rounds.back().spheres.pressures().back();
    const auto line = [&](const dem::BulkValues& bulk) {
        return std::vector<Point>{{0, bulk.cohesion / 1e3},
                                  {end / 1e3, (bulk.cohesion + end * std::tan(bulk.friction)) / 1e3}};
    };
    Plot plot{"strength",
              "Strength",
              {"normal_stress_kpa", "Normal stress", "kPa"},
              {"shear_stress_kpa", "Shear stress", "kPa"}};
    plot.series = {{"Reached", line(rounds.back().reached)},
                   {"The soil's", line(rounds.back().wanted), Series::Style::dashes}};
    if (rounds.size() > 1) plot.series.push_back({"First round", line(rounds.front().reached)});
    return plot;
}

void warnOfShortfall(const dem::SoilSpheres& found, const Soil& soil, Result& result) {
    if (std::string warning = dem::shortfallOf(found, soil.name); !warning.empty())
        result.warnings.push_back(std::move(warning));
    if (std::abs(found.reached.cohesion - soil.cohesion) > 0.3 * soil.cohesion + 1e3) {
        result.warnings.push_back(fmt::format(
            "The cohesion of {} came out at {:.3g} kPa, for {:.3g}; more --rounds and --samples may bring it nearer.",
            inQuotes(soil.name), found.reached.cohesion / 1e3, soil.cohesion / 1e3));
    }
}

// Its "grains" go into a soil of a scenario or a soil file as they are.
Attachment grainsFile(const dem::GrainRecipe& recipe) {
    const dem::GrainMaterial& grain = recipe.material;
    return {"calibrate-grains.json",
            fmt::format("{{\n  \"format\": 1,\n"
                        R"(  "grains": {{"friction": {:.4f}, "rolling_resistance": {:.4f}, "cohesion": {:.0f}, )"
                        R"("youngs_modulus": {:.4g}, "solid_fraction": {:.4f}}})"
                        "\n}}\n",
                        grain.friction, grain.rollingResistance, grain.cohesion, grain.youngsModulus,
                        recipe.solidFraction)};
}

// What a scenario's run asks of its grains.
Soil inPlaneStrain(const Soil& soil) {
    Soil aim = dem::inTriaxialTerms(soil);
    aim.name += " in plane strain";
    return aim;
}

Result calibrateSoil(const Request& request, const Refinement& refinement, Progress& progress) {
    const Soil soil = request.has("--plane-strain") ? inPlaneStrain(request.soil) : request.soil;
    const std::vector<dem::SoilSpheres> rounds = refine({&soil, 1}, refinement, request.threads, progress).front();
    const dem::SoilSpheres& found = rounds.back();
    Result result{.title = "Spheres for " + soil.name, .figures = grainFigures(found.spheres.recipe(soil.density))};
    for (const Figure& figure : bulkFigures(found.reached, found.wanted)) result.figures.push_back(figure);

    Table& table = result.tables.emplace_back(spheresTable("rounds", "Each round", {"round", "Round"}));
    for (std::size_t k = 0; k < rounds.size(); ++k)
        table.rows.push_back(rowOf(k + 1 < rounds.size() ? std::to_string(k + 1) : "check", rounds[k]));
    result.plots = {envelopePlot(rounds)};
    result.attachments = {grainsFile(found.spheres.recipe(soil.density))};

    warnOfShortfall(found, soil, result);
    const double stiffness = dem::expectedBulk(found.spheres).modulus / soil.youngsModulus;
    if (stiffness < 0.5 || stiffness > 2) {
        result.warnings.push_back(fmt::format(
            "Spheres with this soil's strength and dilatancy cannot be as {} as its {:.3g} MPa; these have {:.2g} MPa.",
            stiffness < 1 ? "stiff" : "soft", soil.youngsModulus / 1e6, found.reached.modulus / 1e6));
    }
    if (soil.grains) result.warnings.emplace_back("What the soil states of its own grains was left aside.");
    return result;
}

std::string sourceOf(const dem::BulkValues& bulk, int figures) {
    return fmt::format("{{{1:.{0}g}, {2:.{0}g}, {3:.{0}g}, {4:.{0}g}}}", figures, bulk.friction, bulk.cohesion,
                       bulk.dilatancy, bulk.modulus);
}

Result calibrateLibrary(const Request& request, const Refinement& refinement, Progress& progress) {
    std::vector<Soil> soils = request.library;
    for (const Soil& soil : request.library) soils.push_back(inPlaneStrain(soil));
    const auto all = refine(soils, refinement, request.threads, progress);
    Result result{.title = "Spheres for the library's soils"};
    Table& table =
        result.tables.emplace_back(spheresTable("soils", "The spheres, and what they reach", {"soil", "Soil"}));
    std::string source = fmt::format(
        "// Measured by `berm lab calibrate --library --rounds {} --samples {} --grains {:.0f} --seed {}`. Do not "
        "edit.\n"
        "// The soil's phi, c, psi and E; the spheres' friction, packing, cohesion and modulus; what they reach. Pa "
        "and rad.\n"
        "constexpr int kSoilsFormat = 1;\nconstexpr SoilSpheres kSoils[] = {{\n",
        refinement.rounds, refinement.samples, refinement.pattern.grains, request.seed);
    std::vector<std::vector<Figure>> figures;
    for (std::size_t k = 0; k < all.size(); ++k) {
        const Soil& soil = soils[k];
        const auto& [wanted, spheres, reached] = all[k].back();
        table.rows.push_back(rowOf(soil.name, all[k].back()));
        figures.push_back(bulkFigures(reached, wanted));
        warnOfShortfall(all[k].back(), soil, result);
        source += fmt::format("    // {}\n    {{{}, {{{:.4f}, {:.4f}, {:.0f}, {:.4g}}}, {}}},\n", inQuotes(soil.name),
                              sourceOf(wanted, 7), spheres.friction, spheres.packing, spheres.cohesion,
                              spheres.youngsModulus, sourceOf(reached, 4));
    }
    addAgreement(figures, "Wanted", result);
    result.attachments = {{"soil_spheres.inc", source + "};\n"}};
    return result;
}

Result measureTrials(const Request& request, const TriaxialTest& pattern, Progress& progress) {
    const auto rows = static_cast<std::size_t>(request.number("--table", 1));
    const std::vector<dem::SphereTrial> trials = measureTable(rows, pattern, request.threads, progress);
    Result result{.title = "The table of spheres",
                  .method =
                      "One triaxial test for each row, at 15 kPa, on spheres that are spread evenly over the "
                      "family. Each is set against what this build expects from its own table."};
    Table table{.key = "trials", .title = "Each test", .shown = Table::Shown::inFiles};
    std::vector<std::vector<Figure>> figures;
    for (const auto& [spheres, reading] : trials) {
        const dem::TriaxialReading expected = dem::expectedReading(spheres, reading.pressure);
        const auto angle = [](const dem::TriaxialReading& one) {
            return degrees(dem::bulkValuesOf({&one, 1}, false).friction);
        };
        figures.push_back(
            {{"secant_angle_deg", "Angle of the tangent from the origin", angle(reading), "°", angle(expected)},
             {"dilatancy_deg", "Dilatancy ψ", degrees(reading.dilatancy), "°", degrees(expected.dilatancy)},
             {"youngs_modulus_mpa", "Secant modulus E", reading.modulus / 1e6, "MPa", expected.modulus / 1e6}});
        std::vector<Figure> row = grainFigures(spheres.recipe(1));
        row.insert(row.end(), figures.back().begin(), figures.back().end());
        table.rows.emplace_back();
        for (const Figure& figure : row) {
            if (table.rows.size() == 1) table.columns.push_back({figure.key, figure.label, figure.unit});
            table.rows.back().emplace_back(figure.value);
        }
    }
    result.tables = {table};
    addAgreement(figures, "Expected", result);
    const std::string command =
        fmt::format("berm lab calibrate --table {} --grains {:.0f} --seed {}", rows, pattern.grains, request.seed);
    result.attachments = {{"sphere_trials.inc", tableSource(trials, command)}};
    return result;
}

Result run(const Request& request, Progress& progress) {
    const bool table = request.has("--table"), library = request.has("--library");
    if (table && (library || request.has("--rounds") || request.has("--samples")))
        throw InputError("calibrate: --table does not go with --library, --rounds or --samples");
    const Refinement refinement{.pattern = {.grains = request.number("--grains", TriaxialTest().grains),
                                            .seed = request.seed,
                                            .placement = request.placement},
                                .rounds = static_cast<int>(request.number("--rounds", request.bySize(1, 2))),
                                .samples = static_cast<int>(request.number("--samples", request.bySize(1, 3)))};

    Result result = table     ? measureTrials(request, refinement.pattern, progress)
                    : library ? calibrateLibrary(request, refinement, progress)
                              : calibrateSoil(request, refinement, progress);
    result.settings = {{"grains", "Grains", refinement.pattern.grains},
                       {"inertial_number", "Inertial number", refinement.pattern.inertialNumber}};
    if (table) return result;
    result.method = kMethod;
    result.settings.push_back({"samples", "Samples in each round", static_cast<double>(refinement.samples)});
    return result;
}

}  // namespace

Experiment calibrateExperiment() {
    using Kind = Option::Kind;
    return {
        "calibrate",
        "Find the spheres that have a soil's friction, cohesion, dilatancy and stiffness",
        "sand-1",
        {{"--rounds", "N", "Rounds of correction before the check (default: 1; paper: 2)", Kind::integer, 0, 20},
         {"--samples", "N", "Samples in each round (default: 1; paper: 3)", Kind::integer, 1, 100},
         {"--grains", "N", "Grains in a sample (default: 1000)", Kind::integer, 200, 1e9},
         {"--library", "", "Every soil of the library, in both ways, in place of one", Kind::flag},
         {"--plane-strain", "", "Take the soil's strength as in plane strain, as a scenario's run does", Kind::flag},
         {"--table", "ROWS", "Measure the table that spheres are chosen from, in place of a soil", Kind::integer, 1,
          1e4}},
        run};
}

}  // namespace berm::lab
