#include "physics/earthmoving/particle_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace berm {
namespace {

Vec3 scattered(std::uint64_t key) {
    return (Vec3(scatter(3 * key), scatter(3 * key + 1), scatter(3 * key + 2)) - 0.5) * Vec3(4, 2, 0.6);
}

TEST(ParticleIndex, FindsWhatASearchOfEveryParticleFinds) {
    Particles particles;
    ParticleIndex index;
    const auto add = [&] { particles.mass[particles.add(scattered(particles.size()), Vec3(0), 0.05)] = 1; };
    while (particles.size() < 2500) add();
    index.build(particles, 0.12);
    while (particles.size() < 2750) {
        add();
        index.addLast(particles);
    }

    std::vector<ParticleIndex::Neighbour> memory;
    std::size_t found = 0;
    for (std::uint64_t search = 0; search < 3000; ++search) {
        const Vec3 point = scattered(10000 + search);
        std::vector<std::uint32_t> quick, plain;
        for (const ParticleIndex::Neighbour& near : index.near(particles, point, memory))
            quick.push_back(near.particle);
        for (std::uint32_t k = 0; k < particles.size(); ++k) {
            if (glm::distance(particles.position(k), point) < 0.12) plain.push_back(k);
        }
        std::sort(quick.begin(), quick.end());
        ASSERT_EQ(quick, plain);
        found += quick.size();
    }
    EXPECT_GT(found, 5000U);
}

}  // namespace
}  // namespace berm
