// A torque-driven wheel in a bin of grains, coupled to the multibody solver, beside the real-time tyre model.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/grains/apparatus.hpp"
#include "app/lab/trials.hpp"
#include "app/lab/wheels/wheel_grousers.hpp"
#include "app/lab/wheels/wheel_rig.hpp"

namespace berm::lab {
namespace {

using Samples = std::vector<WheelSample>;

// The paper's 717,697 grains fill its bin at about this diameter, if they are of sand-1.
constexpr double kPaperDiameter = 0.00366;
constexpr double kFinestGrain = 0.0005;

struct Quantity {
    Column column;
    double (*of)(const WheelSample& sample, const WheelRig& rig);
};

// 0 when it rolls, 1 when it spins on the spot, and more when it slides back.
double slipOf(const WheelSample& sample, const WheelRig& rig) {
    const double rim = sample.spin * rig.radius;
    return std::abs(rim) < 1e-3 ? 0 : std::clamp(1 - sample.speed / rim, -1.0, 2.0);
}

std::array<Quantity, 5> quantities() {
    return {{{{"speed", "Speed", "m/s"}, [](const WheelSample& s, const WheelRig&) { return s.speed; }},
             {{"sinkage_mm", "Sinkage", "mm"}, [](const WheelSample& s, const WheelRig&) { return 1000 * s.sinkage; }},
             {{"pull", "Drawbar pull", "N"}, [](const WheelSample& s, const WheelRig&) { return s.pull; }},
             {{"resisting_torque", "Resisting torque", "N m"},
              [](const WheelSample& s, const WheelRig&) { return s.resistingTorque; }},
             {{"slip", "Slip"}, slipOf}}};
}

WheelSample meanOf(std::span<const WheelSample> samples) {
    WheelSample mean;
    for (const auto field :
         {&WheelSample::time, &WheelSample::sinkage, &WheelSample::speed, &WheelSample::spin, &WheelSample::pull,
          &WheelSample::support, &WheelSample::resistingTorque, &WheelSample::motorTorque}) {
        for (const WheelSample& sample : samples) mean.*field += sample.*field / static_cast<double>(samples.size());
    }
    return mean;
}

WheelSample lateMeanOf(const Samples& samples) {
    return meanOf(std::span(samples).subspan((samples.size() + 1) / 2));
}

// Single grains make the force of one step leap about, so a plot has means.
std::vector<Point> curveOf(const Quantity& quantity, const Samples& samples, const WheelRig& rig) {
    constexpr std::size_t kSteps = 6;
    std::vector<Point> points;
    for (std::size_t k = 1; k + kSteps <= samples.size(); k += kSteps) {
        const WheelSample mean = meanOf(std::span(samples).subspan(k, kSteps));
        points.push_back({mean.time, quantity.of(mean, rig)});
    }
    return points;
}

// What is left over of the forces along and square to the ground, in weights, and of the torques, in the motor's.
Vec3 imbalance(const Samples& samples, const WheelRig& rig) {
    const WheelSample mean = lateMeanOf(samples), &from = samples[(samples.size() + 1) / 2 - 1], &to = samples.back();
    const double time = to.time - from.time, weight = rig.mass * kGravity;
    const double ahead =
        mean.pull + rig.mass * (rig.gravity().x - (to.speed - from.speed) / time) - rig.drag * mean.speed;
    const double about = mean.motorTorque - mean.resistingTorque - rig.inertia() * (to.spin - from.spin) / time;
    return {ahead / weight, (mean.support + rig.mass * rig.gravity().z) / weight, about / rig.torque};
}

// `runs` has, for each rig, its run on grains and then on the tyre model.
void report(const std::vector<WheelRig>& rigs, const std::vector<Samples>& runs, Result& result) {
    const Column slope{"slope_deg", "Slope", "°"}, engine{"engine", "Engine"}, time{"t", "Time", "s"};
    Table means{"means", "Means of the second half of each run", {slope, engine}, {}, Table::Shown::everywhere};
    Table steps{"steps", "Each step", {slope, engine, time}, {}, Table::Shown::inFiles};
    const auto all = quantities();
    for (const Quantity& quantity : all) {
        means.columns.push_back(quantity.column);
        steps.columns.push_back(quantity.column);
        result.plots.push_back({quantity.column.key, quantity.column.label, time, quantity.column});
    }
    Vec3 worst(0);
    for (std::size_t k = 0; k < runs.size(); ++k) {
        const WheelRig& rig = rigs[k / 2];
        const bool grains = k % 2 == 0;
        const auto rowOf = [&](std::vector<Cell> row, const WheelSample& sample) {
            row.insert(row.begin(), {degrees(rig.slope), std::string(grains ? "dem" : "multiscale")});
            for (const Quantity& quantity : all) row.emplace_back(quantity.of(sample, rig));
            return row;
        };
        means.rows.push_back(rowOf({}, lateMeanOf(runs[k])));
        for (const WheelSample& sample : runs[k]) steps.rows.push_back(rowOf({sample.time}, sample));
        for (std::size_t q = 0; q < all.size(); ++q) {
            Series series{fmt::format("{}, {:g}°", grains ? "Grains" : "Tyre model", degrees(rig.slope)),
                          curveOf(all[q], runs[k], rig)};
            if (!grains) {
                series.style = Series::Style::dashes;
                series.colour = k - 1;
            }
            result.plots[q].series.push_back(std::move(series));
        }
        if (grains) worst = glm::max(worst, glm::abs(imbalance(runs[k], rig)));
        if (runs[k].back().time < rig.duration - kStep) {
            result.warnings.push_back(
                fmt::format("On {:g}° and {}, the wheel reached an end of the bin after {:.2f} s.", degrees(rig.slope),
                            grains ? "grains" : "the tyre model", runs[k].back().time));
        }
    }
    result.tables = {means, steps};
    result.figures = {
        {"pull_imbalance", "Force left over along the ground, in weights", worst.x, "", 0, "Newton's law"},
        {"support_imbalance", "Force left over square to it, in weights", worst.y, "", 0, "Newton's law"},
        {"torque_imbalance", "Torque left over, in the motor's", worst.z, "", 0, "Newton's law"}};
}

Result driveByTorque(const Request& request, Progress& progress) {
    const dem::PackOrder bin{.high = request.bySize(Vec3(0.7, 0.14, 0.06), Vec3(1, 0.2, 0.15)),
                             .diameter = request.number("--grain", request.bySize(0.011, kPaperDiameter))};
    std::vector<WheelRig> rigs;
    for (const double slope : request.list("--slopes", request.bySize<std::vector<double>>({0, 10}, {0, 5, 10})))
        rigs.push_back(
            {.torque = request.number("--torque", 0.8), .slope = radians(slope), .duration = request.bySize(1.2, 3.0)});
    Apparatus::check(request, bin, rigs.size());

    progress.plan("Driving",
                  dem::packSize(bin).grains * (rigs.front().duration + 0.2) * static_cast<double>(rigs.size()));
    std::vector<Samples> runs(2 * rigs.size());
    std::size_t grains = 0;
    runTrials(rigs.size(), request.threads, [&](std::size_t k, Workers& workers) {
        GrainDrive drive = driveOnGrains(rigs[k], request, bin, workers, progress);
        if (k == 0) grains = drive.grains;
        runs[2 * k] = std::move(drive.samples);
        runs[2 * k + 1] = driveOnTyreModel(rigs[k], request.soil, bin.high);
    });

    const WheelRig& rig = rigs.front();
    Result result{
        .title = "A driven wheel on " + request.soil.name,
        .method =
            "A rigid wheel is set down on a bin of grains and driven by a steady torque. Its carriage lets it go "
            "ahead, sink and turn, and holds it back with a damper, as a load would. The multibody solver moves "
            "the wheel, and the grains push back on it. A slope is a tilt of gravity. Drawbar pull is the soil's "
            "whole force along the ground. The same wheel is then run on the real-time model's tyre and ground. "
            "The plots are of means over 0.1 s."};
    describeGrains(request, bin.diameter, grains, result);
    result.settings.insert(result.settings.end(), {{"mass", "Wheel's mass", rig.mass, "kg"},
                                                   {"radius", "Wheel's radius", rig.radius, "m"},
                                                   {"width", "Wheel's width", rig.width, "m"},
                                                   {"torque", "Motor's torque", rig.torque, "N m"},
                                                   {"drag", "Damper", rig.drag, "N s/m"},
                                                   {"duration", "Duration", rig.duration, "s"}});
    report(rigs, runs, result);
    return result;
}

void refuse(const Request& request, std::initializer_list<const char*> options, const char* why) {
    for (const char* option : options) {
        if (request.has(option)) throw InputError(fmt::format("lab wheel: {} {}", option, why));
    }
}

// The options' own ranges are the grousered wheel's, which is the larger.
void holdWithin(const Request& request, const char* option, double low, double high) {
    for (const double value : request.list(option, {})) {
        if (value >= low && value <= high) continue;
        throw InputError(fmt::format("lab wheel: {} must be from {:g} to {:g} unless --engine is sph, got {:g}", option,
                                     low, high, value));
    }
}

Result run(const Request& request, Progress& progress) {
    if (request.word("--engine", "dem") == "dem") {
        refuse(request, {"--spacing", "--duration", "--domains", "--slip"}, "needs --engine sph");
        holdWithin(request, "--grain", kFinestGrain, 0.02);
        holdWithin(request, "--slopes", -20, 20);
        return driveByTorque(request, progress);
    }
    refuse(request, {"--torque"}, "does not apply to --engine sph, whose wheel turns at a fixed rate");
    if (request.has("--domains")) {
        refuse(request, {"--slopes", "--grain"}, "does not apply to --domains, which runs on the level with no grains");
        return compareDomains(request, progress);
    }
    refuse(request, {"--slip"}, "needs --domains; on a slope the wheel finds its own");
    return climbSlopes(request, progress);
}

}  // namespace

Experiment wheelExperiment() {
    using Kind = Option::Kind;
    return {"wheel",
            "Drive a wheel on grains and the real-time tyre model, or a grousered one in the continuum",
            "sand-1",
            {{"--engine",
              "dem|sph",
              "A light wheel under a torque (default), or a grousered one at a fixed spin",
              Kind::choice,
              0,
              0,
              {"dem", "sph"}},
             {"--grain", "METRES",
              "The grains' diameter (default: 0.011, or 0.00366 at the paper's size; sph: 0.03 or 0.01)", Kind::number,
              kFinestGrain, 0.04},
             {"--slopes", "A,B", "Uphill, in degrees (default: 0,10, or 0,5,10; sph: 0 to 30)", Kind::numbers, -20, 30},
             {"--torque", "N_M", "dem: the motor's (default: 0.8)", Kind::number, 0.05, 5},
             {"--spacing", "MM", "sph: of the particles (default: 40, or 10 at the paper's size)", Kind::number, 2, 50},
             {"--duration", "SECONDS", "sph: of each run (default: 1.5, or 3 with --domains; 15 at the paper's size)",
              Kind::number, 1.5, 20},
             {"--domains", "", "sph: compare the active domain with one doubled, and with solving all the soil",
              Kind::flag},
             {"--slip", "SHARE", "With --domains: at which the wheel is held (default: 0.4)", Kind::number, 0, 1}},
            run};
}

}  // namespace berm::lab
