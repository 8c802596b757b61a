// Clay leaves a bucket in lumps, and sand pours.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

bool touch(const ParticleImage& a, const ParticleImage& b) {
    const auto &p = a.position, &q = b.position;
    return std::hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]) < 1.02 * (a.radius + b.radius);
}

// How many of the particles lie in clusters of ten or more.
double countInLumps(const std::vector<ParticleImage>& particles) {
    std::vector<std::size_t> lump(particles.size());
    std::iota(lump.begin(), lump.end(), 0);
    for (std::size_t a = 0; a < particles.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const std::size_t from = lump[a], to = lump[b];
            if (from != to && touch(particles[a], particles[b])) std::replace(lump.begin(), lump.end(), from, to);
        }
    }
    const auto inLump = [&](std::size_t own) { return std::count(lump.begin(), lump.end(), own) >= 10; };
    return static_cast<double>(std::count_if(lump.begin(), lump.end(), inLump));
}

// Dumps a full bucket from 3 m, checks that all of it comes to rest, and returns the share that fell in lumps.
double shareInLumps(const Soil& soil) {
    Rig rig = scoopingRig();
    for (Waypoint& point : std::span(rig.path).subspan(5)) point.edge.z = 3;
    World world(binWith(soil, rig), 1);
    runUntil(world, 12);
    const double held = toolOf(world).load;
    EXPECT_NEAR(held / (0.72 * soil.looseDensity()), 1, 0.25);  // of its struck capacity
    double falling = 0, inLumps = 0;
    for (int tenth = 170; tenth < 240; ++tenth) {
        runUntil(world, tenth / 10.0);
        Snapshot snapshot = world.takeSnapshot();
        std::erase_if(snapshot.particles, [&](const ParticleImage& particle) {
            return snapshot.particleOrigin.z + particle.position[2] > 1.8 || particle.velocity[2] > -2;
        });
        falling += static_cast<double>(snapshot.particles.size());
        inLumps += countInLumps(snapshot.particles);
    }
    EXPECT_EQ(world.readings().particles, 0U);
    EXPECT_EQ(world.massError(), 0);
    EXPECT_NEAR(volumeOf(world, 8.5) * soil.looseDensity() / held, 1, 0.1);
    return inLumps / falling;
}

TEST(Lumps, SandPours) {
    EXPECT_LT(shareInLumps(soilOf(33, 0, 0.25)), 0.1);
}

TEST(Lumps, MostOfAClayFallsInLumps) {
    EXPECT_GT(shareInLumps(soilOf(24, 12e3, 0.25)), 0.5);
}

TEST(Lumps, AStiffClayStillFillsABucketAndLeavesIt) {
    EXPECT_GT(shareInLumps(soilOf(20, 96e3, 0.25)), 0.5);
}

}  // namespace
}  // namespace berm::test
