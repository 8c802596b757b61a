// The direct solver of the macro scale: SPOOK with bounded impulses.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/multibody/complementarity.hpp"
#include "physics/multibody/row.hpp"

namespace berm {

// Copyable, since its warm start is part of the state.
class BodySolver {
public:
    BodySolver();
    ~BodySolver();
    BodySolver(const BodySolver& other);
    BodySolver& operator=(const BodySolver& other);

    // Forgets the last step's rows, and keeps their warm start.
    void clear();

    // Returns the row's index, good until clear().
    int add(const Row& row);

    // Gives every body that has mass its velocity for this step. It moves nothing: advance() does.
    void solve(std::span<Body> bodies, const Vec3& gravity);

    const Row& row(int index) const { return rows_[index]; }
    std::span<const Row> rows() const { return rows_; }
    int rowCount() const { return static_cast<int>(rows_.size()); }

    // After solve(): the row's impulse over the step's length, N or N m.
    double force(int index) const { return impulses_[index] / kStep; }

    // The force of the rows from `first` up to `end` on their body a, N.
    Vec3 forceOnA(int first, int end) const;

    // What the last solve() took, over all its islands.
    const Effort& effort() const { return effort_; }

    void hash(Hasher& hasher) const;

private:
    struct Memory {
        std::uint64_t key;
        double impulse;
        Hold hold;
    };
    struct Scratch;

    bool wakeRows(std::span<const Body> bodies, bool all);
    void recall(std::span<const Body> bodies);
    void remember(std::span<const Body> bodies);

    std::vector<Row> rows_;
    std::vector<double> impulses_;
    std::vector<Memory> memory_;  // of the last solve, sorted by key
    Effort effort_;
    std::unique_ptr<Scratch> scratch_;  // holds nothing from one step to the next but its capacity
};

}  // namespace berm
