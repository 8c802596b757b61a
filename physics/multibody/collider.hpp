// Contact between the solids that bodies carry.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/multibody/broad_phase.hpp"
#include "physics/multibody/encounter.hpp"
#include "physics/multibody/solver.hpp"

namespace berm {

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

    // A hull starts enabled. One that is not meets nothing, and costs nothing.
    void enable(int hull, bool on) { broadPhase_.enable(hull, on); }
    // Lets two hulls of one family meet.
    void allow(int hullA, int hullB) { broadPhase_.allow(hullA, hullB); }
    // Keeps two bodies' hulls from meeting.
    void ignore(BodyId a, BodyId b) { broadPhase_.ignore(a, b); }

    // A body of mass 0 is kinematic, and two such never meet: so resting bodies that are given no mass cost nothing.
    void addRows(std::span<const Body> bodies, BodySolver& solver);

    // The points that addRows() found, in the order of their hulls. Some are still open.
    struct Contact {
        int hullA = 0, hullB = 0;
        BodyId a = kNoBody, b = kNoBody;
        int row = 0;  // the normal row. Its two friction rows follow
        Vec3 point{0};
        double gap = 0;      // m
        double closing = 0;  // m/s
    };
    std::span<const Contact> contacts() const { return contacts_; }

    // Before the bodies move.
    void readStrikes(const BodySolver& solver);
    std::span<const Strike> strikes() const { return strikes_; }

    // The least distance between two hulls, below 0 if they overlap, m.
    double distance(int hullA, int hullB, std::span<const Body> bodies) const;

    void hash(Hasher& hasher) const;

private:
    // What is remembered of two pieces while they are near. It has no padding.
    struct Pairing {
        std::array<std::int32_t, 4> key{};  // the hulls, then their pieces
        Features features;
        std::uint32_t used = 0;                           // a bit for each slot that held a point
        std::uint64_t serial = 0;                         // with a slot, it makes a point's row keys
        std::array<Vec3, Manifold::kMostPoints> slots{};  // the points, in the first body's frame

        std::array<int, Manifold::kMostPoints> assignSlots(const Encounter& met);
    };

    void collide(int hullA, int hullB, std::span<const Body> bodies, BodySolver& solver);
    Pairing& recall(const std::array<std::int32_t, 4>& key);
    void addPoints(Pairing& pairing, const Encounter& met, std::span<const Body> bodies, BodySolver& solver);

    std::vector<Hull> hulls_;
    BroadPhase broadPhase_;
    std::vector<Pairing> pairings_;  // sorted by key
    std::uint64_t serials_ = 0;
    std::vector<Strike> strikes_;

    // Working memory.
    std::vector<Pairing> lastPairings_;
    std::vector<Contact> contacts_;
};

}  // namespace berm
