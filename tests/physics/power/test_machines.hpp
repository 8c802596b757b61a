#pragma once

#include <gmock/gmock.h>

#include "tests/physics/machine/yard.hpp"

namespace berm {

inline constexpr const char* kExcavator = "assets/machines/excavator.json";
inline constexpr const char* kCart = BERM_TEST_MACHINES "/cart.json";
inline constexpr const char* kCrawler = BERM_TEST_MACHINES "/crawler.json";
inline constexpr const char* kPlain = BERM_TEST_MACHINES "/plain.json";
inline constexpr double kRpm = kPi / 30;  // rad/s

// In the middle of a wide plane that rises ahead at this grade.
inline Yard yardOf(const char* file, double grade = 0, const Switches& start = {}) {
    TestGround ground([grade](const Vec2& p) { return grade * p.x; });
    ground.size = Vec2(1000);
    return {file, ground, Vec2(500), start};
}

inline auto between(double low, double high) {
    return testing::AllOf(testing::Ge(low), testing::Le(high));
}

// Of the bodies' motion and height, J.
inline double energyOf(const Yard& yard) {
    double energy = 0;
    for (const Body& body : yard.bodies) {
        const Vec3 spin = glm::conjugate(body.pose.rotation) * body.spin;
        energy += body.mass * (kGravity * body.pose.position.z + glm::dot(body.velocity, body.velocity) / 2) +
                  glm::dot(spin, body.inertia * spin) / 2;
    }
    return energy;
}

}  // namespace berm
