#include "physics/worksite/walk_round.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr double kStandOff = 0.9, kMargin = 0.45;   // from the fence, to look and in passing, m
constexpr double kThere = 0.02, kStaysThere = 0.3;  // m

// Some things are seen best aslant: a pin and a row of teeth from the rear, and a lamp from its own side.
Vec2 wayToStand(const Plant& machine, const CheckPoint& point, const Vec2& spot) {
    const Vec2 ahead(std::cos(machine.facing()), std::sin(machine.facing())), left(-ahead.y, ahead.x);
    Vec2 way(outwardOf(point, machine.reading()));
    if (point.kind == CheckPoint::Kind::pins) way -= 0.5 * ahead;
    if (point.kind == CheckPoint::Kind::teeth && machine.model().swingBody >= 0) way -= ahead;
    if (point.kind == CheckPoint::Kind::light)
        way += std::copysign(0.7, glm::dot(spot - machine.position(), left)) * left;
    return glm::length(way) < 0.1 ? left : glm::normalize(way);
}

Vec2 placeToStand(const Plant& machine, int station) {
    constexpr double kFarthest = 3.3;  // from the point, m
    const CheckPoint& point = machine.points()[station];
    const Vec2 spot(spotOf(point, machine.model(), machine.reading())), way = wayToStand(machine, point, spot);
    const Vec2 place = machine.fence().exit(spot, way, kStandOff);
    return glm::distance(place, spot) < kFarthest ? place : machine.fence().pushOut(spot + 1.3 * way, kStandOff);
}

// Round the machine, and round any other that stands in the way.
Vec2 wayTo(const Vec2& goal, const Vec2& from, const Plant& own, std::span<const Plant> machines) {
    Fence fence = own.fence();
    if (fence.outside(from) < kMargin) return fence.pushOut(from, kStandOff);
    for (const Plant& other : machines) {
        if (&other == &own || !other.fence().blocks(from, fence.wayRound(from, goal, kMargin), 0)) continue;
        Fence both = fence;
        both.add(other.fence());
        if (both.outside(from) >= kMargin && both.outside(goal) >= kMargin) fence = both;
    }
    return fence.wayRound(from, goal, kMargin);
}

}  // namespace

void WalkRound::step(const Switches& switches, std::size_t machine, std::span<const Plant> machines,
                     const Ground& ground, WalkReading& walk) {
    const Plant& own = machines[machine];
    const bool reports = !std::exchange(reporting_, switches.report) && switches.report;
    const bool out = wanted(switches);
    if (!walk.onFoot && !(out && own.still())) return;
    if (down_ < 1) return climb(out ? 1 : -1, own, ground, walk);

    const int station = out ? std::min(switches.station, static_cast<int>(own.points().size()) - 1) : 0;
    const Vec2 from(walk.walker.position), goal = placeToStand(own, station);
    if (glm::distance(from, goal) > (out && walk.at == station ? kStaysThere : kThere)) {
        walk.at = -1;
        stride(walk.walker, wayTo(goal, from, own, machines), kSpeed, ground);
    } else if (out) {
        stride(walk.walker, from, 0, ground);
        look(station, reports, own, walk);
    } else {
        climb(-1, own, ground, walk);
    }
}

// Out of the door first and then down, facing the machine.
void WalkRound::climb(double way, const Plant& machine, const Ground& ground, WalkReading& walk) {
    if (!walk.onFoot) walk.walker.heading = machine.facing();
    down_ = std::clamp(down_ + way * kStep / kClimbTime, 0.0, 1.0);
    walk.onFoot = walk.walker.present = down_ > 0;
    walk.at = -1;
    const MachineModel& model = machine.model();
    const Vec3 seat = machine.reading().parts[model.cabPart].toParent(model.eye) - Vec3(0, 0, kEyeHeight);
    const Vec2 foot = placeToStand(machine, 0);
    walk.walker.position = {glm::mix(Vec2(seat), foot, glm::smoothstep(0.0, 1.0, down_)),
                            glm::mix(seat.z, ground.at(foot).height, glm::smoothstep(0.3, 1.0, down_))};
    walk.walker.speed = 0;
    const Vec2 ahead = Vec2(seat) + 5.0 * Vec2(std::cos(machine.facing()), std::sin(machine.facing()));
    face(walk.walker, down_ < 0.4 ? ahead : Vec2(seat));
}

void WalkRound::look(int station, bool reports, const Plant& machine, WalkReading& walk) {
    looked_ = std::exchange(walk.at, station) == station ? looked_ + kStep : 0;
    face(walk.walker, Vec2(spotOf(machine.points()[station], machine.model(), machine.reading())));
    const std::uint32_t bit = 1U << static_cast<unsigned>(station);
    if (reports) walk.reported ^= bit;
    if (reports || looked_ >= kLookTime) walk.checked |= bit;
}

void WalkRound::hash(Hasher& hasher) const {
    hasher.add(std::array{down_, looked_, reporting_ ? 1.0 : 0.0});
}

}  // namespace berm
