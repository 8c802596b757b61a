#include "physics/worksite/design.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace berm {

Vec2 nearestOnOutline(const std::vector<Vec2>& outline, const Vec2& point) {
    Vec2 nearest = outline.front();
    double least = kInfinity;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 &from = outline[k], along = outline[(k + 1) % outline.size()] - from;
        const double share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-18);
        const Vec2 foot = from + std::clamp(share, 0.0, 1.0) * along;
        const double apart = glm::dot(point - foot, point - foot);
        if (apart < least) nearest = foot;
        least = std::min(least, apart);
    }
    return nearest;
}

double distanceOutside(const std::vector<Vec2>& outline, const Vec2& point) {
    bool inside = false;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 &a = outline[k], &b = outline[(k + 1) % outline.size()];
        if ((a.y > point.y) == (b.y > point.y)) continue;
        if (point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) inside = !inside;
    }
    return (inside ? -1 : 1) * glm::distance(point, nearestOnOutline(outline, point));
}

std::optional<double> Earthwork::heightAt(const Vec2& point, double ground) const {
    constexpr double kOnTheLine = 1e-6;  // m
    const double outside = distanceOutside(outline, point);
    if (surface) return outside <= kOnTheLine ? surface->heightAt(point) : std::nullopt;
    if (outside <= kOnTheLine) return floorAt(point);
    const double foot = floorAt(nearestOnOutline(outline, point)), climb = outside * std::tan(side);
    if (climb >= std::abs(ground - foot)) return std::nullopt;
    return foot + std::copysign(climb, ground - foot);
}

std::optional<double> designHeight(const Design& design, const Site& site, const Vec2& point) {
    std::optional<double> ground;  // which a surface does not need, and wide ground may have to fetch
    for (std::size_t k = design.size(); k-- > 0;) {
        if (!ground && !design[k].surface) ground = startingHeight(site, point);
        if (const auto height = design[k].heightAt(point, ground.value_or(0))) return height;
    }
    return std::nullopt;
}

double startingHeight(const Site& site, const Vec2& point) {
    if (site.flat()) return 0;
    const Vec2 place = glm::clamp(point, Vec2(0), site.extent()) / site.cell;
    const int i = std::min(static_cast<int>(place.x), site.columns - 2);
    const int j = std::min(static_cast<int>(place.y), site.rows - 2);
    const auto along = [&](int row) { return std::lerp(site.height(i, row), site.height(i + 1, row), place.x - i); };
    return std::lerp(along(j), along(j + 1), place.y - j);
}

}  // namespace berm
