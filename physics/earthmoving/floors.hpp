// Where a particle meets resting soil: the terrain's, and that in a bed.
#pragma once

#include "physics/collision/bed_shape.hpp"
#include "physics/earthmoving/tag.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/terrain/surface.hpp"

namespace berm {

// The ramp between a trench's floor and its wall reaches through a bucket's sides, and must not be felt inside.
constexpr bool feelsFloors(std::uint32_t tag) {
    return (tag & Tag::kOverTool) == 0;
}

// The particle's lowest point stands for it, so that its gap has no jump where it rolls up to a wall.
BERM_SHARED inline FloorContact contactWith(const Surface& surface, const Vec3& position, float radius) {
    const glm::vec3 normal(surface.normal());
    const auto above = static_cast<float>(position.z - surface.height) - radius;
    return {above * normal.z, normal.x, normal.y, normal.z};
}

// Whether a point in a bed's frame is over its floor, or over the top of a wall.
BERM_SHARED inline bool overBed(const BedShape& shape, const Vec3& local) {
    const double rim = local.z > shape.size.z ? shape.wallThickness : 0;
    return local.z > -shape.wallThickness / 2 && std::abs(local.y) <= shape.size.y / 2 + rim &&
           local.x >= (shape.tailgate ? -rim : 0) && local.x <= shape.size.x + rim;
}

// How a bed's heightfield, whose cells are square, is stretched over its floor.
struct BedGrid {
    BERM_SHARED Vec2 onGround(const Vec2& point) const { return ((point - corner) / spacing - 0.5) * cell; }

    template <class Heightfield>
    BERM_SHARED Surface surface(const Heightfield& ground, const Vec2& point) const {
        Surface stretched = ground.surface(onGround(point));
        stretched.gradient *= cell / spacing;
        return stretched;
    }

    Vec2 corner, spacing;  // m
    double cell;           // of the heightfield, m
};

struct BedFloor {
    // Replaces `contact` if the bed's soil is nearer.
    template <class Heightfield>
    BERM_SHARED void touch(const Heightfield& ground, const Vec3& position, float radius, FloorContact& contact) const {
        constexpr double kLeastCover = 0.001;  // under less soil than this, particles meet the floor's plate, m
        const Vec3 local = pose.toLocal(position);
        if (!overBed(shape, local)) return;
        const Surface surface = grid.surface(ground, Vec2(local));
        if (surface.height < kLeastCover) return;
        const Vec3 normal = surface.normal();
        const auto gap = static_cast<float>((local.z - surface.height - radius) * normal.z);
        const glm::vec3 turned(pose.rotation * normal);
        if (gap < contact.gap) contact = {gap, turned.x, turned.y, turned.z};
    }

    bool felt;
    Pose pose;
    BedShape shape;
    BedGrid grid;
};

}  // namespace berm
