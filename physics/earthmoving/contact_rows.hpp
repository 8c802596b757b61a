// A frictional, cohesive contact with soil, as rows of the body solver.
#pragma once

#include <span>

#include "physics/multibody/solver.hpp"

namespace berm {

struct SoilContact {
    int number = 0;  // among its tool's contacts, the same from step to step
    BodyId a = kNoBody, b = kNoBody;
    Vec3 point{0};
    Vec3 normal{0, 0, 1};      // unit: the way that the contact pushes a
    Vec3 tangent{1, 0, 0};     // unit: the way that it is expected to slide
    double gap = 0;            // m
    double stiffness = 0;      // N/m
    double limit = kInfinity;  // the normal force at which the soil yields, N
    double friction = 0;
    double cohesion = 0;  // N
    double area = 0;      // that bears on the ground, m^2

    // The two friction rows are bounded each by itself, so a contact that slides along its tangent would still stick
    // across it. True friction turns with the slip instead, which is viscous across it: this is the slip's speed over
    // the whole friction force, (m/s)/N.
    double crossCompliance = 0;

    int row = 0;  // once it is added: its normal row, which the two friction rows follow

    // After the solve: the force on a, N.
    Vec3 force(const BodySolver& solver) const { return solver.forceOnA(row, row + 3); }
};

// A tool's contacts are numbered: the wedge's eight, two numbers for the six rows of its load, its outside's patches,
// its teeth, a full bucket's mouth, the ground under its pile, and then its corners on rock.
inline constexpr int kLoadContact = 8, kFirstGroundContact = 10, kGroundPatches = 16;
inline constexpr int kTeethContact = kFirstGroundContact + kGroundPatches, kPlugContact = kTeethContact + 1,
                     kPileContact = kPlugContact + 1, kFirstRockContact = kPileContact + 1;

inline void addSoilContact(SoilContact& contact, int tool, std::span<const Body> bodies, BodySolver& solver) {
    std::uint64_t key = rowKey(RowOwner::tool, tool, 3 * contact.number);
    Row normal = rowAlong(bodies, contact.a, contact.b, contact.point, contact.normal);
    normal.key = key;
    normal.kind = Row::Kind::contact;
    normal.violation = contact.gap;
    normal.compliance = 1 / contact.stiffness;
    normal.lower = 0;
    normal.upper = contact.limit;
    contact.row = solver.add(normal);
    for (const bool across : {false, true}) {
        const Vec3 direction = across ? glm::cross(contact.normal, contact.tangent) : contact.tangent;
        Row friction = rowAlong(bodies, contact.a, contact.b, contact.point, direction);
        friction.key = ++key;
        friction.kind = Row::Kind::velocity;
        friction.compliance = across ? contact.crossCompliance : 0;
        friction.normalRow = contact.row;
        friction.friction = contact.friction;
        friction.upper = contact.cohesion;
        solver.add(friction);
    }
}

}  // namespace berm
