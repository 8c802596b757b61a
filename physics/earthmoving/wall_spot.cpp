#include "physics/earthmoving/wall_spot.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kGentlestFace = 0.2;  // gradient
constexpr double kFaceMargin = 0.05;   // a face is this much steeper than its friction, so that scree is no part of it
constexpr int kFallLineReach = 5;      // cells

double heightNear(const Terrain& terrain, int i, int j) {
    return terrain.height({std::clamp(i, 0, terrain.site().columns - 1), std::clamp(j, 0, terrain.site().rows - 1)});
}

// On the grid a slanting wall is a zigzag, so its fall line is the mean gradient of the ground round about. Ground that
// faces away from `guess`, such as a trench's other wall, is left out.
Vec2 fallLine(const Terrain& terrain, Cell cell, const Vec2& guess) {
    Vec2 sum = 1e-9 * guess;
    for (int dj = 1 - kFallLineReach; dj < kFallLineReach; ++dj) {
        for (int di = 1 - kFallLineReach; di < kFallLineReach; ++di) {
            const int i = cell.i + di, j = cell.j + dj, weight = kFallLineReach * kFallLineReach - di * di - dj * dj;
            if (weight <= 0) continue;
            const Vec2 gradient(heightNear(terrain, i + 1, j) - heightNear(terrain, i - 1, j),
                                heightNear(terrain, i, j + 1) - heightNear(terrain, i, j - 1));
            if (glm::dot(gradient, guess) > 0) sum += static_cast<double>(weight) * gradient;
        }
    }
    return glm::normalize(sum);
}

}  // namespace

double faceGradient(const Terrain& terrain, Cell cell, double level) {
    return std::max(terrain.materialAt(cell, level).friction, kGentlestFace) + kFaceMargin;
}

std::optional<WallSpot> findWall(const Terrain& terrain, const Slopes& slopes, const CellRange& range) {
    std::optional<WallSpot> spot;
    double steepest = kGentlestFace * terrain.cellSize();
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const double top = slopes.firmLevel(terrain, {i, j});
            const auto drop = [&](int di, int dj) {
                const double before = heightNear(terrain, i - di, j - dj), after = heightNear(terrain, i + di, j + dj);
                return std::copysign(std::max(top - std::min(before, after), 0.0), after - before);
            };
            const Vec2 fall(drop(1, 0), drop(0, 1));
            const double norm = glm::length(fall);
            if (norm <= steepest || norm <= faceGradient(terrain, {i, j}, top - norm / 2) * terrain.cellSize())
                continue;
            steepest = norm;
            spot = {{i, j}, fall / norm};
        }
    }
    if (spot) spot->inward = fallLine(terrain, spot->cell, fallLine(terrain, spot->cell, spot->inward));
    return spot;
}

bool heldByTool(const Terrain& terrain, std::span<const Footprint> footprints, Cell cell) {
    const auto within = [&](const Vec2& centre, const Vec2& along, const Vec2& reach) {
        const Vec2 offset = terrain.centre(cell) - centre;
        return std::abs(glm::dot(offset, along)) < reach.x &&
               std::abs(glm::dot(offset, Vec2(-along.y, along.x))) < reach.y;
    };
    const auto holds = [&](const Footprint& print) {
        const Sole& sole = print.sole;
        const double rim = 1.5 * terrain.cellSize();
        return within(print.centre, print.along, print.halfSize + terrain.cellSize()) ||
               within(Vec2(print.dent.pose.position), print.along, Vec2(glm::length(print.dent.halfSize))) ||
               (sole.key != 0 && within(Vec2(sole.centre), sole.along, sole.halfSize + Vec2(sole.endRadius, 0) + rim));
    };
    return terrain.held(cell) && std::none_of(footprints.begin(), footprints.end(), holds);
}

}  // namespace berm
