#include "physics/machine/actuators.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kDeadBand = 0.05;     // of a lever's travel
constexpr double kFineSlope = 0.3;     // of the metering curve at the dead band's edge
constexpr double kDetent = 0.95;       // of a lever's travel, from which a kick-out holds it
constexpr double kCushionRate = 12;    // at the very end, the speed is at most this times the travel left, 1/s
constexpr double kCatchUpRate = 15;    // 1/s
constexpr double kStopInReach = 0.08;  // m
constexpr double kShiftDown = 0.8;     // the strain above which a travel motor goes back toward its low range
constexpr double kShiftRate = 4;       // 1/s
constexpr double kBurstSpeed = 0.8;    // through a burst hose, over full speed, under the force at relief
constexpr int kRowsEach = 3;           // feed, return and end stop

double moveValve(double opening, double wanted, double ramp) {
    if (std::abs(wanted - opening) < 1e-3) return wanted;
    return opening + std::clamp((wanted - opening) * kStep / kValveLag, -kStep / ramp, kStep / ramp);
}

// A lever pushed to its end stays there until the piston is near enough to its mark to stop on it, or it is pulled
// back.
double latched(const Actuator& actuator, double wanted, bool armed, ActuatorState& now) {
    if (std::abs(wanted) >= metering(kDetent)) now.latch = std::copysign(1.0, wanted);
    const double left = now.latch * (actuator.kickOuts.toward(now.latch) - now.position);
    const double runOn = std::abs(now.speed) * (actuator.ramp + kValveLag) / 2;
    if (!armed || wanted * now.latch < 0 || !(left > runOn)) now.latch = 0;
    return now.latch != 0 ? now.latch : wanted;
}

// How far the piston can go each way, m.
BothWays roomOf(const Cylinder& cylinder, double length) {
    const double out = length - cylinder.closed;
    return {std::max(cylinder.stroke - out, 0.0), std::max(out, 0.0)};
}

// The cushion slows the piston evenly, as hard as the valve does in closing: v^2 = 2 a x.
double cushioned(const Actuator& actuator, double speed, double room) {
    const double slowing = actuator.speed.toward(speed) / actuator.ramp;
    return std::copysign(std::min({std::abs(speed), std::sqrt(2 * slowing * room), kCushionRate * room}), speed);
}

Row rowOf(const MachineView& machine, const Actuator& actuator) {
    if (actuator.kind == Actuator::Kind::motor) return rowAboutHinge(machine.hinge(actuator.joint), machine.bodies);
    return rowBetween(machine.anchor(actuator.cylinder.rodEnd), machine.anchor(actuator.cylinder.base), machine.bodies);
}

// The oil that pushes one of an opposed pair out pulls the other in, so it sets half the difference of their speeds.
Row opposedRow(Row row, const Row& twin) {
    row.linearA = (row.linearA - twin.linearA) / 2.0;
    row.angularA = (row.angularA - twin.angularA) / 2.0;
    row.linearB = (row.linearB - twin.linearB) / 2.0;
    row.angularB = (row.angularB - twin.angularB) / 2.0;
    return row;
}

// The cushion keeps the oil from driving a piston into its stop. This row is for when the load does.
void addEndStop(const Cylinder& cylinder, Row row, BodySolver& solver) {
    const double out = row.violation - cylinder.closed;
    row.violation = std::min(out, cylinder.stroke - out);
    if (row.violation > kStopInReach) return;
    if (2 * out > cylinder.stroke) {
        for (Vec3* part : {&row.linearA, &row.angularA, &row.linearB, &row.angularB}) *part = -*part;
    }
    row.kind = Row::Kind::contact;
    row.violation += 0.003;  // beyond the cushion's end, so that the two rows do not fight over a piston at rest
    row.compliance = 1e-9;
    row.lower = 0;
    row.key += 2;
    solver.add(row);
}

// The most force each way: the relief pressure's where the valve feeds it, and otherwise the port relief's.
BothWays limitsOf(const Actuator& actuator, const ActuatorState& now) {
    const bool braked = now.opening == 0 && std::abs(now.speed) < 0.02 * actuator.speed.forward;
    const auto limit = [&](double way) {
        const double relief = actuator.force.toward(way) / now.range;
        if (way * now.opening > 0) return now.floating != 0 ? 0 : relief;
        return std::max(relief * actuator.portRelief, braked ? actuator.brake : 0);
    };
    return {limit(1), limit(-1)};
}

// The feed can only push, at the speed that the pumps give. The return can only hold back, at the speed that the valve
// allows. A cylinder that is short of oil runs between the two as its load takes it; otherwise they are one row.
void addOilRows(const Actuator& actuator, Row row, ActuatorState& now, BodySolver& solver) {
    const BothWays limits = limitsOf(actuator, now);
    row.kind = Row::Kind::velocity;
    row.upper = limits.forward;
    row.lower = -limits.back;
    Row back = row;
    const bool split = actuator.kind == Actuator::Kind::cylinder && now.share < 1 && now.asked != 0;
    if (split && now.asked > 0) row.lower = back.upper = 0;
    if (split && now.asked < 0) row.upper = back.lower = 0;
    row.speed = now.share * now.asked + kCatchUpRate * now.owed;
    back.speed = now.asked + kCatchUpRate * now.owed;
    ++back.key;
    now.feedRow = solver.add(row);
    now.returnRow = split ? solver.add(back) : -1;
}

