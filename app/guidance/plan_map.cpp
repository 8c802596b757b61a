#include "app/guidance/plan_map.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/guidance/section.hpp"
#include "render/common/cut_fill_colours.hpp"

namespace berm {
namespace {

constexpr int kCells = 8, kSide = kCells + 1;  // of a plot
constexpr glm::vec3 kPlainGround{0.25, 0.27, 0.29};

using Indices = std::vector<std::uint16_t>;

void addFan(PlanMap::Plot& plot, const Indices& corners) {
    for (std::size_t k = 2; k < corners.size(); ++k)
        plot.triangles.insert(plot.triangles.end(), {corners[0], corners[k - 1], corners[k]});
}

std::uint16_t addNode(PlanMap::Plot& plot, const PlanMap::Node& node) {
    plot.nodes.push_back(node);
    return static_cast<std::uint16_t>(plot.nodes.size() - 1);
}

// A cell that the design's edge crosses is parted along it, so that the colours end sharply.
void addCell(PlanMap::Plot& plot, const Model& model, const std::array<int, 4>& corners) {
    Indices designed, plain;
    std::vector<Vec2> crossings;
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const PlanMap::Node from = plot.nodes[corners[k]], to = plot.nodes[corners[(k + 1) % corners.size()]];
        (from.design ? designed : plain).push_back(static_cast<std::uint16_t>(corners[k]));
        if (from.design.has_value() == to.design.has_value()) continue;
        const Vec2 at = from.design ? designEdge(model, from.at, to.at) : designEdge(model, to.at, from.at);
        designed.push_back(addNode(plot, {at, designHeight(model.worksite.design, *model.site, at)}));
        plain.push_back(addNode(plot, {at}));
        crossings.push_back(at);
    }
    addFan(plot, plain);
    addFan(plot, designed);
    for (std::size_t k = 1; k < crossings.size(); k += 2) plot.rim.push_back({crossings[k - 1], crossings[k]});
}

}  // namespace

double PlanMap::plotSize() const {
    return kCells * spacing_;
}

Vec2 PlanMap::middleOf(const Place& place) const {
    return plotSize() * (Vec2(place.first, place.second) + 0.5);
}

PlanMap::Plot PlanMap::makePlot(const Place& place) const {
    const Site& site = *model_->site;
    Plot plot{.middle = middleOf(place)};
    for (int k = 0; k < kSide * kSide; ++k) {
        const glm::ivec2 sample(place.first * kCells + k % kSide, place.second * kCells + k / kSide);
        const Vec2 at = glm::min(spacing_ * Vec2(sample), site.extent());
        plot.nodes.push_back({at, designHeight(model_->worksite.design, site, at)});
    }
    for (int k = 0; k < kSide * kCells; ++k) {
        if (k % kSide == kCells) continue;
        addCell(plot, *model_, {k, k + 1, k + kSide + 1, k + kSide});
        const Stroke diagonal{plot.nodes[k].at, plot.nodes[k + kSide + 1].at};
        if (k % 2 == 0 && inGap(site, (diagonal[0] + diagonal[1]) / 2.0)) plot.hatching.push_back(diagonal);
    }
    return plot;
}

// Slopes that face north-west are lit, so that heaps and trenches show. Made-up ground has no cut or fill.
void PlanMap::colour(Plot& plot, const LiveGround& ground, double offset) const {
    for (Node& node : plot.nodes) {
        const double height = ground.height(node.at);
        const double rise = (height - ground.height(node.at + spacing_ * Vec2(-0.35, 0.35))) / (spacing_ / 2);
        const auto light = static_cast<float>(std::clamp(rise, -1.0, 1.0));
        node.colour = node.design && !inGap(*model_->site, node.at)
                          ? render::cutFillShade(height - *node.design - offset) * (0.86F + 0.14F * light)
                          : kPlainGround * (1 + 0.6F * light);
    }
    plot.colouredFor = offset;
}

void PlanMap::noteChanges(const Snapshot& snapshot) {
    const double tileSize = kTileSize * model_->site->cell;
    const double reach = (tileSize + plotSize()) / 2 + spacing_ + model_->site->cell;
    for (const auto& tile : snapshot.tiles) {
        const Vec2 middle = tileSize * (Vec2(tile->x, tile->y) + 0.5);
        for (auto& [place, plot] : plots_) {
            const Vec2 apart = glm::abs(middleOf(place) - middle);
            if (std::max(apart.x, apart.y) < reach) plot.colouredFor.reset();
        }
    }
}

std::vector<const PlanMap::Plot*> PlanMap::plotsRound(const Vec2& centre, double radius, const LiveGround& ground,
                                                      double offset) {
    const double reach = radius + plotSize() / std::numbers::sqrt2;
    std::erase_if(plots_,
                  [&](const auto& entry) { return glm::distance(middleOf(entry.first), centre) > 1.5 * reach; });
    const auto placeOf = [&](const Vec2& at) {
        return glm::ivec2(glm::clamp(at, Vec2(0), model_->site->extent()) / plotSize());
    };
    const glm::ivec2 first = placeOf(centre - radius), last = placeOf(centre + radius);
    std::vector<const Plot*> near;
    for (int j = first.y; j <= last.y; ++j) {
        for (int i = first.x; i <= last.x; ++i) {
            if (glm::distance(middleOf({i, j}), centre) > reach) continue;
            Plot& plot = plots_[{i, j}];
            if (plot.nodes.empty()) plot = makePlot({i, j});
            if (plot.colouredFor != offset) colour(plot, ground, offset);
            near.push_back(&plot);
        }
    }
    return near;
}

}  // namespace berm
