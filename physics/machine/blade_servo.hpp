// Turns where a blade's edge should be into the places of its lift and tilt levers.
#pragma once

#include "physics/machine/blade_valves.hpp"
#include "physics/machine/linkage.hpp"
#include "physics/machine/machine_state.hpp"

namespace berm {

// In each pair, x is the height of the edge's middle and y the rise from there to its left end.
struct EdgeAim {
    Vec2 place{0};  // m
    Vec2 rate{0};   // m/s
};

class BladeServo {
public:
    // The model must have an automatic blade, and outlive this.
    explicit BladeServo(const MachineModel& model) : valves_(bladeValves(model)), linkage_(model) {}

    const BladeValves& valves() const { return valves_; }

    // From a lever's move to the piston's, s.
    static double delayOf(const Actuator& actuator);

    // Returns the lift lever and the tilt lever. It keeps nothing from one call to the next.
    Vec2 levers(const MachineView& machine, const EdgeAim& aim);

private:
    Vec2 edgeFor(const Actuator& actuator, double halfWidth);

    BladeValves valves_;
    Linkage linkage_;  // working memory
};

}  // namespace berm
