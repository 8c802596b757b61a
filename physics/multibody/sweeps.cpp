#include "physics/multibody/sweeps.hpp"

#include <algorithm>

#include "physics/core/math.hpp"
#include "physics/multibody/dense.hpp"

namespace berm {
namespace {

constexpr int kRowVisits = 24000;  // in all the sweeps together
constexpr int kFewestSweeps = 20, kMostSweeps = 300;
constexpr double kSettled = 1e-6;  // m/s: no row's speed changed by more than about this

inline double speedOf(const Sweeps::Problem& problem, const SplitRow& row, const double* amounts) {
    double speed = row.dense < 0 ? 0 : dotProduct(problem.speeds.data() + row.dense, amounts, problem.motions);
    for (int side = 0; side < 2; ++side) {
        if (row.loose.start[side] >= 0)
            speed += dotProduct(row.loose.entries[side].data(), amounts + row.loose.start[side], 6);
    }
    return speed;
}

inline void push(const Sweeps::Problem& problem, const SplitRow& row, double impulse, double* amounts) {
    if (row.dense >= 0) addScaled(amounts, problem.speeds.data() + row.dense, impulse, problem.motions);
    for (int side = 0; side < 2; ++side) {
        if (row.loose.start[side] >= 0)
            addScaled(amounts + row.loose.start[side], row.loose.entries[side].data(), impulse, 6);
    }
}

double gripOf(const SoftRow& row, std::span<const SoftRow> rows) {
    return row.normal < 0 ? 0 : row.friction * rows[row.normal].impulse;
}

}  // namespace

void Sweeps::solve(const Problem& problem, std::span<double> amounts, Effort& effort) {
    const auto count = static_cast<int>(problem.rows.size());
    std::fill(amounts.begin(), amounts.end(), 0.0);
    progress_.resize(count);
    direction_.assign(amounts.size(), 0);
    for (int i = 0; i < count; ++i) {
        const SplitRow& split = problem.splits[i];
        const double* dense = problem.speeds.data() + std::max(split.dense, 0);
        const double squared =
            split.loose.squaredLength() + dotProduct(dense, dense, split.dense < 0 ? 0 : problem.motions);
        progress_[i] = {1 / (squared + problem.rows[i].softness)};
        push(problem, split, problem.rows[i].impulse, amounts.data());
    }

    const int most = std::clamp(kRowVisits / std::max(count, 1), kFewestSweeps, kMostSweeps);
    double before = 0;
    for (int pass = 1;; ++pass) {
        start_.assign(amounts.begin(), amounts.end());
        const double squared = sweep(problem, amounts);
        ++effort.sweeps;
        if (pass == most || squared < kSettled * kSettled) break;
        // The search starts afresh whenever a sweep changes more than the last. It ends on plain sweeps.
        leap(problem, squared < before && pass < most - 2 ? squared / before : 0, amounts);
        before = squared;
    }

    for (SoftRow& row : problem.rows) {
        const double grip = gripOf(row, problem.rows);
        row.hold = row.impulse <= row.lower - grip   ? Hold::atLower
                   : row.impulse >= row.upper + grip ? Hold::atUpper
                                                     : Hold::within;
    }
}

// Returns the sum of the squares of the changes in the rows' speeds.
double Sweeps::sweep(const Problem& problem, std::span<double> amounts) {
    double squared = 0;
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
        SoftRow& row = problem.rows[i];
        Progress& progress = progress_[i];
        const double grip = gripOf(row, problem.rows), lower = row.lower - grip, upper = row.upper + grip;
        double impulse = upper;
        if (lower < upper) {
            const double miss =
                row.target - row.softness * row.impulse - speedOf(problem, problem.splits[i], amounts.data());
            impulse = std::clamp(row.impulse + miss * progress.reach, lower, upper);
        }
        progress.change = impulse - row.impulse;
        if (progress.change == 0) continue;
        row.impulse = impulse;
        push(problem, problem.splits[i], progress.change, amounts.data());
        squared += square(progress.change / progress.reach);
    }
    return squared;
}

// Goes on along the way that the last sweeps took. The amounts are linear in the impulses, so they leap alike.
void Sweeps::leap(const Problem& problem, double share, std::span<double> amounts) {
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
        Progress& progress = progress_[i];
        problem.rows[i].impulse += share * progress.direction;
        progress.direction = share * progress.direction + progress.change;
    }
    for (std::size_t k = 0; k < amounts.size(); ++k) {
        amounts[k] += share * direction_[k];
        direction_[k] = amounts[k] - start_[k];
    }
}

}  // namespace berm
