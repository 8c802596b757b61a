#include "app/play/pick.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/section_plane.hpp"

namespace berm {
namespace {

// The line passes inside a triangle if it is on the same side of all three edges.
bool meets(const Sight& sight, const Vec3& a, const Vec3& b, const Vec3& c) {
    const auto side = [&](const Vec3& from, const Vec3& to) {
        return glm::dot(sight.direction, glm::cross(from - sight.eye, to - sight.eye));
    };
    const Vec3 sides(side(a, b), side(b, c), side(c, a));
    const bool inside = glm::all(glm::greaterThan(sides, Vec3(0))) || glm::all(glm::lessThan(sides, Vec3(0)));
    return inside && glm::dot(a - sight.eye, sight.direction) > 0;
}

bool meets(const Sight& sight, const WedgeView& wedge) {
    const auto& [right, left, tool] = wedge;
    for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t next = (k + 1) % 3;
        if (meets(sight, right[k], right[next], left[next]) || meets(sight, right[k], left[next], left[k])) return true;
    }
    return meets(sight, right[0], right[1], right[2]);
}

// How far along the line the ground is, m.
std::optional<double> reachOfGround(const World& world, const Sight& sight, std::size_t seat) {
    constexpr int kHalvings = 20;
    const Site& site = *world.model().site;
    const render::SectionPlane plane =
        render::sectionPlane(sight.overlays.section, world.model(), world.readings(), seat, sight.eye);
    const auto inSoil = [&](double reach) {
        const Vec3 at = sight.eye + reach * sight.direction;
        const bool onSite = Vec2(at) == glm::clamp(Vec2(at), Vec2(0), site.extent());
        const bool cutAway = sight.overlays.has(Overlay::section) && plane.behind(at) < 0;
        return onSite && !cutAway && at.z < world.groundHeight(at);
    };
    const double farthest = glm::length(sight.eye) + glm::length(site.extent());
    double clear = 0, reach = 0;
    while (!inSoil(reach)) {
        if (reach > farthest) return std::nullopt;
        clear = reach;
        reach += std::max(site.cell / 4, 1e-3 * reach);
    }
    for (int k = 0; k < kHalvings; ++k) (inSoil((clear + reach) / 2) ? reach : clear) = (clear + reach) / 2;

    // A line that went under the land round the site comes in through its side.
    const Vec3 before = sight.eye + clear * sight.direction;
    const bool fromOutside = Vec2(before) != glm::clamp(Vec2(before), Vec2(0), site.extent());
    return fromOutside ? std::nullopt : std::optional(reach);
}

}  // namespace

Selection pick(const World& world, const Sight& sight, std::size_t seat) {
    const ZoneView zones = world.zones();
    const std::optional<double> ground = reachOfGround(world, sight, seat);
    for (const AggregateView& aggregate : zones.aggregates) {
        const double radius = std::cbrt(3 * aggregate.mass / (4 * kPi * world.model().soil.looseDensity()));
        const double reach = glm::dot(aggregate.centre - sight.eye, sight.direction);
        const bool seen = sight.overlays.has(Overlay::aggregates) || reach - radius < ground.value_or(kInfinity);
        if (reach > 0 && seen && glm::distance(sight.eye + reach * sight.direction, aggregate.centre) < radius)
            return {.kind = Selection::Kind::zone, .tool = aggregate.tool};
    }
    const bool wedgesShown = sight.overlays.has(Overlay::wedges) || sight.overlays.has(Overlay::planes);
    for (const WedgeView& wedge : zones.wedges) {
        if (wedgesShown && meets(sight, wedge)) return {.kind = Selection::Kind::zone, .tool = wedge.tool};
    }
    if (!ground) return {};
    const Vec2 cell = glm::round(Vec2(sight.eye + *ground * sight.direction) / world.model().site->cell);
    return {Selection::Kind::cell, static_cast<int>(cell.x), static_cast<int>(cell.y)};
}

}  // namespace berm
