// An image that shaders read. The painter sends it to the device when it is first used, and after that only the parts
// that have been touched.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "render/common/picture.hpp"

namespace berm::render {

class Texture {
public:
    using Texel = std::array<std::uint8_t, 4>;  // shaders read each byte as 0..1, with no conversion of colour

    enum class Sampling {
        tiled,    // it repeats, and has mipmaps
        clamped,  // its edges stretch on, and it has mipmaps
        table,    // its edges stretch on, and it has no mipmaps
    };

    static constexpr int kBlock = 64;  // changes are tracked in squares of this many texels

    // It starts as zeros.
    Texture(PixelSize size, Sampling sampling);

    // A change shows only once it has been touched.
    Texel& at(int x, int y) { return levels_[0][static_cast<std::size_t>(y) * size_.width + x]; }
    const Texel& at(int x, int y) const { return levels_[0][static_cast<std::size_t>(y) * size_.width + x]; }
    void set(int x, int y, const glm::vec4& value);  // each channel is held to 0..1

    // Marks the texels from `low` up to `high`, which is left out, as changed, and remakes their mipmaps.
    void touch(glm::ivec2 low, glm::ivec2 high);
    void touchAll() { touch({0, 0}, {size_.width, size_.height}); }

    Sampling sampling() const { return sampling_; }
    int levelCount() const { return static_cast<int>(levels_.size()); }
    PixelSize size(int level = 0) const;
    const std::vector<Texel>& texels(int level) const { return levels_[level]; }

    // It rises with each touch.
    std::uint64_t revision() const { return revision_; }

    // The corners of the blocks that have been touched since a revision.
    std::vector<glm::ivec2> blocksTouchedSince(std::uint64_t revision) const;

private:
    int blocksAcross() const { return (size_.width + kBlock - 1) / kBlock; }

    PixelSize size_;
    Sampling sampling_;
    std::vector<std::vector<Texel>> levels_;
    std::vector<std::uint64_t> touched_;  // each block's last revision
    std::uint64_t revision_ = 0;
};

}  // namespace berm::render
