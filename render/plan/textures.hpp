// The noise that soil is drawn with. It is worked out once, so that a pixel costs a few look-ups.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include "physics/soil/soil.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// For any use. Red and green are two cloudy noises, blue is blades of grass, and alpha is grit.
std::shared_ptr<const Texture> makeGroundTexture();

// Sixteen metres of undisturbed ground, so that one look-up draws it. Red is the brightness of bare soil and green that
// of grass, blue is a broad noise and alpha a fine one. Red holds that share of the grain of `grain`.
std::shared_ptr<const Texture> makeYardTexture(SoilGrain grain, float share);

// The tiles of grain_tiles.hpp in a column: for each grain its firm one, then its loose one.
std::shared_ptr<const Texture> makeGrainTexture(std::span<const SoilGrain> grains);

// Smooth noise in about -1..1. `grain` is the size of its features, m; each `seed` gives another pattern.
float groundNoise(const Vec2& point, double grain, int seed);

// Of a value that is held to 0..1.
inline std::uint8_t toByte(float value) {
    return static_cast<std::uint8_t>(std::clamp(value * 255 + 0.5F, 0.0F, 255.0F));
}

// Numbers in 0..1 that look random, and depend on nothing but the seed.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : state_(seed) {}

    // The PCG hash of Jarzynski and Olano (2020).
    float operator()() {
        state_ = state_ * 747796405U + 2891336453U;
        const std::uint32_t word = ((state_ >> ((state_ >> 28U) + 4U)) ^ state_) * 277803737U;
        return static_cast<float>(((word >> 22U) ^ word) >> 8U) / 16777216.0F;
    }
    float operator()(float low, float high) { return low + (high - low) * (*this)(); }

private:
    std::uint32_t state_;
};

// The same for the same square of a grid.
inline Dice diceAt(const glm::ivec2& square, std::uint32_t salt) {
    const glm::uvec2 place(square);
    return Dice(place.x * 73856093U ^ place.y * 19349663U ^ salt * 83492791U);
}

}  // namespace berm::render
