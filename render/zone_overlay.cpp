#include "render/zone_overlay.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "render/zone_colours.hpp"

namespace berm::render {
namespace {

// Draws flat figures that face the eye. Widths are shares of the picture's height.
class Pen {
public:
    explicit Pen(const Camera& camera) : camera_(camera) {}

    void polygon(std::initializer_list<Vec3> corners, const glm::vec4& colour) {
        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (const Vec3& corner : corners) mesh_.add({.position = corner - camera_.eye, .surface = colour});
        for (std::uint32_t k = 2; k < corners.size(); ++k) mesh_.addTriangle(first, first + k - 1, first + k);
    }

    void line(const Vec3& from, const Vec3& to, double width, const glm::vec4& colour) {
        const Vec3 side = sideways(from, to) * metres(from, width / 2);
        polygon({from - side, to - side, to + side, from + side}, colour);
    }

    void arrow(const Vec3& from, const Vec3& span, double width, const glm::vec4& colour) {
        const double length = glm::length(span), border = metres(from, 0.002);
        if (length < 4 * border) return;
        const Vec3 along = span / length, side = sideways(from, from + span);
        const double head = std::min(metres(from, 4.5 * width), length / 2);
        const auto draw = [&](double grown, double shaft, const glm::vec4& fill) {
            const Vec3 neck = from + along * (length - head - grown), barb = side * (0.4 * head + 1.6 * grown);
            line(from, neck, shaft, fill);
            polygon({neck - barb, from + span + 2.5 * grown * along, neck + barb}, fill);
        };
        draw(border, width + 0.004, kBorder);
        draw(0, width, colour);
    }

    void disc(const Vec3& centre, double radius, const glm::vec4& colour) {
        constexpr int kSides = 24;
        const auto rim = [&](int k) {
            const double angle = 2 * kPi * k / kSides;
            return centre + radius * (std::cos(angle) * camera_.right() + std::sin(angle) * camera_.up);
        };
        for (int k = 0; k < kSides; ++k) polygon({centre, rim(k), rim(k + 1)}, colour);
    }

    double metres(const Vec3& at, double width) const {
        return 2 * width * camera_.halfHeight * glm::distance(at, camera_.eye);
    }

    Mesh finish() { return std::move(mesh_); }

private:
    Vec3 sideways(const Vec3& from, const Vec3& to) const {
        const Vec3 side = glm::cross(to - from, from - camera_.eye);
        return glm::length(side) > 0 ? glm::normalize(side) : Vec3(0);
    }

    const Camera& camera_;
    Mesh mesh_;
};

void drawWedge(Pen& pen, const WedgeView& wedge) {
    const auto& right = wedge.right;
    const auto& left = wedge.left;
    pen.polygon({right[0], right[1], left[1], left[0]}, kFailurePlane);
    pen.polygon({right[1], right[2], left[2], left[1]}, kWedge);
    pen.polygon({right[0], right[1], right[2]}, kWedge);
    pen.polygon({left[0], left[1], left[2]}, kWedge);
    for (std::size_t k = 0; k < 3; ++k) {
        pen.line(right[k], right[(k + 1) % 3], 0.0016, kWedgeEdge);
        pen.line(left[k], left[(k + 1) % 3], 0.0016, kWedgeEdge);
        pen.line(right[k], left[k], 0.0016, kWedgeEdge);
    }
}

}  // namespace

Mesh zoneOverlay(const ZoneView& zones, const Camera& camera, double density) {
    Pen pen(camera);
    for (const WedgeView& wedge : zones.wedges) drawWedge(pen, wedge);
    for (const AggregateView& aggregate : zones.aggregates) {
        if (aggregate.mass <= 0 || density <= 0) continue;
        // A quarter the size of a ball of that much soil, which would hide the wedges.
        const double radius = 0.25 * std::cbrt(3 * aggregate.mass / (4 * kPi * density));
        pen.disc(aggregate.centre, radius + pen.metres(aggregate.centre, 0.003), kBorder);
        pen.disc(aggregate.centre, radius, aggregate.carried ? kCarriedAggregate : kWedgeAggregate);
        pen.arrow(aggregate.centre, 0.5 * aggregate.velocity, 0.004, kVelocity);
    }
    for (const ForceView& force : zones.forces) {
        const double size = glm::length(force.force);
        if (size <= 0) continue;
        pen.arrow(force.point, force.force / size * std::sqrt(size / kMetreOfForce), 0.009,
                  force.kind == ForceView::Kind::onTool ? kToolForce : kPlaneForce);
    }
    return pen.finish();
}

}  // namespace berm::render
