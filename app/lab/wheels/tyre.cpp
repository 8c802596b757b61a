// A vehicle on rigid and on inflated tyres, on hard ground and on soil (the continuum's paper, 6.1).

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/bench/stopwatch.hpp"
#include "app/lab/continuum/continuum_bin.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/trials.hpp"
#include "app/lab/wheels/tyre_vehicle.hpp"
#include "physics/flexible/hard_ground.hpp"

namespace berm::lab {
namespace {

// Table 5. Its nu_31 is read as the thinning for a pull along 1; read the other way, the tread could give out energy.
const flexible::Ply kBead{9.0e-3, 1083.33, Vec3(56.93, 1299.50, 56.93) * 1e6, {0.0197, 0.7416, 0.45}, Vec3(16.34e6)};
const flexible::Ply kWall{3.1e-3, 1009.09, Vec3(48.48, 6877.04, 48.48) * 1e6, {0.0032, 0.4830, 0.45}, Vec3(16.34e6)};
const flexible::Ply kTread{
    8.1e-3, 1151.59, Vec3(752.28, 1842.43, 81.98) * 1e6, {0.0140, 0.6983, 0.6515}, Vec3(5397.15, 16.34, 16.34) * 1e6};

// The paper's too.
constexpr double kRadius = 0.33, kHalfWidth = 0.165, kRimRadius = 0.13;  // m
constexpr double kFriction = 0.9, kDensity = 1800;
constexpr sph::Material kSoil{.friction = 0.9, .cohesion = 1000};
constexpr double kRampEnds = 1, kThrottleEnds = 2.5, kCoastEnds = 4, kDuration = 5;  // s
constexpr double kThrottle = 0.8, kBraking = 0.7;

constexpr int kAroundRigid = 120;
constexpr double kGroundStiffness = 1e8, kGroundSpacing = 0.016;  // Pa/m, and m for its facets
constexpr double kRound = 0.01;                                   // s

struct Course {
    double scale = 1;  // of the phases
    double spacing = 0, pressure = 0;
    int around = 0;
    Vec3 corner{0}, size{0};  // of the soil

    int rounds() const { return static_cast<int>(std::ceil(kDuration * scale / kRound)); }
};

struct Case {
    std::string name;
    bool rigid = false, onSoil = false;
    double papersCost = 0;  // Table 6: the slower of its two solvers, which ran side by side

    std::vector<Point> speeds, sinkages;  // by time
    double mass = 0, seconds = 0, distance = 0, mostLive = 0;

    // Sums over both wheels, while it cruises or coasts.
    double readings = 0, load = 0, loadedArea = 0, sinkage = 0, hubHeight = 0;
    double rolled = 0, travelled = 0;  // while it cruises

