// The renderer's own copy of the ground: the site, with the tiles that have changed laid over it.
#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "physics/world/snapshot.hpp"

namespace berm::render {

struct GroundSample {
    double start = 0;  // height before anything was dug, m
    float rise = 0;    // since then, m
    float loose = 0;   // depth of loosened soil, m
};

// Both corners are included.
struct SampleRange {
    glm::ivec2 low, high;
};

class GroundImage {
public:
    explicit GroundImage(std::shared_ptr<const Site> site);

    // Returns the samples that it changed.
    std::optional<SampleRange> accept(std::shared_ptr<const TileImage> tile);

    // Defined everywhere: beyond the rim, the ground eases to the rim's mean height.
    GroundSample sample(int i, int j) const;
    double height(const Vec2& point) const;

    // The least and greatest rise that any sample has had, m.
    Vec2 riseRange() const { return riseRange_; }

    const Site& site() const { return *site_; }

private:
    std::shared_ptr<const Site> site_;
    double rimHeight_ = 0;
    Vec2 riseRange_{0};
    std::map<std::pair<int, int>, std::shared_ptr<const TileImage>> tiles_;
};

}  // namespace berm::render
