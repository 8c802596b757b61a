// Random shapes, and bodies that carry them.
#pragma once

#include <vector>

#include "physics/multibody/collider.hpp"

namespace berm::test {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : count_(seed << 32U) {}
    double between(double low, double high) { return low + (high - low) * scatter(count_++); }
    Vec3 vector(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Vec3 direction() { return glm::normalize(vector(1)); }
    Quat rotation() {
        const Vec3 axis = direction();
        return glm::angleAxis(between(0, 2 * kPi), axis);
    }

private:
    std::uint64_t count_;
};

// A point, a segment, a flat polygon, a box, or a lump, by `kind`.
inline Convex anyConvex(Dice& dice, int kind, double radius) {
    if (kind % 6 == 3) return roundedBox(Vec3(0.8) + dice.vector(0.5), radius);
    const int count = kind % 6 < 2 ? kind % 6 + 1 : 14;
    std::vector<Vec3> points(count);
    for (Vec3& point : points) point = dice.vector(0.5) * Vec3(1, 1, kind % 6 == 2 ? 0 : 1);
    return convexHull(points, radius);
}

// Two lumps, about `size` across together.
inline Solid stone(Dice& dice, double size) {
    std::vector<Convex> pieces;
    for (const double side : {-1.0, 1.0}) {
        std::vector<Vec3> points(12);
        for (Vec3& point : points) point = size * (0.36 * dice.direction() + Vec3(0.12 * side, 0, 0));
        pieces.push_back(convexHull(points, 0.04 * size));
    }
    return Solid(std::move(pieces));
}

struct Yard {
    std::vector<Body> bodies;
    Collider collider;
    BodySolver solver;
    Vec3 gravity{0, 0, -kGravity};

    // With no density the body is kinematic, and `pose` places the solid's frame; otherwise its centre of mass.
    BodyId add(const Solid& solid, double density, const Pose& pose, double friction = 0.5) {
        const MassProperties m = density > 0 ? massProperties(solid, density) : MassProperties{.inertia = Mat3(1)};
        bodies.push_back({.pose = pose, .mass = m.mass, .inertia = m.inertia});
        const auto body = static_cast<BodyId>(bodies.size() - 1);
        collider.add({std::make_shared<const Solid>(moved(solid, {-m.centre})), body, friction});
        return body;
    }

    BodyId addBox(const Vec3& size, double density, const Pose& pose, double friction = 0.5) {
        return add(Solid({roundedBox(size, 0.01)}), density, pose, friction);
    }

    void addFloor(double friction = 0.5) { addBox({200, 200, 1}, 0, {{0, 0, -0.5}}, friction); }

    // Rows that were added to the solver since the last step take part.
    void step(int steps = 1) {
        for (int k = 0; k < steps; ++k) {
            collider.addRows(bodies, solver);
            solver.solve(bodies, gravity);
            collider.readStrikes(solver);
            advance(bodies);
            solver.clear();
        }
    }

    // Kinetic and potential, J.
    double energy() const {
        double sum = 0;
        for (const Body& body : bodies) {
            if (body.mass <= 0) continue;
            const Vec3 spin = glm::conjugate(body.pose.rotation) * body.spin;
            sum += body.mass * (glm::dot(body.velocity, body.velocity) / 2 - glm::dot(gravity, body.pose.position)) +
                   glm::dot(spin, body.inertia * spin) / 2;
        }
        return sum;
    }

    double deepestOverlap() const {
        double deepest = 0;
        for (const Collider::Contact& contact : collider.contacts()) deepest = std::max(deepest, -contact.gap);
        return deepest;
    }
};

}  // namespace berm::test
