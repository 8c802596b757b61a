// Walls against Culmann's and Rankine's closed forms.
#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "physics/earthmoving/earthworks.hpp"
#include "physics/terrain/heap.hpp"
#include "tests/physics/terrain/sites.hpp"

namespace berm::test {
namespace {

constexpr double kUnitWeight = 1600 * kGravity;  // of soilOf(), N/m^3

double culmann(const Soil& soil, double faceDeg = 90) {
    const double face = radians(faceDeg), phi = soil.frictionAngle;
    return 4 * soil.cohesion * std::sin(face) * std::cos(phi) / (kUnitWeight * (1 - std::cos(face - phi)));
}

std::shared_ptr<Site> siteOf(const Vec2& size, double cell, const std::function<double(const Vec2&)>& height) {
    auto site = flatSite(size, cell);
    for (int j = 0; j < site->rows; ++j) {
        for (int i = 0; i < site->columns; ++i) site->heights.push_back(height(Vec2(i, j) * cell));
    }
    return site;
}

// An upright wall along x = 3.05, with its floor to the west at z = 0.
std::shared_ptr<Site> wallOf(double height, double length = 6) {
    return siteOf({8, length}, 0.1, [=](const Vec2& at) { return at.x > 3.05 ? height : 0; });
}

// The resting soil alone. It has no room for particles, so what falls slides as loose ground.
struct Ground {
    Ground(std::shared_ptr<const Site> site, const Strata& strata)
        : terrain(std::move(site), strata), slopes(terrain, kGravity), loose{ParticleSizes(strata, 2, 1600)} {}

    void step(bool faceHeld = false) {
        terrain.beginStep();
        for (int j = 0; faceHeld && j < terrain.site().rows; ++j) terrain.hold({31, j}, false);
        slopes.relax(terrain);
        caveIns.step(terrain, slopes, loose, loads, kGravity);
    }
    void run(double seconds) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) step();
    }
    void holdFace(double seconds) {
        for (int k = 0; k < seconds * kStepsPerSecond; ++k) step(true);
    }
    bool falls() {
        const Mass before = terrain.loosened();
        for (int k = 0; k < 4 * kStepsPerSecond && terrain.loosened() == before; ++k) step();
        return terrain.loosened() > before;
    }

    // The widest crack on the line y = 3, and its x.
    Vec2 crack() const {
        Vec2 widest(0);
        for (int i = 0; i < terrain.site().columns; ++i) {
            if (terrain.crack({i, 30}) > widest.x) widest = {terrain.crack({i, 30}), i * terrain.cellSize()};
        }
        return widest;
    }

    Terrain terrain;
    Slopes slopes;
    LooseSoil loose;
    CaveIns caveIns;
    std::vector<Footprint> loads;
};

class CriticalHeight : public testing::TestWithParam<std::tuple<double, double, double>> {};

TEST_P(CriticalHeight, AWallStandsJustBelowItAndFallsJustAbove) {
    const double face = std::get<0>(GetParam()), heading = radians(std::get<1>(GetParam()));
    const Soil clay = soilOf(25, 6000);
    for (const double share : {0.9, 1.1}) {
        const double height = share * culmann(clay, face);
        // The wall fades out before the rim, which would cut its wedges short.
        const auto shape = [&](const Vec2& at) {
            const Vec2 from = at - Vec2(9.03, 9.02), inward(std::cos(heading), std::sin(heading));
            const double along = std::abs(from.y * inward.x - from.x * inward.y);
            const double top = height * std::clamp((9 - along) / 5, 0.0, 1.0);
            return std::clamp(glm::dot(from, inward) * std::tan(radians(face)), 0.0, top);
        };
        Ground ground(siteOf({18, 18}, std::get<2>(GetParam()), shape), Strata(clay));
        EXPECT_EQ(ground.falls(), share > 1) << share;
    }
}

INSTANTIATE_TEST_SUITE_P(Walls, CriticalHeight,
                         testing::Combine(testing::Values(90.0, 70.0), testing::Values(0.0, 30.0, 45.0, 200.0),
                                          testing::Values(0.1, 0.2)));

