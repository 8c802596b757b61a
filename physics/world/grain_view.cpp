#include "physics/world/grain_view.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <map>
#include <utility>

#include "physics/terrain/tile.hpp"
#include "physics/world/grain_ground.hpp"
#include "physics/world/grain_image.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm {
namespace {

constexpr double kSkinDepth = 1.5;    // of the grains that are drawn, in diameters
constexpr double kSeenToMove = 0.02;  // m/s
constexpr double kFootprint = 0.7;    // each way from a particle, in spacings. Neighbours' overlap

using Samples = std::bitset<kTileArea>;

// By tile: those that have a live particle at the surface.
std::map<int, Samples> liveSamples(const Model& model, const GrainGround& ground) {
    std::map<int, Samples> tiles;
    if (ground.continuum() == nullptr) return tiles;
    const Site& site = *model.site;
    const double spacing = model.grains->diameter;
    for (const dem::Grain& particle : ground.bed().grains) {
        const Vec2 at(particle.position);
        if (std::abs(particle.position.z + spacing / 2 - ground.surface().height(at)) > spacing) continue;
        const glm::ivec2 first(glm::max(glm::ceil((at - kFootprint * spacing) / site.cell), 0.0));
        const glm::ivec2 last =
            glm::min(glm::ivec2((at + kFootprint * spacing) / site.cell), glm::ivec2(site.columns, site.rows) - 1);
        for (int j = first.y; j <= last.y; ++j) {
            for (int i = first.x; i <= last.x; ++i) {
                tiles[j / kTileSize * ground.surface().tileColumns() + i / kTileSize].set(j % kTileSize * kTileSize +
                                                                                          i % kTileSize);
            }
        }
    }
    return tiles;
}

// Sleeping soil has no particles to show that it is spoil, so what lies over the starting ground is drawn as loose.
void markSpoil(const Model& model, TileImage& image) {
    const glm::vec<3, std::uint8_t> colour(255.0 * colourOf(model.surfaceSoil()));
    image.looseColour.fill({colour.r, colour.g, colour.b});
    for (int k = 0; k < kTileArea; ++k) {
        const Vec2 at = Vec2(image.x * kTileSize + k % kTileSize, image.y * kTileSize + k / kTileSize);
        const double over = image.height[k] - startingHeight(*model.site, at * model.site->cell);
        if (over > model.grains->diameter / 2) image.loose[k] = static_cast<float>(over);
    }
}

std::shared_ptr<const TileImage> imageOf(const Model& model, const GrainSurface& surface, int tile,
                                         const Samples& live) {
    auto image = std::make_shared<TileImage>();
    image->x = tile % surface.tileColumns();
    image->y = tile / surface.tileColumns();
    image->compaction.fill(1);
    for (int k = 0; k < kTileArea; ++k) {
        const Vec2 at = Vec2(image->x * kTileSize + k % kTileSize, image->y * kTileSize + k / kTileSize);
        const double height = surface.height(at * model.site->cell) - (live[k] ? model.grains->diameter : 0);
        image->height[k] = static_cast<float>(std::max(height, model.site->rock));
    }
    if (model.grains->continuum) markSpoil(model, *image);
    return image;
}

}  // namespace

void appendGrainImages(const Model& model, const GrainGround& ground, Snapshot& snapshot) {
    const double diameter = model.grains->diameter;
    const auto floats = [](const glm::vec3& value) { return std::array{value.x, value.y, value.z}; };
    snapshot.particleOrigin = Vec3(0);
    for (const dem::Grain& grain : ground.bed().grains) {
        const Vec2 at(grain.position);
        double lowest = kInfinity;
        for (const Vec2& way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)})
            lowest = std::min(lowest, ground.surface().height(at + diameter * way));
        if (grain.position.z < lowest - kSkinDepth * diameter && glm::length(grain.velocity) < kSeenToMove) continue;
        snapshot.particles.push_back(
            {floats(grain.position), static_cast<float>(grain.radius), floats(grain.velocity), grain.id, grain.kind});
        if (model.grains->shape()) setTurn(snapshot.particles.back(), grain.turn);
    }
}

std::vector<std::shared_ptr<const TileImage>> grainTilesChanged(const Model& model, const GrainGround& ground,
                                                                World::TilesSeen& seen) {
    const std::vector<std::uint64_t>& editions = ground.surface().editions();
    const std::map<int, Samples> live = liveSamples(model, ground);
    const Samples none;
    seen.resize(editions.size());
    std::vector<std::shared_ptr<const TileImage>> images;
    auto next = live.begin();
    for (int k = 0; k < std::ssize(editions); ++k) {
        const bool lowered = next != live.end() && next->first == k;
        const Samples& samples = lowered ? (next++)->second : none;
        const std::uint64_t edition = editions[k] + (lowered ? std::hash<Samples>()(samples) : 0);
        if (std::exchange(seen[k], edition) != edition) images.push_back(imageOf(model, ground.surface(), k, samples));
    }
    return images;
}

}  // namespace berm
