#include "render/ground/tufts.hpp"

#include <algorithm>
#include <cmath>

#include "render/ground/crumbs.hpp"
#include "render/ground/ground_photo.hpp"

namespace berm::render {
namespace {

constexpr Technique kTufts{.vertex = "tuft.vert", .fragment = "tuft.frag", .order = 25, .twoSided = true};
constexpr Technique kGradedTufts{
    .vertex = "tuft.vert", .fragment = "tuft.frag", .order = 25, .variant = 1, .twoSided = true};
constexpr double kPlot = 8;   // m
constexpr int kTries = 1600;  // places in a plot where something may stand

// A vertex's `surface` is its linear colour and how open it is. Its `cover` is its root, and 1 for a blade of grass.
void addTuft(Mesh& mesh, const glm::vec3& root, float height, int blades, const glm::vec4& photo, Dice& dice) {
    const glm::vec3 usual =
        glm::mix(glm::vec3(0.062F, 0.105F, 0.026F), glm::vec3(0.17F, 0.165F, 0.06F), dice() * dice());
    const glm::vec3 colour = glm::mix(usual, glm::vec3(photo), photo.a);
    for (int k = 0; k < blades; ++k) {
        const float angle = dice(0, 6.283F), length = height * dice(0.6F, 1.2F), lean = dice(0.1F, 0.8F);
        const glm::vec3 out(std::cos(angle), std::sin(angle), 0), side = 0.008F * glm::vec3(-out.y, out.x, 0);
        const glm::vec3 foot = root + dice(0, 0.07F) * out, normal = glm::normalize(0.45F * out + glm::vec3(0, 0, 1));
        const std::uint32_t first = mesh.add({foot - side, normal, {0.75F * colour, 0.7F}, {root, 1}});
        mesh.add({foot + side, normal, {0.75F * colour, 0.7F}, {root, 1}});
        mesh.add(
            {foot + length * (lean * out + glm::vec3(0, 0, 1)), normal, {dice(1.1F, 1.7F) * colour, 1}, {root, 1}});
        mesh.addTriangle(first, first + 1, first + 2);
    }
}

void addPebble(Mesh& mesh, const glm::vec3& root, const glm::vec3& soil, Dice& dice) {
    const float radius = 0.011F + 0.04F * std::pow(dice(), 5.0F);
    const std::size_t first = mesh.vertices.size();
    addLump(mesh, {root, {0, 0, 1}, {0, 0, 1, 0}, {root, 0}}, radius, radius > 0.02F, dice);
    const glm::vec3 colour = stoneColour(1.5F * soil, dice());
    for (std::size_t k = first; k < mesh.vertices.size(); ++k)
        mesh.vertices[k].surface = {colour, mesh.vertices[k].surface.z};
}

}  // namespace

bool Tufts::undisturbed(const Vec2& point) const {
    const glm::ivec2 nearest(glm::round(point / ground_.site().cell));
    const GroundSample sample = ground_.sample(nearest.x, nearest.y);
    return sample.loose < 0.01F && std::abs(sample.rise) < 0.01F;
}

Tufts::Plot Tufts::sow(const glm::ivec2& square) const {
    const Vec2 corner = Vec2(square) * kPlot;
    const SoilLook& top = ground_.palette().lookAtDepth(0);
    const float pebbly = top.turf || top.grain == SoilGrain::sand ? 0 : top.stony() ? 0.5F : 0.16F;
    Plot plot{.origin = {corner, ground_.startHeight(corner)}};
    Mesh mesh;
    for (int k = 0; k < kTries; ++k) {
        Dice dice = diceAt(square, k + 1);
        const Vec2 point = corner + kPlot * Vec2{dice(), dice()};
        const Vec2 outside = glm::max(-point, point - ground_.site().extent());
        const auto beyond = static_cast<float>(std::max(outside.x, outside.y));
        const float clumps = groundNoise(point, 3, 7), luck = dice();
        // On a stripped site, weeds come back in clumps, from the rim inward.
        const float weeds =
            top.granular() ? 0 : 0.1F * std::max(0.0F, clumps - 0.62F + 0.7F * glm::smoothstep(-6.0F, 0.0F, beyond));
        // On a photo there is grass where that is green, and nothing else.
        const glm::vec4 photo = photoAlbedo(ground_.site(), point);
        if (photo.a > 0 && luck >= greenness(photo)) continue;
        const bool lawn = top.turf || beyond > 1 || photo.a > 0, grass = luck < (lawn ? 0.75F + 0.4F * clumps : weeds);
        if ((!grass && (lawn || luck < 1 - pebbly * (1 - clumps))) || !undisturbed(point)) continue;
        const double height = ground_.startHeight(point);
        const Vec2 slope =
            (Vec2(ground_.startHeight(point + Vec2(0.3, 0)), ground_.startHeight(point + Vec2(0, 0.3))) - height) / 0.3;
        if (glm::length(slope) > (top.turf ? 0.9 : 0.3)) continue;
        const glm::vec3 root(Vec3(point, height) - plot.origin);
        if (grass) addTuft(mesh, root, dice(0.06F, 0.12F) + 0.06F * std::max(clumps, 0.0F), lawn ? 6 : 14, photo, dice);
        if (!grass) addPebble(mesh, root, ground_.palette().atDepth(0), dice);
        plot.roots.push_back(point);
    }
    if (!mesh.indices.empty()) plot.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return plot;
}

void Tufts::noteChange(const SampleRange& range) {
    const double cell = ground_.site().cell;
    const glm::ivec2 low(glm::floor(Vec2(range.low - 1) * cell / kPlot)),
        high(glm::floor(Vec2(range.high + 1) * cell / kPlot));
    for (auto& [key, plot] : plots_) {
        if (key.first >= low.x && key.first <= high.x && key.second >= low.y && key.second <= high.y)
            plot.doubtful = true;
    }
}

void Tufts::plan(const Frustum& seen, bool graded, FramePlan& plan) {
    const Vec3& eye = plan.origin;
    std::erase_if(plots_, [&](const auto& entry) {
        return glm::distance(Vec2(entry.second.origin), Vec2(eye)) > 2 * reach_ + kPlot;
    });
    const glm::ivec2 low(glm::floor((Vec2(eye) - reach_) / kPlot)), high(glm::floor((Vec2(eye) + reach_) / kPlot));
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const Vec2 corner = Vec2(x, y) * kPlot, nearest = glm::clamp(Vec2(eye), corner, corner + kPlot);
            const double height = ground_.startHeight(nearest);
            if (glm::distance(Vec3(nearest, height), eye) > reach_) continue;
            if (!seen.touches({corner, height - kPlot / 2}, {corner + kPlot, height + kPlot / 2})) continue;
            const auto [found, fresh] = plots_.try_emplace({x, y});
            Plot& plot = found->second;
            if (fresh || plot.doubtful) {
                Plot sown = sow({x, y});
                if (fresh || sown.roots != plot.roots)
                    plot = std::move(sown);  // or the device keeps the mesh that it has
            }
            plot.doubtful = false;
            if (!plot.mesh) continue;
            Instance instance = plan.place({plot.origin});
            instance.a.x = static_cast<float>(reach_);
            plan.draws.push_back({.technique = graded ? &kGradedTufts : &kTufts,
                                  .mesh = plot.mesh,
                                  .instance = instance,
                                  .shown = kOnScreens});
        }
    }
}

}  // namespace berm::render
