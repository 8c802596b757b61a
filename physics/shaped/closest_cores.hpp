// The rocks' walk to the closest features, for atoms of any two sizes.
#pragma once

#include "physics/collision/separation.hpp"

namespace berm::dem {

// An atom of a shape, and the length that its unit stands for, m.
struct SizedAtom {
    const Convex* atom = nullptr;
    double size = 1;
};

struct ClosestCores {
    double distance = 0;   // between the cores, m. Below 0 they overlap
    Vec3 normal{0, 0, 1};  // from b toward a, in a's axes
    Vec3 onA{0}, onB{0};   // each in its own frame, m
};

// `bInA` is in metres. If the cores are farther apart than `beyond`, it may give only a distance that is too.
ClosestCores closestCores(const SizedAtom& a, const SizedAtom& b, const Placement& bInA, Features& features,
                          double beyond = kInfinity);

}  // namespace berm::dem
