#include "physics/earthmoving/zone_view.hpp"

#include <cmath>

#include "physics/earthmoving/tool.hpp"

namespace berm {
namespace {

void viewWedges(const Tool& tool, ZoneView& view) {
    const ActiveZone& zone = tool.zone;
    for (int strip = 0; strip < zone.section.strips; ++strip) {
        const double length = zone.wedges.length[strip];
        if (length <= 0) continue;
        const double depth = std::max(zone.section.at(strip, 0).surface, 0.0);
        const double onPlate = std::min(depth / std::max(std::sin(zone.plateRake), 0.1), tool.geometry->chordLength());
        const auto triangle = [&](int border) {
            const double side = border * zone.section.stripWidth - tool.stance.halfWidth;
            return std::array{
                tool.stance.toWorld(0, side, 0),
                tool.stance.toWorld(length, side, length * std::tan(zone.wedges.angle)),
                tool.stance.toWorld(-onPlate * std::cos(zone.plateRake), side, onPlate * std::sin(zone.plateRake))};
        };
        view.wedges.push_back({triangle(strip), triangle(strip + 1)});
    }
}

}  // namespace

void viewZone(const Tool& tool, std::span<const Body> bodies, const BodySolver& solver, ZoneView& view) {
    if (tool.zone.active) viewWedges(tool, view);
    for (const Aggregate* aggregate : {&tool.wedge, &tool.carried}) {
        const Body& body = bodies[aggregate->body];
        if (body.mass > 0)
            view.aggregates.push_back({body.pose.position, body.velocity, body.mass, aggregate == &tool.carried});
    }

    Vec3 fromLoad = tool.force;
    for (const std::vector<SoilContact>* contacts : {&tool.wedgeContacts, &tool.groundContacts}) {
        for (const SoilContact& contact : *contacts) {
            const Vec3 force = contact.force(solver);
            if (contact.a == tool.body) {
                view.forces.push_back({ForceView::Kind::onTool, contact.point, force});
                fromLoad -= force;
            } else {
                view.forces.push_back({ForceView::Kind::onFailurePlane, contact.point, -force});
            }
        }
    }
    const Body& load = bodies[tool.carried.body];
    if (load.mass > 0) view.forces.push_back({ForceView::Kind::onTool, load.pose.position, fromLoad});
}

}  // namespace berm
