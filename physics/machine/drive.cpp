// Speeds and forces here are at the ground, in m/s and N, so that wheels of any size can share one gearbox.
#include "physics/machine/drive.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/machine/actuators.hpp"
#include "physics/machine/engine.hpp"

namespace berm {
namespace {

constexpr double kCouplingPoint = 0.85;  // the speed ratio from which the converter multiplies no torque
constexpr double kPedalDeadBand = 0.02;
constexpr double kPedalTime = 1;        // for the clutch to follow the pedal right down, s
constexpr double kBrakeTime = 0.15;     // s
constexpr double kSteerTime = 0.3;      // s
constexpr double kStopped = 0.1;        // m/s
constexpr double kTurningMass = 0.15;   // of the turbine and gears in first gear, as a share of the machine's mass
constexpr double kLeastTurning = 0.05;  // in any gear
constexpr double kWindUpRate = 15;      // 1/s
constexpr double kUnwindTime = 2;       // s
constexpr double kSteerEfficiency = 0.75;
constexpr double kSteerShare = 0.6;  // the most of the engine's power that steering takes
constexpr double kSteerLag = 0.15;   // s
constexpr std::size_t kMostWheels = 16;

double leverOrZero(const Levers& levers, int lever) {
    return lever >= 0 && std::abs(levers[lever]) > kPedalDeadBand ? std::clamp(levers[lever], -1.0, 1.0) : 0;
}

double approach(double value, double wanted, double time) {
    return value + std::clamp(wanted - value, -kStep / time, kStep / time);
}

// Impeller torque = K w^2 (1 - s^6) at speed ratio s, with K such that the engine is held to its stall speed. The
// torque ratio falls in a line to 1 at the coupling point. A pedal part-way down slips a clutch, so that the impeller
// turns slower than the engine, and both speed and pull follow the pedal.
ConverterTorques torquesAt(const Engine& engine, const Drive& drive, double engineSpeed, double impeller,
                           double turbine) {
    if (impeller <= 0) return {};
    const double stall = drive.stallSpeed, ratio = std::clamp(turbine / impeller, 0.0, 2.0);
    const double capacity = (fullTorque(engine, stall) - standbyTorque(engine, stall)) / square(stall);
    const double torque = capacity * engineSpeed * impeller * std::max(1 - square(ratio * ratio * ratio), -1.0);
    const double gain = 1 + (drive.stallRatio - 1) * std::max(0.0, 1 - ratio / kCouplingPoint);
    return {std::max(torque, 0.0), gain * torque};  // on the overrun it is a retarder, and makes only heat
}

struct Rolling {
    std::array<double, kMostWheels> speeds{};  // of each rim
    std::array<double, kMostWheels> turn{};    // of each hub over the ground, less the mean of them all
    double mean = 0;                           // of the rims
};

Rolling rollingOf(const MachineView& machine, const Drive& drive) {
    Rolling rolling;
    const auto count = static_cast<double>(drive.wheels.size());
    double hubs = 0;
    for (std::size_t k = 0; k < drive.wheels.size(); ++k) {
        const Hinge hinge = machine.hinge(drive.wheels[k].body);
        const Body& axle = machine.bodies[hinge.b.body];
        rolling.speeds[k] = drive.wheels[k].radius * rowSpeed(rowAboutHinge(hinge, machine.bodies), machine.bodies);
        rolling.turn[k] =
            glm::dot(axle.velocityAt(hinge.b.inWorld(machine.bodies)), axle.pose.rotation * Vec3(1, 0, 0));
        rolling.mean += rolling.speeds[k] / count;
        hubs += rolling.turn[k] / count;
    }
    for (std::size_t k = 0; k < drive.wheels.size(); ++k) rolling.turn[k] -= hubs;
    return rolling;
}

// The share of the steering's speed that the engine has the revs and the power for.
double steerShare(const Engine& engine, const PowerState& state) {
    const double allowed = kSteerShare * pumpAllowance(engine, state.engine) / engine.pumpShare;
    return std::min({state.engine.speed / engine.rated, allowed / std::max(state.drive.steerPower, 1.0), 1.0});
}

void moveControls(const Drive& drive, const Levers& levers, const Switches& switches, double speed, DriveState& now) {
    const bool live = switches.ignition && !switches.lock;
    const double pedal = live ? leverOrZero(levers, drive.driveLever) : 0;
    const double brake = std::max(leverOrZero(levers, drive.brakeLever), 0.0);
    const auto gears = static_cast<int>((pedal < 0 ? drive.reverse : drive.forward).size());
    const int gear = pedal == 0 ? 0 : (pedal < 0 ? -1 : 1) * std::clamp(switches.gear, 1, gears);
    if (gear * now.gear <= 0) now.pedal = 0;
    now.clutch = gear == now.gear ? approach(now.clutch, 1, drive.shiftTime) : 0;
    now.gear = gear;
    now.pedal = std::min(now.pedal + kStep / kPedalTime, std::abs(pedal) * (1 - brake));  // braking declutches
    now.steer = approach(now.steer, live && drive.steerLever >= 0 ? metering(levers[drive.steerLever]) : 0, kSteerTime);

    if (gear == 0 && (drive.tracked() || !live || std::abs(speed) < kStopped)) now.parked = 1;
    if (gear != 0 && speed * std::copysign(1.0, pedal) > kStopped) now.parked = 0;
    now.brake = approach(now.brake, now.parked != 0 && gear == 0 ? 1 : brake, kBrakeTime);
}

// The pull of all the wheels, as a line through the present speed.
struct Pull {
    double force = 0;    // N
    double damping = 0;  // how it falls as the wheels gain speed within the step, N s/m
    double most = 0;     // at the stall, N
};

Pull pullOf(const MachineModel& model, double speed, PowerState& state) {
    const Engine& engine = model.powertrain.engine;
    const Drive& drive = *model.powertrain.drive;
    DriveState& now = state.drive;
    const double top = now.gear > 0 ? drive.forward[now.gear - 1] : -drive.reverse[-now.gear - 1];
    const double ratio = engine.rated / top;  // the turbine's radians for a metre
    const double impeller = std::min(state.engine.speed, now.pedal * engine.rated * (1 + kDroop));
    const auto at = [&](double turbine) { return torquesAt(engine, drive, state.engine.speed, impeller, turbine); };

    const double nudge = 1e-3 * engine.rated, passed = now.clutch * drive.efficiency;
    const ConverterTorques torques = at(ratio * speed);
    const double slope = std::max(0.0, torques.turbine - at(ratio * speed + nudge).turbine) / nudge;
    const double turning = model.mass() * std::max(kTurningMass * square(drive.forward[0] / top), kLeastTurning);
    now.load = now.clutch * torques.impeller;
    return {passed * ratio * torques.turbine, passed * square(ratio) * slope + turning / kStep,
            drive.efficiency * std::abs(ratio) * drive.stallRatio * engine.ratedTorque()};
}

// A row that holds a rim to `speed`, giving way by 1 m/s for each `damping` newtons.
Row wheelRow(const MachineView& machine, const Drive::Wheel& wheel, int number, double speed, double damping,
             const BothWays& limits) {
    Row row = rowAboutHinge(machine.hinge(wheel.body), machine.bodies);
    row.key = machine.key(MachineView::Rows::drive, number);
    row.kind = Row::Kind::velocity;
    row.speed = speed / wheel.radius;
    row.compliance = 1 / (damping * square(wheel.radius));
    row.upper = limits.forward * wheel.radius;
    row.lower = -limits.back * wheel.radius;
    return row;
}

}  // namespace

ConverterTorques converterTorques(const Engine& engine, const Drive& drive, double engineSpeed, double turbineSpeed) {
    return torquesAt(engine, drive, engineSpeed, engineSpeed, turbineSpeed);
}

double pedalThrottle(const Drive& drive, const Levers& levers, const Switches& switches) {
    if (switches.lock) return switches.throttle;
    return std::max(switches.throttle, std::abs(leverOrZero(levers, drive.driveLever))) *
           (1 - std::max(leverOrZero(levers, drive.decelerateLever), 0.0));
}

void addDriveRows(const MachineModel& model, const Levers& levers, const Switches& switches,
                  std::span<const Body> bodies, MachineState& state, BodySolver& solver) {
    const MachineView machine{model, state, bodies};
    const Drive& drive = *model.powertrain.drive;
    DriveState& now = state.power.drive;
    const Rolling rolling = rollingOf(machine, drive);
    moveControls(drive, levers, switches, rolling.mean, now);
    now.load = 0;
    const Pull pull = now.gear == 0 ? Pull{} : pullOf(model, rolling.mean, state.power);
    const auto count = static_cast<double>(drive.wheels.size());
    const double steering = now.steer * drive.steerSpeed * steerShare(model.powertrain.engine, state.power);
    const double brake = drive.brakeForce / count, damping = pull.damping / count;

    for (std::size_t k = 0; k < drive.wheels.size(); ++k) {
        const Drive::Wheel& wheel = drive.wheels[k];
        WheelState& own = state.power.wheels[k];
        const int number = 2 * static_cast<int>(k);

        // Tracks differ as the steering makes them, and wheels as the turn does. One that spins beyond that winds its
        // pull over to the others, as a limited-slip axle does.
        const double apart = drive.tracked() ? -wheel.side * steering : rolling.turn[k];
        const double excess = rolling.speeds[k] - rolling.mean - apart;
        const double most = drive.tracked() ? brake : pull.most / count;
        own.windUp =
            std::clamp(own.windUp * (1 - kStep / kUnwindTime) - kWindUpRate * kStep * damping * excess, -most, most);
        if (now.gear == 0) own.windUp = 0;
        own.row = -1;
        if (now.gear != 0) {
            const double speed = rolling.mean + apart + (pull.force / count + own.windUp) / damping;
            const double limit = pull.most / count + most;
            own.row = solver.add(wheelRow(machine, wheel, number, speed, damping, {limit, limit}));
        }

        // Until it is under way, the parking brake keeps it from rolling back. That brake is on the gearbox, so a
        // standing machine can steer.
        BothWays limits{now.brake * brake, now.brake * brake};
        if (now.parked != 0 && now.gear != 0) (now.gear > 0 ? limits.forward : limits.back) = brake;
        if (limits.forward == 0 && limits.back == 0) continue;
        const double speed = drive.tracked() || (now.parked != 0 && now.steer != 0) ? apart : 0;
        const int row = solver.add(wheelRow(machine, wheel, number + 1, speed, kInfinity, limits));
        if (now.gear == 0 && speed != 0) own.row = row;
    }
}

double finishDrive(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                   MachineState& state) {
    const Drive& drive = *model.powertrain.drive;
    PowerState& power = state.power;
    const Rolling rolling = rollingOf({model, state, bodies}, drive);
    double steering = 0;  // the power that went into making the wheels differ, W
    for (std::size_t k = 0; k < drive.wheels.size(); ++k) {
        if (power.wheels[k].row < 0) continue;
        steering += solver.force(static_cast<int>(power.wheels[k].row)) / drive.wheels[k].radius *
                    (rolling.speeds[k] - rolling.mean);
    }
    steering = std::max(steering, 0.0) / kSteerEfficiency;
    const double uncut = steering / std::max(steerShare(model.powertrain.engine, power), 0.05);
    power.drive.steerPower += (uncut - power.drive.steerPower) * kStep / kSteerLag;
    if (power.drive.steerPower < 1) power.drive.steerPower = 0;
    return power.drive.load + steering / std::max(power.engine.speed, model.powertrain.engine.idle / 2);
}

}  // namespace berm
