#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "physics/collision/manifold.hpp"
#include "physics/collision/surface_scraps.hpp"
#include "tests/physics/solids/stones.hpp"

namespace berm::test {
namespace {

double reachAlong(const std::vector<Vec3>& points, const Vec3& direction) {
    double most = -kInfinity;
    for (const Vec3& point : points) most = std::max(most, glm::dot(point, direction));
    return most;
}

void expectHullOf(const std::vector<Vec3>& points, Dice& dice, double slack) {
    const Convex hull = convexHull(points, 0);
    ASSERT_EQ(hull.vertices.size() + hull.faces.size(), hull.edges.size() + 2);
    for (const Convex::Face& face : hull.faces) ASSERT_NEAR(reachAlong(points, face.normal), face.offset, slack);
    for (int k = 0; k < 20; ++k) {
        const Vec3 direction = dice.direction();
        ASSERT_NEAR(glm::dot(hull.vertices[hull.farthest(direction)], direction), reachAlong(points, direction), slack);
    }
}

TEST(ConvexHull, ReachesAsFarAsItsPointsInEveryDirection) {
    Dice dice(1);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<Vec3> points(4 + trial % 40);
        for (Vec3& point : points) point = dice.vector(1);
        expectHullOf(points, dice, 1e-8);
    }
}

TEST(ConvexHull, SurvivesPointsThatAreNearlyInOnePlaneOrLine) {
    Dice dice(2);
    for (int trial = 0; trial < 300; ++trial) {
        const Quat turn = dice.rotation();
        const double noise = std::pow(10, -dice.between(3, 15));
        std::vector<Vec3> points(60);
        for (Vec3& point : points) point = turn * glm::round(dice.vector(1.49)) + dice.vector(noise);
        SCOPED_TRACE(noise);
        expectHullOf(points, dice, 1e-4);
    }
}

TEST(ConvexHull, KnowsBoxesPolygonsSegmentsAndPoints) {
    Dice dice(3);
    const Pose pose{dice.vector(5), dice.rotation()};
    const auto counts = [&](const Vec3& size) {
        std::vector<Vec3> points;
        points.reserve(27);
        for (int k = 0; k < 27; ++k) points.push_back(pose.toParent(size * Vec3(glm::ivec3(k % 3, k / 3 % 3, k / 9))));
        const Convex hull = convexHull(points, 0.1);
        return std::array{hull.vertices.size(), hull.edges.size(), hull.faces.size()};
    };
    using Counts = std::array<std::size_t, 3>;
    EXPECT_EQ(counts({1, 2, 3}), (Counts{8, 12, 6}));
    EXPECT_EQ(counts({1, 2, 0}), (Counts{4, 4, 2}));
    EXPECT_EQ(counts({1, 0, 0}), (Counts{2, 1, 0}));
    EXPECT_EQ(counts({0, 0, 0}), (Counts{1, 0, 0}));
}

// Two cores are as far apart as the origin is from the hull of all differences of their vertices, overlapping or not.
double bruteDistance(const Convex& a, const Convex& b, const Pose& bInA) {
    std::vector<Vec3> differences;
    for (const Vec3& p : a.vertices) {
        for (const Vec3& q : b.vertices) differences.push_back(p - bInA.toParent(q));
    }
    return clearance(convexHull(differences, a.radius + b.radius), Vec3(0)).distance;
}

TEST(Separation, AgreesWithBruteForceForEveryKindOfCore) {
    Dice dice(4);
    int overlaps = 0;
    for (int trial = 0; trial < 1080; ++trial) {
        const Convex a = anyConvex(dice, trial, 0.03), b = anyConvex(dice, trial / 6, 0.05);
        // Every third pair has its axes parallel, which makes ties.
        const Pose pose{dice.vector(0.8), trial / 36 % 3 == 0 ? Quat(1, 0, 0, 0) : dice.rotation()};
        Features features;
        const Separation found = separation(a, b, Placement(pose), features);
        ASSERT_NEAR(found.distance, bruteDistance(a, b, pose), 1e-7) << trial;
        overlaps += found.coresOverlap ? 1 : 0;

        // Moved along the normal, they just touch.
        const Placement touching({pose.position + found.distance * found.normal, pose.rotation});
        ASSERT_NEAR(separation(a, b, touching, features).distance, 0, 1e-7) << trial;
    }
    EXPECT_GT(overlaps, 100);
}

TEST(Separation, TrackingTakesAboutOneStepHoweverManyTheFaces) {
    Dice dice(5);
    std::vector<Vec3> points(150);
    for (Vec3& point : points) point = 0.5 * dice.direction();
    const Convex ball = convexHull(points, 0.01);
    Features tracked;
    int warm = 0, cold = 0;
    for (int k = 0; k < 1000; ++k) {
        const Placement pose({1.05 * Vec3(std::cos(k * 0.003), std::sin(k * 0.003), 0),
                              glm::angleAxis(k * 0.005, glm::normalize(Vec3(1, 2, 3)))});
        Features fresh;
        const Separation a = separation(ball, ball, pose, tracked), b = separation(ball, ball, pose, fresh);
        ASSERT_NEAR(a.distance, b.distance, 1e-9);
        warm += a.steps;
        cold += b.steps;
    }
    EXPECT_LT(warm, 1200);
    EXPECT_GT(cold, 4 * warm);
}

Manifold patchOf(const Convex& a, const Convex& b, const Pose& pose) {
    Features features;
    const Separation found = separation(a, b, Placement(pose), features);
    return manifold(a, b, Placement(pose), found, features, found.distance + 0.03);
}

TEST(Manifold, HasAPointForAVertexTwoForAnEdgeAndFourForAFace) {
    const Convex cube = roundedBox(Vec3(1), 0.02), rod = convexHull(std::array{Vec3(-1, 0, 0), Vec3(1, 0, 0)}, 0.1);
    const Quat onEdge = glm::angleAxis(kPi / 4, Vec3(1, 0, 0)), across = glm::angleAxis(1.0, Vec3(0, 0, 1));
    EXPECT_EQ(patchOf(cube, cube, {{0.2, 0.1, 1}, across}).count, 4);
    EXPECT_EQ(patchOf(cube, cube, {{0.2, 0.1, 1.2}, onEdge}).count, 2);
    EXPECT_EQ(patchOf(cube, cube, {{0, 0, 1.4}, glm::angleAxis(0.6, Vec3(0, 1, 0)) * onEdge}).count, 1);
    EXPECT_EQ(patchOf(cube, rod, {{0, 0, 0.6}, across}).count, 2);
    EXPECT_EQ(patchOf(rod, rod, {{0.5, 0, 0.2}}).count, 2);
    EXPECT_EQ(patchOf(rod, rod, {{0, 0, 0.2}, across}).count, 1);
}

TEST(Manifold, PointsLieBetweenBothSurfacesAndIncludeTheClosest) {
    Dice dice(6);
    for (int trial = 0; trial < 1080; ++trial) {
        const Convex a = anyConvex(dice, trial, 0.03), b = anyConvex(dice, trial / 6, 0.02);
        Pose pose{dice.vector(0.8), dice.rotation()};
        Features features;
        const Separation found = separation(a, b, Placement(pose), features);
        pose.position += found.distance * found.normal;
        const Manifold patch = patchOf(a, b, pose);
        ASSERT_NEAR(patch.points[0].gap, 0, 1.1e-4);
        for (int k = 0; k < patch.count; ++k) {
            const auto& [position, gap] = patch.points[k];
            ASSERT_LT(clearance(a, position).distance, gap / 2 + 5e-4) << trial;
            ASSERT_LT(clearance(b, pose.toLocal(position)).distance, gap / 2 + 5e-4) << trial;
        }
    }
}

void expectMass(const Solid& solid, double volume, const Vec3& centre, const Vec3& inertia) {
    // 2,000 lines on a lattice err by up to about 0.3 %.
    const MassProperties found = massProperties(solid, 1);
    EXPECT_NEAR(found.mass / volume, 1, 0.004);
    EXPECT_LT(glm::distance(found.centre, centre), 0.003 * solid.reach);
    for (int k = 0; k < 3; ++k) {
        EXPECT_NEAR(found.inertia[k][k] / inertia[k], 1, 0.008);
        EXPECT_NEAR(found.inertia[k][(k + 1) % 3] / std::sqrt(inertia[k] * inertia[(k + 1) % 3]), 0, 0.008);
    }
}

Vec3 boxMoments(const Vec3& s) {
    return s.x * s.y * s.z / 12 * Vec3(s.y * s.y + s.z * s.z, s.x * s.x + s.z * s.z, s.x * s.x + s.y * s.y);
}

TEST(MassProperties, MeetClosedForms) {
    const double ball = 4 * kPi / 3;
    expectMass(Solid({convexHull(std::array{Vec3(1, 2, 3)}, 1)}), ball, {1, 2, 3}, Vec3(0.4 * ball));
    expectMass(Solid({roundedBox({1, 2, 3}, 0)}), 6, Vec3(0), boxMoments({1, 2, 3}));
    expectMass(Solid({roundedBox({0.05, 6, 0.05}, 0)}), 0.015, Vec3(0), boxMoments({0.05, 6, 0.05}));

    // A capsule of radius 1 round a segment of length 2.
    const double tube = 2 * kPi, across = tube * (0.25 + 1.0 / 3) + ball * (0.4 + 1 + 0.75);
    expectMass(Solid({convexHull(std::array{Vec3(0, 0, -1), Vec3(0, 0, 1)}, 1)}), tube + ball, Vec3(0),
               {across, across, tube / 2 + 0.4 * ball});
}

TEST(MassProperties, CountAnOverlapOnce) {
    const Solid cross({roundedBox({3, 1, 1}, 0), roundedBox({1, 3, 1}, 0), roundedBox({1, 1, 1}, 0)});
    expectMass(cross, 5, Vec3(0), boxMoments({3, 1, 1}) + boxMoments({1, 3, 1}) - boxMoments(Vec3(1)));
}

TEST(Prism, AConcaveOutlineKeepsItsHollowAndItsVolume) {
    const std::vector<Vec2> cup{{0, 0}, {0, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 2}, {3, 2}, {3, 0}, {1.5, 0}};
    const Solid solid(roundedPrism(cup, 2, 0.02));
    EXPECT_LE(solid.pieces.size(), 4U);
    EXPECT_NEAR(massProperties(solid, 1).volume, 10, 0.04);
    EXPECT_NEAR(clearance(solid, {1.5, 0, 1.3}).distance, 0.3, 1e-9);
    EXPECT_NEAR(chord(solid, {1.5, 0, 5}, {0, 0, -1}).enter, 4, 1e-6);
    EXPECT_NEAR(chord(solid, {0.5, 0, 5}, {0, 0, -1}).leave, 5, 1e-6);
    EXPECT_FALSE(chord(solid, {3.1, 0, 5}, {0, 0, -1}).hits());
}

TEST(Surface, TrianglesEncloseTheVolume) {
    Dice dice(7);
    for (int kind = 0; kind < 12; ++kind) {
        const Solid solid({anyConvex(dice, kind, kind < 6 ? 0.2 : 0.05)});
        double volume = 0;
        for (const SurfaceTriangle& t : triangulate(solid))
            volume += glm::dot(t[0].point - Vec3(3), glm::cross(t[1].point - t[0].point, t[2].point - t[0].point)) / 6;
        // A circle drawn with eight sides loses 10 % of its area.
        EXPECT_NEAR(volume / massProperties(solid, 1).volume, 0.95, 0.06) << kind;
    }
}

TEST(Surface, ScrapsCoverTheOutsideOfAUnionOnce) {
    const Solid cross({roundedBox({3, 1, 1}, 0.005), roundedBox({1, 3, 1}, 0.005)});
    const std::vector<SurfacePoint> samples = scrapsOf(cross, 0.125);
    double area = 0;
    for (const SurfacePoint& sample : samples) {
        area += sample.area;
        ASSERT_NEAR(clearance(cross, sample.point + 0.001 * sample.normal).distance, 0.0005, 0.00051);
    }
    EXPECT_NEAR(area, 22, 0.3);
}

}  // namespace
}  // namespace berm::test
