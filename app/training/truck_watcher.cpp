#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

void judgeStrike(const Scrutiny& now, Referee& referee, const StrikeReading& strike) {
    const auto own = [&](const Thing& thing) {
        return thing.kind == Thing::Kind::machine && thing.number == static_cast<int>(now.number);
    };
    if (!own(strike.a) && !own(strike.b)) return;
    if (strike.speed < now.limits.strikeSpeed || !now.moving) return;
    const Model& model = now.world.model();
    const Thing& other = own(strike.a) ? strike.b : strike.a;
    if (other.kind == Thing::Kind::prop && model.props[other.number].shape->look.stone)
        return;  // rocks are there to be dug
    const bool machine = other.kind == Thing::Kind::machine;
    if (other.kind == Thing::Kind::bed || (machine && !own(other) && model.bedOf(other.number))) {
        referee.observe(now, Rule::truckStrike, strike.point,
                        fmt::format("You hit the truck at {:.1f} m/s.", strike.speed));
        return;
    }
    const char* name = own(other) ? "itself" : machine ? "another machine" : "something on the site";
    referee.observe(now, Rule::collision, strike.point,
                    fmt::format("The machine hit {} at {:.1f} m/s.", name, strike.speed));
}

}  // namespace

void TruckWatcher::watch(const Scrutiny& now, Referee& referee) {
    for (const StrikeReading& strike : now.readings.strikes) judgeStrike(now, referee, strike);
    if (now.tool == nullptr) return;

    const Model& model = now.world.model();
    const Limits& limits = now.limits;
    double drop = 0;  // m
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        const std::optional<std::size_t> number = model.bedOf(k);
        if (!number || k == now.number) continue;
        if (overCab(now, now.bulks[k].cab(), now.readings.machines[k]))
            referee.observe(now, Rule::overCab, now.toolPlace(), "The bucket passed over the driver.");

        const BedReading& bed = now.readings.beds[*number];
        const Vec3 size = model.bed(*number).size, edge = bed.pose.toLocal(now.toolPlace());
        if (edge.x > 0 && edge.x < size.x && std::abs(edge.y) < size.y / 2) drop = edge.z - size.z;
        if (bed.load > limits.payload * (1 + limits.overloadShare) && now.every(15)) {
            referee.observe(now, Rule::overload, bed.pose.position,
                            fmt::format("The truck has {:.1f} t on. Its payload is {:g} t.", bed.load / 1000,
                                        limits.payload / 1000));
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
