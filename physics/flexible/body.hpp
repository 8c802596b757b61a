// What cables and shells share: absolute nodal coordinates, a constant mass, and their step.
// See docs/contributor/continuum.md.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/core/math.hpp"

namespace berm::flexible {

// A standard linear solid: a strain that is newer than `time` meets `share` more stiffness. The loss factor peaks at
// about half of that share, at 1 / time rad/s.
struct Damping {
    double share = 0;
    double time = 0.01;     // s
    double ringing = 0.15;  // more stiffness against the last tick's strain, which stills only the mesh's fastest waves
};

// Turns strains into those that would give the damped stress, and remembers them. One with no past leaves them be.
struct Recall {
    double share = 0, fading = 0, ringing = 0;
    std::span<double> slow, last;

    template <std::size_t Count>
    void apply(std::size_t place, std::array<double, Count>& strains) const {
        if (slow.empty()) return;
        for (std::size_t k = 0; k < Count; ++k) {
            const std::size_t at = place * Count + k;
            const double now = strains[k], fresh = now - slow[at];
            strains[k] = now + share * fresh + ringing * (now - last[at]);
            slow[at] += fading * fresh;
            last[at] = now;
        }
    }
};

// A point of a body, or a gradient there: a weighted sum of four of its coordinates.
struct Spot {
    std::array<std::uint32_t, 4> coordinates{};
    std::array<double, 4> weights{};

    Vec3 of(std::span<const Vec3> values) const {
        return weights[0] * values[coordinates[0]] + weights[1] * values[coordinates[1]] +
               weights[2] * values[coordinates[2]] + weights[3] * values[coordinates[3]];
    }
};

// Node k has its position in coordinate 2 k, and its gradient in the next.
class Body {
public:
    virtual ~Body() = default;

    // Its position and its gradient then keep their rates whatever the force.
    void clamp(std::size_t node);
    bool isHeld(std::size_t coordinate) const { return mobilities_[coordinate] == 0; }

    // It is spread evenly over the next step.
    void push(const Spot& spot, const Vec3& impulse);

    // Of any length: it is cut into ticks. Throws std::runtime_error if the motion has blown up.
    void step(double duration);

    // The same in parts, for an owner who moves the clamps between ticks.
    void begin(double duration);
    void tick(double length);
    void finish(double duration);
    double longestTick() const { return longestTick_; }

    // On each coordinate in the last tick, weight and pushes included. A clamp bears those on its own.
    std::span<const Vec3> forces() const { return forces_; }

    // Each coordinate's mean rate in the last step, less its rate at the start of that.
    std::span<const Vec3> gains() const { return gains_; }

    std::span<const double> inertias() const { return inertias_; }  // kg, or kg m^2 for a gradient
    std::vector<Vec3> undampedForces() const;                       // of strain and of pressure
    virtual double strainEnergy() const = 0;
    double kineticEnergy() const;
    Vec3 momentum() const;
    Vec3 angularMomentum() const;  // about the origin

    std::vector<Vec3> coordinates, rates;
    Vec3 gravity{0};
    double drag = 0;  // 1/s. It slows every free coordinate, as still air would

protected:
    Body() = default;
    Body(const Body&) = default;
    Body& operator=(const Body&) = default;

    // The last part of a constructor, once addForces() works. It finds the longest stable tick.
    void complete(std::vector<double> inertias, std::size_t strainCount, const Damping& damping);

    virtual void addForces(const Recall& recall, std::span<Vec3> forces) const = 0;

private:
    double highestFrequency();

    Damping damping_;
    double longestTick_ = 0;
    std::size_t clamps_ = 0;
    std::vector<double> inertias_, mobilities_, slow_, last_;
    std::vector<Vec3> impulses_, loads_, forces_, gains_, coasted_;
};

}  // namespace berm::flexible