// With its hose burst, a cylinder's load drives the oil out through the break: it is a dashpot.
void addBurstRow(const Actuator& actuator, Row row, ActuatorState& now, BodySolver& solver) {
    row.kind = Row::Kind::velocity;
    row.compliance = kBurstSpeed * actuator.speed.forward / actuator.force.forward;
    now.owed = 0;
    now.feedRow = solver.add(row);
    now.returnRow = -1;
}

void finishActuator(const Actuator& actuator, double travel, const BodySolver& solver, ActuatorState& now) {
    now.speed = travel / kStep;
    const double heldBack = now.returnRow < 0 ? 0 : solver.force(now.returnRow);
    now.force = solver.force(now.feedRow) + heldBack;
    now.strain = now.force * now.range / actuator.force.toward(now.force);
    const double limit = limitsOf(actuator, now).toward(now.force);
    now.relieving = static_cast<int>(limit > 0 && std::abs(now.force) > 0.999 * limit);

    // Bodies step along tangents, so a row on speed alone would let a swinging boom sink by centimetres a second.
    // Oil that goes over a relief valve is gone, and is not owed.
    const bool free = now.force == 0 && (now.returnRow >= 0 || now.floating != 0);
    const double paid = heldBack != 0 ? now.asked : now.share * now.asked;
    now.owed = now.relieving != 0 || free ? 0 : now.owed + paid * kStep - travel;
}

}  // namespace

// flow = s x + (1 - s) x^2, with x the lever's travel beyond the dead band.
double metering(double lever) {
    if (!(std::abs(lever) > kDeadBand)) return 0;
    const double x = (std::min(std::abs(lever), 1.0) - kDeadBand) / (1 - kDeadBand);
    return std::copysign(x * (kFineSlope + (1 - kFineSlope) * x), lever);
}

double leverFor(const Actuator& actuator, double speed) {
    const double flow = std::min(std::abs(speed) / actuator.speed.toward(speed), 1.0);
    if (flow == 0) return 0;
    const double x =
        (std::sqrt(square(kFineSlope) + 4 * (1 - kFineSlope) * flow) - kFineSlope) / (2 * (1 - kFineSlope));
    return actuator.sense * std::copysign(std::min(kDeadBand + (1 - kDeadBand) * x, 1.0), speed);
}

double actuatorPosition(const MachineView& machine, const Actuator& actuator) {
    return actuator.kind == Actuator::Kind::motor ? machine.state.angles[actuator.joint]
                                                  : rowOf(machine, actuator).violation;
}

void moveValves(const MachineModel& model, const Levers& levers, const Switches& switches, PowerState& state) {
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        if (actuator.twin) continue;
        ActuatorState& now = state.actuators[k];
        const bool live = switches.ignition && !switches.lock && !state.burst(actuator.lever);
        const double lever = live ? metering(levers[actuator.lever]) : 0;
        now.floating = static_cast<int>(live && actuator.floats && switches.floating && lever <= 0 &&
                                        actuator.sense * now.opening <= 0);
        const double wanted = latched(actuator, actuator.sense * lever, live && switches.kickOuts, now);
        now.opening = moveValve(now.opening, now.floating != 0 ? -actuator.sense : wanted, actuator.ramp);

        const double shift = switches.gear > 1 ? std::min(1 - std::abs(now.strain) / kShiftDown, 0.5) : -0.5;
        now.range = std::clamp(now.range + kShiftRate * shift * kStep, 1.0, actuator.highRange);
        now.asked = now.opening * now.range * actuator.speed.toward(now.opening);
        if (actuator.kind == Actuator::Kind::motor) continue;
        double room = roomOf(actuator.cylinder, now.position).toward(now.asked);
        if (actuator.opposed)
            room = std::min(room, roomOf(actuator.cylinder, state.actuators[k + 1].position).toward(-now.asked));
        now.asked = cushioned(actuator, now.asked, room);
    }
}

void addActuatorRows(const MachineModel& model, std::span<const Body> bodies, MachineState& state, BodySolver& solver) {
    const MachineView machine{model, state, bodies};
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        Row row = rowOf(machine, actuator);
        row.key = machine.key(MachineView::Rows::actuators, kRowsEach * static_cast<int>(k));
        if (actuator.kind == Actuator::Kind::cylinder) addEndStop(actuator.cylinder, row, solver);
        if (actuator.opposed) row = opposedRow(row, rowOf(machine, model.actuators[k + 1]));
        if (actuator.twin) continue;
        // A motor that has lost its oil is held by its brake.
        const bool drained = actuator.kind == Actuator::Kind::cylinder && state.power.burst(actuator.lever);
        (drained ? addBurstRow : addOilRows)(actuator, row, state.power.actuators[k], solver);
    }
}

void finishActuators(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                     MachineState& state) {
    const auto moveOn = [&](std::size_t k) {
        double& position = state.power.actuators[k].position;
        const double before = position;
        position = actuatorPosition({model, state, bodies}, model.actuators[k]);
        return position - before;
    };
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        if (actuator.twin) continue;
        const double travel = actuator.opposed ? (moveOn(k) - moveOn(k + 1)) / 2 : moveOn(k);
        finishActuator(actuator, travel, solver, state.power.actuators[k]);
    }
}

}  // namespace berm
