#include <cmath>
#include <random>

#include "physics/shaped/closest_cores.hpp"
#include "tests/physics/shaped/trial.hpp"

namespace berm::dem {
namespace {

struct Nearest {
    double distance = kInfinity;
    Vec3 onA{0}, onB{0};

    void offer(const Vec3& a, const Vec3& b) {
        if (glm::distance(a, b) < distance) *this = {glm::distance(a, b), a, b};
    }
};

// Where the lines of two edges pass closest, if that is within both.
void offerEdges(const Vec3& a, const Vec3& u, const Vec3& b, const Vec3& v, Nearest& nearest) {
    const Vec3 across = glm::cross(u, v);
    const double area = glm::dot(across, across);
    const double s = glm::dot(glm::cross(b - a, v), across) / area, t = glm::dot(glm::cross(b - a, u), across) / area;
    if (s >= 0 && s <= 1 && t >= 0 && t <= 1) nearest.offer(a + s * u, b + t * v);
}

// Every vertex against the whole of the other core, and every edge against every edge.
Nearest bruteForce(const Convex& a, const Convex& b) {
    const auto onCore = [](const Convex& convex, const Vec3& point) {
        const Clearance clear = clearance(convex, point);
        return point - (clear.distance + convex.radius) * clear.normal;
    };
    Nearest nearest;
    for (const Vec3& vertex : a.vertices) nearest.offer(vertex, onCore(b, vertex));
    for (const Vec3& vertex : b.vertices) nearest.offer(onCore(a, vertex), vertex);
    for (const Convex::Edge& e : a.edges) {
        for (const Convex::Edge& f : b.edges) {
            const Vec3 &from = a.vertices[e.ends[0]], &other = b.vertices[f.ends[0]];
            offerEdges(from, a.vertices[e.ends[1]] - from, other, b.vertices[f.ends[1]] - other, nearest);
        }
    }
    return nearest;
}

Convex placed(const Convex& atom, const Grain& grain) {
    return moved(scaledAtom(atom, grain.radius), {grain.position, grain.turn});
}

class RandomPairs : public testing::Test {
protected:
    double uniform(double low, double high) { return low + (high - low) * static_cast<double>(random_()) * 0x1p-32; }
    Vec3 vector() { return {uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)}; }

    // Of two sizes, turned at random, and with b moved up to a until their surfaces have this gap.
    void arrange(Grains& pair, const Convex& a, const Convex& b, double gap) {
        pair = {{.radius = kRadius * uniform(0.5, 1.5)}, {.radius = kRadius * uniform(0.5, 1.5), .id = 1}};
        turnAtRandom(pair, random_());
        pair[1].position = 8 * kRadius * glm::normalize(vector());
        const Nearest far = bruteForce(placed(a, pair[0]), placed(b, pair[1]));
        const double wanted = a.radius * pair[0].radius + b.radius * pair[1].radius + gap;
        pair[1].position += (far.onA - far.onB) * (1 - wanted / far.distance);
    }

private:
    std::mt19937 random_{7};
};

TEST_F(RandomPairs, ClosestCoresAgreeWithBruteForce) {
    std::vector<Convex> atoms{convexHull(std::array{Vec3(-1, 0, 0), Vec3(1, 0, 0)}, 0.3),
                              convexHull(std::array{Vec3(-1, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0)}, 0.2)};
    for (const std::string_view name : kShapeNames) atoms.push_back(namedShape(name)->solid.pieces[0]);
    Grains pair;
    for (const Convex& a : atoms) {
        for (const Convex& b : atoms) {
            Features features;  // stale from the last pair, which is as hard a start as any
            for (int k = 0; k < 30; ++k) {
                arrange(pair, a, b, kRadius * uniform(-0.05, 0.5));
                const Pose poseA{pair[0].position, pair[0].turn}, poseB{pair[1].position, pair[1].turn};
                const Nearest truth = bruteForce(placed(a, pair[0]), placed(b, pair[1]));
                const ClosestCores found = closestCores({&a, pair[0].radius}, {&b, pair[1].radius},
                                                        Placement(poseA.inverse() * poseB), features);
                ASSERT_NEAR(found.distance, truth.distance, 1e-9 * kRadius);
                ASSERT_LT(glm::distance(poseA.toParent(found.onA), truth.onA), 1e-6 * kRadius);
                ASSERT_LT(glm::distance(poseB.toParent(found.onB), truth.onB), 1e-6 * kRadius);
            }
        }
    }
}

// The grains are too heavy for the contact to stir them, and turn for long enough in one advance() that their features
// change. The momentum that they trade is then the integral of Hertz's force at brute force's overlap.
TEST_F(RandomPairs, TheSolverTracksTheClosestFeaturesAsTheyChange) {
    constexpr int kSteps = 100;
    constexpr double kTick = 1e-4;
    for (const std::string_view name : {"tetra", "cube", "grc-3"}) {
        for (int k = 0; k < 25; ++k) {
            Trial trial(name, kTick);
            trial.material.density = 1e13;
            trial.material.friction = 0;
            trial.material.restitution = 1;
            const Convex& atom = trial.material.shape->solid.pieces[0];
            arrange(trial.grains, atom, atom, -0.02 * kRadius);
            Grains pair = trial.grains;
            const int axis = k % 3;  // a principal one, so that the spin is steady
            for (std::uint32_t id = 0; id < 2; ++id)
                trial[id].spin = pair[id].spin = glm::mat3_cast(pair[id].turn)[axis] * uniform(-6, 6);

            const double radius = pair[0].radius * pair[1].radius / (pair[0].radius + pair[1].radius);
            const double hertz = 2 * std::sqrt(radius) / (3 * trial.material.compliance());
            Vec3 impulse(0);
            for (int step = 0; step < kSteps; ++step) {
                const Nearest at = bruteForce(placed(atom, pair[0]), placed(atom, pair[1]));
                const double overlap = std::max(0.0, atom.radius * (pair[0].radius + pair[1].radius) - at.distance);
                impulse += kTick * hertz * std::pow(overlap, 1.5) * (at.onA - at.onB) / at.distance;
                for (Grain& grain : pair)
                    grain.turn =
                        glm::angleAxis(glm::length(grain.spin) * kTick, glm::normalize(grain.spin)) * grain.turn;
            }
            trial.run(kSteps * kTick);
            ASSERT_LT(glm::distance(trial.mass(trial[0]) * trial[0].velocity, impulse), 1e-3 * glm::length(impulse))
                << name << " " << k;
        }
    }
}

TEST_F(RandomPairs, CoresThatOverlapArePushedApart) {
    for (int k = 0; k < 20; ++k) {
        Trial trial("cube", 1e-6);
        const Convex& atom = trial.material.shape->solid.pieces[0];
        arrange(trial.grains, atom, atom, -0.55 * kRadius);
        trial.run(0.01);
        EXPECT_EQ(trial.run(1e-6).contacts, 0);
        EXPECT_GT(glm::dot(trial[1].velocity - trial[0].velocity, trial[1].position - trial[0].position), 0);
    }
}

}  // namespace
}  // namespace berm::dem