// An even surcharge q takes 2 q / (rho g) off the critical height of an upright wall.
TEST(Walls, ALoadAtTheCrestBringsDownAWallThatStood) {
    const Soil clay = soilOf(25, 8000);
    const double height = 0.6 * culmann(clay), limit = kUnitWeight * (culmann(clay) - height) / 2;
    for (const auto& [share, x, falls] : {std::tuple(0.9, 4.55, false), {1.1, 4.55, true}, {1.5, 6.5, false}}) {
        Ground ground(wallOf(height), Strata(clay));
        ASSERT_FALSE(ground.falls());
        ground.loads = {{.centre = {x, 3}, .along = {0, 1}, .halfSize = {2, 1.5}, .load = share * limit * 12}};
        EXPECT_EQ(ground.falls(), falls) << share;
    }
}

TEST(Walls, AJoltDoesNot) {
    const Soil clay = soilOf(25, 8000);
    Ground ground(wallOf(0.6 * culmann(clay)), Strata(clay));
    ground.run(1);
    ground.loads = {{.centre = {3.6, 3}, .halfSize = {0.5, 1}, .load = 2e5}};
    ground.run(0.3);
    EXPECT_GT(ground.crack().x, 0.4);
    ground.loads.clear();
    EXPECT_FALSE(ground.falls());
}

// Coulomb's trial wedges, for a bank of spoil `depth` deep that starts at the crest and rises at 20 degrees.
double safetyUnderSpoil(const Soil& soil, double height, double depth) {
    const double tanPhi = std::tan(soil.frictionAngle), batter = std::tan(radians(20)), dx = 0.002;
    double least = kInfinity;
    for (int angleDeg = 30; angleDeg < 85; ++angleDeg) {
        const double angle = radians(angleDeg);
        double weight = 0, cohesion = 0;
        for (int k = 0;; ++k) {
            const double x = (k + 0.5) * dx, plane = x * std::tan(angle), top = height + std::min(x * batter, depth);
            if (plane > top) break;
            weight += kUnitWeight * (top - plane) * dx;
            cohesion += soil.cohesion * (plane < height ? 1 : kLooseCohesionShare) * dx / std::cos(angle);
        }
        least = std::min(least, (cohesion + weight * std::cos(angle) * tanPhi) / (weight * std::sin(angle)));
    }
    return least;
}

TEST(Walls, SoDoesSpoil) {
    const Soil clay = soilOf(25, 6000);
    const double height = 0.85 * culmann(clay);
    for (const double depth : {0.08, 0.6}) {
        const double safety = safetyUnderSpoil(clay, height, depth);
        ASSERT_NEAR(std::abs(safety - 1), 0.06, 0.04);  // each case is close to the limit, and clear of it
        Ground ground(wallOf(height), Strata(clay));
        ASSERT_FALSE(ground.falls());
        for (int j = 0; j <= 60; ++j) {
            for (int i = 31; i <= 80; ++i) {
                Earth spoil{{massOf(16 * std::min((0.1 * i - 3.05) * std::tan(radians(20)), depth))}};
                ground.terrain.fill({i, j}, spoil);
            }
        }
        EXPECT_EQ(ground.falls(), safety < 1) << depth;
        EXPECT_EQ(safety < 1, 0.5 < depth);
    }
}

TEST(Walls, ACrackComesFirst) {
    const Soil clay = soilOf(25, 6000);
    Ground safe(wallOf(0.6 * culmann(clay)), Strata(clay)), near(wallOf(0.95 * culmann(clay)), Strata(clay));
    EXPECT_FALSE(safe.falls() || near.falls());
    EXPECT_TRUE(safe.terrain.tiles().empty());
    EXPECT_NEAR(near.crack().x, 0.25, 0.15);

    const double height = 1.05 * culmann(clay);
    Ground past(wallOf(height), Strata(clay));
    past.run(1.4);
    EXPECT_EQ(past.terrain.loosened(), 0);
    EXPECT_GT(past.crack().x, 0.8);
    // Rankine's plane rises at 45 degrees + phi / 2. The search is good to 1.3 degrees, and the crack to half a cell.
    EXPECT_NEAR(past.crack().y - 3.05, height / std::tan(kPi / 4 + clay.frictionAngle / 2), 0.15);
    EXPECT_TRUE(past.falls());
}

