// The patterns of clouds, trees and fences. They are worked out once, from fixed seeds.
#pragma once

#include <cstdint>
#include <memory>

#include "render/plan/mesh.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// Seamless. Red is the depth of cloud, green and blue are its slope, and alpha is billows.
std::shared_ptr<const Texture> cloudTexture();

// Pictures of plants side by side, each standing on the bottom of a square. The last is a bush and the rest are trees.
// Red and green are the normal across and up, blue is how open the leaves are to the sky, and alpha is their cover.
inline constexpr int kPlantKinds = 4;
std::shared_ptr<const Texture> plantTexture();

// From -1 to 1 in x and y.
std::shared_ptr<const Mesh> squareMesh();

// Smooth noise from 0 to 1 with a feature in each unit square. It repeats after `period` of them.
float smoothNoise(glm::vec2 point, int period, int seed);

// Numbers that look random and depend only on the seeds: the PCG hash of Jarzynski and Olano (2020).
class Chance {
public:
    explicit Chance(int a, int b = 0, int c = 0) : state_(mix(mix(mix(a) + b) + c)) {}

    float operator()() { return static_cast<float>(mix(state_++) >> 8U) / 16777216.0F; }  // 0 to 1
    float operator()(float low, float high) { return low + (high - low) * (*this)(); }

private:
    static std::uint32_t mix(std::uint32_t seed) {
        const std::uint32_t state = seed * 747796405U + 2891336453U;
        const std::uint32_t word = ((state >> ((state >> 28U) + 4U)) ^ state) * 277803737U;
        return (word >> 22U) ^ word;
    }

    std::uint32_t state_;
};

}  // namespace berm::render
