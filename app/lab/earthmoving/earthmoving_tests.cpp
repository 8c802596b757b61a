#include "app/lab/earthmoving/earthmoving_tests.hpp"

#include <algorithm>
#include <cmath>

#include "app/bench/stopwatch.hpp"
#include "app/hardware/choice.hpp"
#include "physics/world/continuum_bed.hpp"
#include "physics/world/world.hpp"

namespace berm::lab {
namespace {

// With fewer, grains jam between the tool and the rock.
constexpr double kGrainsUnderTool = 4;

constexpr int kStepsInAMean = static_cast<int>(kMeanTime * kStepsPerSecond);

std::vector<double> heightsOf(const World& world) {
    const Site& site = *world.model().site;
    std::vector<double> heights;
    for (int j = 0; j < site.rows; ++j) {
        for (int i = 0; i < site.columns; ++i) heights.push_back(world.sampleHeight(i, j));
    }
    return heights;
}

double separationIn(const World& world) {
    double sum = 0;
    for (const ZoneFigures& zone : world.zones().figures) sum += zone.planeForce.x;
    return sum;
}

Waypoint at(double time, double x, double y, double z, double rakeDeg) {
    return {time, {x, y, z}, 0, radians(rakeDeg)};
}

}  // namespace

// The paper's text lost the blade's speed and which way its two plates lean. Here the lower is raked at 55 degrees,
// and the upper stands upright.
EarthmovingTest bulldozing() {
    constexpr double kY = 1.5;
    const ToolShape blade{.width = 1.6,
                          .profile = {{0, 0}, {0.22, 0}, {0.376, 0.109}},
                          .frictionAngle = radians(20),
                          .edgeThickness = 0.02};
    return {.name = "bulldozing",
            .bin = {.size = {7, 2 * kY},
                    .depth = 0.05,
                    .rig = {blade,
                            {at(0, 0.35, kY, 0.05, 55), at(0.5, 0.6, kY, -0.05, 55), at(10.5, 5.6, kY, -0.05, 55),
                             at(12, 5.6, kY, 0.7, 55), at(12.5, 5.35, kY, 0.7, 55)}}},
            .duration = 13,
            .cutting = {0.5, 10.5},
            .loadTime = 10.5,
            .trench = {2, 4.5},
            .pileFrom = 5.2,
            .quickGrain = 0.1,
            .paperGrains = {0.05, 0.035},
            .liquidGrain = 0.07,
            .quickSpacing = 0.1,
            .paperSpacings = {0.05, 0.025}};
}

// The bucket digs 0.3 m deep, lifts its load, carries it on and dumps it.
EarthmovingTest excavation() {
    constexpr double kY = 1.4;
    const ToolShape bucket{.width = 1.2,
                           .profile = {{0, 0}, {0.8, 0}, {1.05, 0.3}, {1, 0.7}, {0.55, 1}},
                           .sides = true,
                           .frictionAngle = radians(20)};
    return {.name = "excavation",
            .bin = {.size = {12, 2 * kY},
                    .depth = 0.3,
                    .rig = {bucket,
                            {at(0, 0.3, kY, 0.05, 35), at(1.5, 1, kY, -0.3, 30), at(6.5, 3.5, kY, -0.3, 15),
                             at(8, 4.2, kY, 0.1, -10), at(9.5, 4.5, kY, 0.9, -60), at(11, 4.5, kY, 2, -60),
                             at(14, 4.5, kY, 2, -60), at(18, 9.3, kY, 2, -60), at(19, 9.3, kY, 2, -60),
                             at(22, 9.3, kY, 1.2, 110)}}},
            .duration = 24,
            .cutting = {0, 8},
            .loadTime = 13,
            .trench = {1.5, 3},
            .pileFrom = 7.5,
            .quickGrain = 0.16,
            .paperGrains = {0.1, 0.07},
            .liquidGrain = 0.13,
            .quickSpacing = 0.15,
            .paperSpacings = {0.1, 0.075, 0.05}};
}

std::shared_ptr<const Model> EarthmovingTest::model(const Soil& soil, double grain) const {
    SoilBin deepened = bin;
    deepened.depth += grain > 0 ? kGrainsUnderTool * grain : 1;
    return deepened.model(soil, grain);
}

// The bin is a whole number of layers deep, so that they keep their spacing.
std::shared_ptr<const Model> EarthmovingTest::continuum(const Soil& soil, double spacing) const {
    SoilBin deepened = bin;
    deepened.depth = (std::floor(bin.depth / spacing + 0.25) + kGrainsUnderTool) * spacing;
    auto made = std::make_shared<Model>(*deepened.model(soil, 0));
    made->grains = std::make_shared<const GrainPlan>(planContinuum(*made, spacing));
    return made;
}

Earthmoved runEarthmoving(const EarthmovingTest& test, const Model& model, Placement& placement, int threads,
                          Progress& progress) {
    World world(withBackend(model, placement.fault().empty() ? model.backend : Backend::cpu), threads);
    const std::vector<double> start = heightsOf(world);
    Earthmoved found;
    Stopwatch watch;
    Vec3 recent(0);
    for (const Readings& now = world.readings(); now.time() < test.duration - kStep / 2;) {
        watch.time([&] { world.step({}); });
        const ToolReading& tool = now.tools.front();
        found.cpuTime += watch.last().cpu / 1000;
        found.particles = std::max(found.particles, static_cast<double>(now.particles));
        if (now.time() > test.cutting.x && now.time() <= test.cutting.y) {
            const double share = kStep / (test.cutting.y - test.cutting.x);
            found.force -= share * tool.force.x;
            found.downForce -= share * tool.force.z;
            found.separation += share * separationIn(world);
            found.work -= kStep * glm::dot(tool.force, tool.velocity);
        }
        if (now.time() <= test.loadTime) found.load = tool.load;
        recent -= tool.force / double{kStepsInAMean};
        if (now.steps % kStepsInAMean == 0) {
            found.resistance.push_back(recent.x);
            found.weight.push_back(recent.z);
            recent = Vec3(0);
        }
        placement.watch(world.backend());
        if (model.grains) progress.advance(model.grains->count);
    }
    found.loosened = world.readings().moved;
    found.change = heightsOf(world);
    for (std::size_t k = 0; k < start.size(); ++k) found.change[k] -= start[k];
    return found;
}

}  // namespace berm::lab
