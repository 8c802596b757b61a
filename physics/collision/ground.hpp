// The ground as rigid bodies meet it.
#pragma once

#include <cstdint>

#include "physics/core/math.hpp"

namespace berm {

struct GroundSample {
    double height = 0;     // m
    Vec3 normal{0, 0, 1};  // unit, out of the ground
    double friction = 0;   // tan phi of the soil at the surface
    double cohesion = 0;   // Pa
    double modulus = 0;    // Young's, Pa
};

class Ground {
public:
    virtual ~Ground() = default;

    // Beyond the rim, the nearest point of the site.
    virtual GroundSample at(const Vec2& point) const = 0;
    virtual double height(const Vec2& point) const { return at(point).height; }

    // How hard the soil resists the travel of the sole with this key, over its load: the work of making its rut.
    virtual double rollingResistance(std::uint64_t /*sole*/) const { return 0; }

    // The site runs from (0, 0) to here. Its rim is a smooth wall of any height.
    virtual Vec2 extent() const = 0;
};

}  // namespace berm
