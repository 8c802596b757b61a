// What an operator can move in a cab.
#pragma once

#include <array>

namespace berm {

// Lever positions in -1..1, in the order of MachineModel::levers.
using Levers = std::array<double, 16>;

// Controls that stay where they are put. The defaults are those of a machine that is ready for work.
struct Switches {
    bool ignition = true;
    bool lock = false;  // the lock lever is shut, and no lever does anything
    bool belt = true;
    bool horn = false;
    bool inspect = false;   // the operator is out of the seat, walking round the machine
    bool hook = false;      // the sling takes a load that is in reach, and keeps it until this is off
    bool floating = false;  // the lift cylinders let the tool ride on the ground
    bool kickOuts = false;  // a lever pushed to its end holds until the tool reaches its set place
    double throttle = 1;    // the dial, from idle at 0 to working speed at 1
    int gear = 1;           // from 1; an excavator's travel range
    int station = 0;        // the check point that a walk-round is to go to
    bool report = false;    // as this comes on, the walker reports a defect where they stand, or takes that back

    bool autoBlade = false;  // a dozer's valves hold its blade on the design, until the operator moves their levers
    double gradeOffset = 0;  // guidance and the automatic blade aim this far above the design, m

    bool operator==(const Switches&) const = default;

    // Parked, locked and switched off.
    static Switches cold() { return {.ignition = false, .lock = true, .belt = false, .throttle = 0}; }
};

}  // namespace berm
