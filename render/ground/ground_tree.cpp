#include "render/ground/ground_tree.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/common/in_parallel.hpp"

namespace berm::render {
namespace {

constexpr double kHorizon = 6000;          // m beyond the site, by when the haze has hidden the ground
constexpr int kHighestLevel = 25;          // whose sample indices still fit an int
constexpr std::size_t kPatchesKept = 800;  // with more than this, those out of use are dropped
constexpr double kUnseenShift = 1.5e-3;    // rad: a surface may move this much as its level changes, about a pixel
constexpr double kNearHills = 70;          // m

}  // namespace

// Small patches keep the costly shading to where it is needed; large ones are fewer to draw.
GroundTree::GroundTree(const GroundImage& ground, const Settings& settings)
    : ground_(ground), settings_(settings), quads_(settings.rich ? 32 : 16) {
    const double reach = glm::length(ground.site().extent()) + kHorizon;
    while (topLevel_ < kHighestLevel && PatchKey{topLevel_, 0, 0, quads_}.cells() * ground.site().cell < reach)
        ++topLevel_;
}

// Visits the patches of a level that come within `reach` samples of a range.
template <class Visit>
void GroundTree::visitKeys(int level, const SampleRange& range, int reach, const Visit& visit) const {
    const double cells = PatchKey{level, 0, 0, quads_}.cells();
    const glm::ivec2 low(glm::floor(Vec2(range.low - reach) / cells)),
        high(glm::floor(Vec2(range.high + reach) / cells));
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) visit(PatchKey{level, x, y, quads_});
    }
}

void GroundTree::noteChange(const SampleRange& range) {
    for (int level = 0; level <= topLevel_; ++level) {
        visitKeys(level, range, 2, [&](const PatchKey& key) { worked_.insert(key); });
        visitKeys(level, range, patchReach(level, ground_.site().cell), [&](const PatchKey& key) {
            nearWork_.insert(key);
            if (const auto found = kept_.find(key); found != kept_.end()) found->second.stale = true;
        });
    }
}

void GroundTree::noteMarks(const SampleRange& range) {
    bool fresh = true;
    for (int level = 0; fresh && level <= topLevel_; ++level) {
        fresh = false;
        visitKeys(level, range, 0, [&](const PatchKey& key) { fresh = marked_.insert(key).second || fresh; });
    }
}

void GroundTree::setTint(Tint tint) {
    if (std::exchange(tint_, tint) == tint) return;
    for (auto& [key, kept] : kept_) kept.stale = true;
}

std::vector<GroundPatch> GroundTree::select(const Vec3& eye, const Frustum& frustum) {
    ++selections_;
    if (kept_.size() > kPatchesKept) {
        std::erase_if(kept_, [&](const auto& entry) { return entry.second.lastUse + 8 < selections_; });
    }
    std::vector<PatchKey> chosen;
    // The root is centred on the origin, so it has no key of its own.
    for (int k = 0; k < 4; ++k) visit({topLevel_, -(k % 2), -(k / 2), quads_}, eye, frustum, chosen);

    std::vector<PatchKey> stale;
    for (const PatchKey& key : chosen) {
        if (std::exchange(kept_.at(key).stale, false)) stale.push_back(key);
    }
    inParallel(stale.size(), [&](std::size_t k) { kept_.at(stale[k]).patch = make(stale[k]); });
    std::vector<GroundPatch> patches;
    for (const PatchKey& key : chosen) patches.emplace_back(kept_.at(key).patch).marked = marked_.contains(key);
    return patches;
}

GroundPatch GroundTree::make(const PatchKey& key) const {
    return makeGroundPatch(ground_, key, {nearWork_.contains(key), settings_.rich, tint_});
}

bool GroundTree::splits(const PatchKey& key, const GroundPatch& patch, const Vec3& eye) const {
    const Vec3 nearest =
        glm::clamp(eye, Vec3(Vec2(patch.origin), patch.lowest), Vec3(Vec2(patch.origin) + patch.size, patch.highest));
    const double distance = glm::distance(eye, nearest),
                 unit = patch.size * 16 / quads_;  // the settings count in 16 quads
    if (worked_.contains(key)) return key.level > settings_.finestLevel && distance < settings_.workedDetail * unit;
    if (key.level <= 1) return false;
    if (nearWork_.contains(key) && distance < settings_.groundDetail * unit) return true;
    if (!settings_.rich && marked_.contains(key) && key.level > 2 && distance < 3 * unit) return true;

    // Level ground is split only to keep huge triangles, which interpolate poorly, away from the eye.
    if (patch.size > 20 && distance < 0.4 * patch.size) return true;
    const Site& site = ground_.site();
    if (site.flat()) return false;
    // What the machine stands on is never the rough copy, however even that looks.
    if (sourceOf(site, key) == HeightSource::rough && distance < std::min(settings_.groundDetail * unit, kNearHills))
        return true;
    // Far hills are held to fewer quads, so that a wide site costs little more than a small one.
    const double detail = settings_.groundDetail * std::clamp(kNearHills / std::max(distance, 1.0), 0.4, 2.0);
    if (distance < std::min(patch.coarseness / kUnseenShift, detail * unit)) return true;

    // A mound may hide between the vertices of a patch that looks even.
    const bool onSite = std::min(patch.origin.x, patch.origin.y) >= 0 && patch.origin.x < site.extent().x &&
                        patch.origin.y < site.extent().y;
    return onSite && patch.size > 20 && distance < std::min(detail, settings_.groundDetail) * unit;
}

void GroundTree::visit(const PatchKey& key, const Vec3& eye, const Frustum& frustum, std::vector<PatchKey>& chosen) {
    Kept& kept = kept_[key];
    GroundPatch& patch = kept.patch;
    if (!patch.mesh) patch = make(key);
    kept.lastUse = selections_;

    // Finer patches may find hills that fall between this one's vertices, or work that it is too stale to show.
    const Site& site = ground_.site();
    const Vec2 corner(patch.origin), rise = ground_.riseRange();
    const double hidden =
        site.flat() ? 0 : patch.size / 8 + (sourceOf(site, key) == HeightSource::rough ? site.wide->roughSpacing() : 0);
    const double doubt = hidden + (nearWork_.contains(key) ? rise.y - rise.x : 0);
    if (!frustum.touches({corner, patch.lowest - doubt}, {corner + patch.size, patch.highest + doubt})) return;

    if (!splits(key, patch, eye)) {
        chosen.push_back(key);
        return;
    }
    const int nearest = (eye.x > corner.x + patch.size / 2 ? 1 : 0) + (eye.y > corner.y + patch.size / 2 ? 2 : 0);
    for (int k = 0; k < 4; ++k) {
        const int child = k ^ nearest;
        visit({key.level - 1, 2 * key.x + child % 2, 2 * key.y + child / 2, quads_}, eye, frustum, chosen);
    }
}

}  // namespace berm::render
