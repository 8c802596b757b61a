#include "render/ground_image.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {

GroundImage::GroundImage(std::shared_ptr<const Site> site) : site_(std::move(site)) {
    double sum = 0;
    for (int i = 0; i < site_->columns; ++i) sum += site_->height(i, 0) + site_->height(i, site_->rows - 1);
    for (int j = 0; j < site_->rows; ++j) sum += site_->height(0, j) + site_->height(site_->columns - 1, j);
    rimHeight_ = sum / (2.0 * (site_->columns + site_->rows));
}

std::optional<SampleRange> GroundImage::accept(std::shared_ptr<const TileImage> tile) {
    std::shared_ptr<const TileImage>& held = tiles_[{tile->x, tile->y}];
    const glm::ivec2 first = glm::ivec2(tile->x, tile->y) * kTileSize;
    const glm::ivec2 end = glm::min(first + kTileSize, glm::ivec2(site_->columns, site_->rows));
    std::optional<SampleRange> changed;
    for (int j = first.y; j < end.y; ++j) {
        for (int i = first.x; i < end.x; ++i) {
            const int k = (j - first.y) * kTileSize + i - first.x;
            const float height = held ? held->height[k] : static_cast<float>(site_->height(i, j));
            if (tile->height[k] == height && tile->loose[k] == (held ? held->loose[k] : 0)) continue;
            const double rise = tile->height[k] - site_->height(i, j);
            riseRange_ = {std::min(riseRange_.x, rise), std::max(riseRange_.y, rise)};
            const glm::ivec2 at(i, j);
            changed =
                changed ? SampleRange{glm::min(changed->low, at), glm::max(changed->high, at)} : SampleRange{at, at};
        }
    }
    held = std::move(tile);
    return changed;
}

GroundSample GroundImage::sample(int i, int j) const {
    const int column = std::clamp(i, 0, site_->columns - 1), row = std::clamp(j, 0, site_->rows - 1);
    const double start = site_->height(column, row);
    if (column != i || row != j) {
        const double beyond = glm::length(Vec2(i - column, j - row)) / (0.25 * (site_->columns + site_->rows));
        return {.start = std::lerp(start, rimHeight_, glm::smoothstep(0.0, 1.0, beyond))};
    }
    const auto found = tiles_.find({i / kTileSize, j / kTileSize});
    if (found == tiles_.end()) return {.start = start};
    const int k = j % kTileSize * kTileSize + i % kTileSize;
    return {start, found->second->height[k] - static_cast<float>(start), found->second->loose[k]};
}

double GroundImage::height(const Vec2& point) const {
    constexpr double kFarthest = 1e9;  // samples, so that an index fits an int
    const Vec2 at = glm::clamp(point / site_->cell, -kFarthest, kFarthest), corner = glm::floor(at);
    const Vec2 share = at - corner;
    const auto heightAt = [&](int di, int dj) {
        const GroundSample ground = sample(static_cast<int>(corner.x) + di, static_cast<int>(corner.y) + dj);
        return ground.start + ground.rise;
    };
    return std::lerp(std::lerp(heightAt(0, 0), heightAt(1, 0), share.x),
                     std::lerp(heightAt(0, 1), heightAt(1, 1), share.x), share.y);
}

}  // namespace berm::render
