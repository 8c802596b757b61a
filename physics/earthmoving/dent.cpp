#include "physics/earthmoving/dent.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

// The box has judged how far the soil gives. Voxels judge it more coarsely, and must not stop short of that.
constexpr double kPressureMargin = 1.2;

constexpr double kClose = 0.02;  // m

// The heights at which a plumb line enters and leaves the box. It misses if the first is the higher.
Vec2 plumb(const Dent& dent, const Mat3& axes, const Vec2& point) {
    const Vec3 from = Vec3(point - Vec2(dent.pose.position), 0) * axes;
    Vec2 span(-kInfinity, kInfinity);
    for (int axis = 0; axis < 3; ++axis) {
        const double rise = std::copysign(std::max(std::abs(axes[axis].z), 1e-9), axes[axis].z);
        const double middle = -from[axis] / rise, half = dent.halfSize[axis] / std::abs(rise);
        span = {std::max(span.x, middle - half), std::min(span.y, middle + half)};
    }
    return span + dent.pose.position.z;
}

// The rectangle that holds the box in plan.
Sole outlineOf(const Footprint& print, const Mat3& axes) {
    Sole outline{.centre = print.dent.pose.position, .along = print.along};
    for (int axis = 0; axis < 3; ++axis)
        outline.halfSize += glm::abs(toSole(outline, Vec2(outline.centre + axes[axis] * print.dent.halfSize[axis])));
    return outline;
}

double highestNeighbour(const Terrain& terrain, Cell cell) {
    double highest = -kInfinity;
    for (const Cell step : kNeighbours) {
        const Cell next{cell.i + step.i, cell.j + step.j};
        if (terrain.contains(next)) highest = std::max(highest, terrain.height(next));
    }
    return highest;
}

}  // namespace

void pressDent(Terrain& terrain, const Footprint& print, Berms& berms) {
    const Dent& dent = print.dent;
    const Mat3 axes = glm::mat3_cast(dent.pose.rotation);
    const Sole outline = outlineOf(print, axes);
    const double band = Berms::bandFor(terrain, 2 * std::min(print.halfSize.x, print.halfSize.y));
    const bool shearing = dent.shearing > 0 && berms.plan(terrain, outline, outline.halfSize, band,
                                                          outline.halfSize + band, [](const Vec2&) { return 1.0; });
    const double radius = std::sqrt(4 * print.halfSize.x * print.halfSize.y / kPi);
    const double pressure = std::max(dent.compacting, dent.shearing);

    Earth earth;
    forColumnsRound(terrain, outline, outline.halfSize, [&](Cell cell, const Vec2&) {
        const Vec2 span = plumb(dent, axes, terrain.centre(cell));
        const double height = terrain.height(cell), underside = span.x, top = span.y;
        if (underside > top || height < underside - kClose || height > top + kClose) return;
        terrain.compact(cell, kPressureMargin * pressure, radius, height - underside);
        if (shearing) terrain.cut(cell, underside, earth);

        // Soil that stands above a box at rest is free to bury it.
        const double wall = highestNeighbour(terrain, cell);
        if (wall > terrain.height(cell) + kClose && (wall < top || pressure > 0)) terrain.hold(cell, false);
    });
    berms.heap(terrain, earth);
}

}  // namespace berm
