#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/training/survey.hpp"
#include "app/training/watchers.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

// Whether some of the bucket, or the hook of a slung load, is above that cab.
bool overCab(const Scrutiny& now, const Bulk::Box& cab, const MachineReading& truck) {
    const Pose frame = cab.at(truck);
    const Vec2 half = Vec2(cab.half) + now.limits.cabMargin;
    const auto over = [&](const Vec3& point) {
        const Vec3 local = frame.toLocal(point);
        return local.z > 0 && std::abs(local.x) < half.x && std::abs(local.y) < half.y;
    };
    const SlingReading& sling = now.readings.slings[now.number];
    if (sling.hooked && over(sling.end)) return true;
    for (const Bulk::Box& box : now.bulk.boxes()) {
        if (!box.tool) continue;
        const Pose tool = box.at(now.machine);
        if (glm::distance(Vec2(tool.position), Vec2(frame.position)) > glm::length(box.half) + glm::length(half))
            continue;
        for (int k = 0; k < 27; ++k) {
            if (over(tool.toParent(box.half * Vec3(glm::ivec3(k % 3, k / 3 % 3, k / 9) - 1)))) return true;
        }
    }
    return false;
}

// Whether another machine is coming on faster than the trainee's own, or its tool, goes.
bool drivesAtUs(const Scrutiny& now, std::size_t machine) {
    const double own = std::max(std::abs(now.machine.speed), now.tool != nullptr ? glm::length(now.tool->velocity) : 0);
    return std::abs(now.readings.machines[machine].speed) > own + 0.1;
}

void judgeStrike(const Scrutiny& now, Referee& referee, const StrikeReading& strike) {
    const SlingReading& sling = now.readings.slings[now.number];
    const auto own = [&](const Thing& thing) {
        if (thing.kind == Thing::Kind::prop && sling.hooked && sling.load.kind == thing.kind)
            return sling.load.number == thing.number && sling.tension > 0.5 * sling.mass * kGravity;
        return thing.kind == Thing::Kind::machine && thing.number == static_cast<int>(now.number);
    };
    if (!own(strike.a) && !own(strike.b)) return;
    if (strike.speed < now.limits.strikeSpeed || !now.moving) return;
    const Model& model = now.world.model();
    const Thing& other = own(strike.a) ? strike.b : strike.a;
    if (other.kind == Thing::Kind::prop && model.props[other.number].shape->look.stone)
        return;  // rocks are there to be dug
    const bool machine = other.kind == Thing::Kind::machine;
    if (machine && !own(other) && drivesAtUs(now, other.number)) return;
    if (other.kind == Thing::Kind::bed || (machine && !own(other) && model.bedOf(other.number))) {
        referee.observe(now, Rule::truckStrike, strike.point,
                        fmt::format("You hit the truck at {:.1f} m/s.", strike.speed));
        return;
    }
    const char* name = own(other) ? (strike.a.kind == strike.b.kind ? "itself" : "its own load")
                       : machine  ? "another machine"
                                  : "something on the site";
    referee.observe(now, Rule::collision, strike.point,
                    fmt::format("The machine hit {} at {:.1f} m/s.", name, strike.speed));
}

}  // namespace

// A driver who takes the cab under a waiting bucket is no fault of the trainee's.
void TruckWatcher::watchCab(const Scrutiny& now, Referee& referee, std::size_t machine) {
    Truck& truck = trucks_[machine];
    const bool under = overCab(now, now.bulks[machine].cab(), now.readings.machines[machine]);
    if (!std::exchange(truck.underTool, under)) truck.droveUnder = drivesAtUs(now, machine);
    if (under && !truck.droveUnder)
        referee.observe(now, Rule::overCab, now.toolPlace(), "The bucket passed over the driver.");
}

// Soil counts as spilt if it comes to lie round a truck that stands to be loaded, while the tool is near.
void TruckWatcher::watchSpill(const Scrutiny& now, Referee& referee, std::size_t machine, std::size_t bed) {
    constexpr double kRound = 1.3, kNear = 4;  // beyond the body's corners, and beyond that, m
    constexpr double kTipping = 50;            // kg
    Truck& truck = trucks_[machine];
    const BedReading& body = now.readings.beds[bed];
    const Vec3 size = now.world.model().bed(bed).size, middle = body.pose.toParent({size.x / 2, 0, 0});
    const double radius = glm::length(Vec2(size)) / 2 + kRound;
    const bool tipping = std::exchange(truck.load, body.load) > body.load + kTipping;
    if (tipping || std::abs(now.readings.machines[machine].speed) > 0.1 ||
        glm::distance(Vec2(now.toolPlace()), Vec2(middle)) > radius + kNear)
        return truck.beside.reset();
    const double beside = volumeAbove(now.world, Vec2(middle), radius);
    truck.spilt = std::max(truck.spilt + beside - truck.beside.value_or(beside), 0.0);
    truck.beside = beside;
    if (truck.spilt <= now.limits.spillVolume) return;
    referee.observe(
        now, Rule::spillage, now.toolPlace(),
        fmt::format("More than {:g} cubic metres of soil have fallen round the truck.", now.limits.spillVolume));
    truck.spilt = 0;
}

void TruckWatcher::watch(const Scrutiny& now, Referee& referee) {
    for (const StrikeReading& strike : now.readings.strikes) judgeStrike(now, referee, strike);
    if (now.tool == nullptr) return;

    const Model& model = now.world.model();
    const Limits& limits = now.limits;
    double drop = 0;  // m
    trucks_.resize(model.machines.size());
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        const std::optional<std::size_t> number = model.bedOf(k);
        if (!number || k == now.number) continue;
        watchCab(now, referee, k);
        if (now.every(30)) watchSpill(now, referee, k, *number);

        const BedReading& bed = now.readings.beds[*number];
        const Vec3 size = model.bed(*number).size, edge = bed.pose.toLocal(now.toolPlace());
        if (edge.x > 0 && edge.x < size.x && std::abs(edge.y) < size.y / 2) drop = edge.z - size.z;
        if (bed.load > limits.payload * (1 + limits.overloadShare) && now.every(15)) {
            referee.observe(
                now, Rule::overload, bed.pose.position,
                fmt::format("The truck has {:.1f} t on. It may carry {:g} t.", bed.load / 1000, limits.payload / 1000));
        }
    }
    if (drop <= limits.dropHeight) return loadUpHigh_.reset();

    // What falls off a heaped bucket is not a drop.
    loadUpHigh_ = std::max(loadUpHigh_.value_or(0), now.tool->load);
    if (*loadUpHigh_ - now.tool->load < std::max(0.3 * *loadUpHigh_, 0.01 * now.model.mass())) return;
    referee.observe(
        now, Rule::highDrop, now.toolPlace(),
        fmt::format("You dumped from {:.1f} m above the body's side. The limit is {:g} m.", drop, limits.dropHeight));
}

}  // namespace berm
