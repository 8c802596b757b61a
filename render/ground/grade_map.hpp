// How far the ground is from the design, and where the survey has gaps, for shaders/grade.glsl to colour it by.
#pragma once

#include <map>
#include <optional>

#include "render/ground/grade_tile.hpp"
#include "render/ground/soil_block.hpp"

namespace berm::render {

// Nested windows round the camera's subject, each twice as wide and as coarse as the last (a clipmap: Tanner, Migdal
// and Jones 1998). So its cost does not follow the size of the design.
class GradeMap {
public:
    // It reads `design` and `ground` for as long as it lasts.
    GradeMap(const Design& design, const GroundImage& ground, bool rich);

    void noteChange(const SampleRange& range);

    // With an `offset`, cut and fill are measured from that far above the design, m. With none, only gaps show.
    void plan(const Camera& camera, std::optional<double> offset, SoilUniforms& uniforms, FramePlan& plan);

    // Whether what was last planned may show in a rectangle.
    bool touches(const Vec2& low, const Vec2& high) const;

private:
    using Key = std::pair<int, int>;

    struct Held {
        GradeTile tile;
        bool made = false, stale = true;  // its ground has changed since it was measured
    };
    struct Window {
        std::map<Key, Held> tiles;         // those in it, and a few round it
        std::optional<glm::ivec2> corner;  // its south-west tile
        bool stale = false;                // one of its tiles is
    };

    double reachOf(int level) const;
    int levelsFor(const Vec2& centre) const;
    GradeTile make(int level, const Key& key) const;
    void follow(std::optional<double> offset);
    glm::ivec2 renew(int level, const Vec2& centre);

    const GroundImage& ground_;
    std::vector<Footprint> footprints_;
    int tilesAcross_;
    std::shared_ptr<Texture> texture_;  // the windows in a column
    std::array<Window, kGradeLevels> windows_;
    std::optional<double> offset_;
};

}  // namespace berm::render
