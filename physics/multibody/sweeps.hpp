// An iterative answer to the complementarity problem, for islands that are too large or too awkward to pivot.
#pragma once

#include <span>
#include <vector>

#include "physics/multibody/complementarity.hpp"
#include "physics/multibody/free_motions.hpp"

namespace berm {

// A row's g. The first amounts are of the free motions; after them, each loose body has six of its own.
struct SplitRow {
    int dense = -1;   // where its speeds for the free motions start; -1 if it moves none
    ScaledRow loose;  // its starts count from the first amount
};

// Projected Gauss-Seidel, sped up by conjugate gradients (Silcowitz-Hansen, Niebe and Erleben 2010). It is inexact, but
// every impulse is within its bounds, and momentum is exact.
class Sweeps {
public:
    struct Problem {
        std::span<SoftRow> rows;  // with a guess at their impulses
        std::span<const SplitRow> splits;
        std::span<const double> speeds;
        int motions = 0;
    };

    // Stops when the impulses have settled, or after a set amount of work.
    void solve(const Problem& problem, std::span<double> amounts, Effort& effort);

private:
    struct Progress {
        double reach = 0;      // the impulse for a unit of speed
        double change = 0;     // in the last sweep
        double direction = 0;  // of the search
    };

    double sweep(const Problem& problem, std::span<double> amounts);
    void leap(const Problem& problem, double share, std::span<double> amounts);

    std::vector<Progress> progress_;
    std::vector<double> start_, direction_;  // of the amounts
};

}  // namespace berm
