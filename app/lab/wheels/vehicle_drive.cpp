#include "app/lab/wheels/vehicle_drive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/data_folder.hpp"
#include "app/files/memory.hpp"
#include "app/hardware/choice.hpp"
#include "app/lab/progress.hpp"
#include "app/lab/trials.hpp"
#include "app/scenario/machine_file.hpp"
#include "physics/sph/bed.hpp"
#include "physics/world/continuum_bed.hpp"
#include "physics/world/grain_ground.hpp"

namespace berm::lab {
namespace {

constexpr double kAwakeLength = 12;  // of track round a machine, at most, m

// A machine on tracks has no brake lever. It brakes when `drive` is let go.
Controls controlsFor(const MachineModel& machine, bool going) {
    Levers levers{};
    for (std::size_t k = 0; k < machine.levers.size(); ++k)
        levers.at(k) = machine.levers[k] == (going ? "drive" : "brake") ? 1 : 0;
    return {.machines = {levers}};
}

}  // namespace

std::shared_ptr<const Model> realTimeTrack(const std::string& machine, const Soil& soil, const Vec3& size,
                                           double spacing) {
    const glm::ivec3 counts(glm::round(size / spacing));
    const auto site = std::make_shared<const Site>(
        Site{.columns = counts.x + 1, .rows = counts.y + 1, .cell = spacing, .rock = -counts.z * spacing});
    const PlacedMachine placed{.model = readMachineFile(dataFolder() / "assets/machines" / (machine + ".json")),
                               .at = {kTrackStart, site->extent().y / 2}};
    return std::make_shared<const Model>(Model{.soil = soil, .site = site, .machines = {placed}});
}

std::shared_ptr<const Model> continuumTrack(const std::string& machine, const Soil& soil, const Vec3& size,
                                            double spacing, sph::Boundary markers) {
    auto model = std::make_shared<Model>(*realTimeTrack(machine, soil, size, spacing));
    sph::Settings settings = usualContinuum();
    settings.boundary = markers;
    GrainPlan plan = planContinuum(*model, spacing, settings);
    plan.onDemand = true;
    plan.count = std::min(kAwakeLength / size.x, 1.0) * plan.wholeCount;
    plan.bytes = plan.count * sph::kBytesPerParticle;
    plan.mostLive = memoryLimit() / sph::kBytesPerParticle;
    model->grains = std::make_shared<const GrainPlan>(std::move(plan));
    return model;
}

void prepareForTrack(const Model& model, const std::string& experiment, Placement& placement) {
    requireMemory(model.grains->bytes, fmt::format("lab {}: the soil round the machine", experiment),
                  "give a larger --spacing");
    placement.choose(workloadOf(model));
}

Drive::Drive(const Model& model, Placement& placement, int threads) : placement_(&placement) {
    setUpTime_ = processorTimeOf(
        [&] { world_.emplace(withBackend(model, model.grains ? placement.backend() : Backend::cpu), threads); });
    start_ = world_->readings().machines.front().position.x;
}

DriveSample Drive::step(bool going) {
    stepTime_ += processorTimeOf([&] { world_->step(controlsFor(*world_->model().machines.front().model, going)); });
    placement_->watch(world_->backend());
    return sample();
}

DriveSample Drive::sample() const {
    const Model& model = world_->model();
    const MachineModel& machine = *model.machines.front().model;
    const MachineReading& now = world_->readings().machines.front();
    DriveSample sample{.time = world_->readings().time(), .travel = now.position.x - start_, .rear = {kInfinity, 0}};

    const auto treads = static_cast<double>(machine.tyres.size() + machine.tracks.size());
    const auto add = [&](int wheel, double radius, double length) {
        const Vec3& axle = now.parts[wheel].position;
        sample.rolled += radius * now.angles[wheel] / treads;
        sample.sinkage += (radius - axle.z - length / 2 * std::sin(now.pitch)) / treads;
        if (axle.x < sample.rear.x) sample.rear = {axle.x, std::abs(axle.y - now.position.y)};
    };
    for (const Tyre& tyre : machine.tyres) add(tyre.wheel, tyre.radius, 0);
    for (const Track& track : machine.tracks) add(track.sprocket, track.radius, track.length);

    if (const GrainGround* ground = world_->grainGround()) {
        for (const BodyImpulse& impulse : ground->report().impulses)
            sample.borne += impulse.linear.z / (kStep * machine.mass() * kGravity);
        sample.live = static_cast<double>(ground->bed().grains.size());
        sample.made = static_cast<double>(ground->continuum()->made());
    }
    return sample;
}

}  // namespace berm::lab
