// Clay leaves a bucket in lumps, and sand pours.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {
namespace {

// The share of the particles in mid-air that are in lumps: ten or more that touch and move as one.
struct Falling {
    double all = 0, inLumps = 0;
    int largest = 0;

    void count(std::vector<ParticleImage> particles, double top) {
        std::erase_if(particles, [&](const ParticleImage& p) { return p.position[2] > top || p.velocity[2] > -2; });
        std::vector<std::size_t> lump(particles.size());
        std::iota(lump.begin(), lump.end(), 0);
        for (std::size_t a = 0; a < particles.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const std::size_t from = lump[a], to = lump[b];
                if (from != to && joined(particles[a], particles[b])) std::replace(lump.begin(), lump.end(), from, to);
            }
        }
        all += static_cast<double>(particles.size());
        for (const std::size_t own : lump) inLumps += std::count(lump.begin(), lump.end(), own) >= 10 ? 1 : 0;
        for (const std::size_t own : lump) largest = std::max<int>(largest, std::count(lump.begin(), lump.end(), own));
    }

    static bool joined(const ParticleImage& a, const ParticleImage& b) {
        const auto apart = [](const auto& p, const auto& q) {
            return std::hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);
        };
        return apart(a.position, b.position) < 1.02 * (a.radius + b.radius);
    }
};

TEST(Lumps, Probe) {
    for (Vec2 s : {Vec2(33, 0), Vec2(30, 3500), Vec2(34, 6000), Vec2(24, 12000), Vec2(0, 40000), Vec2(20, 96000)}) {
        Soil soil = soilOf(s.x, s.y, 0.25);
        Rig rig = scoopingRig();
        for (int k = 5; k < 10; ++k) rig.path[k].edge.z = 3;
        World world(binWith(soil, rig), 1);
        runUntil(world, 12);
        double held = toolOf(world).load;
        auto n = world.readings().particles;
        runUntil(world, 17);
        Falling f;
        double gone = 0;
        while (world.readings().time() < 26) {
            runUntil(world, world.readings().time() + 0.1);
            f.count(world.takeSnapshot().particles, 1.8);
            if (world.readings().particles) gone = world.readings().time();
        }
        printf("phi %g c %g fill %.2f n %zu lumps %.2f largest %d gone %.1f left %zu deliv %.2f\n", s.x, s.y,
               held / 0.72 / soil.looseDensity(), n, f.inLumps / f.all, f.largest, gone, world.readings().particles,
               volumeOf(world, 8.5) * soil.looseDensity() / held);
    }
}

}  // namespace
}  // namespace berm::test
