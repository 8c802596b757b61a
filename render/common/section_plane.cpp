#include "render/common/section_plane.hpp"

#include <cmath>

namespace berm::render {
namespace {

struct Bearing {
    Vec2 at;
    double heading;  // rad
};

Bearing followed(const Model& model, const Readings& readings, std::size_t seat) {
    const std::size_t tool = (seat < model.machines.size() ? model.toolOf(seat) : std::nullopt).value_or(0);
    if (tool < readings.tools.size()) {
        // The edge runs along the tool's y, however it is raked.
        const Pose& pose = readings.tools[tool].pose;
        const Vec3 edge = pose.rotation * Vec3(0, 1, 0);
        return {pose.position, std::atan2(-edge.x, edge.y)};
    }
    if (seat < readings.machines.size()) return {readings.machines[seat].position, readings.machines[seat].heading};
    if (!readings.blocks.empty()) return {readings.blocks[0].position, model.blocks[0].heading + kPi / 2};
    return {model.site->extent() / 2.0, 0};
}

}  // namespace

SectionPlane sectionPlane(const SectionPlace& place, const Model& model, const Readings& readings, std::size_t seat,
                          const Vec3& eye) {
    const Bearing base = place.through ? Bearing{*place.through, 0} : followed(model, readings, seat);
    const Vec2 along(std::cos(base.heading + place.heading), std::sin(base.heading + place.heading));
    const Vec2 left(-along.y, along.x);
    SectionPlane plane{base.at + place.offset * left, along, left};
    if (plane.behind(eye) > 0) plane.kept = -left;
    return plane;
}

}  // namespace berm::render
