// Contact between the solids that bodies carry.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "physics/collision/solid.hpp"
#include "physics/multibody/solver.hpp"

namespace berm {

struct Hull {
    std::shared_ptr<const Solid> solid;  // from the body's centre of mass, in its axes
    BodyId body = kNoBody;               // with none, it is fixed in the world
    double friction = 0.5;               // two hulls have the root of their product

    // Hulls of one family, such as a machine's, meet only where Collider::allow() says so. -1 is no family.
    int family = -1;
};

// Two hulls that pressed on each other in the last step.
struct Strike {
    int hullA = 0, hullB = 0;
    BodyId a = kNoBody, b = kNoBody;
    Vec3 point{0};     // the centre of pressure
    Vec3 force{0};     // on a, friction included, N
    double speed = 0;  // at which they were closing before the step, m/s: about 0 for one that rests on the other
};

// A step calls addRows(), then the solver's solve(), then readStrikes().
class Collider {
public:
    // Returns the hull's number. Hulls on the same body never meet.
    int add(const Hull& hull);
    const Hull& hull(int number) const { return hulls_[number]; }
    int hullCount() const { return static_cast<int>(hulls_.size()); }

    // Lets two hulls of one family meet.
    void allow(int hullA, int hullB);
    // Keeps two bodies' hulls from meeting.
    void ignore(BodyId a, BodyId b);

    // A body of mass 0 is kinematic, and two such never meet: so resting bodies that are given no mass cost nothing.
    void addRows(std::span<const Body> bodies, BodySolver& solver);

    // Before the bodies move.
    void readStrikes(const BodySolver& solver);
    std::span<const Strike> strikes() const { return strikes_; }

    // The least distance between two hulls, below 0 if they overlap, m.
    double distance(int hullA, int hullB, std::span<const Body> bodies) const;

    void hash(Hasher& hasher) const;

private:
    std::vector<Hull> hulls_;
    std::vector<Strike> strikes_;
};

}  // namespace berm
