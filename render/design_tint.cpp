#include "render/design_tint.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace berm::render {
namespace {

constexpr double kOnGrade = 0.05, kFarOff = 0.6;  // m
constexpr double kMostLooked = 1e5;               // points, in the boxes round the earthworks

// How far its sides may run from its outline, m.
double marginOf(const Earthwork& work, const Site& site) {
    double depth = 0;
    for (const Vec2& corner : work.outline)
        depth = std::max(depth, std::abs(work.floorAt(corner) - startingHeight(site, corner)));
    return std::min((1.3 * depth + 0.2) / std::tan(work.side), 50.0);
}

}  // namespace

glm::vec4 cutFillColour(double above) {
    constexpr glm::vec4 kGreen{0.15, 0.9, 0.3, 0.36}, kYellow{1, 0.85, 0.1, 0.34}, kRed{1, 0.2, 0.1, 0.32};
    constexpr glm::vec4 kPale{0.3, 0.8, 1, 0.36}, kBlue{0.15, 0.3, 1, 0.38};
    if (std::abs(above) <= kOnGrade) return kGreen;
    const auto share = static_cast<float>(std::min((std::abs(above) - kOnGrade) / kFarOff, 1.0));
    return above > 0 ? glm::mix(kYellow, kRed, share) : glm::mix(kPale, kBlue, share);
}

DesignTint::DesignTint(const Design& design, const GroundImage& ground, double quads) : ground_(ground) {
    const Site& site = ground.site();
    std::vector<std::pair<Vec2, Vec2>> boxes;
    double area = 0, boxed = 0;
    for (const Earthwork& work : design) {
        if (work.outline.empty()) continue;
        const double margin = marginOf(work, site);
        Vec2 low(kInfinity), high(-kInfinity);
        area += std::abs(signedArea(work.outline));
        for (std::size_t k = 0; k < work.outline.size(); ++k) {
            low = glm::min(low, glm::clamp(work.outline[k] - margin, Vec2(0), site.extent()));
            high = glm::max(high, glm::clamp(work.outline[k] + margin, Vec2(0), site.extent()));
            area += margin * glm::distance(work.outline[k], work.outline[(k + 1) % work.outline.size()]);
        }
        boxes.emplace_back(low, high);
        boxed += (high.x - low.x) * (high.y - low.y);
    }
    const double finest = std::sqrt(std::max(std::min(area, boxed) / quads, boxed / kMostLooked));
    spacing_ = site.cell * std::max(std::ceil(finest / site.cell), 1.0);

    std::set<std::pair<int, int>> squares;
    for (const auto& [low, high] : boxes) {
        const glm::ivec2 first(low / (kQuads * spacing_)), last(high / (kQuads * spacing_));
        for (int j = first.y; j <= last.y; ++j) {
            for (int i = first.x; i <= last.x; ++i) squares.emplace(i, j);
        }
    }
    for (const auto& [i, j] : squares) {
        Plot plot{.corner = kQuads * spacing_ * Vec2(i, j)};
        for (int k = 0; k < kSide * kSide; ++k) plot.wanted.push_back(designHeight(design, site, pointOf(plot, k)));
        if (std::any_of(plot.wanted.begin(), plot.wanted.end(), [](const auto& height) { return height.has_value(); }))
            plots_.push_back(std::move(plot));
    }
}

void DesignTint::noteChanges(std::span<const SampleRange> changed) {
    for (Plot& plot : plots_) {
        if (touches(changed, plot.corner, plot.corner + kQuads * spacing_, ground_.site().cell)) plot.mesh = nullptr;
    }
}

std::shared_ptr<const Mesh> DesignTint::meshOf(const Plot& plot) const {
    auto mesh = std::make_shared<Mesh>();
    for (int k = 0; k < kSide * kSide; ++k) {
        const Vec2 at = pointOf(plot, k);
        const double height = ground_.height(at);
        mesh->add(
            {.position = {at - plot.corner, height}, .surface = cutFillColour(height - plot.wanted[k].value_or(0))});
    }
    const auto addIfDesigned = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (plot.wanted[a] && plot.wanted[b] && plot.wanted[c]) mesh->addTriangle(a, b, c);
    };
    for (std::uint32_t k = 0; k < kSide * kQuads; ++k) {
        if (k % kSide == kQuads) continue;
        addIfDesigned(k, k + 1, k + kSide + 1);
        addIfDesigned(k, k + kSide + 1, k + kSide);
    }
    return mesh;
}

void DesignTint::plan(FramePlan& plan) {
    for (Plot& plot : plots_) {
        if (!plot.mesh) plot.mesh = meshOf(plot);
        addDecal(plan, kAid, plot.mesh, {plot.corner, 0}, 0.08);
    }
}

}  // namespace berm::render
