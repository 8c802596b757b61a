#include "physics/machine/actuators.hpp"
#include "physics/machine/power.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kDeadBand = 0.05;     // of a lever's travel
constexpr double kFineSlope = 0.3;     // of the metering curve at the dead band's edge
constexpr double kValveLag = 0.07;     // s
constexpr double kPumpLag = 0.15;      // s
constexpr double kPortRelief = 1.1;    // what a shut valve holds, over the main relief
constexpr double kCushionRate = 8;     // near an end stop, the speed is at most this times the travel left, 1/s
constexpr double kCatchUpRate = 15;    // 1/s
constexpr double kStopInReach = 0.08;  // m

double toward(const BothWays& limits, double direction) {
    return direction >= 0 ? limits.forward : limits.back;
}

double moveValve(double opening, double wanted, double ramp) {
    if (std::abs(wanted - opening) < 1e-3) return wanted;
    return opening + std::clamp((wanted - opening) * kStep / kValveLag, -kStep / ramp, kStep / ramp);
}

double valveSpeed(const Actuator& actuator, const ActuatorState& now) {
    const double speed = now.opening * toward(actuator.speed, now.opening);
    if (actuator.kind == Actuator::Kind::motor) return speed;
    const double out = now.position - actuator.cylinder.closed;
    return std::clamp(speed, -kCushionRate * std::max(out, 0.0),
                      kCushionRate * std::max(actuator.cylinder.stroke - out, 0.0));
}

Row rowOf(const MachineView& machine, const Actuator& actuator) {
    if (actuator.kind == Actuator::Kind::motor) return rowAboutHinge(machine.hinge(actuator.joint), machine.bodies);
    return rowBetween(machine.anchor(actuator.cylinder.rodEnd), machine.anchor(actuator.cylinder.base), machine.bodies);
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
    ++row.key;
    solver.add(row);
}

}  // namespace

// flow = s x + (1 - s) x^2, with x the lever's travel beyond the dead band.
double metering(double lever) {
    if (!(std::abs(lever) > kDeadBand)) return 0;
    const double x = (std::min(std::abs(lever), 1.0) - kDeadBand) / (1 - kDeadBand);
    return std::copysign(x * (kFineSlope + (1 - kFineSlope) * x), lever);
}

double leverFor(const Actuator& actuator, double speed) {
    const double flow = std::min(std::abs(speed) / toward(actuator.speed, speed), 1.0);
    if (flow == 0) return 0;
    const double x =
        (std::sqrt(square(kFineSlope) + 4 * (1 - kFineSlope) * flow) - kFineSlope) / (2 * (1 - kFineSlope));
    return actuator.sense * std::copysign(std::min(kDeadBand + (1 - kDeadBand) * x, 1.0), speed);
}

double actuatorPosition(const MachineView& machine, const Actuator& actuator) {
    return actuator.kind == Actuator::Kind::motor ? machine.state.angles[actuator.joint]
                                                  : rowOf(machine, actuator).violation;
}

void addPowerRows(const MachineModel& model, const Levers& levers, const Switches& switches,
                  std::span<const Body> bodies, MachineState& state, BodySolver& solver) {
    // The pumps cut every flow alike when the pressures of the last step would take more power than there is.
    double demand = 0;
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        ActuatorState& now = state.power.actuators[k];
        now.opening = moveValve(now.opening, actuator.sense * metering(switches.lock ? 0 : levers[actuator.lever]),
                                actuator.ramp);
        now.speed = valveSpeed(actuator, now);
        demand += std::max(0.0, now.speed * now.force);
    }
    state.power.demand += (demand - state.power.demand) * kStep / kPumpLag;
    if (state.power.demand < 1) state.power.demand = 0;
    const double share = state.power.demand > model.powertrain.power ? model.powertrain.power / state.power.demand : 1;

    const MachineView machine{model, state, bodies};
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        ActuatorState& now = state.power.actuators[k];
        now.speed *= share;

        Row row = rowOf(machine, actuator);
        row.key = machine.key(MachineView::Rows::actuators, 2 * static_cast<int>(k));
        if (actuator.kind == Actuator::Kind::cylinder) addEndStop(actuator.cylinder, row, solver);
        row.kind = Row::Kind::velocity;
        row.speed = now.speed + kCatchUpRate * now.owed;
        row.upper = actuator.force.forward * (now.opening > 0 ? 1 : kPortRelief);
        row.lower = -actuator.force.back * (now.opening < 0 ? 1 : kPortRelief);
        now.row = solver.add(row);
    }
}

void startPower(const MachineModel& model, const Switches& /*switches*/, std::span<const Body> bodies,
                MachineState& state) {
    for (const Actuator& actuator : model.actuators) {
        state.power.actuators.push_back({.position = actuatorPosition({model, state, bodies}, actuator)});
    }
}

void readPower(const MachineView& machine, MachineReading& reading) {
    reading.power = machine.state.power.power;
    reading.fuel = machine.state.power.fuel;
    reading.strains.clear();
    for (std::size_t k = 0; k < machine.model.actuators.size(); ++k) {
        const double force = machine.state.power.actuators[k].force;
        reading.strains.push_back(force / toward(machine.model.actuators[k].force, force));
    }
}

void finishPower(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                 MachineState& state) {
    const MachineView machine{model, state, bodies};
    state.power.power = 0;
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        ActuatorState& now = state.power.actuators[k];
        const Row& row = solver.row(static_cast<int>(now.row));
        const double position = actuatorPosition(machine, model.actuators[k]), travel = position - now.position;
        now.position = position;
        now.force = solver.force(static_cast<int>(now.row));
        state.power.power += std::max(0.0, now.force * travel / kStep);

        // Bodies step along tangents, so a row on speed alone would let a swinging boom sink by centimetres a second.
        // Oil that goes over the relief valve is gone, and is not owed.
        const bool relieving = now.force > 0.999 * row.upper || now.force < 0.999 * row.lower;
        now.owed = relieving ? 0 : now.owed + now.speed * kStep - travel;
    }
    // An estimate for a 20 t machine: 5 L/h with no load, and 0.5 L for each kWh that the actuators deliver.
    state.power.fuel += (5 + 0.5 * state.power.power / 1000) * kStep / 3600;
}

}  // namespace berm
