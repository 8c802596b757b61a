// What stands still in and on a cab. Places are measured from the eye.
#pragma once

#include <span>

#include "render/cab/cab_controls.hpp"

namespace berm::render {

// The consoles, the steering column and the monitor's case; and in a cab with a shell, the seat and the dashboard.
void addFittings(const CabModel& cab, std::span<const CabControl> controls, const Former& former);

void addMirrorCase(const CabMirror& mirror, const Former& former);

// In a hard hat and a vest, with a hand on each joystick or on the wheel.
void addDriver(const CabModel& cab, std::span<const CabControl> controls, const Former& former);

}  // namespace berm::render
