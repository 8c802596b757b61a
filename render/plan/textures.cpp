#include "render/plan/textures.hpp"

#include <bit>
#include <cmath>

#include "render/plan/field.hpp"
#include "render/plan/grain_tiles.hpp"

namespace berm::render {
namespace {

constexpr int kSize = Field::kSize;
constexpr auto kTurn = static_cast<float>(2 * kPi);

template <class Channels>
std::shared_ptr<const Texture> makeTexture(int size, const Channels& channels) {
    auto texture = std::make_shared<Texture>(PixelSize{size, size}, Texture::Sampling::tiled);
    for (int y = 0; y < size; ++y) {
        Texture::Texel* row = &texture->at(0, y);
        for (int x = 0; x < size; ++x) row[x] = channels(x, y);
    }
    texture->touchAll();
    return texture;
}

// Tufts of short strokes on a dark ground. `longest` is in texels.
Field grassBlades(int tufts, float longest) {
    Field blades(0.22F);
    Dice dice(1);
    for (int tuft = 0; tuft < tufts; ++tuft) {
        const glm::vec2 root{dice(0, kSize), dice(0, kSize)};
        const float tone = dice(0.35F, 0.75F);
        for (int blade = 0; blade < 11; ++blade) {
            const float angle = dice(0, kTurn), length = longest * dice(0.35F, 1), shade = tone + dice(-0.15F, 0.15F);
            const glm::vec2 way(std::cos(angle), std::sin(angle));
            for (int step = 1; step < static_cast<int>(length); ++step) {
                const glm::ivec2 at(root + static_cast<float>(step) * way);
                blades(at.x, at.y) = shade * (0.7F + 0.5F * step / length);
            }
        }
    }
    return blades;
}

// Pale specks of stone, each with its shadow.
Field grit(int count) {
    Field specks;
    Dice dice(2);
    for (int k = 0; k < count; ++k) {
        const glm::ivec2 at{dice(0, kSize), dice(0, kSize)};
        const int size = dice() < 0.12F ? 2 : 1;
        const float tone = dice(-0.08F, 0.2F);
        for (int part = 0; part < size * size; ++part) specks(at.x + part % size + 1, at.y + part / size + 1) = -0.12F;
        for (int part = 0; part < size * size; ++part) specks(at.x + part % size, at.y + part / size) = tone;
    }
    return specks;
}

// How bright a grain looks, about 0, at half its fineness.
Field grainShade(SoilGrain grain) {
    const std::vector<Texture::Texel>& tile = grainTile(grain, false);
    Field shade;
    float sum = 0;
    for (int k = 0; k < kSize * kSize; ++k) {
        const Texture::Texel& texel = tile[k];
        const float value = static_cast<float>(texel[2] * (texel[3] + 100) + 100 * (texel[0] + texel[1])) / (255 * 355);
        for (int copy = 0; copy < 4; ++copy) {
            shade(k % kSize / 2 + copy % 2 * kSize / 2, k / kSize / 2 + copy / 2 * kSize / 2) += value / 4;
        }
        sum += value;
    }
    for (int k = 0; k < kSize * kSize; ++k) shade(k % kSize, k / kSize) -= sum / (kSize * kSize);
    return shade;
}

// In -1..1, for a corner of the lattice.
float latticeValue(std::uint32_t x, std::uint32_t y, std::uint32_t seed) {
    std::uint32_t hash = x * 0x9E3779B1U + y * 0x85EBCA77U + seed * 0xC2B2AE3DU;
    hash = (hash ^ (hash >> 15U)) * 0x2C1B3C6DU;
    hash = (hash ^ (hash >> 12U)) * 0x297A2D39U;
    return static_cast<float>(hash >> 8U) / 8388608.0F - 1;
}

}  // namespace

std::shared_ptr<const Texture> makeGroundTexture() {
    static const std::shared_ptr<const Texture> kTexture = [] {
        const Field blades = grassBlades(1700, 22), specks = grit(1800);
        Field first(0.5F), second(0.5F), fine(0.5F);
        first.addClouds(4, 128, 0.42F, 0.62F, 31);
        second.addClouds(8, 128, 0.42F, 0.6F, 32);
        fine.addClouds(32, 128, 0.16F, 0.9F, 33).addSpeckle(0.05F, 34);
        return makeTexture(kSize, [&](int x, int y) {
            return Texture::Texel{toByte(first(x, y)), toByte(second(x, y)), toByte(blades(x, y)),
                                  toByte(fine(x, y) + specks(x, y))};
        });
    }();
    return kTexture;
}

// What is broad is made at half the size and stretched. What is fine is made for a quarter of it and repeated.
std::shared_ptr<const Texture> makeYardTexture(SoilGrain grain, float share) {
    const Field blades = grassBlades(9000, 6), specks = grit(grain == SoilGrain::sand ? 0 : 1500);
    const Field shade = share > 0 ? grainShade(grain) : Field();
    Field broad(0.5F), mottle(0.5F), fine(0.5F), dust;
    broad.addClouds(3, 48, 0.42F, 0.58F, 41);
    mottle.addClouds(8, 128, 0.055F, 0.9F, 42).addNoise({4, 56}, 0.035F, 43);
    fine.addClouds(24, 192, 0.42F, 0.75F, 44);
    dust.addSpeckle(0.03F, 45);
    return makeTexture(2 * kSize, [&](int x, int y) {
        const float wide = broad(x / 2, y / 2), spots = mottle(x / 2, y / 2), ragged = fine(x, y);
        const float gritty = std::clamp(4 * (0.65F - wide), 0.2F, 1.2F);
        const float soil = spots + 0.1F * (wide - 0.5F) + 0.1F * (ragged - 0.5F) + dust(x, y) + gritty * specks(x, y);
        const float grass = 0.7F * blades(x, y) + 0.3F * ragged + 1.5F * (spots - 0.5F) + 0.08F;
        return Texture::Texel{toByte(soil + share * shade(x, y)), toByte(grass), toByte(wide), toByte(ragged)};
    });
}

std::shared_ptr<const Texture> makeGrainTexture(std::span<const SoilGrain> grains) {
    const int rows = static_cast<int>(std::bit_ceil(2 * grains.size()));
    auto texture = std::make_shared<Texture>(PixelSize{kSize, rows * kSize}, Texture::Sampling::tiled);
    for (int row = 0; row < rows; ++row) {
        const std::vector<Texture::Texel>& tile = grainTile(grains[row / 2 % grains.size()], row % 2 == 1);
        std::copy(tile.begin(), tile.end(), &texture->at(0, row * kSize));
    }
    texture->touchAll();
    return texture;
}

// Value noise, on a lattice that is turned against the site's grid.
float groundNoise(const Vec2& point, double grain, int seed) {
    constexpr double kPositive = 1 << 24;  // so that truncating is a floor
    const double x = (0.8 * point.x + 0.6 * point.y) * 1.4 / grain + kPositive;
    const double y = (0.8 * point.y - 0.6 * point.x) * 1.4 / grain + kPositive;
    const auto column = static_cast<std::int64_t>(x), row = static_cast<std::int64_t>(y);
    const auto eased = [](double share) { return static_cast<float>(share * share * (3 - 2 * share)); };
    const float east = eased(x - static_cast<double>(column)), north = eased(y - static_cast<double>(row));
    const auto along = [&](std::int64_t line) {
        return (1 - east) * latticeValue(column, line, seed) + east * latticeValue(column + 1, line, seed);
    };
    return (1 - north) * along(row) + north * along(row + 1);
}

}  // namespace berm::render
