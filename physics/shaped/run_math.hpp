// What a search does for each grain and each barrier: their margins, and their way into slots and out again. `Tables`
// is a Work or a WorkView, and `Bounds` is an Enclosure or an EnclosureView.
#pragma once

#include <algorithm>

#include "physics/dem/solver_parts.hpp"
#include "physics/shaped/contact_law.hpp"
#include "physics/shaped/shaped_records.hpp"

namespace berm::dem::shaped {

// A search leaves room for this many steps, in margins between these many radii. Searching shapes costs more.
inline constexpr double kStepsOfRoom = 150, kShapedStepsOfRoom = 300;
inline constexpr double kLeastMargin = 0.02, kMostMargin = 0.3;

// A grain at rest may be struck, so its margin allows for this part of the greatest speed.
inline constexpr double kPassedOn = 0.4;

inline constexpr const char* kBlownUp = "the grains' motion has blown up: their time step is too long";

// Of all the grains.
struct Extent {
    double smallest = kInfinity;  // radius, m
    double largest = 0;           // widestReachOf()
    double fastest = 0;           // speedOf()
    Vec3 low{0}, high{0};         // the box round their centres
};

struct Pace {
    double horizon = 0;  // that a list is to last, s
    double fastest = 0;  // of the grains and the barriers, m/s
};

BERM_SHARED inline double massOf(const Kind& kind, const Grain& grain) {
    return kind.density * grain.volume();
}
BERM_SHARED inline Vec3 inertiaOf(const Kind& kind, const Grain& grain) {
    return kind.inertia * (massOf(kind, grain) * square(grain.radius));
}

// Of the fastest point of its cores.
BERM_SHARED inline double speedOf(const Kind& kind, const Grain& grain) {
    return glm::length(grain.velocity) + glm::length(grain.spin) * kind.swing * grain.radius;
}

BERM_SHARED inline double marginOf(const Kind& kind, const Grain& grain, const Pace& pace) {
    const double wanted =
        kLeastMargin * grain.radius + pace.horizon * (speedOf(kind, grain) + kPassedOn * pace.fastest);
    return std::min(wanted, kMostMargin * grain.radius);
}

// The two grains' shares of adhesion's gap together bound that of their pair.
BERM_SHARED inline double reachOf(const Kind& kind, const Grain& grain, double margin) {
    return kind.reach * grain.radius + margin +
           kBreakingGap * neckOf(kind.surfaceEnergy, 2 * kind.compliance, grain.radius);
}
BERM_SHARED inline double widestReachOf(const Kind& kind, const Grain& grain) {
    return grain.radius * (kind.reach + kMostMargin);
}

template <class Bounds, class Surface>
BERM_SHARED double closingSpeedOf(const Bounds& enclosure, const Surface& barrier, const BarrierState& state) {
    return closingSpeed(barrier, state.start, enclosure.motionOf(barrier), state.reach);
}

// A bound on how far any of it has closed on them since the search.
template <class Bounds, class Surface>
BERM_SHARED double travelOf(const Bounds& enclosure, const Surface& barrier, const BarrierState& state) {
    const Pose pose = enclosure.poseOf(barrier);
    const double swung = barrier.kind == Barrier::Kind::solid
                             ? 2 * glm::length(pose.rotation - state.start.rotation)
                             : glm::distance(pose.rotation * barrier.normal, state.start.rotation * barrier.normal);
    return glm::distance(pose.position, state.start.position) + swung * state.reach;
}

// Chooses how long the next list is to last, and sets the barriers' starts and margins for that.
template <class Tables, class Bounds>
BERM_SHARED Pace planPace(Tables& work, const Bounds& enclosure, const Extent& extent, double step,
                          std::int64_t stepsLeft) {
    Pace pace{.fastest = extent.fastest};
    for (std::size_t k = 0; k < work.barriers.size(); ++k) {
        const auto& barrier = enclosure.barriers[k];
        BarrierState& state = work.barriers[k];
        state.start = enclosure.poseOf(barrier);
        state.used = 0;
        const Vec3 farthest = glm::max(extent.high - state.start.position, state.start.position - extent.low);
        if (barrier.kind != Barrier::Kind::solid) state.reach = glm::length(farthest) + extent.largest;
        pace.fastest = std::max(pace.fastest, closingSpeedOf(enclosure, barrier, state));
    }
    const double stepsOfRoom = work.turning ? double{kShapedStepsOfRoom} : double{kStepsOfRoom};
    pace.horizon = step * std::min(stepsOfRoom, static_cast<double>(stepsLeft));
    if (pace.horizon * pace.fastest > kMostMargin * extent.smallest)
        pace.horizon = kMostMargin * extent.smallest / pace.fastest;
    for (std::size_t k = 0; k < work.barriers.size(); ++k) {
        if (enclosure.barriers[k].mover == kFixed) continue;
        const double speed = closingSpeedOf(enclosure, enclosure.barriers[k], work.barriers[k]);
        work.barriers[k].margin = kLeastMargin * extent.smallest + pace.horizon * (speed + kPassedOn * pace.fastest);
    }
    return pace;
}

// Its reach is measured from `origin`.
template <class Tables>
BERM_SHARED void loadGrain(Tables& work, Index slot, const Grain& grain, const Vec3& origin, const Pace& pace) {
    const Kind& kind = work.kinds[grain.kind];
    const double margin = marginOf(kind, grain, pace);
    work.reaches[slot] = {floats(grain.position - origin), static_cast<float>(reachOf(kind, grain, margin))};
    work.shifts[slot] = {{}, static_cast<float>(grain.radius)};
    work.turns[slot] = quadOf(grain.turn);
    work.motions[slot] = {{floats(grain.velocity), static_cast<float>(1 / massOf(kind, grain))},
                          {floats(grain.spin), static_cast<float>(margin)}};
}

BERM_SHARED inline void loadRotor(const Kind& kind, const Grain& grain, Rotors& rotors, Index lane) {
    const Vec3 inertia = inertiaOf(kind, grain);
    const Quad start = quadOf(grain.turn);
    put(rotors.momentum, lane, grain.turn * (inertia * (glm::conjugate(grain.turn) * grain.spin)));
    put(rotors.inverseInertia, lane, 1.0 / inertia);
    put(rotors.startVector, lane, doubles(start.vector));
    put(rotors.turnedVector, lane, Vec3(0));
    rotors.startScalar[lane] = start.scalar;
    rotors.turnedScalar[lane] = 0;
    rotors.swing[lane] = static_cast<float>(kind.swing * grain.radius);
}

template <class Tables>
BERM_SHARED void unloadGrain(const Tables& work, Index slot, Grain& grain) {
    grain.position += doubles(work.shifts[slot].vector);
    grain.velocity = doubles(work.motions[slot].first.vector);
    grain.spin = doubles(work.motions[slot].second.vector);
}

BERM_SHARED inline void unloadRotor(const Kind& kind, const Rotors& rotors, Index lane, Grain& grain) {
    grain.turn = glm::normalize(grain.turn + Quat(rotors.turnedScalar[lane], get(rotors.turnedVector, lane)));
    grain.spin = grain.turn * (glm::conjugate(grain.turn) * get(rotors.momentum, lane) / inertiaOf(kind, grain));
}

// Brings a piece, and its slot, to where its barrier is now.
template <class Tables, class Bounds>
BERM_SHARED void placePiece(Tables& work, const Bounds& enclosure, Piece& piece) {
    const auto& barrier = enclosure.barriers[piece.barrier];
    const Pose pose = enclosure.poseOf(barrier);
    const SurfaceMotion motion = enclosure.motionOf(barrier);
    const Vec3 lever = pose.rotation * piece.centre, normal = pose.rotation * barrier.normal;
    piece.lever = floats(lever);
    piece.normal = floats(normal);
    piece.tilt = floats(normal - piece.start.rotation * barrier.normal);
    piece.belt = floats(motion.belt);
    work.shifts[piece.slot] = {floats(pose.position + lever - piece.start.position), static_cast<float>(piece.size)};
    work.turns[piece.slot] = quadOf(pose.rotation);
    work.motions[piece.slot] = {{floats(motion.velocity + glm::cross(motion.spin, lever)), 0},
                                {floats(motion.spin), 0}};
}

}  // namespace berm::dem::shaped
