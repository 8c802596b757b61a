#include "render/machines/machine_extent.hpp"

#include <algorithm>

#include "physics/machine/cab_model.hpp"
#include "physics/machine/machine_model.hpp"
#include "render/machines/bed_shapes.hpp"
#include "render/machines/tool_shapes.hpp"

namespace berm::render {
namespace {

constexpr double kStandardArm = 10.2;  // m

// From the swing axis to the cutting edge, stretched out level. 0 if it has none.
double armLength(const MachineModel& machine) {
    if (machine.tools.empty() || machine.bodies.empty()) return 0;
    double length = glm::length(machine.tools[0].frame.position);
    for (int k = machine.tools[0].body; k > 0 && k != machine.swingBody; k = machine.bodies[k].parent) {
        length += glm::length(Vec2(machine.bodies[k].pivot));
    }
    return length;
}

}  // namespace

void MachineExtent::Box::add(const Vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
}

void MachineExtent::Box::addCorners(const Pose& pose, std::vector<Vec3>& corners) const {
    if (low.x > high.x) return;
    for (int k = 0; k < 8; ++k) {
        corners.push_back(pose.toParent(glm::mix(low, high, Vec3(glm::ivec3(k % 2, k / 2 % 2, k / 4)))));
    }
}

MachineExtent::Box MachineExtent::boxRound(const std::vector<Shape>& shapes) {
    Box whole;
    std::vector<Vec3> corners;
    for (const Shape& shape : shapes) {
        Box own;
        for (const Vec3& point : shape.path) own.add(point);
        const Vec3 size = shape.kind == Shape::Kind::box ? shape.size : Vec3(shape.size.x, shape.size.y, shape.size.x);
        for (const double side : {-0.5, 0.5}) {
            if (shape.outline.empty() && shape.path.empty()) own.add(side * size);
            for (const Vec2& point : shape.outline) {
                const bool lathe = shape.kind == Shape::Kind::lathe;
                own.add(lathe ? Vec3(2 * side * point.x, point.y, 2 * side * point.x)
                              : Vec3(point.x, side * size.y, point.y));
            }
        }
        own.addCorners(shape.pose, corners);
    }
    for (const Vec3& corner : corners) whole.add(corner);
    return whole;
}

MachineExtent::MachineExtent(const Model& model, std::size_t machine)
    : machine_(machine), firstTool_(model.toolOf(machine).value_or(0)), bedNumber_(model.bedOf(machine)) {
    const MachineModel& own = *model.machines[machine].model;
    // The parts after the bodies' are shoes and cylinders, which lie among them.
    const std::size_t parts = own.bodies.empty() ? own.parts.size() : std::min(own.bodies.size(), own.parts.size());
    for (std::size_t k = 0; k < parts; ++k) parts_.push_back(boxRound(own.parts[k].shapes));
    if (own.cab && own.cab->shell) parts_.at(own.cabPart).add(own.eye + Vec3(0, 0, own.cab->shell->roof));
    for (const MountedTool& tool : own.tools) tools_.push_back(boxRound(toolShapes(tool.shape)));
    if (own.bed) bed_ = boxRound(bedShapes(own.bed->shape));
    drives_ = own.tools.empty() || (own.swingBody < 0 && own.tracks.size() + own.tyres.size() > 0);
    if (const double arm = armLength(own); arm > 0) armScale_ = std::max(arm / kStandardArm, 0.2);
}

void MachineExtent::addCorners(const Readings& readings, std::vector<Vec3>& corners) const {
    const MachineReading& reading = readings.machines.at(machine_);
    corners.push_back(reading.position);
    for (std::size_t k = 0; k < parts_.size(); ++k) parts_[k].addCorners(reading.parts.at(k), corners);
    for (std::size_t k = 0; k < tools_.size(); ++k)
        tools_[k].addCorners(readings.tools.at(firstTool_ + k).pose, corners);
    if (bedNumber_) bed_.addCorners(readings.beds.at(*bedNumber_).pose, corners);
}

}  // namespace berm::render
