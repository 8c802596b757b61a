#include "physics/shaped/trial_scenes.hpp"

#include <algorithm>
#include <cmath>

#include "physics/shaped/shaped_bed.hpp"

namespace berm::dem {
namespace {

constexpr double kTrialGravity = 9.8;
constexpr double kSpacing = 1.1 * kTrialGrainSize;

// The table gives shear moduli.
GrainMaterial solidOf(double shearModulus, double poisson) {
    return {.youngsModulus = 2 * shearModulus * (1 + poisson), .poisson = poisson};
}

TrialScene emptyScene(const std::shared_ptr<const GrainShape>& shape) {
    TrialScene scene{solidOf(1e7, 0.3)};
    scene.material.density = 3000;
    scene.material.friction = 0.7;
    scene.material.restitution = 0.5;
    scene.material.shape = shape;
    scene.enclosure.gravity = {0, 0, -kTrialGravity};
    return scene;
}

void addGrain(TrialScene& scene, const Vec3& position) {
    scene.grains.push_back(
        {.position = position, .radius = kTrialGrainSize / 2, .id = static_cast<std::uint32_t>(scene.grains.size())});
}

// Each grain is nudged off the grid, or spheres would stand in columns.
void finish(TrialScene& scene, std::uint64_t seed) {
    inscribe(scene.grains, *scene.material.shape, seed);
    for (Grain& grain : scene.grains) grain.position += grain.turn * Vec3(0.45 * (kSpacing - kTrialGrainSize), 0, 0);
    for (Barrier& barrier : scene.enclosure.barriers) {
        barrier.friction = 0.42;
        barrier.compliance = solidOf(7e7, 0.31).compliance();
    }
}

}  // namespace

TrialScene depositionScene(const std::shared_ptr<const GrainShape>& shape, std::size_t grains, std::uint64_t seed) {
    TrialScene scene = emptyScene(shape);
    const auto side =
        std::max<std::size_t>(1, std::lround(19 * std::cbrt(static_cast<double>(grains) / kDepositionGrains)));
    const double block = static_cast<double>(side) * kSpacing;
    scene.width = std::numbers::sqrt2 * block;
    const Vec3 first = Vec3(1, 1, 0) * (scene.width - block) / 2.0 + kSpacing / 2;
    for (std::size_t k = 0; k < grains; ++k) {
        const std::size_t row = k / side, layer = row / side;
        addGrain(scene, first + kSpacing * Vec3(k % side, row % side, layer));
        scene.fastest = std::sqrt(2 * kTrialGravity * scene.grains.back().position.z);
    }
    scene.enclosure.barriers = bin(Vec3(0), Vec3(scene.width));
    finish(scene, seed);
    return scene;
}

TrialScene drumScene(const std::shared_ptr<const GrainShape>& shape, std::size_t grains, std::uint64_t seed) {
    TrialScene scene = emptyScene(shape);
    const double radius = 0.5 * std::cbrt(static_cast<double>(std::max<std::size_t>(grains, 100)) / kDrumGrains);
    const double length = 0.6 * radius, rate = kPi * std::sqrt(0.5 / radius);
    scene.width = 2 * radius;
    scene.fastest = std::sqrt(2 * kTrialGravity * scene.width);
    const int across = static_cast<int>(radius / kSpacing), along = static_cast<int>(length / kSpacing);
    for (int k = -across; k <= across; ++k) {
        for (int i = -across; i <= across; ++i) {
            if (std::hypot(i, k) * kSpacing > radius - kSpacing / 2) continue;
            for (int j = 0; j < along && scene.grains.size() < grains; ++j)
                addGrain(scene, kSpacing * Vec3(i, j - (along - 1) / 2.0, k));
        }
    }
    scene.enclosure.movers = {{.spin = {0, rate, 0}}};
    scene.enclosure.barriers = {{.kind = Barrier::Kind::drum, .mover = 0, .normal = {0, 1, 0}, .offset = radius},
                                wall({0, 1, 0}, -length / 2, 0, 0),
                                wall({0, -1, 0}, -length / 2, 0, 0)};
    finish(scene, seed);
    return scene;
}

}  // namespace berm::dem
