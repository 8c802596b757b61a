#include <gtest/gtest.h>

#include "physics/core/hash.hpp"
#include "physics/shaped/grain_shape.hpp"
#include "physics/world/grain_image.hpp"
#include "render/loose/grain_mesh.hpp"

namespace berm::render {
namespace {

TEST(DrawnGrains, ASnapshotKeepsATurnAndTheSoil) {
    ParticleImage particle{.kind = 7};
    EXPECT_EQ(turnOf(particle), Quat(1, 0, 0, 0));
    for (std::uint64_t k = 0; k < 4000; k += 4) {
        const auto part = [&](std::uint64_t n) { return scatter(k + n) - 0.5; };
        const Quat turn = glm::normalize(Quat(part(0), part(1), part(2), part(3)));
        setTurn(particle, turn);
        ASSERT_EQ(particle.kind, 7);
        ASSERT_GT(std::abs(glm::dot(turnOf(particle), turn)), std::cos(radians(0.5) / 2));
    }
}

// A shape has the unit sphere's volume. A ball of 80 faces has 0.87 of it.
TEST(DrawnGrains, AConvexShapesMeshHoldsNearlyItsVolume) {
    for (const std::string_view name : {"sphere", "tetra", "cube", "grc-3"}) {
        const Mesh mesh = grainMesh(dem::namedShape(name)->solid, 1);
        double volume = 0;
        for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
            const auto at = [&](std::size_t n) { return mesh.vertices[mesh.indices[k + n]].position; };
            volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
        }
        EXPECT_NEAR(volume / (4 * kPi / 3), 0.93, 0.07) << name;
        EXPECT_LT(mesh.indices.size() / 3, 250) << name;
    }
}

}  // namespace
}  // namespace berm::render
