// The fissures that part cohesive soil into clods.
#pragma once

#include <cstdint>

#include "physics/core/math.hpp"

namespace berm::meso {

// The number of the clod that a point lies in: one of an endless, fixed pattern of cells about `size` across. It is 0
// everywhere if `size` is. A float holds it exactly.
std::uint32_t clodAt(const Vec3& point, double size);

}  // namespace berm::meso
