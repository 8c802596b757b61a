// One square of the map of cut, fill and survey gaps. See render/ground/grade_map.hpp.
#pragma once

#include <array>
#include <vector>

#include "physics/worksite/design.hpp"
#include "render/plan/ground_image.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// An earthwork, with where it may have a height.
struct Footprint {
    const Earthwork* work = nullptr;
    double margin = 0;  // how far its sides may run from its outline, m
    Vec2 low{kInfinity}, high{-kInfinity};

    bool touches(const Vec2& from, const Vec2& to) const {
        return from.x <= high.x && from.y <= high.y && to.x >= low.x && to.y >= low.y;
    }
};

// They point into the design.
std::vector<Footprint> footprintsOf(const Design& design, const GroundImage& ground);

// A texel's green is the share of it that the design covers, and its blue is 1 in a gap. Its red is 128, plus that
// share of 20.5 g. With h the ground's height above the design over kOnGrade, g is h up to 1, and 1 + ln h beyond.
class GradeTile {
public:
    static constexpr int kSide = 16;

    GradeTile() = default;  // blank

    // `first` is the middle of the south-west texel, and `spacing` a texel's side, m.
    GradeTile(const GroundImage& ground, std::span<const Footprint> footprints, const Vec2& first, double spacing,
              HeightSource source);

    bool designed() const { return !probes_.empty(); }

    // Compares the ground as it is now with the design, raised by `offset`, m.
    void measure(const GroundImage& ground, double offset);

    void copyTo(Texture& texture, const glm::ivec2& corner) const;

private:
    // Where the design and the ground are compared for a texel.
    struct Probe {
        Vec2 at;
        float wanted;  // the design's height, m
        int texel;
    };

    void findGaps(const Site& site, const Vec2& first, double spacing);
    void findDesign(const GroundImage& ground, std::span<const Footprint> footprints, const Vec2& first,
                    double spacing);
    Texture::Texel& texel(int k);

    HeightSource source_ = HeightSource::exact;
    std::vector<Probe> probes_;
    std::vector<Texture::Texel> texels_;  // by rows; empty if all are blank
};

}  // namespace berm::render
