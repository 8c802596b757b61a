#include "render/plan/grain_tiles.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/field.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr auto kTurn = static_cast<float>(2 * kPi);

// All lengths are in texels, of 4 mm.
struct Lumps {
    int count = 0;
    glm::vec2 radius{1};  // the least and the greatest, as for each of these ranges
    glm::vec2 base{0};    // the height that it stands on
    glm::vec2 tint{0.2F, 0.7F};
    float tall = 0.8F;    // its height over its radius
    float narrow = 0.8F;  // its least width over its length
    enum class Form { pebble, clod, shard, slab } form = Form::clod;
};

class Bed {
public:
    Field height{0}, tint{0.5F};

    explicit Bed(std::uint32_t seed) : dice_(seed) {}

    void strew(const Lumps& lumps) {
        for (int k = 0; k < lumps.count; ++k) drop(lumps);
    }

    // Splits it into plates, as drying mud does. The cracks run midway between scattered points (Worley 1996).
    void crack(float depth) {
        constexpr int kPlates = 8, kPlate = Field::kSize / kPlates;
        std::array<glm::vec2, static_cast<std::size_t>(kPlates) * kPlates> points{};
        for (glm::vec2& point : points) point = {dice_(0, kPlate), dice_(0, kPlate)};
        Field wander;
        wander.addClouds(16, 64, 9, 0.6F, 16);
        for (int y = 0; y < Field::kSize; ++y) {
            for (int x = 0; x < Field::kSize; ++x) {
                const float east = static_cast<float>(x % kPlate) + wander(x, y);
                const float north = static_cast<float>(y % kPlate) + wander(y, x);
                float nearest = 1e9F, next = 1e9F;  // squared
                for (int k = 0; k < 9; ++k) {
                    const int i = k % 3 - 1, j = k / 3 - 1;
                    const glm::vec2& point =
                        points[(y / kPlate + j + kPlates) % kPlates * kPlates + (x / kPlate + i + kPlates) % kPlates];
                    const float dx = point.x + i * kPlate - east, dy = point.y + j * kPlate - north;
                    next = std::min(next, std::max(nearest, dx * dx + dy * dy));
                    nearest = std::min(nearest, dx * dx + dy * dy);
                }
                height(x, y) -= depth * std::max(0.0F, 1 - (std::sqrt(next) - std::sqrt(nearest)) / 3.5F);
            }
        }
    }

    std::vector<Texture::Texel> texels() const {
        std::vector<Texture::Texel> result;
        result.reserve(static_cast<std::size_t>(Field::kSize) * Field::kSize);
        for (int y = 0; y < Field::kSize; ++y) {
            for (int x = 0; x < Field::kSize; ++x) {
                result.push_back({toByte(0.5F + (height(x + 1, y) - height(x - 1, y)) / 8),
                                  toByte(0.5F + (height(x, y + 1) - height(x, y - 1)) / 8),
                                  toByte(1 / (1 + 0.3F * (above(x, y, 3) + above(x, y, 8)))), toByte(tint(x, y))});
            }
        }
        return result;
    }

private:
    // The sum of the slopes up to what stands round a spot.
    float above(int x, int y, int reach) const {
        const float here = height(x, y);
        return (std::max(here, height(x + reach, y)) + std::max(here, height(x - reach, y)) +
                std::max(here, height(x, y + reach)) + std::max(here, height(x, y - reach)) - 4 * here) /
               static_cast<float>(reach);
    }

    // The share of its height that a lump has, at a share of the way out to its edge.
    static float profile(Lumps::Form form, float out) {
        switch (form) {
            case Lumps::Form::pebble:
                return std::sqrt(1 - out * out);
            case Lumps::Form::clod:
                return 1 - out * out * out;
            case Lumps::Form::shard:
                return std::min(1.0F, 1.7F * (1 - out));
            case Lumps::Form::slab:
                return std::min(1.0F, 5 * (1 - out));
        }
        return 0;
    }

    void drop(const Lumps& lumps) {
        const glm::ivec2 centre{dice_(0, Field::kSize), dice_(0, Field::kSize)};
        const float radius = std::lerp(lumps.radius.x, lumps.radius.y, dice_() * dice_());
        const float base = dice_(lumps.base.x, lumps.base.y), tone = dice_(lumps.tint.x, lumps.tint.y);
        const float turn = dice_(0, kTurn), narrow = dice_(lumps.narrow, 1);
        const glm::vec2 along = glm::vec2(std::cos(turn), std::sin(turn)) / radius;
        const glm::vec2 across = glm::vec2(-along.y, along.x) / narrow;
        const bool flat = lumps.form == Lumps::Form::shard || lumps.form == Lumps::Form::slab;
        const glm::vec2 tilt = (flat ? 0.45F : 0) * glm::vec2{dice_(-1, 1), dice_(-1, 1)};
        std::array<glm::vec2, 5> facets{};
        float angle = 0;
        for (glm::vec2& facet : facets) {
            angle += dice_(0.7F, 1.3F) * kTurn / facets.size();
            facet = glm::vec2(std::cos(angle), std::sin(angle)) / dice_(0.65F, 1);
        }
        const bool round = lumps.form == Lumps::Form::pebble;
        const int reach = static_cast<int>(1.3F * radius) + 1;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const float u = along.x * x + along.y * y, v = across.x * x + across.y * y;
                float out = std::sqrt(u * u + v * v) * (round ? 1 : 0.77F);
                if (out >= 1) continue;
                for (const glm::vec2& facet : facets)
                    out = std::max(out, (round ? 0.8F : 1) * (facet.x * u + facet.y * v));
                if (out >= 1) continue;
                const float smear =
                    lumps.form == Lumps::Form::slab ? 0.22F * std::sin(17 * v + 5 * std::sin(7 * v)) : 0;
                const float top =
                    base + lumps.tall * radius * profile(lumps.form, out) + tilt.x * x + tilt.y * y + smear;
                if (top <= height(centre.x + x, centre.y + y)) continue;
                height(centre.x + x, centre.y + y) = top;
                tint(centre.x + x, centre.y + y) = tone;
            }
        }
    }

    Dice dice_;
};

