#pragma once

#include <functional>
#include <utility>

#include "physics/collision/ground.hpp"

namespace berm {

// Ground whose height is a formula.
class TestGround : public Ground {
public:
    using Height = std::function<double(const Vec2&)>;

    explicit TestGround(Height height = [](const Vec2&) { return 0.0; }) : height_(std::move(height)) {}

    GroundSample at(const Vec2& point) const override {
        const double height = height_(point), reach = 0.05;
        const Vec3 normal(height_(point - Vec2(reach, 0)) - height_(point + Vec2(reach, 0)),
                          height_(point - Vec2(0, reach)) - height_(point + Vec2(0, reach)), 2 * reach);
        return {height, glm::normalize(normal), friction, cohesion, modulus};
    }
    Vec2 extent() const override { return size; }

    double friction = 0.7, cohesion = 6000, modulus = 2e7;
    Vec2 size{60, 60};

private:
    Height height_;
};

}  // namespace berm
