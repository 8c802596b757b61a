#include "render/sky/greenery.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/daylight.hpp"
#include "render/ground/ground_photo.hpp"
#include "render/sky/site_bounds.hpp"
#include "render/sky/sky_textures.hpp"

namespace berm::render {
namespace {

constexpr Technique kPlants{
    .vertex = "plant.vert", .fragment = "plant.frag", .layer = Layer::blended, .order = -10, .twoSided = true};

constexpr int kBush = kPlantKinds - 1;
constexpr double kField = 115;  // the usual side of one, m
constexpr double kVerge =
    24;  // round the site, where nothing grows, m. The light level keeps trees smaller on the screen
constexpr double kResowing = 48;      // the eye's move after which the list of plants is made again, m
constexpr double kShadowRange = 140;  // m

// The fields' corners lie on a shaken grid.
Vec2 corner(int x, int y) {
    Chance chance(x, y, 1);
    return kField * Vec2{x + chance(-0.3F, 0.3F) + 0.55, y + chance(-0.3F, 0.3F) + 0.65};
}

}  // namespace

Greenery::Greenery(const Setting& setting, std::vector<Clearing> clearings)
    : ground_(setting.ground),
      rich_(setting.settings.rich),
      treeRange_(rich_ ? 1000 : 330),
      bushRange_(rich_ ? 380 : 140),
      clearings_(std::move(clearings)),
      square_(squareMesh()) {}

void Greenery::add(const Vec2& at, float size, int kind, float tone) {
    if (glm::distance(at, *sownRound_) > (kind == kBush ? bushRange_ : treeRange_) + kResowing) return;
    if (beyondRim(at, ground_.site().extent()) < (rich_ || kind == kBush ? kVerge : 3 * kVerge)) return;
    const auto holds = [&](const Clearing& clearing) { return glm::distance(at, clearing.middle) < clearing.radius; };
    if (std::any_of(clearings_.begin(), clearings_.end(), holds) || photoShows(ground_.site(), at, size / 2)) return;
    plants_.push_back({{at, ground_.startHeightSeen(at, *sownRound_) - 0.03 * size}, size, kind, tone});
}

void Greenery::sowHedge(const Vec2& from, const Vec2& to, int seed) {
    Chance chance(seed, 2);
    const float wooded = chance(0.02F, 0.2F);
    const int count = static_cast<int>(glm::distance(from, to) / (rich_ ? 2.8 : 3.6));
    for (int k = 0; k < count; ++k) {
        const Vec2 at = glm::mix(from, to, 1.0 * k / count) + Vec2{chance(-0.6F, 0.6F), chance(-0.6F, 0.6F)};
        const float size = chance(), tone = chance(), kind = chance();
        if (chance() < wooded) {
            add(at, 9 + 9 * size, kind < 0.55F ? 0 : kind < 0.9F ? 1 : 2, tone);
        } else {
            add(at, 3.8F + 2.6F * size * size, kBush, 0.6F * tone);
        }
    }
}

void Greenery::sowField(int x, int y) {
    Chance chance(x, y, 3);
    for (const Vec2& end : {corner(x + 1, y), corner(x, y + 1)}) {
        const int seed = static_cast<int>(chance(0, 1e6F));
        if (chance() < 0.72F) sowHedge(corner(x, y), end, seed);
    }
    if (chance() > 0.28F) return;
    const float tone = chance(0, 0.5F);
    for (int k = 0; k < (rich_ ? 36 : 8); ++k) {
        const Vec2 at = corner(x, y) + Vec2{chance(0, 60), chance(0, 45)};
        const float size = chance(12, 20);
        add(at, size, k % 2, tone + chance(0, 0.4F));
    }
}

void Greenery::sow(const Vec2& middle) {
    sownRound_ = middle;
    plants_.clear();
    const glm::ivec2 low(glm::floor((middle - treeRange_) / kField) - 2.0),
        high(glm::ceil((middle + treeRange_) / kField));
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) sowField(x, y);
    }
}

std::vector<Instance> Greenery::plan(const Moment& moment, FramePlan& plan) {
    const Vec2 middle = kResowing * glm::round(Vec2(plan.origin) / kResowing);
    if (sownRound_ != middle) sow(middle);

    const Frustum seen = plan.seen();
    const double sight = 1.5 * visibility(moment.shot.weather) + 2 * std::abs(plan.origin.z - moment.camera.subject.z);
    Draw draw{.technique = &kPlants, .mesh = square_, .shown = kSeen, .texture = plantTexture()};
    std::vector<Instance> casters;
    for (const Plant& plant : plants_) {
        const double range = glm::distance(plant.foot, plan.origin),
                     most = plant.kind == kBush ? bushRange_ : treeRange_;
        const bool casts = rich_ && range < kShadowRange && plant.kind < 2;
        const Vec3 reach(plant.size);
        if (range > std::min(most, sight) || !(casts || seen.touches(plant.foot - reach, plant.foot + reach))) continue;
        const double size = plant.size * (1 - glm::smoothstep(0.8 * most, most, range)) *
                            outOfTheWay(plan.origin, plant.foot, plant.size / 2, plant.size, ground_.site().extent());
        if (size <= 0) continue;
        const glm::vec4 position(plant.foot - plan.origin, size);
        draw.instances.push_back({.position = position, .a = {plant.kind, plant.tone, range, 0}});
        if (casts) casters.push_back({.position = position, .a = {1, 1, 1, 0}});
    }
    std::stable_sort(draw.instances.begin(), draw.instances.end(),
                     [](const Instance& a, const Instance& b) { return a.a.z > b.a.z; });
    if (!draw.instances.empty()) plan.draws.push_back(std::move(draw));
    return casters;
}

}  // namespace berm::render
