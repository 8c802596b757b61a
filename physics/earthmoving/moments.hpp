// The mass, first moment and second moment of some soil about a point.
#pragma once

#include "physics/core/math.hpp"

namespace berm {

struct Moments {
    double mass = 0;  // kg
    Vec3 first{0};    // kg m
    Mat3 second{0};   // kg m^2

    BERM_SHARED void add(double kg, const Vec3& offset) {
        mass += kg;
        first += kg * offset;
        second += glm::outerProduct(kg * offset, offset);
    }
    BERM_SHARED void add(const Moments& more) {
        mass += more.mass;
        first += more.first;
        second += more.second;
    }

    Vec3 centre() const { return first / mass; }

    // About that centre. `own` is the inertia of each piece about its own middle, for each kg of it, m^2.
    Mat3 inertia(double own) const {
        const Mat3 spread = second - glm::outerProduct(first, centre());
        return Mat3(spread[0][0] + spread[1][1] + spread[2][2] + mass * own) - spread;
    }
};

}  // namespace berm
