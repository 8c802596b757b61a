// What particles run into besides each other. They never push any of it.
#pragma once

#include <array>
#include <span>

#include "physics/particles/particles.hpp"

namespace berm {

// The fixed half-space behind normal . p = offset.
struct Wall {
    Vec3 normal{0, 0, 1};  // unit, toward the particles
    double offset = 0;     // m
    double friction = 0;
};

// A face of a convex solid, which lies behind normal . p = offset.
struct Facet {
    std::array<float, 3> normal{0, 0, 1};  // unit
    float offset = 0;                      // m
};

// A moving convex polygon in its frame's x-y plane, swept by halfThickness each way along z. Both faces are solid.
struct Plate {
    static constexpr int kMaxCorners = 32;

    Pose pose;                              // at the start of the step
    Vec3 velocity{0};                       // of the frame's origin through the step, m/s
    Vec3 spin{0};                           // rad/s
    std::array<Vec2, kMaxCorners> corners;  // counter-clockwise
    int cornerCount = 0;
    double halfThickness = 0;  // m; may be 0
    double friction = 0;

    // If there are any, the solid is the thick lump that these bound, and the polygon is only a box round that.
    std::span<const Facet> facets;
};

// A solid box that reaches `half` each way from its frame's origin.
inline Plate boxPlate(const Pose& pose, const Vec3& half, const Vec3& velocity, const Vec3& spin, double friction) {
    return {.pose = pose,
            .velocity = velocity,
            .spin = spin,
            .corners = {{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}},
            .cornerCount = 4,
            .halfThickness = half.z,
            .friction = friction};
}

struct FloorContact {
    float gap = 0;  // from the particle's surface, m; negative in overlap; infinite for no contact
    float nx = 0, ny = 0, nz = 1;
};

// Uneven fixed ground, with the particles' own friction and rolling resistance.
class Floor {
public:
    virtual ~Floor() = default;

    // Fills contacts[k] for particle first + k. Called from several threads at once.
    virtual void touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const = 0;
};

// A wall or plate keeps its place in its list from step to step, which is how its contacts are warm-started.
struct Surroundings {
    Vec3 gravity{0, 0, -kGravity};
    std::span<const Wall> walls;
    std::span<const Plate> plates;
    const Floor* floor = nullptr;
};

}  // namespace berm
