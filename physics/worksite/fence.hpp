// The ground that a machine stands over, as a convex polygon in plan, and the way round it.
#pragma once

#include <array>

#include "physics/worksite/bulk.hpp"

namespace berm {

// It is kept as how far the machine reaches in each of a fan of directions. A `margin` widens it all round.
class Fence {
public:
    Fence() { reach_.fill(-kInfinity); }

    void add(const Pose& box, const Vec3& half);
    void add(const Fence& other);

    // How far a point is outside it, m; below 0 inside.
    double outside(const Vec2& point) const;

    // Where a ray from a point inside leaves it. `along` is a unit vector.
    Vec2 exit(const Vec2& from, const Vec2& along, double margin) const;

    // The point itself if it is outside, and otherwise the nearest that is.
    Vec2 pushOut(const Vec2& point, double margin) const;

    bool blocks(const Vec2& from, const Vec2& to, double margin) const;

    // The corner to make for, on the shortest way between two points outside it; `to` if the way is clear.
    Vec2 wayRound(const Vec2& from, const Vec2& to, double margin) const;

private:
    static constexpr int kSides = 32;

    static const Vec2& normal(int side);
    Vec2 corner(int side, double margin) const;  // between that side and the next

    std::array<double, kSides> reach_{};
};

}  // namespace berm
