#include <cmath>
#include <glm/matrix.hpp>
#include <stdexcept>

#include "physics/dem/packing.hpp"
#include "physics/shaped/closest_cores.hpp"
#include "tests/physics/shaped/trial.hpp"

namespace berm::dem {
namespace {

TEST(GrainShape, TheSevenMeetThePapersTable) {
    const std::array<std::array<int, 3>, 7> counts{
        {{1, 0, 0}, {3, 0, 0}, {4, 0, 0}, {4, 6, 4}, {8, 18, 12}, {12, 24, 16}, {13, 33, 22}}};
    const std::array volumes{1.00, 0.48, 0.62, 0.35, 0.46, 0.28, 0.33};
    for (std::size_t k = 0; k < kShapeNames.size(); ++k) {
        const GrainShape& shape = *namedShape(kShapeNames[k]);
        const FeatureCounts found = countFeatures(shape);
        EXPECT_EQ((std::array{found.vertices, found.edges, found.faces}), counts[k]) << shape.name;
        EXPECT_NEAR(shape.fullness(), volumes[k], 0.005) << shape.name;
    }
    EXPECT_EQ(namedShape("egg"), nullptr);
}

// By counting the points of a grid that lie inside, which is good to about half a per cent.
TEST(GrainShape, AUsersOwnIsCentredScaledAndTurnedToItsAxes) {
    const Pose far{{40, -7, 3}, glm::angleAxis(0.9, glm::normalize(Vec3(1, 2, 3)))};
    const Solid ell({roundedBox({3, 1, 1}, 0.1), roundedBox({1, 2.5, 0.8}, 0, {{1, 0.8, 0.3}})});
    const auto shape = makeGrainShape(moved(ell, far));
    constexpr int kCells = 25;
    const double cell = shape->reach / kCells;
    double count = 0;
    Vec3 centre(0);
    Mat3 inertia(0);
    for (int i = -kCells; i <= kCells; ++i) {
        for (int j = -kCells; j <= kCells; ++j) {
            for (int k = -kCells; k <= kCells; ++k) {
                const Vec3 point = far.rotation * Vec3(i, j, k) * cell;
                if (clearance(shape->solid, point).distance > 0) continue;
                count += 1;
                centre += point;
                inertia += Mat3(glm::dot(point, point)) - glm::outerProduct(point, point);
            }
        }
    }
    EXPECT_NEAR(count * cell * cell * cell / (4 * kPi / 3), 1, 0.01);
    EXPECT_LT(glm::length(centre) / count, 0.01);
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) EXPECT_NEAR(inertia[i][j] / count, i == j ? shape->inertia[i] : 0, 0.01);
    }
    EXPECT_GT(shape->solid.pieces[1].radius, 0.02) << "the sharp piece is rounded";
}

TEST(GrainShape, RefusesWhatIsNoGrain) {
    const Convex point = convexHull(std::array{Vec3(1)}, 0);
    EXPECT_THROW(makeGrainShape(Solid()), std::invalid_argument);
    EXPECT_THROW(makeGrainShape(Solid({point})), std::invalid_argument);
    EXPECT_THROW(makeGrainShape(Solid(std::vector(kMostAtoms + 1, roundedBox(Vec3(1), 0.1)))), std::invalid_argument);
}

double deepestOverlap(const Grain& a, const Grain& b, const GrainShape& shape) {
    if (glm::distance(a.position, b.position) > (a.radius + b.radius) * shape.reach) return 0;
    const Placement bInA(Pose{a.position, a.turn}.inverse() * Pose{b.position, b.turn});
    double deepest = 0;
    for (const Convex& own : shape.solid.pieces) {
        for (const Convex& other : shape.solid.pieces) {
            Features features;
            const double distance = closestCores({&own, a.radius}, {&other, b.radius}, bInA, features).distance;
            deepest = std::max(deepest, own.radius * a.radius + other.radius * b.radius - distance);
        }
    }
    return deepest;
}

using ShapedBed = EachShape;
INSTANTIATE_TEST_SUITE_P(, ShapedBed, testing::ValuesIn(kShapeNames), EachShape::nameOf);

TEST_P(ShapedBed, GrowsToTheSpheresDensityWithNoOverlap) {
    Workers workers(1);
    const auto shape = namedShape(GetParam());
    const Vec3 high(12 * kRadius);
    Grains grains = pack({.high = high, .diameter = 2 * kRadius, .solidFraction = 0.52}, workers);
    const Grains spheres = grains;
    growShapes(grains, shape, {.barriers = bin(Vec3(0), high)}, 3, workers);

    double before = 0, after = 0, deepest = 0;
    for (const Grain& sphere : spheres) before += sphere.position.z;
    for (const Grain& grain : grains) {
        after += grain.position.z;
        EXPECT_EQ(grain.radius, std::ranges::find(spheres, grain.id, &Grain::id)->radius);
        const Vec3 lowest = farthestPoint(shape->solid, glm::conjugate(grain.turn) * Vec3(0, 0, -1));
        deepest = std::max(deepest, -(grain.position + grain.turn * lowest * grain.radius).z);
        for (const Grain& other : grains) {
            if (other.id < grain.id) deepest = std::max(deepest, deepestOverlap(grain, other, *shape));
        }
    }
    EXPECT_NEAR(after / before, 1, 0.05);
    EXPECT_LT(deepest, 1e-3 * kRadius);
}

}  // namespace
}  // namespace berm::dem
