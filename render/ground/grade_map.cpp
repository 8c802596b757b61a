#include "render/ground/grade_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/common/cut_fill_colours.hpp"
#include "render/common/in_parallel.hpp"

namespace berm::render {
namespace {

constexpr int kSide = GradeTile::kSide;
constexpr double kFinest = 0.1;         // the side of a texel, m
constexpr int kSpare = 4;               // tiles that are kept on each side of a window, for a subject that swings about
constexpr int kLastFetched = 3;         // beyond this window, wide ground is read from its rough copy
constexpr double kHatching = 1 / 45.0;  // its least spacing, in heights of the picture

double spacingOf(int level) {
    return std::ldexp(kFinest, level);
}

// A rough copy that is much coarser than the texels would give false colours.
int lastColoured(const Site& site) {
    return site.wide && site.wide->roughSpacing() > 1.5 * spacingOf(kLastFetched + 1) ? kLastFetched : kGradeLevels - 1;
}

}  // namespace

GradeMap::GradeMap(const Design& design, const GroundImage& ground, bool rich)
    : ground_(ground),
      footprints_(footprintsOf(design, ground)),
      tilesAcross_(rich ? 16 : 12),
      texture_(std::make_shared<Texture>(PixelSize{tilesAcross_ * kSide, tilesAcross_ * kSide * kGradeLevels},
                                         Texture::Sampling::table)) {}

// How far from the subject a window is sure to reach, less a texel to filter with, m.
double GradeMap::reachOf(int level) const {
    return ((tilesAcross_ - 1) * kSide / 2.0 - 2) * spacingOf(level);
}

int GradeMap::levelsFor(const Vec2& centre) const {
    const auto farthest = [&](const Vec2& low, const Vec2& high) {
        const Vec2 apart = glm::max(centre - low, high - centre);
        return std::max(apart.x, apart.y);
    };
    const Site& site = ground_.site();
    double wanted = site.gaps ? farthest(Vec2(0), site.extent()) : 0;
    for (const Footprint& footprint : footprints_) wanted = std::max(wanted, farthest(footprint.low, footprint.high));
    int levels = 1;
    while (levels < kGradeLevels && reachOf(levels - 1) < wanted + spacingOf(levels)) ++levels;
    return levels;
}

bool GradeMap::touches(const Vec2& low, const Vec2& high) const {
    const Site& site = ground_.site();
    if (high.x <= 0 || high.y <= 0 || low.x >= site.extent().x || low.y >= site.extent().y) return false;
    const auto near = [&](const Footprint& footprint) { return footprint.touches(low - kFinest, high + kFinest); };
    return site.gaps || (offset_ && std::any_of(footprints_.begin(), footprints_.end(), near));
}

void GradeMap::noteChange(const SampleRange& range) {
    const double cell = ground_.site().cell;
    for (int level = 0; level < kGradeLevels; ++level) {
        Window& window = windows_.at(level);
        const auto tileAt = [&](const glm::ivec2& sample) {
            return glm::ivec2(glm::floor((Vec2(sample) * cell / spacingOf(level) + 0.5) / double{kSide}));
        };
        const glm::ivec2 low = tileAt(range.low - 1), high = tileAt(range.high + 1);
        for (int x = low.x; x <= high.x; ++x) {
            const auto end = window.tiles.upper_bound({x, high.y});
            for (auto held = window.tiles.lower_bound({x, low.y}); held != end; ++held) {
                if (held->second.tile.designed()) window.stale = held->second.stale = true;
            }
        }
    }
}

GradeTile GradeMap::make(int level, const Key& key) const {
    const Site& site = ground_.site();
    const double spacing = spacingOf(level);
    const Vec2 first = Vec2(key.first, key.second) * (kSide * spacing);
    if (!touches(first - spacing, first + kSide * spacing)) return {};
    const bool coloured = offset_ && level <= lastColoured(site);
    return {ground_, coloured ? footprints_ : std::span<const Footprint>(), first, spacing,
            !site.wide || level <= kLastFetched ? HeightSource::exact : HeightSource::rough};
}

void GradeMap::follow(std::optional<double> offset) {
    if (offset == offset_) return;
    if (offset.has_value() != offset_.has_value()) windows_ = {};
    offset_ = offset;
    for (Window& window : windows_) {
        window.stale = true;
        for (auto& [key, held] : window.tiles) held.stale = true;
    }
}

// Returns the window's corner.
glm::ivec2 GradeMap::renew(int level, const Vec2& centre) {
    Window& window = windows_.at(level);
    const glm::ivec2 corner = glm::ivec2(glm::round(centre / (kSide * spacingOf(level)))) - tilesAcross_ / 2;
    const bool moved = std::exchange(window.corner, corner) != corner;
    if (!std::exchange(window.stale, false) && !moved) return corner;
    std::erase_if(window.tiles, [&](const auto& entry) {
        const glm::ivec2 place = glm::ivec2(entry.first.first, entry.first.second) - corner;
        return std::min(place.x, place.y) < -kSpare || std::max(place.x, place.y) >= tilesAcross_ + kSpare;
    });

    std::vector<std::pair<Key, Held*>> stale, copied;
    for (int k = 0; k < tilesAcross_ * tilesAcross_; ++k) {
        const Key key(corner.x + k / tilesAcross_, corner.y + k % tilesAcross_);
        Held& held = window.tiles[key];
        if (held.stale || moved) copied.emplace_back(key, &held);
        if (std::exchange(held.stale, false)) stale.emplace_back(key, &held);
    }
    const auto remake = [&](std::size_t k) {
        Held& held = *stale[k].second;
        if (!std::exchange(held.made, true)) held.tile = make(level, stale[k].first);
        held.tile.measure(ground_, offset_.value_or(0));
    };
    inParallel(stale.size(), remake, std::ssize(stale) > tilesAcross_ ? planningThreads() : 1);
    for (const auto& [key, held] : copied)
        held->tile.copyTo(*texture_, kSide * (glm::ivec2(key.first, key.second + level * tilesAcross_) - corner));
    return corner;
}

void GradeMap::plan(const Camera& camera, std::optional<double> offset, SoilUniforms& uniforms, FramePlan& plan) {
    follow(offset);
    const Vec2 centre = glm::clamp(Vec2(camera.subject), Vec2(0), ground_.site().extent()), eye(plan.origin);
    const int levels = levelsFor(centre);
    for (int level = 0; level < levels; ++level) {
        const double spacing = spacingOf(level);
        const Vec2 low = (Vec2(renew(level, centre) * kSide) - 0.5) * spacing;
        uniforms.gradeWindows.at(level) = {low - eye, 1 / (tilesAcross_ * kSide * spacing), 0};
    }
    uniforms.grade = {centre - eye, 1 / reachOf(0), levels};

    // A power of two, so that the stripes stay put as the eye moves, and repeat in 1024 m.
    const double seen = 2 * camera.halfHeight * glm::distance(camera.eye, camera.subject);
    const double stripes = std::exp2(std::clamp(std::ceil(std::log2(kHatching * seen + 1e-9)), 0.0, 9.0));
    const double farthest = reachOf(lastColoured(ground_.site()));
    uniforms.gradeLook = {1 / stripes, farthest, 1 / std::log(kFarOff / kOnGrade), 0};
    uniforms.gradeColours = {glm::vec4(kOnGradeColour, 1), glm::vec4(kThinCutColour, 1), glm::vec4(kDeepCutColour, 1),
                             glm::vec4(kThinFillColour, 1), glm::vec4(kDeepFillColour, 1)};
    plan.bind(Slot::grade, texture_);
}

}  // namespace berm::render
