// Joints between two bodies, as rows.
#pragma once

#include <span>

#include "physics/multibody/solver.hpp"

namespace berm {

// A point fixed in a body, from its centre of mass in its own axes. With no body, a point of the world.
struct Anchor {
    BodyId body = kNoBody;
    Vec3 point{0};

    Vec3 inWorld(std::span<const Body> bodies) const {
        return body == kNoBody ? point : bodies[body].pose.toParent(point);
    }
};

// Lets a turn against b about one axis. At an angle of 0 the two bodies' axes are parallel.
struct Hinge {
    Anchor a, b;
    Vec3 axis{0, 0, 1};  // unit, the same in the axes of either body
};

inline constexpr int kHingeRows = 5;

// Takes kHingeRows keys from `key` on.
void addHinge(const Hinge& hinge, std::span<const Body> bodies, std::uint64_t key, BodySolver& solver);

// Only the two rows that keep the anchors together across the axis. They close a flat loop of hinges, which already
// holds the other three.
void addPin(const Hinge& hinge, std::span<const Body> bodies, std::uint64_t key, BodySolver& solver);

// Keeps two bodies moving as one, by six keys from `key` on. The first three rows are the force on a, at b's centre.
void addWeld(BodyId a, BodyId b, std::span<const Body> bodies, std::uint64_t key, BodySolver& solver);

// In -pi..pi, right-handed about the axis.
double hingeAngle(const Hinge& hinge, std::span<const Body> bodies);

// A row for the rate of that angle.
Row rowAboutHinge(const Hinge& hinge, std::span<const Body> bodies);

// A cushioned stop that keeps the hinge's `angle` within least..most. Either may be infinite. It adds a row, under one
// of two keys from `key` on, only while an end is in reach.
void addHingeStop(const Hinge& hinge, double angle, double least, double most, std::span<const Body> bodies,
                  std::uint64_t key, BodySolver& solver);

// A row for the rate at which two anchors part. Its violation is their distance.
Row rowBetween(const Anchor& a, const Anchor& b, std::span<const Body> bodies);

// A unit vector square to the unit vector `axis`.
Vec3 squareTo(const Vec3& axis);

}  // namespace berm
