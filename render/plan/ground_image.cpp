#include "render/plan/ground_image.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr double kPlainMove = 0.05;  // m
constexpr float kOpening = 0.004F;   // m: a change of height that bares damp soil
constexpr float kNever = -1e9F;      // s
constexpr int kPageTiles = 32, kPageSamples = kPageTiles * kTileSize;

int indexOf(unsigned i, unsigned j) {
    return static_cast<int>(j % kTileSize * kTileSize + i % kTileSize);
}

void include(std::optional<SampleRange>& range, const glm::ivec2& at) {
    range = range ? SampleRange{glm::min(range->low, at), glm::max(range->high, at)} : SampleRange{at, at};
}

bool alike(const TileImage& a, const TileImage& b, int k) {
    return a.height[k] == b.height[k] && a.loose[k] == b.loose[k] && a.compaction[k] == b.compaction[k] &&
           a.looseColour[k] == b.looseColour[k] && a.crack[k] == b.crack[k];
}

bool untouched(const TileImage& tile, int k, double start) {
    return tile.height[k] == static_cast<float>(start) && tile.loose[k] == 0 && tile.compaction[k] <= 1 &&
           tile.crack[k] == 0;
}

double meanOfRim(const Site& site) {
    const int step = site.wide ? std::max(1, static_cast<int>(site.wide->roughSpacing() / site.cell)) : 1;
    double sum = 0, count = 0;
    for (int i = 0; i < site.columns; i += step, count += 2)
        sum += site.roughHeight(i, 0) + site.roughHeight(i, site.rows - 1);
    for (int j = 0; j < site.rows; j += step, count += 2)
        sum += site.roughHeight(0, j) + site.roughHeight(site.columns - 1, j);
    return sum / count;
}

}  // namespace

GroundImage::GroundImage(std::shared_ptr<const Site> site, Palette palette)
    : site_(std::move(site)), palette_(std::move(palette)), rimHeight_(meanOfRim(*site_)) {
    pagesAcross_ = site_->columns / kPageSamples + 1;
    pages_.resize(static_cast<std::size_t>(pagesAcross_) * (site_->rows / kPageSamples + 1));
}

std::optional<SampleRange> GroundImage::accept(std::shared_ptr<const TileImage> tile, double time) {
    const glm::ivec2 first = glm::ivec2(tile->x, tile->y) * kTileSize;
    if (std::min(first.x, first.y) < 0 || first.x >= site_->columns || first.y >= site_->rows) return std::nullopt;
    std::vector<Held>& page = pages_[first.y / kPageSamples * pagesAcross_ + first.x / kPageSamples];
    page.resize(static_cast<std::size_t>(kPageTiles) * kPageTiles);
    auto& [held, opened] = page[tile->y % kPageTiles * kPageTiles + tile->x % kPageTiles];
    opened.resize(tile->height.size(), kNever);
    time_ = time;
    const glm::ivec2 end = glm::min(first + kTileSize, glm::ivec2(site_->columns, site_->rows));
    std::optional<SampleRange> changed;
    for (int j = first.y; j < end.y; ++j) {
        for (int i = first.x; i < end.x; ++i) {
            const int k = indexOf(i, j);
            if (held && alike(*tile, *held, k)) continue;
            const double start = site_->height(i, j), rise = tile->height[k] - start;
            if (!held && untouched(*tile, k, start)) continue;
            riseRange_ = {std::min(riseRange_.x, rise), std::max(riseRange_.y, rise)};
            const float before = held ? held->height[k] : static_cast<float>(start);
            if (std::abs(tile->height[k] - before) > kOpening) opened[k] = static_cast<float>(time);
            hasCracked_ = hasCracked_ || tile->crack[k] > 0;
            include(changed, {i, j});
            if (std::abs(rise) > kPlainMove) include(moved_, {i, j});
        }
    }
    held = std::move(tile);
    return changed;
}

