// A rope from a machine's lifting eye to a prop or a block.
#pragma once

#include <span>

#include "physics/collision/ground.hpp"
#include "physics/multibody/collider.hpp"
#include "physics/multibody/joints.hpp"
#include "physics/world/readings.hpp"

namespace berm {

inline constexpr double kSlingLength = 2.5;  // at the most, m

// A small machine cannot lift its eye high, and so has a short sling. m, from its mass in kg.
double slingLengthFor(double machineMass);

// A step calls these in the order given.
class Sling {
public:
    // An `eye` with no body is that of a machine which has no sling.
    Sling(int machine, const Anchor& eye, double length) : machine_(machine), length_(length), eye_(eye) {}

    // Takes the nearest load in reach that is not buried, or lets go. `things` says what each body belongs to.
    void setHook(bool closed, const Collider& collider, std::span<const Thing> things, const Ground& ground,
                 std::span<const Body> bodies);
    BodyId load() const { return end_.body; }

    void addRow(std::span<const Body> bodies, BodySolver& solver);
    void readForce(const BodySolver& solver) { tension_ = row_ < 0 ? 0 : solver.force(row_); }

    SlingReading read(std::span<const Thing> things, std::span<const Body> bodies) const;
    void hash(Hasher& hasher) const;

private:
    int machine_;
    double length_;  // m
    Anchor eye_, end_;
    int row_ = -1;        // of this step
    double tension_ = 0;  // N
};

}  // namespace berm