TEST(Walls, ANarrowNotchOrOneHighColumnDoesNotFailByItself) {
    const Soil clay = soilOf(25, 6000);
    const double critical = culmann(clay);
    const auto pit = [&](const Vec2& at) { return glm::distance(at, Vec2(3, 3)) < 0.25 ? -1.3 * critical : 0; };
    EXPECT_FALSE(Ground(siteOf({6, 6}, 0.1, pit), Strata(clay)).falls());

    const auto wall = wallOf(0.85 * critical);
    wall->heights[30 * wall->columns + 31] = 1.1 * critical;
    EXPECT_FALSE(Ground(wall, Strata(clay)).falls());
}

TEST(Walls, HeldColumnsStayUntilTheyAreLetGo) {
    const Soil clay = soilOf(25, 6000);
    Ground ground(wallOf(1.2 * culmann(clay), 2), Strata(clay));
    ground.holdFace(3);
    EXPECT_EQ(ground.terrain.loosened(), 0);
    EXPECT_TRUE(ground.falls());
}

TEST(Walls, ABodyThatHoldsTheRimOfItsPrintShoresUpNothing) {
    const Soil clay = soilOf(25, 6000);
    Ground ground(wallOf(0.8 * culmann(clay), 2), Strata(clay));
    ground.loads = {{.centre = {3.4, 1}, .halfSize = {0.35, 1}, .load = 5e4}};
    ground.holdFace(3);
    EXPECT_LT(ground.terrain.levels({31, 10}).bank, 0.8 * culmann(clay) - 0.5);
}

// With one friction angle, a plane's cohesion is the mean over its height, so the part above the weak layer's bottom
// fails at Culmann's height for that mean.
TEST(Walls, AWeakLayerLetsOutTheSoilAboveIt) {
    const Soil strong = soilOf(25, 20000), crust = soilOf(25, 8000);
    for (const double share : {0.9, 1.1}) {
        const double mean = crust.cohesion * 2 / culmann(crust) / share;
        const std::array<SoilLayer, 2> layers{{{crust, 1}, {soilOf(25, 2 * mean - crust.cohesion), 1}}};
        Ground ground(wallOf(3, 3), Strata(strong, layers));
        EXPECT_EQ(ground.falls(), share > 1);
        ground.run(2);
        EXPECT_GE(ground.terrain.levels({31, 15}).bank, 1 - 1e-6);
        for (const Mass gained : ground.terrain.massGained().of) EXPECT_EQ(gained, 0);
    }
}

TEST(Walls, SandSlidesOffClayAndLeavesItStanding) {
    const std::array<SoilLayer, 1> layers{{{soilOf(35), 0.5}}};
    Ground ground(wallOf(2, 1), Strata(soilOf(20, 15000), layers));
    ground.run(10);
    EXPECT_NEAR(ground.terrain.levels({31, 5}).bank, 1.5, 1e-6);
    EXPECT_NEAR(ground.terrain.height({35, 5}) - ground.terrain.height({32, 5}), 0.3 * std::tan(radians(35)), 0.01);
    EXPECT_TRUE(ground.terrain.settled());
}

// From sand, through soil that crumbles, to soil that fails in wedges.
TEST(Walls, LessCohesionLeavesAFlatterBank) {
    double before = kInfinity;
    for (const double cohesion : {1500.0, 800.0, 600.0, 100.0, 5.0, 0.0}) {
        Ground ground(wallOf(1.5, 0.5), Strata(soilOf(30, cohesion)));
        ground.run(30);
        int edge = 31;
        while (ground.terrain.height({edge, 2}) < 1.49) ++edge;
        const double lost = 0.1 * edge - 3.05;
        // At the friction angle the crest goes back by H / (2 tan phi) = 1.3 m.
        if (cohesion < 10) {
            EXPECT_NEAR(lost, 1.3, 0.15);
        }
        EXPECT_GT(lost, 0.3);
        EXPECT_LT(-lost, before + 0.25) << cohesion;  // wedges come in steps of about that size
        EXPECT_TRUE(ground.terrain.settled());
        before = -lost;
    }
}