GroundSample GroundImage::sample(int i, int j, HeightSource source) const {
    const int column = std::clamp(i, 0, site_->columns - 1), row = std::clamp(j, 0, site_->rows - 1);
    const bool rough = source == HeightSource::rough;
    const double start = rough ? site_->roughHeight(column, row) : site_->height(column, row);
    if (column != i || row != j) {
        const double beyond = glm::length(Vec2(i - column, j - row)) / (0.25 * (site_->columns + site_->rows));
        return {.start = std::lerp(start, rimHeight_, glm::smoothstep(0.0, 1.0, beyond))};
    }
    const TileImage* tile = tileAt(i, j);
    if (tile == nullptr) return {.start = start};
    const auto before = static_cast<float>(rough ? site_->height(i, j) : start);
    return {start, tile->height[indexOf(i, j)] - before, tile->loose[indexOf(i, j)]};
}

GroundCover GroundImage::cover(int i, int j) const {
    const Held* held = heldAt(i, j);
    if (held == nullptr) return {palette_.atDepth(0)};
    const TileImage& tile = *held->image;
    const int k = indexOf(i, j);
    const float compaction = tile.compaction[k], opened = held->opened[k];
    const float damp = opened == kNever ? 0 : std::exp(static_cast<float>(std::min(opened - time_, 0.0) / kDryingTime));
    if (tile.loose[k] <= 0) {
        return {palette_.atDepth(site_->height(i, j) - tile.height[k]), false,
                glm::smoothstep(1.0F, 1.012F, compaction), damp, compaction};
    }
    const float packing = compaction / palette_.freshCompaction(tile.looseColour[k]);
    return {linearColour(tile.looseColour[k]), true, glm::smoothstep(1.01F, 1.07F, packing), damp, compaction};
}

float GroundImage::crack(int i, int j) const {
    const TileImage* tile = tileAt(i, j);
    return tile != nullptr ? static_cast<float>(tile->crack[indexOf(i, j)]) / 255 : 0;
}

const GroundImage::Held* GroundImage::heldAt(int i, int j) const {
    if (i < 0 || j < 0 || i >= site_->columns || j >= site_->rows) return nullptr;
    const std::vector<Held>& page = pages_[j / kPageSamples * pagesAcross_ + i / kPageSamples];
    if (page.empty()) return nullptr;
    const Held& held = page[j / kTileSize % kPageTiles * kPageTiles + i / kTileSize % kPageTiles];
    return held.image ? &held : nullptr;
}

const TileImage* GroundImage::tileAt(int i, int j) const {
    const Held* held = heldAt(i, j);
    return held != nullptr ? held->image.get() : nullptr;
}

double GroundImage::height(const Vec2& point) const {
    return heightAt(point, 1);
}

double GroundImage::startHeight(const Vec2& point) const {
    return heightAt(point, 0);
}

double GroundImage::heightSeen(const Vec2& point, const Vec2& eye) const {
    return heightSeen(point, eye, 1);
}

double GroundImage::startHeightSeen(const Vec2& point, const Vec2& eye) const {
    return heightSeen(point, eye, 0);
}

double GroundImage::heightSeen(const Vec2& point, const Vec2& eye, double shareOfRise) const {
    const double roughness = site_->wide ? glm::smoothstep(kExactWithin, kRoughBeyond, glm::distance(point, eye)) : 0;
    if (roughness == 0) return heightAt(point, shareOfRise);
    const double rough = heightAt(point, shareOfRise, HeightSource::rough);
    return roughness == 1 ? rough : std::lerp(heightAt(point, shareOfRise), rough, roughness);
}

double GroundImage::heightAt(const Vec2& point, double shareOfRise, HeightSource source) const {
    constexpr double kFarthest = 1e9;  // samples, so that an index fits an int
    const Vec2 at = glm::clamp(point / site_->cell, -kFarthest, kFarthest), corner = glm::floor(at);
    const Vec2 share = at - corner;
    const auto level = [&](int di, int dj) {
        const GroundSample ground = sample(static_cast<int>(corner.x) + di, static_cast<int>(corner.y) + dj, source);
        return ground.start + shareOfRise * ground.rise;
    };
    return std::lerp(std::lerp(level(0, 0), level(1, 0), share.x), std::lerp(level(0, 1), level(1, 1), share.x),
                     share.y);
}

}  // namespace berm::render
