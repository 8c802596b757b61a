#include "render/ground_tree.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

constexpr double kHorizon = 6000;           // m beyond the site, by when the haze has hidden the ground
constexpr int kHighestLevel = 26;           // whose sample indices still fit an int
constexpr std::size_t kPatchesKept = 1500;  // with more than this, those out of use are dropped

}  // namespace

GroundTree::GroundTree(std::shared_ptr<const Site> site, const Settings& settings)
    : image_(std::move(site)), settings_(settings) {
    const double reach = glm::length(image_.site().extent()) + kHorizon;
    while (topLevel_ < kHighestLevel && PatchKey{topLevel_}.cells() * image_.site().cell < reach) ++topLevel_;
}

void GroundTree::accept(std::shared_ptr<const TileImage> tile) {
    const std::optional<SampleRange> changed = image_.accept(std::move(tile));
    if (!changed) return;
    for (int level = 0; level <= topLevel_; ++level) {
        const int reach = patchReach(level, image_.site().cell);
        const double cells = PatchKey{level}.cells();
        const glm::ivec2 low(glm::floor(Vec2(changed->low - reach) / cells));
        const glm::ivec2 high(glm::floor(Vec2(changed->high + reach) / cells));
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                kept_.erase({level, x, y});
                nearWork_.insert({level, x, y});
            }
        }
    }
}

std::vector<GroundPatch> GroundTree::select(const Vec3& eye, const Frustum& frustum) {
    ++selections_;
    if (kept_.size() > kPatchesKept) {
        std::erase_if(kept_, [&](const auto& entry) { return entry.second.lastUse + 8 < selections_; });
    }
    std::vector<GroundPatch> chosen;
    // The root is centred on the origin, so it has no key of its own.
    for (int k = 0; k < 4; ++k) visit({topLevel_, -(k % 2), -(k / 2)}, eye, frustum, chosen);
    return chosen;
}

void GroundTree::visit(const PatchKey& key, const Vec3& eye, const Frustum& frustum, std::vector<GroundPatch>& chosen) {
    const bool nearWork = nearWork_.contains(key);
    Kept& kept = kept_[key];
    if (!kept.patch.mesh) kept.patch = makeGroundPatch(image_, key, nearWork);
    kept.lastUse = selections_;
    const GroundPatch& patch = kept.patch;

    // Finer patches may find peaks and pits that fall between this one's vertices.
    const double size = key.cells() * image_.site().cell;
    const double doubt = patch.flat ? 0 : size / 2;
    const Vec3 low(Vec2(patch.origin), patch.lowest), high(Vec2(patch.origin) + size, patch.highest);
    if (!frustum.touches(low - Vec3(0, 0, doubt), high + Vec3(0, 0, doubt))) return;

    // A flat patch is split only to keep huge triangles, which interpolate poorly, away from the eye.
    const double detail = patch.flat ? 0.25 : nearWork ? settings_.workedDetail : settings_.groundDetail;
    const int finest = patch.flat ? 4 : patch.worked ? settings_.finestLevel : 1;
    if (key.level <= finest || glm::distance(eye, glm::clamp(eye, low, high)) > detail * size) {
        chosen.push_back(patch);
        return;
    }
    const int nearest = (eye.x > low.x + size / 2 ? 1 : 0) + (eye.y > low.y + size / 2 ? 2 : 0);
    for (int k = 0; k < 4; ++k) {
        const int child = k ^ nearest;
        visit({key.level - 1, 2 * key.x + child % 2, 2 * key.y + child / 2}, eye, frustum, chosen);
    }
}

}  // namespace berm::render