using Form = Lumps::Form;
constexpr glm::vec2 kStoneTints{0.78F, 1}, kAnyTint{0.05F, 1};

void makeSand(Bed& bed, bool loose) {
    bed.height.addClouds(4, 32, loose ? 11 : 5, 0.5F, 1).addSpeckle(0.22F, 2);
    if (!loose) bed.height.addNoise({5, 26}, 2.6F, 3);  // ripples on the flat, and laminae in a wall
    bed.tint.addClouds(8, 32, 0.08F, 0.8F, 4).addSpeckle(0.13F, 5);
}

void makeGravel(Bed& bed, bool loose) {
    bed.height.addSpeckle(0.5F, 6);
    bed.tint.addSpeckle(0.12F, 7);
    const float sunk = loose ? 0 : -2;
    bed.strew({loose ? 5000 : 3000, {2, 6}, {sunk / 2, 2 + sunk}, kAnyTint, 0.7F, 0.6F, Form::pebble});
    bed.strew({loose ? 1500 : 650, {6, 13}, {sunk, 4 + 2 * sunk}, kAnyTint, 0.65F, 0.6F, Form::pebble});
    bed.strew({loose ? 130 : 60, {12, 23}, {2 * sunk, 4 + 3 * sunk}, kAnyTint, 0.6F, 0.6F, Form::pebble});
}

void makeCrushed(Bed& bed, bool loose) {
    bed.strew({4000, {3, 7}, {0, 2}, {0.2F, 0.7F}, 0.6F, 0.6F, Form::shard});
    bed.strew({loose ? 1900 : 1300, {8, 19}, {1, loose ? 11 : 3}, {0.25F, 0.8F}, 0.55F, 0.55F, Form::shard});
    bed.tint.addSpeckle(0.05F, 8);
}

void makeClay(Bed& bed, bool loose) {
    if (loose) {
        bed.strew({900, {6, 18}, {0, 5}, {0.3F, 0.6F}, 0.5F, 0.5F, Form::clod});
        bed.strew({210, {22, 56}, {3, 14}, {0.3F, 0.68F}, 0.22F, 0.45F, Form::slab});
    } else {
        bed.height.addNoise({3, 40}, 1.6F, 9).addNoise({6, 110}, 0.6F, 10);
        bed.crack(2.8F);
    }
    bed.height.addClouds(8, 32, 4, 0.45F, 11);
    bed.tint.addNoise({6, 24}, 0.22F, 12);
}

void makeLoam(Bed& bed, bool loose) {
    if (loose) {
        bed.strew({9000, {2, 6}, {0, 4}});
        bed.strew({1200, {5, 13}, {0, 4}});
        bed.strew({150, {10, 26}, {-2, 3}});
    } else {
        bed.strew({5000, {1.5F, 5}, {-1, 0}, {0.3F, 0.66F}, 0.6F});
        bed.strew({260, {5, 14}, {-3, -1}, {0.4F, 0.62F}, 0.45F});
        bed.height.addClouds(8, 32, 5, 0.65F, 13);
    }
    bed.strew({loose ? 25 : 110, {2, 10}, {0, loose ? 8 : 1}, kStoneTints, 0.6F, 0.6F, Form::pebble});
    bed.height.addClouds(64, 128, 1.8F, 0.6F, 14);
    bed.tint.addSpeckle(0.05F, 15);
}

template <void (*Make)(Bed&, bool), bool kLoose>
const std::vector<Texture::Texel>& made() {
    static const std::vector<Texture::Texel> kTexels = [] {
        Bed bed(kLoose ? 3 : 4);
        Make(bed, kLoose);
        return bed.texels();
    }();
    return kTexels;
}

template <void (*Make)(Bed&, bool)>
const std::vector<Texture::Texel>& made(bool loose) {
    return loose ? made<Make, true>() : made<Make, false>();
}

}  // namespace

const std::vector<Texture::Texel>& grainTile(SoilGrain grain, bool loose) {
    switch (grain) {
        case SoilGrain::sand:
            return made<makeSand>(loose);
        case SoilGrain::gravel:
            return made<makeGravel>(loose);
        case SoilGrain::crushed:
            return made<makeCrushed>(loose);
        case SoilGrain::clay:
            return made<makeClay>(loose);
        case SoilGrain::loam:
            break;
    }
    return made<makeLoam>(loose);
}

}  // namespace berm::render
