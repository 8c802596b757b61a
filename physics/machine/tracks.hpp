// Tracks on the ground.
#pragma once

#include "physics/collision/ground.hpp"
#include "physics/machine/machine_state.hpp"

namespace berm {

inline constexpr int kTreadsPerTrack = 6;

// Each track bears on a row of patches along its bottom run, and on the round of each end. The grip along it is tied
// to the sprocket, so the sprocket's motor both drives and brakes it.
void addTrackRows(const MachineView& machine, const Ground& ground, std::span<Tread> treads, BodySolver& solver,
                  std::vector<Stand>& stands);

}  // namespace berm
