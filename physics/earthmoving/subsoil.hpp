// What the soil under a patch can bear. Nothing here changes the ground.
#pragma once

#include <array>

#include "physics/terrain/terrain.hpp"

namespace berm {

// The soil within `width` below a level of a column, in which a patch of that width would shear. Bank soil counts as it
// lay before any load: what a body packs under itself goes down with it, and the slip surfaces run outside that.
Material soilBelow(const Terrain& terrain, Cell cell, double level, double width);

// The height of the ground at a point beside a sole that stands on the column `under`, m. Berms do not count, since
// their size depends on the grid: loose soil there counts only as far as the sole too stands on loose soil.
double groundBeside(const Terrain& terrain, Cell under, const Vec2& point);

// The pressure under which a strip sinks, Pa, by its depth D below the ground beside it.
struct StripCapacity {
    double atSurface = 0;  // Pa
    double perDepth = 0;   // Pa/m

    StripCapacity(const Material& soil, double width, double gravity);
    double at(double depth) const { return atSurface + perDepth * glm::max(depth, 0.0); }
};

// How hard a patch must press on a column to compact it by a given amount.
class CompactionCurve {
public:
    void take(const Terrain& terrain, Cell cell, double radius);
    double pressureFor(double settlement) const;  // Pa; infinite beyond what compaction can give

private:
    static constexpr int kPoints = 16;
    double least_ = kInfinity, ratio_ = 1;      // point k is at the pressure least * ratio^k
    std::array<double, kPoints> settlement_{};  // m
};

}  // namespace berm
