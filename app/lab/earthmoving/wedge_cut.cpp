#include "app/lab/earthmoving/wedge_cut.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/hardware/choice.hpp"
#include "app/lab/earthmoving/soil_bin.hpp"
#include "physics/world/grain_ground.hpp"
#include "physics/world/world.hpp"

namespace berm::lab {
namespace {

constexpr int kStepsInStretch = static_cast<int>(kCutStretch / kCutSpeed * kStepsPerSecond + 1e-9);
constexpr int kLeadIn = 2;  // stretches

// In depths of the cut: the rock beneath the ground, and the blade's top over its edge. Soil spills over that, so the
// heap on the wedge soon stops growing.
constexpr double kRock = 1.5, kBladeTop = 1;

constexpr double kGrainsAcross = 5;

Vec3 alongOf(double slope) {
    return {std::cos(slope), 0, std::sin(slope)};
}

Vec3 upOf(double slope) {
    return {-std::sin(slope), 0, std::cos(slope)};
}

// The blade starts at its depth, on ground that rises at `slope`. The bin ends well beyond the wedge's last toe.
SoilBin binOf(const Cut& cut, const Soil& soil, double slope, double width, double cell) {
    const double duration = cut.steps() * kStep, start = kCutDepth / std::tan(cut.rake) + kCutStretch;
    const double flattest = std::max(papersAngle(soil, cut.rake) - kBladeFriction / 2, radians(15));
    const double length = start + kCutSpeed * duration + 3 * kCutDepth / std::tan(flattest);
    const Vec3 edge = start * alongOf(slope) - kCutDepth * upOf(slope) + Vec3(0, width / 2, 0);
    const auto at = [&](double time) {
        return Waypoint{time, edge + kCutSpeed * time * alongOf(slope), 0, cut.rake - slope};
    };
    return {.size = {length, width},
            .cell = cell,
            .depth = kRock * kCutDepth,
            .surface = [gradient = std::tan(slope)](double x) { return gradient * x; },
            .rig = {{.width = width,
                     .profile = {{0, 0}, {kBladeTop * kCutDepth / std::sin(cut.rake), 0}},
                     .frictionAngle = kBladeFriction},
                    {at(0), at(duration)}}};
}

// Ahead of the blade, and between its edge and the ground.
bool inCut(const Vec2& place, double rake) {
    return place.y > 0 && place.y < kCutDepth && std::atan2(place.y, place.x) < kPi - rake;
}

// The mean shift of the grains in the cut that went farther than this.
Vec2 meanShift(const std::vector<GrainMove>& moves, double least, double rake) {
    Vec2 sum(0);
    double count = 0;
    for (const GrainMove& move : moves) {
        if (!inCut(move.place, rake) || glm::length(move.shift) <= least) continue;
        sum += move.shift;
        ++count;
    }
    return sum / count;
}

// Of the lines up from the edge, the one that has the most moving grains above it and resting ones below.
double partingAngle(const Failure& failure, double rake) {
    std::vector<std::pair<double, int>> bearings;
    for (const int side : {1, -1}) {
        for (const Point& point : side > 0 ? failure.moving : failure.resting) {
            if (inCut({point.x, point.y}, rake)) bearings.emplace_back(std::atan2(point.y, point.x), side);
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

// By id, from the cutting edge.
std::vector<Vec2> placesIn(const World& world) {
    const Vec3 edge = world.readings().tools.front().pose.position;
    std::vector<Vec2> places;
    for (const dem::Grain& grain : world.grainGround()->bed().grains) {
        if (grain.id >= places.size()) places.resize(grain.id + 1, Vec2(std::nan("")));
        places[grain.id] = {grain.position.x - edge.x, grain.position.z - edge.z};
    }
    return places;
}

// The plane of the real-time model's middle wedge.
double planeOf(const World& world, double slope) {
    const std::vector<WedgeView> wedges = world.zones().wedges;
    if (wedges.empty()) return std::nan("");
    const auto& corners = wedges[wedges.size() / 2].right;
    const Vec3 plane = corners[1] - corners[0];
    return std::atan2(glm::dot(plane, upOf(slope)), glm::dot(plane, alongOf(slope)));
}

}  // namespace

double papersAngle(const Soil& soil, double rake) {
    return (kPi - soil.frictionAngle - rake) / 2;
}

int Cut::steps() const {
    return (kLeadIn + stretches) * kStepsInStretch;
}

// A slope is a tilt of gravity, which needs no more grains than level ground does.
std::shared_ptr<const Model> Cut::onGrains(const Soil& soil, double grain, std::uint64_t seed) const {
    SoilBin bin = binOf(*this, soil, 0, kGrainsAcross * grain, kGrainsAcross * grain / 2);
    bin.depth += grain * std::fmod(static_cast<double>(seed) * std::numbers::phi, 1.0);
    const auto model = std::make_shared<Model>(*bin.model(soil, grain));
    model->gravity = -kGravity * Vec3(std::sin(slope), 0, std::cos(slope));
    return model;
}

std::shared_ptr<const Model> Cut::inRealTime(const Soil& soil) const {
    SoilBin bin = binOf(*this, soil, slope, 0.4, 0.05);
    bin.size.x += 3;  // the flattest plane that it tries must not reach the rim
    return bin.model(soil, 0);
}

// The middle of a band of shear goes half as far as the wedge, whose own motion is first guessed from the blade's.
Failure readFailure(const std::vector<GrainMove>& moves, double way, double rake) {
    Vec2 wedge(way / 2, 0);
    for (int round = 0; round < 3; ++round) wedge = meanShift(moves, glm::length(wedge) / 2, rake);
    Failure failure{.heading = std::atan2(wedge.y, wedge.x)};
    for (const GrainMove& move : moves) {
        const bool moved = glm::length(move.shift) > glm::length(wedge) / 2;
        (moved ? failure.moving : failure.resting).push_back({move.place.x, move.place.y});
    }
    failure.plane = partingAngle(failure, rake);
    return failure;
}

std::vector<Failure> watchGrains(const Cut& cut, const Model& model, Placement& placement, int threads,
                                 Progress& progress) {
    World world(withBackend(model, placement.backend()), threads);
    std::vector<Failure> failures;
    std::vector<Vec2> before;
    for (int stretch = -kLeadIn; stretch < cut.stretches; ++stretch) {
        for (int k = 0; k < kStepsInStretch; ++k) {
            world.step({});
            placement.watch(world.backend());
            progress.advance(static_cast<double>(world.readings().particles));
        }
        std::vector<Vec2> after = placesIn(world);
        if (stretch >= 0) {
            std::vector<GrainMove> moves;
            for (std::size_t id = 0; id < std::min(before.size(), after.size()); ++id) {
                const GrainMove move{(before[id] + after[id]) / 2.0, after[id] - before[id] + Vec2(kCutStretch, 0)};
                if (std::isfinite(move.place.x)) moves.push_back(move);
            }
            Failure& failure = failures.emplace_back(readFailure(moves, kCutStretch, cut.rake));
            failure.travel = (kLeadIn + stretch + 0.5) * kCutStretch;
            if (stretch != cut.stretches / 2) failure = {failure.travel, failure.plane, failure.heading};
        }
        before = std::move(after);
    }
    return failures;
}

std::vector<double> leastForcePlanes(const Cut& cut, const Soil& soil) {
    World world(cut.inRealTime(soil), 1);
    std::vector<double> planes;
    for (int k = 1; k <= cut.steps(); ++k) {
        world.step({});
        if (k > kLeadIn * kStepsInStretch && k % kStepsInStretch == kStepsInStretch / 2)
            planes.push_back(planeOf(world, cut.slope));
    }
    return planes;
}

}  // namespace berm::lab
