#include "app/lab/wheels/wheel_grousers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/lab/continuum/continuum_bin.hpp"
#include "app/lab/trials.hpp"

namespace berm::lab {
namespace {

constexpr double kRadius = 0.25, kWidth = 0.2;  // m
constexpr int kGrousers = 24;
constexpr double kGrouserHeight = 0.025, kGrouserWidth = 0.01;  // m
constexpr double kSpin = 0.8;                                   // rad/s

// The paper gives no mass. Its rover has a sixth of VIPER's, so this is a quarter of a sixth of about 430 kg.
constexpr double kMass = 18;  // kg

constexpr double kSinkingIn = 1;  // before the pull is steady, s

double slipOf(const RotorSample& sample) {
    return 1 - sample.speed / (kSpin * kRadius);
}

double spacingOf(const Request& request) {
    return request.number("--spacing", request.bySize(40.0, 10.0)) / 1000;
}

void describeWheel(const Rotor& wheel, Result& result) {
    result.settings.insert(result.settings.end(), {{"mass", "Mass on the wheel", wheel.mass, "kg"},
                                                   {"radius", "Radius over the grousers", wheel.radius, "m"},
                                                   {"width", "Wheel's width", kWidth, "m"},
                                                   {"spin", "Spin", wheel.spin, "rad/s"},
                                                   {"duration", "Duration", wheel.duration, "s"}});
}

void reportSlopes(const std::vector<Rotor>& wheels, const std::vector<RotorPair>& pairs, Result& result) {
    const Column slope{"slope_deg", "Slope", "°"}, engine{"engine", "Engine"}, time{"t", "Time", "s"};
    const Column slip{"slip", "Slip"}, sinkage{"sinkage_mm", "Sinkage", "mm"}, pull{"pull", "Drawbar pull", "N"};
    const Column torque{"torque", "Driving torque", "N m"};
    Table means{"means",
                "Means of the second half of each run",
                {slope, engine, slip, sinkage, pull, torque},
                {},
                Table::Shown::everywhere};
    Table steps{"steps", "Each step", {slope, engine, time, slip, sinkage, pull, torque}, {}, Table::Shown::inFiles};
    Plot slips{"slip", "Slip against the slope", slope, slip, {{"Continuum"}, {"Grains", {}, Series::Style::dashes}}};
    Plot sinkages{"sinkage_mm", "Sinkage", time, sinkage};
    double gap = 0;
    for (std::size_t k = 0; k < wheels.size(); ++k) {
        const double angle = degrees(wheels[k].slope);
        for (const bool grains : {false, true}) {
            const RotorRun& run = grains ? pairs[k].grains : pairs[k].continuum;
            const auto rowOf = [&](std::vector<Cell> row, const RotorSample& sample) {
                row.insert(row.begin(), {angle, std::string(grains ? "dem" : "sph")});
                row.insert(row.end(), {slipOf(sample), 1000 * sample.sinkage, sample.pull, sample.torque});
                return row;
            };
            const RotorSample late = run.meanFrom(run.samples.back().time / 2);
            means.rows.push_back(rowOf({}, late));
            for (const RotorSample& sample : run.samples) steps.rows.push_back(rowOf({sample.time}, sample));
            slips.series[grains ? 1 : 0].points.push_back({angle, slipOf(late)});
            Series series{fmt::format("{}, {:g}°", grains ? "Grains" : "Continuum", angle),
                          {},
                          grains ? Series::Style::dashes : Series::Style::line,
                          2 * k};
            for (const RotorSample& mean : run.meansOver(0.1))
                series.points.push_back({mean.time, 1000 * mean.sinkage});
            sinkages.series.push_back(std::move(series));
        }
        gap += std::abs(slips.series[0].points[k].y - slips.series[1].points[k].y) / static_cast<double>(wheels.size());
    }
    result.figures = {{"slip_gap", "Mean difference of slip between the engines", gap}};
    result.tables = {means, steps};
    result.plots = {slips, sinkages};
}

// The standard error of the difference between two mean pulls, from that over each grouser's turn, N.
double errorOfDifference(const RotorRun& one, const RotorRun& other) {
    const double turn = 2 * kPi / kGrousers / kSpin;
    const std::vector<RotorSample> ones = one.meansOver(turn), others = other.meansOver(turn);
    double count = 0, sum = 0, squares = 0;
    for (std::size_t k = 0; k < std::min(ones.size(), others.size()); ++k) {
        if (ones[k].time < kSinkingIn) continue;
        ++count;
        sum += ones[k].pull - others[k].pull;
        squares += square(ones[k].pull - others[k].pull);
    }
    return std::sqrt((squares - sum * sum / count) / (count * (count - 1)));
}

constexpr std::array kReaches{1.0, 2.0, kInfinity};

void reportDomains(const std::vector<RotorRun>& runs, Result& result) {
    const std::array<std::string, kReaches.size()> names{"automatic", "doubled", "all"};
    const Column pull{"pull", "Drawbar pull", "N"};
    Table table{"domains",
                "Means after the first second",
                {{"domain", "Domain"},
                 {"particles", "Live particles"},
                 {"cpu_s", "Processor time", "s"},
                 pull,
                 {"torque", "Driving torque", "N m"},
                 {"sinkage_mm", "Sinkage", "mm"}},
                {},
                Table::Shown::everywhere};
    Plot plot{"pull", "Drawbar pull, in means over a third of a second", {"t", "Time", "s"}, pull};
    for (std::size_t k = 0; k < runs.size(); ++k) {
        const RotorRun& run = runs[k];
        const RotorSample late = run.meanFrom(kSinkingIn);
        table.rows.push_back(
            {names[k], static_cast<double>(run.particles), run.seconds, late.pull, late.torque, 1000 * late.sinkage});
        plot.series.push_back({names[k]});
        for (const RotorSample& mean : run.meansOver(1.0 / 3))
            plot.series.back().points.push_back({mean.time, mean.pull});
        if (!run.cutShort.empty()) {
            result.warnings.push_back(fmt::format("In the run \"{}\", the wheel {} after {:.2f} s.", names[k],
                                                  run.cutShort, run.samples.back().time));
        }
    }
    const auto change = [&](const char* key, std::size_t row) {
        return 100 * (table.number(0, key) / table.number(row, key) - 1);
    };
    result.figures = {
        {"speed_up", "Speed-up over solving all the soil", runs[2].seconds / runs[0].seconds, "", 2.93, "the paper"},
        {"pull_change_percent", "Pull, against all the soil's", change("pull", 2), "%"},
        {"pull_change_error_percent", "The standard error of that",
         100 * errorOfDifference(runs[0], runs[2]) / std::abs(table.number(2, "pull")), "%"},
        {"torque_change_percent", "Torque, against all the soil's", change("torque", 2), "%"},
        {"pull_change_doubled_percent", "Pull, against the doubled domain's", change("pull", 1), "%"},
        {"torque_change_doubled_percent", "Torque, against the doubled domain's", change("torque", 1), "%"}};
    result.tables = {table};
    result.plots = {plot};
}

}  // namespace

Rotor grouseredWheel(double duration) {
    // A grouser's root is as deep in the rim as its tip is out of it.
    const double rim = kRadius - kGrouserHeight, rounding = kGrouserWidth / 10;
    std::vector pieces{roundedCylinder(2 * rim, kWidth, rounding, {}, 2 * kGrousers)};
    for (int k = 0; k < kGrousers; ++k) {
        const Pose turn{Vec3(0), glm::angleAxis(2 * kPi * k / kGrousers, Vec3(0, 1, 0))};
        pieces.push_back(roundedBox({kGrouserWidth, kWidth, 2 * kGrouserHeight}, rounding, turn * Pose{{0, 0, -rim}}));
    }
    return {.solid = std::make_shared<Solid>(std::move(pieces)),
            .radius = kRadius,
            .friction = 0.8,
            .mass = kMass,
            .spin = kSpin,
            .duration = duration};
}

Result climbSlopes(const Request& request, Progress& progress) {
    std::vector<double> slopes =
        request.list("--slopes", request.bySize<std::vector<double>>({0, 15, 30}, {0, 5, 10, 15, 20, 25, 30}));
    std::ranges::sort(slopes);
    std::vector wheels(slopes.size(), grouseredWheel(request.number("--duration", request.bySize(1.5, 15.0))));
    for (std::size_t k = 0; k < slopes.size(); ++k) wheels[k].slope = radians(slopes[k]);

    Result result{
        .title = "A grousered wheel on slopes of " + request.soil.name,
        .method =
            "A wheel with 24 grousers is turned at a fixed rate, and is free to sink and to go ahead. It is run in "
            "the continuum, and then on grains of the same soil. A slope is a tilt of gravity. Slip is 0 when "
            "the grousers' tips roll, 1 when the wheel stays where it is, and more when it slides back. Sinkage "
            "is that of the tips. The paper's measured slips are not in its text, so there are none here."};
    const RotorBin bin{request.bySize(Vec3(wheels.front().room(), 0.48, 0.2), kPapersWheelBin), spacingOf(request)};
    const std::vector<RotorPair> pairs = turnOnBoth(wheels, bin, request.number("--grain", request.bySize(0.03, 0.01)),
                                                    "wheel", request, progress, result);
    describeWheel(wheels.front(), result);
    reportSlopes(wheels, pairs, result);
    return result;
}

Result compareDomains(const Request& request, Progress& progress) {
    const double slip = request.number("--slip", 0.4);
    Rotor wheel = grouseredWheel(request.number("--duration", request.bySize(3.0, 15.0)));
    wheel.speed = (1 - slip) * kSpin * kRadius;
    const auto binOf = [&](std::size_t k) { return RotorBin{kPapersWheelBin, spacingOf(request), kReaches.at(k)}; };
    double live = 0;
    for (std::size_t k = 0; k < kReaches.size(); ++k) live += liveParticles(wheel, binOf(k));
    ContinuumBin::check(request, "wheel", live, 1);

    // A thread for each at most, or the time of the calling thread would not be all of a run's.
    std::vector<RotorRun> runs(kReaches.size());
    progress.plan("Driving", live * wheel.duration);
    runTrials(runs.size(), std::min(request.threads, static_cast<int>(runs.size())),
              [&](std::size_t k, Workers& workers) {
                  runs[k] = turnInContinuum(wheel, binOf(k), request, workers, progress);
              });

    Result result{.title = "The active domain under a grousered wheel",
                  .method =
                      "The wheel is held at a fixed slip in a level bin of 5 × 0.8 × 0.25 m, and is free to sink. The "
                      "continuum is solved in its automatic active domain, then with every margin of that doubled, and "
                      "then everywhere.",
                  .settings = {{"spacing", "The particles' spacing", spacingOf(request), "m"}, {"slip", "Slip", slip}}};
    describeWheel(wheel, result);
    reportDomains(runs, result);
    return result;
}

}  // namespace berm::lab
