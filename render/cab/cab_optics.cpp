#include "render/cab/cab_optics.hpp"

#include <algorithm>

#include "render/cab/cab_monitor.hpp"
#include "render/machines/machine_extent.hpp"
#include "render/plan/orbit.hpp"

namespace berm::render {
namespace {

constexpr double kMonitorAngle = 0.31;    // its width over its distance
constexpr double kRearHalfHeight = 0.72;  // a tangent

Pose facing(const Vec3& place, const Vec3& normal) {
    const Vec3 right = glm::normalize(glm::cross(Vec3(0, 0, 1), normal));
    return {place, glm::quat_cast(Mat3(right, glm::cross(normal, right), normal))};
}

}  // namespace

const CabModel& cabOf(const MachineModel& machine) {
    static const CabModel kPlain;
    return machine.cab ? *machine.cab : kPlain;
}

CabModel forThreeScreens(CabModel cab) {
    const Vec3 way = turn(cab.gazeLeft - radians(52), radians(-17)) * Vec3(1, 0, 0);
    const double room = cab.shell ? cab.shell->width / 2 - 0.1 : kInfinity;
    cab.monitor = way * std::min(glm::length(cab.monitor), room / std::abs(way.y));
    cab.gazeLeft -= radians(75);
    cab.gaze = 0;
    return cab;
}

Pane mirrorPane(const CabMirror& mirror) {
    return {facing(mirror.at, glm::normalize(mirror.looks - glm::normalize(mirror.at))), mirror.size};
}

// It is turned only part of the way to the eye, since a wide picture stretches what is turned and off to one side.
Pane monitorPane(const CabModel& cab) {
    const Vec3 sight =
        glm::normalize(glm::normalize(cab.monitor) + 1.2 * (turn(cab.gazeLeft, cab.gaze) * Vec3(1, 0, 0)));
    const double width = kMonitorAngle * glm::length(cab.monitor);
    return {facing(cab.monitor, -sight), Vec2(Monitor::kSize) * (width / Monitor::kSize.x)};
}

Pane rearPicturePane(const Pane& monitor) {
    const double unit = monitor.size.x / Monitor::kSize.x;
    const double up = unit * (Monitor::kSize.y - Monitor::kCameraTop - Monitor::kCameraBottom) / 2;
    return {monitor.pose * Pose{{0, up, 0.001}},
            {monitor.size.x, unit * (Monitor::kCameraBottom - Monitor::kCameraTop)}};
}

double mirrorCorner(const CabMirror& mirror) {
    return 0.16 * std::min(mirror.size.x, mirror.size.y);
}

// Reflected rays seem to come from the eye's image behind the glass. By the mirror equation, 1/i = 1/o + 2/R, a convex
// mirror brings that image nearer, and so shows more (Hecht, Optics, 5.4.3). The glass is the camera's near plane.
Camera mirrorCamera(const Pane& pane, double curvature, const Vec3& eye) {
    const Vec3& centre = pane.pose.position;
    const Vec3 normal = pane.pose.rotation * Vec3(0, 0, 1),
               leaving = glm::reflect(glm::normalize(centre - eye), normal);
    const double behind = 1 / (1 / glm::distance(centre, eye) + 2 * curvature);
    const double depth = std::max(behind * glm::dot(leaving, normal), 1e-3);
    Camera camera{.eye = centre - behind * leaving,
                  .forward = normal,
                  .up = pane.pose.rotation * Vec3(0, 1, 0),
                  .halfHeight = pane.size.y / 2 / depth,
                  .subject = centre + 6.0 * leaving,
                  .nearest = depth + 0.02};
    camera.shift = Vec2(glm::dot(leaving, camera.right()), glm::dot(leaving, camera.up)) * (behind / depth);
    return camera;
}

RearCamera rearCameraOf(const MachineModel& machine) {
    if (const std::optional<RearCamera>& own = cabOf(machine).rearCamera) return *own;
    MachineExtent::Box box = MachineExtent::boxRound(machine.parts.at(machine.cabPart).shapes);
    box.add(machine.eye - Vec3(0.5, 0, 0));
    return {.mount = {machine.cabPart, {box.low.x - 0.05, (box.low.y + box.high.y) / 2, machine.eye.z - 0.3}},
            .width = std::max(box.high.y - box.low.y, 1.0)};
}

Camera rearView(const RearCamera& camera, const Pose& body) {
    const Quat sight = body.rotation * turn(kPi, camera.pitch);
    const Vec3 eye = body.toParent(camera.mount.point), forward = sight * Vec3(1, 0, 0);
    return {eye, forward, sight * Vec3(0, 0, 1), kRearHalfHeight, eye + 4.0 * forward};
}

}  // namespace berm::render
