// The solids of the props that come with Berm. Each lies with its length along x.
#pragma once

#include <cstdint>

#include "physics/collision/solid.hpp"

namespace berm {

// An irregular rock that just fills a box of this size. About half of the seeds give a concave one.
Solid rockSolid(const Vec3& size, std::uint32_t seed);

// The proportions of a natural rock that is 1 m long.
Vec3 rockProportions(std::uint32_t seed);

// A ring of 16 staves, one of which faces down. `diameter` is the outer one.
Solid pipeSolid(double length, double diameter, double wall);

// A concrete road barrier, 0.81 m high on a base 0.6 m wide.
Solid barrierSolid(double length);

}  // namespace berm
