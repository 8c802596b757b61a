// For those who keep many checkpoints.
#pragma once

#include <cstddef>

#include "physics/world/world.hpp"

namespace berm {

// About how much memory it takes.
std::size_t bytesHeld(const World::Checkpoint& checkpoint);

}  // namespace berm
