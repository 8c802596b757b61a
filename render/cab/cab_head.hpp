// Where the operator's head is, and which way it faces.
#pragma once

#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"
#include "render/common/camera.hpp"
#include "render/common/view.hpp"

namespace berm::render {

// In the axes of the cab.
struct Head {
    double yaw = 0, pitch = 0;  // rad, positive left and up
    double lean = 0;            // ahead, m
    double work = 0;            // the pitch of what must stay in sight
};

Head mix(const Head& from, const Head& to, double share);

// It rests while the tool, or a load on the sling, is well within the picture. Beyond that it follows the tool up, or
// leans over a trench. `articulation` is how far the tool is steered to the left of the cab, rad.
Head wantedHead(const Model& model, const Readings& readings, std::size_t seat, double articulation);

Camera cabCamera(const MachineModel& machine, const MachineReading& reading, const Head& head,
                 const CameraAdjustment& adjustment);

}  // namespace berm::render
