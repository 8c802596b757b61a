// One scalar constraint between two bodies.
#pragma once

#include <cstdint>
#include <span>

#include "physics/multibody/body.hpp"

namespace berm {

// The row's speed is G v = linearA . vA + angularA . wA + linearB . vB + angularB . wB, and a positive force raises it.
struct Row {
    enum class Kind {
        position,  // holds violation = 0, by SPOOK. Compliance is in m/N
        velocity,  // holds G v = speed. Compliance is viscous, in (m/s)/N
        contact,   // a position row whose violation is a gap; one that is open may close freely within the step
    };

    std::uint64_t key = 0;  // the same from step to step, and unique within one: it carries the warm start
    Kind kind = Kind::position;
    BodyId a = kNoBody, b = kNoBody;
    Vec3 linearA{0}, angularA{0}, linearB{0}, angularB{0};
    double violation = 0;  // g, m or rad
    double speed = 0;      // m/s or rad/s
    double compliance = 0;
    double lower = -kInfinity, upper = kInfinity;  // N or N m

    // A friction row names an earlier row. Its bounds are then +-(friction * that row's force in this same step +
    // upper), so that `upper` is the cohesion times the area, and `lower` is not read.
    int normalRow = -1;
    double friction = 0;

    // For a row that can only push, and is not expected to. It and its friction rows are left out, and tie no bodies
    // together, unless the answer without them falls short of its target.
    bool dormant = false;
};

inline bool isDormant(const Row& row, std::span<const Row> rows) {
    return (row.normalRow < 0 ? row : rows[row.normalRow]).dormant;
}

// A row for the speed of a's material at `point`, less b's, along the unit vector `direction`.
Row rowAlong(std::span<const Body> bodies, BodyId a, BodyId b, const Vec3& point, const Vec3& direction);

// A row for a's spin, less b's, about the unit vector `axis`.
Row rowAbout(BodyId a, BodyId b, const Vec3& axis);

// G v, at the bodies' present velocities.
double rowSpeed(const Row& row, std::span<const Body> bodies);

// Keys are made of who adds the row, and that owner's own number for it.
enum class RowOwner : std::uint64_t { machine = 1, rig, tool, body, bed, contact, prop, sling };

constexpr std::uint64_t rowKey(RowOwner kind, int owner, int number) {
    return static_cast<std::uint64_t>(kind) << 56U | static_cast<std::uint64_t>(owner) << 32U |
           static_cast<std::uint32_t>(number);
}

constexpr RowOwner ownerOf(std::uint64_t key) {
    return static_cast<RowOwner>(key >> 56U);
}

}  // namespace berm
