// What a cab's mirrors and rear camera see, and where they and the monitor are.
#pragma once

#include "physics/machine/cab_model.hpp"
#include "physics/machine/machine_model.hpp"
#include "render/common/camera.hpp"

namespace berm::render {

// An upright rectangle that is seen from its z. Its x runs to the right of whoever faces it, and its y up.
struct Pane {
    Pose pose;
    Vec2 size{0};  // m
};

// The machine's own, or that of one whose file has none.
const CabModel& cabOf(const MachineModel& machine);

// Three screens show less above and below than one does. For them the monitor is raised, and stands wholly on the right
// one.
CabModel forThreeScreens(CabModel cab);

// Both are placed from the eye at rest. The monitor faces it, and is as large as it must be to be read.
Pane mirrorPane(const CabMirror& mirror);
Pane monitorPane(const CabModel& cab);

// The part of the monitor that shows what the rear camera sees.
Pane rearPicturePane(const Pane& monitor);

// The radius of the corners of its glass, m.
double mirrorCorner(const CabMirror& mirror);

// What `eye` sees in a mirror. Its picture fits the pane, with left and right exchanged.
Camera mirrorCamera(const Pane& pane, double curvature, const Vec3& eye);

RearCamera rearCameraOf(const MachineModel& machine);

// `body` is the pose of the body that carries it.
Camera rearView(const RearCamera& camera, const Pose& body);

}  // namespace berm::render
