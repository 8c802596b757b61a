#include "app/guidance/live_ground.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace berm {

void LiveGround::accept(const Snapshot& snapshot) {
    for (const auto& tile : snapshot.tiles) tiles_[{tile->x, tile->y}] = tile;
}

double LiveGround::sample(int i, int j) const {
    const auto tile = tiles_.find({i / kTileSize, j / kTileSize});
    if (tile == tiles_.end()) return site_->height(i, j);
    return tile->second->height[j % kTileSize * kTileSize + i % kTileSize];
}

double LiveGround::height(const Vec2& point) const {
    const Vec2 place = glm::clamp(point, Vec2(0), site_->extent()) / site_->cell;
    const int i = std::min(static_cast<int>(place.x), site_->columns - 2);
    const int j = std::min(static_cast<int>(place.y), site_->rows - 2);
    const auto along = [&](int row) { return std::lerp(sample(i, row), sample(i + 1, row), place.x - i); };
    return std::lerp(along(j), along(j + 1), place.y - j);
}

bool onSite(const Site& site, const Vec2& point) {
    return point.x >= 0 && point.y >= 0 && point.x <= site.extent().x && point.y <= site.extent().y;
}

bool inGap(const Site& site, const Vec2& point) {
    const Vec2 place = glm::round(point / site.cell);
    return onSite(site, point) && !site.measured(static_cast<int>(place.x), static_cast<int>(place.y));
}

}  // namespace berm