    double peakSpeed() const { return std::ranges::max(speeds, {}, &Point::y).y; }
    double speedAt(double time) const { return speeds[std::lround(time / kRound)].y; }
    double area() const { return loadedArea / load; }
};

// The paper gives no profile and no damping. The loss factor is a rubber's, about 0.1, at the pace of the footprint.
flexible::TyreDesign designOf(const Course& course, bool rigid) {
    return {.bands = {{kRimRadius, 0.1, kBead}, {0.215, kHalfWidth, kWall}, {0.325, 0.12, kTread}},
            .radius = kRadius,
            .around = rigid ? kAroundRigid : course.around,
            .pressure = course.pressure,
            .friction = kFriction,
            .damping = {.share = 0.2, .time = 0.005},
            .rigid = rigid};
}

// `phase` is the time in the paper's run.
void record(Case& trial, TyreVehicle& vehicle, double time, double phase) {
    const std::array treads = vehicle.readTreads(kRound);
    double sinkage = 0;
    for (std::size_t wheel = 0; wheel < treads.size(); ++wheel) {
        const flexible::Hub& hub = vehicle.hub(wheel);
        const double sunk = -vehicle.tyre(wheel).skin().burdens().front().low.z;
        sinkage += sunk / 2;
        if (phase < kRampEnds || phase > kCoastEnds) continue;
        trial.readings += 1;
        trial.load += treads[wheel].load;
        trial.loadedArea += treads[wheel].load * treads[wheel].area;
        trial.sinkage += sunk;
        trial.hubHeight += hub.position.z;
        if (phase > kThrottleEnds) continue;
        trial.rolled += hub.spin * kRadius;
        trial.travelled += hub.velocity.x;
    }
    trial.speeds.push_back({time, vehicle.hub(0).velocity.x});
    trial.sinkages.push_back({time, sinkage});
}

void drive(Case& trial, const Course& course, const Request& request, Workers& workers, Progress& progress) {
    TyreVehicle vehicle(designOf(course, trial.rigid), trial.onSoil ? course.spacing : kGroundSpacing);
    flexible::HardGround ground(kGroundStiffness);
    std::optional<ContinuumBin> bin;
    if (trial.onSoil) {
        bin.emplace(request, sph::Settings{.spacing = course.spacing, .materials = {kSoil}}, kDensity,
                    sph::levelDeposit(course.corner, course.size, course.spacing),
                    dem::Enclosure{.barriers = dem::bin(course.corner, course.corner + course.size)}, workers);
    }
    trial.speeds = trial.sinkages = {{0, 0}};
    Stopwatch watch;
    for (int round = 0; round < course.rounds(); ++round) {
        const double phase = (round + 0.5) * kRound / course.scale;
        vehicle.throttle = phase < kThrottleEnds ? kThrottle * std::min(phase / kRampEnds, 1.0) : 0;
        vehicle.brake = phase > kCoastEnds ? kBraking : 0;
        watch.time([&] { bin ? bin->run(kRound, &vehicle) : ground.advance(vehicle, kRound); });
        record(trial, vehicle, (round + 1) * kRound, phase);
        progress.advance(1);
    }
    trial.seconds = watch.mean().cpu / 1000 * course.rounds();
    trial.mass = vehicle.mass();
    trial.distance = vehicle.hub(1).position.x - TyreVehicle::kWheelbase / 2;
    trial.mostLive = bin ? static_cast<double>(bin->mostLive()) : 0;
}

Table tableOf(const std::vector<Case>& cases, const Course& course) {
    Table table{"cases",
                "Each case",
                {{"case", "Case"},
                 {"peak_speed", "Peak speed", "m/s"},
                 {"distance", "Distance", "m"},
                 {"slip", "Slip"},
                 {"rolling_resistance", "Rolling resistance"},
                 {"load", "Load", "N"},
                 {"sinkage", "Sinkage", "m"},
                 {"hub_height", "Hub's height", "m"},
                 {"contact_area", "Contact area", "m²"},
                 {"ground_pressure", "Ground pressure", "Pa"},
                 {"cost", "Times real time"},
                 {"papers_cost", "The paper's"}},
                {},
                Table::Shown::everywhere};
    for (const Case& trial : cases) {
        // The first fifth of the coast is left out, since the tyres are unwinding.
        const double to = kCoastEnds * course.scale, from = to - 0.8 * (kCoastEnds - kThrottleEnds) * course.scale;
        const double load = trial.load / trial.readings;
        table.rows.push_back({trial.name, trial.peakSpeed(), trial.distance, 1 - trial.travelled / trial.rolled,
                              (trial.speedAt(from) - trial.speedAt(to)) / (to - from) / kGravity, load,
                              trial.sinkage / trial.readings, trial.hubHeight / trial.readings, trial.area(),
                              load / trial.area(), trial.seconds / (course.rounds() * kRound), trial.papersCost});
    }
    return table;
}

Result resultOf(const std::vector<Case>& cases, const Course& course) {
    const Case &rigidHard = cases[0], &airHard = cases[1], &rigidSoil = cases[2], &airSoil = cases[3];
    const Column time{"t", "Time", "s"};
    Plot speeds{"speed", "Speed", time, {"speed", "Speed", "m/s"}};
    Plot sinkages{"sinkage", "The tyres' lowest point, below the level ground", time, {"sinkage", "Sinkage", "m"}};
    for (const Case& trial : cases) {
        speeds.series.push_back({trial.name, trial.speeds});
        sinkages.series.push_back({trial.name, trial.sinkages});
    }
    const double onHard = airHard.peakSpeed() / rigidHard.peakSpeed(),
                 onSoil = airSoil.peakSpeed() / rigidSoil.peakSpeed();
    const double spread = airSoil.area() / rigidSoil.area();
    const auto verdict = [](bool found) { return std::string(found ? "yes" : "no"); };
    return {
        .title = "Rigid and inflated tyres, on hard ground and on soil",
        .method = fmt::format(
            "A four-wheeled vehicle opens its throttle to 80 % over {:g} s, holds it for {:g} s, coasts for as long, "
            "and brakes at 70 % for {:g} s. It runs straight, so one side of it is solved. Its tyres are rigid, or "
            "ANCF shells with the plies of the continuum's paper. The soil is that paper's, with a friction of 0.9 "
            "and a cohesion of 1 kPa. The paper gives no mass, motor or profile, and its speeds are only in a "
            "figure. Here each wheel has a motor of {:g} N·m, which falls to nothing at {:g} rad/s, and a brake of "
            "{:g} N·m. Load, sinkage and area are one tyre's means, from the end of the ramp to the braking. The "
            "area is that of an evenly pressed ellipse with the same spread of load. Rolling resistance is the "
            "slowing in the coast, over g. The cost is the processor time of the calling thread; the paper's is for "
            "a whole vehicle, with its soil on a GPU.",
            kRampEnds * course.scale, (kThrottleEnds - kRampEnds) * course.scale,
            (kDuration - kCoastEnds) * course.scale, TyreVehicle::kMotor, TyreVehicle::kTopSpin, TyreVehicle::kBrake),
        .settings = {{"mass", "Vehicle's mass", airHard.mass, "kg"},
                     {"pressure", "Tyres' pressure", course.pressure, "Pa"},
                     {"elements", "Elements in a tyre", 6.0 * course.around},
                     {"spacing", "Particles' spacing", course.spacing, "m"},
                     {"live_particles", "Most that were solved at once",
                      std::max(rigidSoil.mostLive, airSoil.mostLive)},
                     {"duration", "Each run", course.rounds() * kRound, "s"}},
        .figures = {{"speed_ratio_hard", "Inflated over rigid: peak speed on hard ground", onHard},
                    {"speed_ratio_soil", "The same on soil", onSoil},
                    {"area_ratio_soil", "The same for the contact area on soil", spread}},
        .tables = {tableOf(cases, course),
                   {"findings",
                    "The paper's findings",
                    {{"finding", "Finding"}, {"found", "Found here"}},
                    {{"On hard ground the rigid tyre is faster", verdict(onHard < 1)},
                     {"On soil the inflated tyre is faster", verdict(onSoil > 1)},
                     {"On soil the inflated tyre spreads its load more widely", verdict(spread > 1)}},
                    Table::Shown::everywhere}},
        .plots = {speeds, sinkages}};
}

Result run(const Request& request, Progress& progress) {
    Course course{.scale = request.number("--duration", request.bySize(1.0, kDuration)) / kDuration,
                  .spacing = request.number("--spacing", request.bySize(50.0, 20.0)) / 1000,
                  .pressure = request.number("--pressure", 110) * 1000,
                  .around = static_cast<int>(request.number("--around", request.bySize(30.0, 40.0)))};

    // At the paper's size it is half of that patch, and the wheels run 0.65 m from the plane of the mirror.
    course.size = glm::round(request.bySize(Vec3(50, 0.8, 0.2), Vec3(50, 1.5, 0.3)) / course.spacing) * course.spacing;
    course.corner = {-2.5, request.bySize(-course.size.y / 2, -0.65), -course.size.z};

    constexpr double kLiveLength = 10;  // of soil round both tyres, at most, m
    ContinuumBin::check(request, "tyre", kLiveLength * course.size.y * course.size.z / std::pow(course.spacing, 3), 2);
    std::vector<Case> cases{{"Rigid, hard ground", true, false, 0.83},
                            {"Inflated, hard ground", false, false, 465.3},
                            {"Rigid, soil", true, true, 9.61},
                            {"Inflated, soil", false, true, 463.2}};
    progress.plan("Driving", static_cast<double>(cases.size()) * course.rounds());
    runTrials(cases.size(), request.threads,
              [&](std::size_t k, Workers& workers) { drive(cases[k], course, request, workers, progress); });
    return resultOf(cases, course);
}

}  // namespace

Experiment tyreExperiment() {
    using Kind = Option::Kind;
    return {"tyre",
            "Drive a vehicle on rigid and inflated tyres, on hard ground and on the continuum",
            "",
            {{"--spacing", "MM", "Of the particles (default: 50, or 20 at the paper's size)", Kind::number, 10, 50},
             {"--around", "N", "Elements round an inflated tyre (default: 30, or 40)", Kind::integer, 24, 120},
             {"--pressure", "KPA", "Of its air (default: 110)", Kind::number, 30, 300},
             {"--duration", "S", "Of each run, whose phases keep their shares (default: 1, or 5)", Kind::number, 1, 6}},
            run};
}

}  // namespace berm::lab
