// One channel of a seamless texture, while it is being made.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace berm::render {

class Field {
public:
    static constexpr int kSize = 512;

    explicit Field(float value = 0) : values_(static_cast<std::size_t>(kSize) * kSize, value) {}

    // It wraps at its edges.
    float& operator()(int x, int y) { return values_[index(x, y)]; }
    float operator()(int x, int y) const { return values_[index(x, y)]; }

    // Gradient noise (Perlin 1985), with so many waves along each side. It strays from 0 by about a quarter of `size`.
    Field& addNoise(glm::ivec2 waves, float size, std::uint32_t seed);

    // Octaves of it, from `coarsest` to `finest` waves, each `gain` times the size of the one before.
    Field& addClouds(int coarsest, int finest, float size, float gain, std::uint32_t seed);

    // Each texel moves by up to `size`, on its own.
    Field& addSpeckle(float size, std::uint32_t seed);

private:
    static std::size_t index(int x, int y) { return (y & (kSize - 1)) * kSize + (x & (kSize - 1)); }

    std::vector<float> values_;
};

}  // namespace berm::render