TEST(Walls, CrumbsOnTheWallOfASettledPitLeaveItsRim) {
    for (const Soil& soil : {soilOf(33), soilOf(33, 200), soilOf(25, 3000, 0.2), soilOf(25, 6000, 0.2)}) {
        const auto pit = [](const Vec2& at) { return glm::distance(at, Vec2(4, 4)) < 1.8 ? -1.9 : 0; };
        Ground ground(siteOf({8, 8}, 0.1, pit), Strata(soil));
        ground.run(10);
        for (int k = 0; k < 100 && !ground.terrain.settled(); ++k) ground.run(3);
        ASSERT_TRUE(ground.terrain.settled());
        const Terrain before = ground.terrain;
        for (int k = 0; k < 6; ++k) {
            Earth crumb{{massOf(0.5)}};
            heapUp(ground.terrain, Vec2(4, 4) + (1.6 + 0.2 * k) * Vec2(std::cos(k), std::sin(k)), 0.1, crumb);
        }
        ground.run(10);
        double drop = 0;
        for (int j = 0; j <= 80; ++j) {
            for (int i = 0; i <= 80; ++i) drop = std::max(drop, before.height({i, j}) - ground.terrain.height({i, j}));
        }
        EXPECT_LT(drop, 0.01) << soil.cohesion;  // less than a crumb is thick
    }
}

double worstOverlap(const Particles& particles) {
    double worst = -kInfinity;
    for (std::size_t a = 0; a < particles.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const double apart = glm::distance(particles.position(a), particles.position(b));
            worst = std::max(worst, particles.radius[a] + particles.radius[b] - apart);
        }
    }
    return worst;
}

TEST(Walls, AWedgeFallsAsParticlesAndBuriesTheFloor) {
    const std::array<SoilLayer, 1> layers{{{soilOf(28, 4000, 0.25), 0.7}}};
    const double height = 2.2;
    const auto trench = [&](const Vec2& at) { return at.x > 3.05 ? height : at.x < 1.55 ? 1.2 : 0; };
    Earthworks soil(siteOf({6, 2}, 0.1, trench), Strata(soilOf(25, 4500, 0.2), layers), {0, 0, -kGravity}, {}, 1600);
    Workers workers(1);
    const Particles& particles = soil.loose().particles;
    std::size_t peak = 0;
    double excess = 0;
    for (int step = 0; step < 10 * kStepsPerSecond; ++step) {
        soil.predictZones({});
        soil.exchangeMass({});
        soil.moveParticles({}, {}, workers);
        soil.settleGround({}, workers);
        if (peak == 0 && particles.size() > 0) {
            EXPECT_LT(worstOverlap(particles), 1e-5);
        }
        peak = std::max(peak, particles.size());
        for (std::size_t k = 0; k < particles.size(); ++k) {
            const double freeFall = std::sqrt(2 * kGravity * std::max(height - particles.position(k).z, 0.0));
            excess = std::max(excess, glm::length(particles.velocity(k)) - freeFall);
        }
        if (step % 20 == 0) {
            ASSERT_EQ(soil.massError().of, Earth{}.of);
        }
    }
    EXPECT_GT(peak, 500U);
    EXPECT_LT(excess, 0.6);  // they start at 0.5 m/s
    EXPECT_EQ(particles.size(), 0U);
    EXPECT_LT(soil.terrain().height({33, 10}), 0.7 * height);
    for (int i = 16; i <= 30; ++i) EXPECT_GT(soil.terrain().height({i, 10}), 0.2) << i;
}

}  // namespace
}  // namespace berm::test
