#include "app/ui/zone_legend.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "physics/soil/strata.hpp"
#include "physics/world/model.hpp"
#include "render/common/overlay_colours.hpp"

namespace berm {
namespace {

constexpr float kWidth = 15.5F, kScaleHeight = 3.7F;

enum class Mark { heading, note, area, dotted, dashes, disc, arrow, scale };

struct Entry {
    Mark mark;
    std::string meaning;
    glm::vec3 colour{1};
    const render::ColourScale* scale = nullptr;
    double factor = 1;  // from the scale's values to those that are written
    int decimals = 2;

    float height() const { return mark == Mark::scale ? kScaleHeight : Canvas::kLine; }
};

ImU32 inkOf(const glm::vec3& colour) {
    return ImColor(colour.r, colour.g, colour.b);
}

void addSection(std::vector<Entry>& entries, const Model* model) {
    entries.push_back({Mark::heading, "Section through the ground"});
    entries.push_back({Mark::dashes, "Starting level, at depth 0"});
    const Strata strata = model != nullptr ? Strata(model->soil, model->layers) : Strata(Soil{.name = "Bank soil"});
    entries.push_back({Mark::dotted, "Loose soil", render::looseSectionColour(colourOf(strata.soil(0)))});
    for (int kind = 0; kind < strata.kinds(); ++kind)
        entries.push_back({Mark::area, strata.soil(kind).name, render::sectionColour(colourOf(strata.soil(kind)))});
    entries.push_back({Mark::area, "Rock", render::kSectionRock});
}

void addForces(std::vector<Entry>& entries) {
    entries.push_back({Mark::heading, "Contact forces"});
    entries.push_back({Mark::arrow, "Soil on a tool", render::kToolForce});
    entries.push_back({Mark::arrow, "Wedge on the ground", render::kPlaneForce});
    entries.push_back({Mark::arrow, "Ground on a track or tyre", render::kSoleForce});
    entries.push_back({Mark::arrow, "Solid on solid", render::kSolidForce});
    const double metre = render::kMetreOfForce / 1000;
    entries.push_back({Mark::note, fmt::format("An arrow of 1 m is {:g} kN,", metre)});
    entries.push_back({Mark::note, fmt::format("and one of 2 m is {:g} kN", 4 * metre)});
}

std::vector<Entry> entriesFor(const Overlays& overlays, const LegendFacts& facts) {
    std::vector<Entry> entries;
    if (overlays.has(Overlay::wedges)) entries.push_back({Mark::area, "Failure wedge", render::kWedgeEdge});
    if (overlays.has(Overlay::planes))
        entries.push_back({Mark::area, "Failure plane, and its angle", render::kFailurePlane});
    if (overlays.has(Overlay::aggregates)) {
        entries.push_back({Mark::disc, "Aggregate of the wedges", render::kWedgeAggregate});
        entries.push_back({Mark::disc, "Carried aggregate", render::kCarriedAggregate});
        entries.push_back({Mark::arrow, "Their travel in half a second", render::kVelocity});
    }
    if (overlays.has(Overlay::fluid)) {
        entries.push_back({Mark::disc, "Fluidized mass, to scale", render::kFluid});
        entries.push_back({Mark::note, "Cut, but not yet a particle"});
    }
    if (overlays.has(Overlay::forces)) addForces(entries);
    if (overlays.has(Overlay::speed)) entries.push_back({Mark::scale, "Particle speed, m/s", {}, &render::kSpeedScale});
    if (overlays.has(Overlay::size)) {
        const bool known = facts.particleDiameter > 0;
        entries.push_back({Mark::scale,
                           known ? "Particle diameter, mm" : "Particle size, % of the usual",
                           {},
                           &render::kSizeScale,
                           known ? 1000 * facts.particleDiameter : 100,
                           0});
    }
    if (overlays.has(Overlay::compaction)) {
        entries.push_back({Mark::scale, "Compaction, % of bank density", {}, &render::kCompactionScale, 100, 0});
        entries.push_back({Mark::note, "Blue is loose, red is packed"});
    }
    if (overlays.has(Overlay::section)) addSection(entries, facts.model);
    return entries;
}

void drawScale(const Canvas& card, float y, const Entry& entry) {
    const auto& stops = entry.scale->stops;
    const float pitch = kWidth / static_cast<float>(stops.size() - 1), top = y + 1.35F, bottom = top + 0.8F;
    for (std::size_t k = 0; k < stops.size(); ++k) {
        const float x = pitch * static_cast<float>(k);
        const bool last = k + 1 == stops.size();
        if (!last)
            card.fade({{x, top}, {x + pitch, bottom}}, inkOf(stops[k].colour), inkOf(stops[k + 1].colour), false);
        const double grain = std::pow(10.0, entry.decimals);
        card.text({x, bottom + 0.2F}, fmt::format("{:g}", std::round(stops[k].value * entry.factor * grain) / grain),
                  ink::kDim, x / kWidth);
    }
}

void drawMark(const Canvas& card, float y, const Entry& entry) {
    const ImU32 colour = inkOf(entry.colour);
    if (entry.mark == Mark::area || entry.mark == Mark::dotted) card.box({0, y - 0.4F}, {1.2F, y + 0.4F}, colour);
    if (entry.mark == Mark::disc) card.disc({0.6F, y}, 0.42F, colour);
    if (entry.mark == Mark::dotted) {
        for (const ImVec2 at : {ImVec2(0.25F, y + 0.15F), ImVec2(0.6F, y - 0.15F), ImVec2(0.95F, y + 0.15F)})
            card.disc(at, 0.11F, inkOf(0.55F * entry.colour));
    }
    if (entry.mark == Mark::dashes) {
        for (const float x : {0.0F, 0.75F}) card.line({x, y}, {x + 0.45F, y}, colour, 0.15F);
    }
    if (entry.mark == Mark::arrow) {
        card.line({0, y}, {0.8F, y}, colour, 0.18F);
        card.polygon(std::array<ImVec2, 3>{{{0.6F, y - 0.33F}, {1.25F, y}, {0.6F, y + 0.33F}}}, colour);
    }
}

float heightOf(const std::vector<Entry>& entries) {
    float height = 1 - Canvas::kLine;
    for (const Entry& entry : entries) height += entry.height();
    return height;
}

void drawEntries(const Canvas& screen, ImVec2 corner, const std::vector<Entry>& entries) {
    if (entries.empty()) return;
    const Canvas card = screen.card(corner, {kWidth, heightOf(entries)});
    float y = 0;
    for (const Entry& entry : entries) {
        const float left = entry.mark == Mark::heading || entry.mark == Mark::scale ? 0 : 1.8F;
        card.text({left, y}, card.shortened(entry.meaning, kWidth - left),
                  entry.mark == Mark::note ? ink::kDim : ink::kText);
        if (entry.scale != nullptr) drawScale(card, y, entry);
        drawMark(card, y + 0.5F, entry);
        y += entry.height();
    }
}

}  // namespace

void drawOverlayLegendAt(const Canvas& screen, ImVec2 corner, const Overlays& overlays, const LegendFacts& facts) {
    drawEntries(screen, corner, entriesFor(overlays, facts));
}

float drawOverlayLegend(const Canvas& screen, ImVec2 size, float floor, const Overlays& overlays,
                        const LegendFacts& facts) {
    const std::vector<Entry> entries = entriesFor(overlays, facts);
    if (entries.empty()) return floor;
    const float top = std::max(floor - heightOf(entries) - 3 * Canvas::kPadding, 0.0F);
    drawEntries(screen, {size.x - kWidth - 3 * Canvas::kPadding, top}, entries);
    return top;
}

}  // namespace berm
