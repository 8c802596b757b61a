#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/training/watchers.hpp"

namespace berm {
namespace {

// Counts the time for which something has held. A break takes twice its length off, so that a flicker does not hide it.
bool lasts(double& time, bool holds, double limit) {
    time = holds ? std::min(time + kStep, limit + kStep) : std::max(time - 2 * kStep, 0.0);
    return holds && time > limit;
}

// Steering that is held at full lock also goes over its relief valve, but that is how a tight turn is made.
bool heldOnRelief(const Scrutiny& now) {
    if (!now.machine.relieving || !now.working) return false;
    bool steers = false, stalls = false;
    for (std::size_t k = 0; k < now.model.actuators.size(); ++k) {
        const Actuator& actuator = now.model.actuators[k];
        if (std::abs(now.machine.levers[actuator.lever]) <= 0.1) continue;
        steers = steers || actuator.priority;
        stalls = stalls || (!actuator.priority &&
                            (std::abs(now.machine.strains[k]) > 0.99 || std::abs(now.machine.rates[k]) < 0.01));
    }
    return stalls || !steers;
}

}  // namespace

void HandlingWatcher::watch(const Scrutiny& now, Referee& referee) {
    watchTravel(now, referee);
    watchLoadOnSlope(now, referee);
    watchTilt(now, referee);
    const double turn = std::remainder(now.machine.heading - std::exchange(heading_, now.machine.heading), 2 * kPi);
    watchSpin(now, referee, std::abs(turn) > 0.05 * kStep);
    watchRipper(now, referee, std::abs(turn) > 0.08 * kStep);
    watchEndStops(now, referee);
    watchSweeping(now, referee);
    if (lasts(relieving_, heldOnRelief(now), now.limits.reliefTime)) {
        referee.observeAbuse(now, Rule::relief, now.toolPlace(),
                             fmt::format("Oil went over a relief valve for more than {:g} s.", now.limits.reliefTime));
    }
}

void HandlingWatcher::watchTravel(const Scrutiny& now, Referee& referee) {
    const Limits& limits = now.limits;
    if (now.tool == nullptr || !now.model.tools[0].shape.sides || std::abs(now.machine.speed) < 0.2) return;

    // A new leg begins with each change of way, and each time that the bucket is filled or emptied.
    const bool inBand = now.toolHeight >= limits.carryLow - limits.carryTolerance &&
                        now.toolHeight <= limits.carryHigh + limits.carryTolerance;
    const bool turned = std::exchange(forward_, now.machine.speed > 0) != (now.machine.speed > 0);
    if (inBand || turned || std::abs(now.tool->load - carried_) > 0.02 * now.model.mass()) {
        astray_ = 0;
        metresCharged_ = 0;
        carried_ = now.tool->load;
        return;
    }
    astray_ += std::abs(now.machine.speed) * kStep;
    if (astray_ < limits.carryFree + metresCharged_) return;
    std::string what = fmt::format("You travelled {:.0f} m with the bucket {:.2f} m up. Carry it {:g} to {:g} m up.",
                                   astray_, std::max(now.toolHeight, 0.0), limits.carryLow, limits.carryHigh);
    if (metresCharged_++ == 0) {
        referee.charge(now, Rule::travelHeight, now.toolPlace(), std::move(what));
    } else {
        referee.extend(now, Rule::travelHeight, 1, std::move(what));
    }
}

void HandlingWatcher::watchLoadOnSlope(const Scrutiny& now, Referee& referee) {
    constexpr double kLaden = 0.05;  // of the machine's mass
    constexpr double kBump = 2;      // s
    if (now.tool == nullptr || !now.model.tools[0].shape.sides || now.model.swingBody >= 0) return;
    const bool carries = now.tool->load > kLaden * now.model.mass() && now.toolHeight > 0.05;
    const bool noseDown = -now.machine.pitch > now.limits.downhill && std::abs(now.machine.speed) > 0.2;
    if (!lasts(noseDown_, carries && noseDown, kBump)) return;
    referee.observe(now, Rule::loadDownhill, now.toolPlace(),
                    fmt::format("You travelled on a slope of {:.0f} degrees with {:.1f} t on the downhill side.",
                                degrees(-now.machine.pitch), now.tool->load / 1000),
                    20);
}

void HandlingWatcher::watchTilt(const Scrutiny& now, Referee& referee) {
    const MachineReading& machine = now.machine;
    const bool across = std::abs(machine.roll) > now.limits.slopeAcross;
    if (lasts(steep_, across || std::abs(machine.pitch) > now.limits.slopeAlong, 0.5)) {
        referee.observe(now, Rule::slope, machine.position,
                        fmt::format("The machine leaned {:.0f} degrees {}. The limit is {:.0f}.",
                                    degrees(std::abs(across ? machine.roll : machine.pitch)),
                                    across ? "to the side" : "along its length",
                                    degrees(across ? now.limits.slopeAcross : now.limits.slopeAlong)));
    }
    if (std::cos(machine.pitch) * std::cos(machine.roll) < std::cos(now.limits.rollover)) {
        referee.observe(now, Rule::rollover, machine.position,
                        fmt::format("The machine tipped past {:.0f} degrees.", degrees(now.limits.rollover)));
    }
}

void HandlingWatcher::watchSpin(const Scrutiny& now, Referee& referee, bool turning) {
    const bool tracked = !now.model.tracks.empty();
    const bool spins = now.working && now.machine.slip > now.limits.spinSlip &&
                       !(tracked && turning);  // tracks cannot turn without skidding
    if (!lasts(spinning_, spins, now.limits.spinTime)) return;
    referee.observeAbuse(now, Rule::spin, now.machine.position,
                         fmt::format("The {} slipped by {:.0f} % for more than {:g} s.", tracked ? "tracks" : "tyres",
                                     100 * now.machine.slip, now.limits.spinTime));
}

void HandlingWatcher::watchRipper(const Scrutiny& now, Referee& referee, bool turning) {
    constexpr double kSunk = 0.15;  // m
    for (std::size_t k = 0; k < now.model.tools.size(); ++k) {
        if (now.model.tools[k].shape.shanks == 0) continue;
        const Vec3& point = now.tool[k].pose.position;
        const bool wrenched = now.working && (turning || now.machine.speed < -0.2) &&
                              point.z < now.world.groundHeight(Vec2(point)) - kSunk;
        if (!lasts(wrenching_, wrenched, now.limits.sweepTime)) return;
        return referee.observeAbuse(
            now, Rule::ripperTurn, point,
            fmt::format("You {} with the shanks in the ground.", turning ? "turned" : "backed"));
    }
}

void HandlingWatcher::watchEndStops(const Scrutiny& now, Referee& referee) {
    constexpr double kAtEnd = 0.01, kAway = 0.05;  // m
    constexpr double kFade = 0.5;                  // 1/s: slow enough to outlast the cushion
    const MachineReading& machine = now.machine;
    const auto at = [&](const Mount& mount) { return machine.parts[mount.body].toParent(mount.point); };
    for (std::size_t k = 0; k < strokes_.size(); ++k) {
        const Actuator& actuator = now.model.actuators[k];
        if (actuator.kind != Actuator::Kind::cylinder || actuator.twin || actuator.priority)
            continue;  // full lock is no fault
        Stroke& stroke = strokes_[k];
        const double faded = std::max(std::abs(stroke.rush) - kFade * kStep, 0.0);
        stroke.rush = std::abs(machine.rates[k]) >= faded ? machine.rates[k] : std::copysign(faded, stroke.rush);

        const Cylinder& cylinder = actuator.cylinder;
        const double out = glm::distance(at(cylinder.base), at(cylinder.rodEnd)) - cylinder.closed;
        const double room = std::min(out, cylinder.stroke - out), way = 2 * out > cylinder.stroke ? 1 : -1;
        if (room > kAway) stroke.atEnd = false;
        if (room > kAtEnd || std::exchange(stroke.atEnd, true)) continue;
        const double speed = std::min(way * stroke.rush, way * actuator.sense * machine.levers[actuator.lever]);
        if (speed <= now.limits.endStopSpeed || ++slams_ <= now.limits.endStopsFree) continue;
        referee.charge(now, Rule::endStop, at(cylinder.rodEnd),
                       fmt::format("The {} cylinder ran into its stop at speed. That makes {} times.",
                                   now.model.levers[actuator.lever], slams_));
    }
}

void HandlingWatcher::watchSweeping(const Scrutiny& now, Referee& referee) {
    if (now.tool == nullptr || now.model.swingBody < 0) return;
    double lever = 0;  // positive to the left
    for (const Actuator& actuator : now.model.actuators) {
        if (actuator.joint == now.model.swingBody) lever = actuator.sense * now.machine.levers[actuator.lever];
    }
    const Vec3 left = now.machine.parts[now.model.swingBody].rotation * Vec3(0, 1, 0);
    const double against = -std::copysign(1.0, lever) * glm::dot(now.tool->force, left);
    const bool sweeps =
        now.working && std::abs(lever) > 0.3 && now.toolHeight < 0.05 && against > now.limits.sweepForce;
    if (!lasts(sweeping_, sweeps, now.limits.sweepTime)) return;
    referee.observeAbuse(
        now, Rule::sweeping, now.toolPlace(),
        fmt::format("You swung the bucket against the soil with {:.0f} kN on its side.", against / 1000));
}

}  // namespace berm
