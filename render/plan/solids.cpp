#include "render/plan/solids.hpp"

#include <glm/common.hpp>

#include "physics/core/hash.hpp"

namespace berm::render {
namespace {

constexpr int kSide = 256;

// Adds value noise, about 0, that repeats after `cells` cells each way.
void addNoise(std::vector<float>& field, int cells, float weight, std::uint64_t seed) {
    std::vector<float> lattice(static_cast<std::size_t>(cells) * cells);
    for (std::size_t k = 0; k < lattice.size(); ++k)
        lattice[k] = weight * static_cast<float>(scatter(seed << 20U | k) - 0.5);
    const int size = kSide / cells;
    const auto eased = [&](int k) { return glm::smoothstep(0.0F, 1.0F, static_cast<float>(k % size) / size); };
    std::vector<float> row(cells + 1), ease(kSide);
    for (int k = 0; k < kSide; ++k) ease[k] = eased(k);
    for (int y = 0; y < kSide; ++y) {
        const float *low = &lattice[y / size * cells], *high = &lattice[(y / size + 1) % cells * cells];
        for (int k = 0; k <= cells; ++k) row[k] = low[k % cells] + ease[y] * (high[k % cells] - low[k % cells]);
        for (int x = 0; x < kSide; ++x)
            field[y * kSide + x] += row[x / size] + ease[x] * (row[x / size + 1] - row[x / size]);
    }
}

}  // namespace

// Red is clouds, green blotches and blue speckle, each of three octaves.
std::shared_ptr<const Texture> makeGrimeTexture() {
    auto texture = std::make_shared<Texture>(PixelSize{kSide, kSide}, Texture::Sampling::tiled);
    constexpr std::array<int, 3> kCells{4, 16, 64};
    for (std::size_t channel = 0; channel < kCells.size(); ++channel) {
        std::vector<float> field(kSide * kSide, 0.5F);
        for (int octave = 0; octave < 3; ++octave)
            addNoise(field, kCells[channel] << octave, 0.7F / (1 + octave), 1 + 3 * channel + octave);
        for (int k = 0; k < kSide * kSide; ++k)
            texture->at(k % kSide, k / kSide)[channel] =
                static_cast<std::uint8_t>(255 * glm::clamp(field[k], 0.0F, 1.0F));
    }
    texture->touchAll();
    return texture;
}

}  // namespace berm::render
