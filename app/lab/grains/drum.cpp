#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "app/lab/experiments.hpp"
#include "app/lab/grains/shape_trials.hpp"

namespace berm::lab {
namespace {

constexpr double kSteadySwing = 10;  // degrees

// The figures are those of Nye et al. (2014), Table IV.
constexpr ShapeTrial kTrial{.scene = dem::drumScene,
                            .quickGrains = 200,
                            .paperGrains = dem::kDrumGrains,
                            .firstSample = kBedSamples / 2,
                            .paper = {{{1.69, 2.00, 0.84, 1.53, 0.59},
                                       {0.93, 1.55, 0.59, 1.95, 1.36},
                                       {0.92, 1.62, 0.56, 2.24, 1.58},
                                       {0.89, 1.32, 0.67, 1.83, 1.33},
                                       {0.85, 1.12, 0.75, 1.56, 1.20},
                                       {0.61, 1.03, 0.59, 1.87, 1.98},
                                       {0.57, 0.86, 0.66, 1.87, 2.19}}}};

constexpr const char* kMethod =
    "Grains tumble in a turning drum, once for each shape. It turns its first radian at a fifth of its rate. "
    "All figures but the runtime are means over the second half. "
    "The angle is that of the centre of mass from straight below the axis. In steady flow the torque that turns the "
    "drum equals the moment of the grains' weight.";

double angleOf(const Vec3& centre) {
    return degrees(std::atan2(-centre.x, -centre.z));
}

Result run(const Request& request, Progress& progress) {
    const dem::TrialScene drum = kTrial.sceneFor(request);
    const double rate = drum.enclosure.movers.front().spin.y;
    const std::vector<ShapeRun> runs =
        kTrial.run(drum.grains.size(), 2 * kPi / rate * request.number("--turns", 2), request, progress);

    Result result = kTrial.report("Shaped grains in a drum", kMethod, runs);
    Table flows = shapeTable("flows", "The flows",
                             {{"angle_deg", "Angle", "°"},
                              {"swing_deg", "Swing", "°"},
                              {"torque", "Torque", "N m"},
                              {"weight_moment", "The weight's moment", "N m"}});
    constexpr double kShare = 1.0 / (kBedSamples - kTrial.firstSample);
    for (const ShapeRun& one : runs) {
        BedSample mean;
        double least = kInfinity, most = -kInfinity;
        for (const BedSample& sample : std::span(one.samples).subspan(kTrial.firstSample)) {
            mean.centre += kShare * sample.centre;
            mean.force += kShare * sample.force;
            mean.torque += kShare * sample.torque;
            least = std::min(least, angleOf(sample.centre));
            most = std::max(most, angleOf(sample.centre));
        }
        const double swing = (most - least) / 2;
        if (swing > kSteadySwing) {
            result.warnings.push_back(fmt::format(
                "The charge of {} still swings {:.0f}° each way, so its flow is not steady; give more --turns.",
                one.shape, swing));
        }
        addRow(flows, one, {angleOf(mean.centre), swing, -mean.torque.y, -one.weight * mean.centre.x}, mean);
    }
    result.settings.insert(result.settings.end(), {{"drum_radius", "The drum's radius", drum.width / 2, "m"},
                                                   {"drum_rate", "Its rate", rate, "rad/s"}});
    result.tables.push_back(std::move(flows));
    result.plots.push_back(historyPlot({"angle", "The centre of mass", {}, {"angle_deg", "Angle", "°"}}, runs,
                                       [](const BedSample& sample) { return angleOf(sample.centre); }));
    return result;
}

}  // namespace

Experiment drumExperiment() {
    return {"drum", "Tumble grains of seven shapes in a drum, and time their contacts", "",
            kTrial.options({"--turns", "N", "Turns of the drum (default: 2)", Option::Kind::number, 0.5, 100}), run};
}

}  // namespace berm::lab
