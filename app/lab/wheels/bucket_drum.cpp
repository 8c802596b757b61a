// An excavating drum, run as the continuum's paper runs RASSOR's, in the continuum and on grains.

#include <array>
#include <cmath>

#include "app/lab/experiments.hpp"
#include "app/lab/wheels/rotor_rig.hpp"

namespace berm::lab {
namespace {

constexpr double kSpin = 2.09, kSpeed = 0.15;  // rad/s, m/s
constexpr double kDownLoad = 3;                // in the drum's weights

// The paper gives neither shape nor mass. The size and the mass are about those in its authors' script, Chrono's
// demo_FSI_RassorDrum, and the shape is Berm's.
constexpr double kRadius = 0.2, kWidth = 0.2, kPlate = 0.004;  // m
constexpr double kMass = 2.5;                                  // kg

// Each scoop is a plate that trails from its lip in a spiral, and ends inside the next. So soil that slides off its
// tail lands behind the next lip, and stays in for as long as the drum turns this way.
constexpr int kScoops = 4, kFacets = 8;
constexpr double kPitch = 2 * kPi / kScoops, kSweep = 1.4 * kPitch;  // rad
constexpr double kMouth = 0.07;                                      // m

double radiusBehindLip(double angle) {
    return kRadius - kMouth * angle / kPitch;
}

// Angles run from +x towards +z, which is against the spin.
Vec3 onScoop(int scoop, double angle) {
    const double turn = scoop * kPitch + angle;
    return (radiusBehindLip(angle) - kPlate / 2) * Vec3(std::cos(turn), 0, std::sin(turn));
}

Solid drumSolid() {
    const Vec3 side(0, (kWidth - kPlate) / 2, 0);
    std::vector<Convex> pieces;
    for (const Vec3& end : {side, -side}) pieces.push_back(roundedCylinder(2 * kRadius, kPlate, 0, {end}, 32));
    for (int scoop = 0; scoop < kScoops; ++scoop) {
        for (int k = 0; k < kFacets; ++k) {
            const Vec3 from = onScoop(scoop, kSweep * k / kFacets), to = onScoop(scoop, kSweep * (k + 1) / kFacets);
            pieces.push_back(convexHull(std::array{from - side, from + side, to - side, to + side}, kPlate / 2));
        }
    }
    return Solid(std::move(pieces));
}

// Between the end plates, and inside the outermost scoop.
bool inDrum(const Vec3& point) {
    const double behindLip = std::fmod(std::atan2(point.z, point.x) + 2 * kPi, kPitch);
    return std::abs(point.y) < kWidth / 2 && std::hypot(point.x, point.z) < radiusBehindLip(behindLip) - kPlate;
}

// The paper's GRC-1. Its dilatancy and stiffness are those of the library's sand with the nearest friction.
Soil simulant() {
    return {
        .name = "GRC-1", .density = 1700, .frictionAngle = radians(35), .dilatancy = radians(6), .youngsModulus = 4e6};
}

void report(const RotorPair& pair, Result& result) {
    const Column engine{"engine", "Engine"}, time{"t", "Time", "s"}, torque{"torque", "Driving torque", "N m"};
    const Column load{"load", "Load", "kg"}, sinkage{"sinkage_mm", "Sinkage", "mm"}, pull{"pull", "Pull", "N"};
    const Column moment{"load_moment", "Load's moment", "N m"}, support{"support", "Support", "N"};
    Table means{"means",
                "Means of the second half of each run",
                {engine, torque, moment, load, sinkage, pull, support},
                {},
                Table::Shown::everywhere};
    Table steps{"steps", "Each step", means.columns, {}, Table::Shown::inFiles};
    steps.columns.insert(steps.columns.begin() + 1, time);
    result.plots = {{"torque", "Driving torque", time, torque},
                    {"load", "Soil in the drum", time, load},
                    {"sinkage_mm", "Sinkage of the lips", time, sinkage}};
    for (const RotorRun* run : {&pair.continuum, &pair.grains}) {
        const bool grains = run == &pair.grains;
        const auto rowOf = [&](std::vector<Cell> row, const RotorSample& s) {
            row.insert(row.begin(), std::string(grains ? "dem" : "sph"));
            row.insert(row.end(), {s.torque, s.loadMoment, s.load, 1000 * s.sinkage, s.pull, s.support});
            return row;
        };
        means.rows.push_back(rowOf({}, run->meanFrom(run->samples.back().time / 2)));
        for (const RotorSample& sample : run->samples) steps.rows.push_back(rowOf({sample.time}, sample));
        for (Plot& plot : result.plots) plot.series.push_back({grains ? "Grains" : "Continuum"});
        for (const RotorSample& mean : run->meansOver(0.05)) {
            const std::array values{mean.torque, mean.load, 1000 * mean.sinkage};
            for (std::size_t k = 0; k < values.size(); ++k)
                result.plots[k].series.back().points.push_back({mean.time, values[k]});
        }
    }
    result.figures = {{"torque", "Driving torque, over the second half", means.number(0, "torque"), "N m",
                       means.number(1, "torque"), "grains"},
                      {"load", "Load at the end", pair.continuum.samples.back().load, "kg",
                       pair.grains.samples.back().load, "grains"}};
    result.tables = {means, steps};
}

Result run(const Request& given, Progress& progress) {
    Request request = given;
    request.soil = simulant();
    const Rotor drum{.solid = std::make_shared<Solid>(drumSolid()),
                     .radius = kRadius,
                     .friction = 0.5,
                     .mass = kMass,
                     .downLoad = kDownLoad * kMass * kGravity,
                     .spin = kSpin,
                     .speed = kSpeed,
                     .duration = request.number("--duration", request.bySize(1.5, 8.0)),
                     .holds = inDrum};
    const RotorBin bin{request.bySize(Vec3(drum.room(), 0.32, 0.16), Vec3(2, 0.5, 0.16)),
                       request.number("--spacing", request.bySize(20.0, 5.0)) / 1000};
    Result result{
        .title = "An excavating drum",
        .method =
            "A drum 0.4 m across and 0.2 m wide, about RASSOR's size, has four spiral scoops between two end "
            "plates. The shape is Berm's own, since the continuum's paper gives none. It is turned and moved "
            "ahead at that paper's rates, in its soil of 1,700 kg/m³ and 35°, and is free to sink under four "
            "times its weight. The load is the soil inside the scoops. The paper's curves are not in its text, "
            "so the continuum is set beside Berm's grains. The plots are of means over 0.05 s.",
        .settings = {{"mass", "Drum's mass", kMass, "kg"},
                     {"down_load", "Load on it", drum.downLoad, "N"},
                     {"spin", "Spin", kSpin, "rad/s"},
                     {"speed", "Speed", kSpeed, "m/s"},
                     {"duration", "Duration", drum.duration, "s"}}};
    const double grain = request.number("--grain", request.bySize(0.02, 0.005));
    report(turnOnBoth({drum}, bin, grain, "bucket-drum", request, progress, result).front(), result);
    return result;
}

}  // namespace

Experiment bucketDrumExperiment() {
    return {
        "bucket-drum",
        "Dig with a drum of scoops, in the continuum and on grains",
        "",
        {{"--spacing", "MM", "Of the particles (default: 20, or 5 at the paper's size)", Option::Kind::number, 2, 25},
         {"--grain", "METRES", "The grains' diameter (default: 0.02, or 0.005 at the paper's size)",
          Option::Kind::number, 0.002, 0.025},
         {"--duration", "SECONDS", "Of the run (default: 1.5, or 8 at the paper's size)", Option::Kind::number, 0.5,
          9}},
        run};
}

}  // namespace berm::lab
