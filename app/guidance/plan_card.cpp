#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/guidance/cards.hpp"
#include "app/guidance/diagram_pane.hpp"
#include "render/common/cut_fill_colours.hpp"

namespace berm {
namespace {

constexpr ImU32 kRim = IM_COL32(255, 255, 255, 255), kFloor = IM_COL32(255, 255, 255, 150);
constexpr ImU32 kTool = IM_COL32(200, 206, 214, 150);
constexpr ImU32 kHatch = IM_COL32(205, 210, 216, 200), kDark = IM_COL32(12, 15, 20, 220);

void fillPlot(const Canvas& card, const DiagramPane& pane, const PlanMap::Plot& plot) {
    ImDrawList& list = card.list();
    list.PrimReserve(static_cast<int>(plot.triangles.size()), static_cast<int>(plot.nodes.size()));
    for (const std::uint16_t node : plot.triangles)
        list.PrimWriteIdx(static_cast<ImDrawIdx>(list._VtxCurrentIdx + node));
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    for (const PlanMap::Node& node : plot.nodes)
        list.PrimWriteVtx(card.pixel(pane.place({node.at, 0})), white, inkOf(node.colour));
}

void drawPlots(const Canvas& card, const DiagramPane& pane, const Box& reach, std::vector<const PlanMap::Plot*> plots) {
    std::erase_if(plots, [&](const PlanMap::Plot* plot) { return !reach.holds(pane.place({plot->middle, 0})); });
    for (const PlanMap::Plot* plot : plots) fillPlot(card, pane, *plot);
    for (const PlanMap::Plot* plot : plots) {
        for (const auto& [from, to] : plot->hatching) pane.line({from, 0}, {to, 0}, kHatch, 0.06F);
        for (const auto& [from, to] : plot->rim) pane.line({from, 0}, {to, 0}, kRim, 0.09F);
    }
}

// Where each shape's floor meets its sides.
void drawFloors(const DiagramPane& pane, const Design& design) {
    for (const Earthwork& work : design) {
        for (std::size_t k = 0; !work.surface && k < work.outline.size(); ++k)
            pane.line({work.outline[k], 0}, {work.outline[(k + 1) % work.outline.size()], 0}, kFloor, 0.06F);
    }
}

void drawHintLane(const DiagramPane& pane, const GuidanceFrame& frame) {
    if (!frame.hint || frame.hint->pass == nullptr) return;
    const levelling::PassHint& pass = *frame.hint->pass;
    const double half = frame.tool.width / 2, end = pass.lane.length;
    pane.path(std::array{pass.edgeAt(0, half), pass.edgeAt(end, half), pass.edgeAt(end, -half), pass.edgeAt(0, -half),
                         pass.edgeAt(0, half)},
              kHintInk, 0.12F);
}

// `way` is a unit vector, with y down.
void drawPointer(const Canvas& card, ImVec2 centre, ImVec2 way, float size, ImU32 colour) {
    const auto at = [&](float along, float aside) {
        return ImVec2(centre.x + size * (along * way.x - aside * way.y),
                      centre.y + size * (along * way.y + aside * way.x));
    };
    card.polygon(std::array{at(1, 0), at(-0.6F, 0.7F), at(-0.6F, -0.7F)}, colour);
}

ImVec2 onCanvas(const Vec2& way, const PlanFraming& framing) {
    return {static_cast<float>(way.x * framing.up.y - way.y * framing.up.x),
            static_cast<float>(-glm::dot(way, framing.up))};
}

void drawNorth(const Canvas& card, ImVec2 centre, const PlanFraming& framing) {
    const ImVec2 north = onCanvas({0, 1}, framing);
    card.disc(centre, 1.2F, kDark);
    drawPointer(card, {centre.x + 0.8F * north.x, centre.y + 0.8F * north.y}, north, 0.42F, ink::kWarning);
    card.text({centre.x, centre.y - 0.5F}, "N", ink::kText, kCentre);
}

// For when none of the design is in view.
void pointToDesign(const Canvas& card, const DiagramPane& pane, const Box& box, const GuidanceFrame& frame,
                   const PlanFraming& framing) {
    const Vec2 edge = frame.edge.middle();
    Vec2 nearest(kInfinity);
    for (const Earthwork& work : frame.model.worksite.design) {
        const Vec2 point = nearestOnOutline(work.outline, edge);
        if (glm::distance(point, edge) < glm::distance(nearest, edge)) nearest = point;
    }
    if (frame.edge.above[EdgeFigures::kMiddle] || box.holds(pane.place({nearest, 0}))) return;
    const ImVec2 way = onCanvas(glm::normalize(nearest - framing.centre), framing);
    const float reach =
        1 / std::max(std::abs(way.x) / (box.width() / 2 - 0.8F), std::abs(way.y) / (box.height() / 2 - 0.8F));
    pane.caption({box.from.x + 0.3F, box.from.y + 0.3F},
                 fmt::format("Design {:.0f} {}", glm::distance(nearest, edge) / frame.units.heightUnit(),
                             frame.units.heightName()),
                 ink::kAccent);
    drawPointer(card, {box.centre().x + reach * way.x, box.centre().y + reach * way.y}, way, 0.65F, ink::kAccent);
}

void drawMap(const Canvas& card, const Box& box, const GuidanceFrame& frame, PlanMap& map, const PlanFraming& framing) {
    const double scale = box.width() / framing.width;
    const DiagramPane pane(card, box, {framing.centre, 0}, scale * Vec3(framing.up.y, -framing.up.x, 0),
                           {scale * framing.up, 0});
    const double radius = std::hypot(box.width(), box.height()) / 2 / scale;
    drawPlots(card, pane, box.grown(static_cast<float>(scale * map.plotSize() / std::numbers::sqrt2)),
              map.plotsRound(framing.centre, radius, frame.ground, frame.offset));
    drawFloors(pane, frame.model.worksite.design);
    drawHintLane(pane, frame);
    for (const Bulk::Box& part : frame.bulk.boxes()) {
        if (part.tool) pane.hull(part.corners(frame.machine), kTool, kDark);
    }
    pane.machine(frame.build, frame.bulk, frame.machine, 0.85F);
    pane.line(frame.edge.points.front(), frame.edge.points.back(), kDark, 0.42F);
    pane.line(frame.edge.points.front(), frame.edge.points.back(), kRim, 0.2F);
    drawNorth(card, {box.to.x - 1.4F, box.from.y + 1.4F}, framing);
    pane.scaleBar(frame.units.heightUnit(), frame.units.heightName());
    pointToDesign(card, pane, box, frame, framing);
}

void drawKey(const Canvas& card, ImVec2 corner) {
    constexpr float kSwatch = 0.5F;
    constexpr std::array kHeights{2.0, 0.4, 0.08, 0.0, -0.08, -0.4, -2.0};  // m
    float x = corner.x - card.text(corner, "Fill", ink::kDim, kRight) - 0.25F - kSwatch * kHeights.size();
    card.text({x - 0.25F, corner.y}, "Cut", ink::kDim, kRight);
    for (const double above : kHeights) {
        card.box({x, corner.y + 0.2F}, {x + kSwatch, corner.y + 0.85F}, inkOf(render::cutFillShade(above)));
        x += kSwatch;
    }
}

}  // namespace

void drawPlan(const Canvas& card, const Box& box, const GuidanceFrame& frame, PlanMap& map,
              const PlanFraming& framing) {
    drawMap(card, {box.from, {box.to.x, box.to.y - kPlanFooter}}, frame, map, framing);
    const std::array<std::string, 3> place = frame.units.place(frame.edge.middle());
    const auto write = [&](ImVec2 at, const char* name, const std::string& value) {
        card.text(at, name, ink::kDim);
        card.text({at.x + 1, at.y}, value);
    };
    const float last = box.to.y - 1, first = last - Canvas::kLine;
    write({box.from.x, first}, "E", place[0]);
    write({box.centre().x + 0.2F, first}, "N", place[1]);
    write({box.from.x, last}, "Z", place[2] + " " + frame.units.heightName());
    drawKey(card, {box.to.x, last});
}

}  // namespace berm
