#include "render/plan/field.hpp"

#include <cmath>

#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

// Where a texel lies between two lines of the lattice.
struct Between {
    int before = 0, after = 0;
    float share = 0, eased = 0;
};

std::vector<Between> placesAmong(int waves, float shift) {
    std::vector<Between> places;
    places.reserve(Field::kSize);
    for (int k = 0; k < Field::kSize; ++k) {
        const float at = static_cast<float>(k * waves) / Field::kSize + shift, share = at - std::floor(at);
        const int line = static_cast<int>(at);
        places.push_back({line % waves, (line + 1) % waves, share, share * share * (3 - 2 * share)});
    }
    return places;
}

}  // namespace

Field& Field::addNoise(glm::ivec2 waves, float size, std::uint32_t seed) {
    Dice dice(seed * 7919U + waves.x);
    std::vector<glm::vec2> slopes(static_cast<std::size_t>(waves.x) * waves.y);
    for (glm::vec2& slope : slopes) slope = 1.3F * size * glm::vec2{dice(-1, 1), dice(-1, 1)};
    const std::vector<Between> columns = placesAmong(waves.x, dice()), rows = placesAmong(waves.y, dice());
    float* value = values_.data();
    for (const Between& y : rows) {
        const glm::vec2 *south = &slopes[y.before * waves.x], *north = &slopes[y.after * waves.x];
        for (const Between& x : columns) {
            const float a = south[x.before].x * x.share + south[x.before].y * y.share;
            const float b = south[x.after].x * (x.share - 1) + south[x.after].y * y.share;
            const float c = north[x.before].x * x.share + north[x.before].y * (y.share - 1);
            const float d = north[x.after].x * (x.share - 1) + north[x.after].y * (y.share - 1);
            const float low = a + (b - a) * x.eased, high = c + (d - c) * x.eased;
            *value++ += low + (high - low) * y.eased;
        }
    }
    return *this;
}

Field& Field::addClouds(int coarsest, int finest, float size, float gain, std::uint32_t seed) {
    for (int waves = coarsest; waves <= finest; waves *= 2, size *= gain) addNoise({waves, waves}, size, seed);
    return *this;
}

Field& Field::addSpeckle(float size, std::uint32_t seed) {
    Dice dice(seed);
    for (float& value : values_) value += dice(-size, size);
    return *this;
}

}  // namespace berm::render
