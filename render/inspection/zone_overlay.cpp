#include "render/inspection/zone_overlay.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/overlay_colours.hpp"
#include "render/plan/zone_lettering.hpp"

namespace berm::render {
namespace {

using Triangle = std::array<Vec3, 3>;

constexpr double kOutline = 0.003, kHairline = 0.0012;
constexpr std::size_t kMostForceLabels = 2;  // of each kind

void shift(ZoneView& zones, std::span<const Vec3> shifts) {
    const auto of = [&](int tool) { return tool >= 0 && tool < std::ssize(shifts) ? shifts[tool] : Vec3(0); };
    for (WedgeView& wedge : zones.wedges) {
        for (Vec3& corner : wedge.right) corner += of(wedge.tool);
        for (Vec3& corner : wedge.left) corner += of(wedge.tool);
    }
    for (AggregateView& aggregate : zones.aggregates) aggregate.centre += of(aggregate.tool);
    for (ForceView& force : zones.forces) force.point += of(force.tool);
    for (FluidView& parcel : zones.fluid) parcel.position += of(parcel.tool);
}

glm::vec4 faded(glm::vec4 colour, float share) {
    colour.a *= share;
    return colour;
}

double radiusOfBall(double mass, double density) {
    return std::cbrt(3 * mass / (4 * kPi * density));
}

std::string massLabel(double mass) {
    return mass >= 1000 ? figureWithUnit(mass / 1000, 2, " t") : figureWithUnit(mass, mass < 10 ? 1 : 0, " kg");
}

// The flank of a tool's wedges that is nearer the eye.
const Triangle& nearFlank(const Pen& pen, std::span<const WedgeView> wedges) {
    const Triangle& right = wedges.front().right;
    const Triangle& left = wedges.back().left;
    return glm::distance(right[0], pen.camera().eye) < glm::distance(left[0], pen.camera().eye) ? right : left;
}

// The strips are drawn as one solid, with hairlines between them.
void drawWedges(Pen& pen, std::span<const WedgeView> wedges, const glm::vec4& edge) {
    for (const WedgeView& wedge : wedges) {
        const auto& [right, left, tool] = wedge;
        for (std::size_t k = 0; k < 3; ++k) {
            const std::size_t next = (k + 1) % 3;
            pen.polygon({right[k], right[next], left[next], left[k]}, kWedge);
            pen.line(right[k], left[k], kOutline, edge);
        }
        pen.line(right[1], right[2], kHairline, faded(edge, 0.5F));
    }
    for (const Triangle* flank : {&wedges.front().right, &wedges.back().left}) {
        const Triangle& corners = *flank;
        pen.polygon({corners[0], corners[1], corners[2]}, faded(kWedge, 1.6F));
        for (std::size_t k = 0; k < 3; ++k) pen.line(corners[k], corners[(k + 1) % 3], kOutline, edge);
    }
}

// An arc from the horizontal up to the plane.
void drawAngle(Pen& pen, const Vec3& edge, const Vec3& end) {
    constexpr int kPieces = 8;
    const Vec3 run(Vec2(end - edge), 0);
    const double angle = std::atan2(end.z - edge.z, glm::length(run));
    const auto onArc = [&](double share) {
        return edge + 0.7 * (std::cos(share * angle) * run + Vec3(0, 0, std::sin(share * angle) * glm::length(run)));
    };
    pen.line(edge, edge + run, kHairline, kVelocity);
    for (int k = 0; k < kPieces; ++k) pen.line(onArc(1.0 * k / kPieces), onArc((k + 1.0) / kPieces), 0.002, kVelocity);
    pen.label(edge + run, figureWithUnit(degrees(angle), 0, "*"), kPlaneEdge,
              glm::dot(run, pen.camera().right()) < 0 ? -1 : 1);
}

void drawPlane(Pen& pen, std::span<const WedgeView> wedges) {
    for (const auto& [right, left, tool] : wedges) {
        pen.polygon({right[0], right[1], left[1], left[0]}, kFailurePlane);
        pen.line(right[0], left[0], kOutline, kPlaneEdge);
        pen.line(right[1], left[1], kOutline, kPlaneEdge);
    }
    pen.line(wedges.front().right[0], wedges.front().right[1], kOutline, kPlaneEdge);
    pen.line(wedges.back().left[0], wedges.back().left[1], kOutline, kPlaneEdge);
    const Triangle& flank = nearFlank(pen, wedges);
    drawAngle(pen, flank[0], flank[1]);
}

bool selected(const Overlays& overlays, int tool) {
    return overlays.selection.kind == Selection::Kind::zone && overlays.selection.tool == tool;
}

void drawWedgesAndPlanes(Pen& pen, std::span<const WedgeView> all, const Overlays& overlays) {
    for (auto first = all.begin(); first != all.end();) {
        const int tool = first->tool;
        const auto end = std::find_if(first, all.end(), [&](const WedgeView& wedge) { return wedge.tool != tool; });
        const bool picked = selected(overlays, tool);
        if (picked || overlays.has(Overlay::wedges)) drawWedges(pen, {first, end}, picked ? kSelected : kWedgeEdge);
        if (overlays.has(Overlay::planes)) drawPlane(pen, {first, end});
        first = end;
    }
}

void drawAggregate(Pen& pen, const AggregateView& aggregate, double density) {
    // A quarter the size of a ball of that much soil, which would hide the wedges.
    const double radius = std::max(0.25 * radiusOfBall(aggregate.mass, density), pen.metres(aggregate.centre, 0.008));
    const glm::vec4& colour = aggregate.carried ? kCarriedAggregate : kWedgeAggregate;
    pen.ball(aggregate.centre, radius, colour);
    pen.arrow(aggregate.centre, 0.5 * aggregate.velocity, 0.004, kVelocity);
    const Vec3 above = aggregate.centre + (radius + pen.metres(aggregate.centre, 0.024)) * pen.camera().up;
    pen.label(above, massLabel(aggregate.mass), colour, 0);
}

// Each parcel is as large as a ball of its soil. A zone's sum stands over the highest of its parcels.
void drawFluid(Pen& pen, const ZoneView& zones, double density) {
    const Vec3& up = pen.camera().up;
    std::vector<std::optional<Vec3>> tops(zones.figures.size());
    for (const FluidView& parcel : zones.fluid) {
        pen.disc(parcel.position, radiusOfBall(parcel.mass, density), kFluid);
        if (parcel.tool < 0 || parcel.tool >= std::ssize(tops)) continue;
        std::optional<Vec3>& top = tops[parcel.tool];
        if (!top || glm::dot(parcel.position - *top, up) > 0) top = parcel.position;
    }
    for (std::size_t tool = 0; tool < tops.size(); ++tool) {
        const std::optional<Vec3>& top = tops[tool];
        const double mass = zones.figures[tool].fluidMass;
        if (top && mass >= 0.05) pen.label(*top + pen.metres(*top, 0.04) * up, massLabel(mass), kFluid, 0);
    }
}

// The largest are labelled, and drawn on top.
void drawForces(Pen& pen, std::span<ForceView> forces) {
    constexpr std::array kColours{kToolForce, kPlaneForce, kSoleForce, kSolidForce};
    const auto span = [](const ForceView& force) {
        return force.force / std::sqrt(std::max(glm::length(force.force), 1e-9) * kMetreOfForce);
    };
    const auto weaker = [](const ForceView& a, const ForceView& b) {
        return glm::length(a.force) < glm::length(b.force);
    };
    std::stable_sort(forces.begin(), forces.end(), weaker);
    for (const ForceView& force : forces)
        pen.arrow(force.point, span(force), 0.0065, kColours.at(static_cast<std::size_t>(force.kind)));

    std::array<std::size_t, kColours.size()> labelled{};
    std::reverse(forces.begin(), forces.end());
    for (const ForceView& force : forces) {
        const auto kind = static_cast<std::size_t>(force.kind);
        const double kilonewtons = glm::length(force.force) / 1000;
        if (kilonewtons < 0.1 || ++labelled.at(kind) > kMostForceLabels) continue;
        pen.label(force.point + span(force), figureWithUnit(kilonewtons, kilonewtons < 10 ? 1 : 0, " kN"),
                  kColours.at(kind), glm::dot(force.force, pen.camera().right()) < 0 ? -1 : 1);
    }
}

}  // namespace

void drawZones(Pen& pen, ZoneView zones, const Overlays& overlays, double density, std::span<const Vec3> shifts) {
    shift(zones, shifts);
    drawWedgesAndPlanes(pen, zones.wedges, overlays);
    if (overlays.has(Overlay::fluid) && density > 0) drawFluid(pen, zones, density);
    for (const AggregateView& aggregate : zones.aggregates) {
        const bool shown = overlays.has(Overlay::aggregates) || selected(overlays, aggregate.tool);
        if (shown && aggregate.mass > 0 && density > 0) drawAggregate(pen, aggregate, density);
    }
    if (overlays.has(Overlay::forces)) drawForces(pen, zones.forces);
}

}  // namespace berm::render
