// The angle at which soil fails ahead of a blade: from the grains' motion, from the paper's law, and from least force.
#include "app/lab/wedge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/memory.hpp"
#include "app/lab/soil_bin.hpp"
#include "physics/world/grain_ground.hpp"
#include "physics/world/grain_plan.hpp"
#include "physics/world/world.hpp"

namespace berm::lab {
namespace {

constexpr double kDepth = 0.2, kSpeed = 0.25;  // of the cut, m and m/s
constexpr double kStartX = 0.45;               // of the edge, once it is down, m

// The blade is down by the first time, and the grains are watched between the others, s.
constexpr double kDown = 0.6, kWatchFrom = 0.75, kWatchTo = 1;

// A grain is in the wedge if it goes this share of the blade's way.
constexpr double kMoving = 0.25;

// The blade spans the bin, and goes along the ground. `rake` is to the ground too.
struct Cut {
    double slope = 0, rake = 0;  // rad

    Vec3 along() const { return {std::cos(slope), 0, std::sin(slope)}; }
    Vec3 up() const { return {-std::sin(slope), 0, std::cos(slope)}; }

    SoilBin bin(double grain) const {
        const double width = 0.05 * std::ceil(5 * grain / 0.05 - 1e-9);
        const Vec3 down = Vec3(kStartX, width / 2, kStartX * std::tan(slope)) - kDepth * up();
        const Vec3 above = down + (kDepth + 0.03) * (up() - along() / std::tan(rake));
        const auto at = [&](double time, const Vec3& edge) { return Waypoint{time, edge, 0, rake - slope}; };
        return {.size = {1.4, width},
                .cell = 0.05,
                .depth = 1.5 * kDepth,
                .surface = [gradient = std::tan(slope)](double x) { return gradient * x; },
                .rig = {{.width = width, .profile = {{0, 0}, {0.6, 0}}, .frictionAngle = radians(20)},
                        {at(0, above), at(kDown, down), at(kWatchTo, down + kSpeed * (kWatchTo - kDown) * along())}}};
    }
};

struct Failure {
    double grains = 0;
    double measured = 0, leastForce = 0;  // to the ground, rad
    std::vector<Point> moving, resting;   // along the ground and up from it, from the edge, m
};

void runTo(World& world, double time, Progress& progress) {
    while (world.readings().time() < time - kStep / 2) {
        world.step({});
        if (world.grainGround() != nullptr) progress.advance(static_cast<double>(world.readings().particles));
    }
}

// Of the lines up from the edge, the one that has the most moving grains above it and resting ones below.
double partingAngle(const Failure& failure, double rake) {
    std::vector<std::pair<double, int>> bearings;
    for (const int side : {1, -1}) {
        for (const Point& point : side > 0 ? failure.moving : failure.resting) {
            const double angle = std::atan2(point.y, point.x);
            if (point.y > 0 && point.y < kDepth && angle < kPi - rake) bearings.emplace_back(angle, side);
        }
    }
    std::sort(bearings.rbegin(), bearings.rend());
    double best = std::nan("");
    for (int score = 0, most = 0; const auto& [angle, side] : bearings) {
        score += side;
        if (score > most) best = angle;
        most = std::max(most, score);
    }
    return best;
}

void watchGrains(const Cut& cut, World& world, Progress& progress, Failure& failure) {
    runTo(world, kWatchFrom, progress);
    const dem::Grains before = world.grainGround()->bed().grains;
    const Vec3 from = world.readings().tools.front().pose.position;
    runTo(world, kWatchTo, progress);
    const Vec3 to = world.readings().tools.front().pose.position;

    std::vector<Vec3> after;
    for (const dem::Grain& grain : world.grainGround()->bed().grains) {
        after.resize(std::max<std::size_t>(after.size(), grain.id + 1));
        after[grain.id] = grain.position;
    }
    for (const dem::Grain& grain : before) {
        const Vec3 place = (grain.position + after[grain.id] - from - to) / 2.0;
        const bool moves = glm::distance(grain.position, after[grain.id]) > kMoving * glm::distance(from, to);
        (moves ? failure.moving : failure.resting).push_back({glm::dot(place, cut.along()), glm::dot(place, cut.up())});
    }
    failure.grains = static_cast<double>(before.size());
    failure.measured = partingAngle(failure, cut.rake);
}

// The plane of the real-time model's middle wedge, from its lowest corner to its foremost.
double planeOf(const Cut& cut, const World& world) {
    const std::vector<WedgeView> wedges = world.zones().wedges;
    if (wedges.empty()) return std::nan("");
    const auto& corners = wedges[wedges.size() / 2].right;
    const auto farthest = [&](const Vec3& way) {
        return *std::max_element(corners.begin(), corners.end(),
                                 [&](const Vec3& a, const Vec3& b) { return glm::dot(a, way) < glm::dot(b, way); });
    };
    const Vec3 plane = farthest(cut.along()) - farthest(-cut.up());
    return std::atan2(glm::dot(plane, cut.up()), glm::dot(plane, cut.along()));
}

// Equation 22 of Servin, Berglund and Nystedt (2021).
double papersAngle(const Soil& soil, double rake) {
    return (kPi - soil.frictionAngle - rake) / 2;
}

Plot plotOf(const Cut& cut, const Failure& failure, const Soil& soil) {
    Plot plot{fmt::format("slope_{:g}", degrees(cut.slope)),
              fmt::format("Grains that move, on {:g}°", degrees(cut.slope)),
              {"along", "Along the ground", "m"},
              {"up", "Above the edge", "m"},
              {{"Moving", {}, Series::Style::dots}},
              true};
    for (std::size_t k = 0; k < failure.moving.size(); k += 1 + failure.moving.size() / 1000)
        plot.series[0].points.push_back(failure.moving[k]);
    const auto line = [&](const char* name, double angle, Series::Style style) {
        if (angle > 0) plot.series.push_back({name, {{0, 0}, {kDepth / std::tan(angle), kDepth}}, style});
    };
    line("Measured", failure.measured, Series::Style::line);
    line("Equation 22", papersAngle(soil, cut.rake), Series::Style::dashes);
    line("Least force", failure.leastForce, Series::Style::dashes);
    line("Blade", kPi - cut.rake, Series::Style::line);
    return plot;
}

Result run(const Request& request, Progress& progress) {
    const double grain = request.number("--grain", request.bySize(0.025, 0.0125)),
                 rake = radians(request.number("--rake", 45));
    std::vector<Cut> cuts;
    std::vector<std::shared_ptr<const Model>> models;
    double work = 0, bytes = 0;
    for (const double slope : request.list("--slopes", {0, 20})) {
        const GrainPlan& plan =
            *models.emplace_back(cuts.emplace_back(Cut{radians(slope), rake}).bin(grain).model(request.soil, grain))
                 ->grains;
        work += plan.count * kWatchTo * kStepsPerSecond;
        bytes = std::max(bytes, plan.bytes);
    }
    requireMemory(bytes * static_cast<double>(trialsAtOnce(cuts.size(), request.threads)), "this experiment",
                  "ask for a larger --grain, or fewer --threads");
    progress.plan("Cutting", work);
    std::vector<Failure> failures(cuts.size());
    runTrials(cuts.size(), request.threads, [&](std::size_t k, Workers& workers) {
        World grains(models[k], workers.count()), realTime(cuts[k].bin(grain).model(request.soil, 0), 1);
        watchGrains(cuts[k], grains, progress, failures[k]);
        runTo(realTime, (kWatchFrom + kWatchTo) / 2, progress);
        failures[k].leastForce = planeOf(cuts[k], realTime);
    });

    Result result{
        .title = "The failure wedge in " + request.soil.name,
        .method =
            "A blade that spans a narrow bin cuts 0.2 m deep along the ground. A grain is in the wedge if it goes "
            "over a quarter as far as the blade. The failure plane is the line up from the edge that best parts "
            "those from the rest. Beside it are the paper's equation 22, θ = 90° − (φ + β) / 2, and the plane that "
            "the real-time model finds by least force. All angles are to the ground.",
        .settings = {{"grain", "Grain diameter", grain, "m"}, {"rake_deg", "Rake β", degrees(rake), "°"}}};
    Table& table = result.tables.emplace_back(Table{"angles",
                                                    "The failure angle",
                                                    {{"slope_deg", "Slope", "°"},
                                                     {"grains", "Grains"},
                                                     {"measured_deg", "Measured", "°"},
                                                     {"paper_deg", "Equation 22", "°"},
                                                     {"least_force_deg", "Least force", "°"}},
                                                    {},
                                                    Table::Shown::everywhere});
    for (std::size_t k = 0; k < cuts.size(); ++k) {
        const Failure& failure = failures[k];
        table.rows.push_back({degrees(cuts[k].slope), failure.grains, degrees(failure.measured),
                              degrees(papersAngle(request.soil, rake)), degrees(failure.leastForce)});
        result.plots.push_back(plotOf(cuts[k], failure, request.soil));
    }
    result.figures = {{"failure_deg", "Failure angle on the first slope", degrees(failures.front().measured), "°",
                       degrees(failures.front().leastForce), "least force"}};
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
             {"--rake", "DEGREES", "The blade's angle to the ground (default: 45)", Kind::number, 35, 90}},
            run};
}

}  // namespace berm::lab
