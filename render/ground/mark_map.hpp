// Where the ground is marked, and by what. A texel holds no picture: it holds a place within a pattern, which varies
// evenly from one texel to the next, so that the mark is as crisp as the pattern is.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "render/plan/ground_image.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// A rectangle of a machine that bears on the ground.
struct Stamp {
    Vec3 centre{0};
    Vec2 ahead{1, 0};     // unit
    Vec2 half{0};         // its size along and across, m
    Vec2 slope{0};        // of its face, along and across
    double phase = 0;     // of the pattern at its centre, in pitches
    double pitch = 1;     // m
    int pattern = 0;      // see mark_patterns.hpp
    int maker = 0;        // tells one track, tyre or tool from another
    double slack = 0.05;  // it marks ground that is up to this far below its face, m

    // The ground may go on moving for `settling` seconds. The mark shows if it is then within `fit` metres of the face.
    double settling = 0.3, fit = kInfinity;
};

struct Mark {
    int pattern = 0;
    double phase = 0;   // in pitches, up to kPatternRepeats
    double across = 0;  // -1 at the right edge of what made it, and 1 at the left
};

class MarkMap {
public:
    static constexpr double kTexel = 1.0 / 16;  // m
    static constexpr int kTile = Texture::kBlock;

    // The window is the part that the device holds. It is no wider than the site needs, nor than `mostTexels`.
    MarkMap(const GroundImage& ground, int mostTexels);

    // Returns whether it left any mark.
    bool press(const Stamp& stamp, double time);

    // Wipes out the marks on ground that has been dug or covered.
    void follow(const SampleRange& changed, double time);

    // As the shader finds it.
    std::optional<Mark> at(const Vec2& point) const;

    // Centres the window near a point, and touches what has changed in it. It wraps round, so that moving it costs only
    // the strip that comes in. Null until there is a mark.
    std::shared_ptr<const Texture> window(const Vec2& centre);
    double windowSize() const { return tilesAcross_ * kTile * kTexel; }  // m
    Vec2 windowCentre() const { return Vec2(corner_) * (kTile * kTexel) + windowSize() / 2; }

private:
    using Key = std::pair<int, int>;

    struct Record {
        Texture::Texel code{};
        float face = 0, ground = 0, fit = 0;  // m
        float settled = 0;                    // when, s
        std::int16_t maker = -1;              // -1 if there is no mark
        bool margin = false;                  // it lies just outside the mark, to carry its place to the very edge
    };
    struct Tile {
        std::vector<Record> records;
        double lastPressed = 0;  // s
    };

    static Texture::Texel shown(const Record& record);
    Tile& tileAt(const Key& key);
    void copy(const Key& key);

    const GroundImage& ground_;
    int tilesAcross_ = 1;
    std::map<Key, Tile> tiles_;
    std::set<Key> changed_;
    std::shared_ptr<Texture> window_;
    glm::ivec2 corner_{0};  // of the window, in tiles
};

}  // namespace berm::render
