// The direct solver of the macro scale: SPOOK with bounded impulses.
#pragma once

#include <span>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/multibody/row.hpp"

namespace berm {

// Copyable, since its warm start is part of the state.
class BodySolver {
public:
    // Forgets the last step's rows, and keeps their warm start.
    void clear();

    // Returns the row's index, good until clear().
    int add(const Row& row);

    // Gives every body that has mass its velocity for this step. It moves nothing: advance() does.
    void solve(std::span<Body> bodies, const Vec3& gravity);

    const Row& row(int index) const;
    int rowCount() const;

    // After solve(): the row's impulse over the step's length, N or N m.
    double force(int index) const;

    void hash(Hasher& hasher) const;
};

}  // namespace berm
