#include "render/plan/texture.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace berm::render {

Texture::Texture(PixelSize size, Sampling sampling) : size_(size), sampling_(sampling) {
    for (int level = 0;; ++level) {
        const PixelSize side = this->size(level);
        levels_.emplace_back(static_cast<std::size_t>(side.width) * side.height);
        if (sampling == Sampling::table || side == PixelSize{1, 1}) break;
    }
    touched_.resize(static_cast<std::size_t>(blocksAcross()) * ((size.height + kBlock - 1) / kBlock));
}

PixelSize Texture::size(int level) const {
    return {std::max(1, size_.width >> level), std::max(1, size_.height >> level)};
}

void Texture::set(int x, int y, const glm::vec4& value) {
    const glm::vec<4, std::uint8_t> bytes(glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F);
    at(x, y) = {bytes.r, bytes.g, bytes.b, bytes.a};
}

void Texture::touch(glm::ivec2 low, glm::ivec2 high) {
    low = glm::max(low, 0);
    high = glm::min(high, {size_.width, size_.height});
    if (low.x >= high.x || low.y >= high.y) return;
    ++revision_;
    for (int y = low.y / kBlock; y * kBlock < high.y; ++y) {
        for (int x = low.x / kBlock; x * kBlock < high.x; ++x) touched_[y * blocksAcross() + x] = revision_;
    }
    for (int level = 1; level < levelCount(); ++level) {
        const PixelSize above = size(level - 1), here = size(level);
        low /= 2;
        high = glm::min((high + 1) / 2, {here.width, here.height});
        const std::size_t right = above.width > 1 ? 1 : 0, down = above.height > 1 ? above.width : 0;
        for (int y = low.y; y < high.y; ++y) {
            const Texel* from = &levels_[level - 1][2 * (static_cast<std::size_t>(y) * above.width + low.x)];
            Texel* to = &levels_[level][static_cast<std::size_t>(y) * here.width + low.x];
            for (int x = low.x; x < high.x; ++x, from += 2, ++to) {
                for (int c = 0; c < 4; ++c) {
                    (*to)[c] = (from[0][c] + from[right][c] + from[down][c] + from[down + right][c] + 2) / 4;
                }
            }
        }
    }
}

std::vector<glm::ivec2> Texture::blocksTouchedSince(std::uint64_t revision) const {
    std::vector<glm::ivec2> corners;
    for (int k = 0; k < std::ssize(touched_); ++k) {
        if (touched_[k] > revision) corners.emplace_back(k % blocksAcross() * kBlock, k / blocksAcross() * kBlock);
    }
    return corners;
}

}  // namespace berm::render
