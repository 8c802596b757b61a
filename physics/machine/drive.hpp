// The torque converter, gearbox, axles and brakes.
#pragma once

#include "physics/machine/machine_state.hpp"

namespace berm {

struct ConverterTorques {
    double impeller = 0, turbine = 0;  // N m
};

// With the pedal right down, at these speeds in rad/s.
ConverterTorques converterTorques(const Engine& engine, const Drive& drive, double engineSpeed, double turbineSpeed);

// The throttle from 0 to 1, once the drive pedal has raised the dial's and the decelerator has lowered it.
double pedalThrottle(const Drive& drive, const Levers& levers, const Switches& switches);

void addDriveRows(const MachineModel& model, const Levers& levers, const Switches& switches,
                  std::span<const Body> bodies, MachineState& state, BodySolver& solver);

// After the solve. Returns the drive's load on the engine, N m.
double finishDrive(const MachineModel& model, std::span<const Body> bodies, const BodySolver& solver,
                   MachineState& state);

}  // namespace berm
