// Machine control for a blade: it works the lift and tilt levers, and nothing else, to hold the edge on the design.
#pragma once

#include <array>
#include <optional>

#include "physics/collision/ground.hpp"
#include "physics/machine/blade_servo.hpp"
#include "physics/world/model.hpp"

namespace berm {

// What the controller can know in a step.
struct BladeSenses {
    const Model& model;
    const MachineView& machine;
    const Ground& ground;
    Vec3 force{0};    // of the soil on the blade, N
    double load = 0;  // kg
};

class AutoBlade {
public:
    // It does nothing on a machine that has no such blade. The model must outlive it.
    explicit AutoBlade(const MachineModel& model);

    // Sets those of its levers that the operator has left at rest. Returns whether it has them all.
    bool work(const BladeSenses& senses, const Switches& switches, Levers& levers);

    // It adds nothing while it is switched off.
    void hash(Hasher& hasher) const;

private:
    struct Stance;
    static constexpr int kBehind = 2, kAhead = 10;  // stations of the ground, from the edge

    void watchGround(const BladeSenses& senses, const Stance& stance);
    void watchLoad(const BladeSenses& senses, const Stance& stance);
    double groundAtEdge() const;
    double cuttingChange(const BladeSenses& senses, const Stance& stance, double design) const;
    std::optional<EdgeAim> aim(const BladeSenses& senses, const Stance& stance, double offset);

    // It has no padding, since its bytes are hashed.
    struct Memory {
        std::array<double, kBehind + 1 + kAhead> ground{};  // along the way, as it lay before the load reached it, m
        double passed = 0;                                  // of the way from one of those stations to the next
        double fill = 0;                                    // the load's recent peak, over what the blade carries
        double strain = 0;                                  // the push or the slip over its limit, smoothed
        double above = 0;                                   // how far over the design it holds the edge, m
        double design = 0;                                  // under the edge in the last step, m
        std::int32_t on = 0, holding = 0;
    };

    std::optional<BladeServo> servo_;
    Memory now_;
};

}  // namespace berm
