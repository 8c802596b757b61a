// The mixed complementarity problem that is left once the rigid joints are gone.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>

namespace berm {

// Where a row's impulse lies in its range. A row that is not at a bound meets its target.
enum class Hold : std::int64_t { atLower = -1, within = 0, atUpper = 1 };

struct SoftRow {
    double target = 0;            // b, m/s
    double softness = 0;          // Sigma, (m/s) / (N s), more than 0
    double lower = 0, upper = 0;  // N s
    int normal = -1;              // an earlier row, whose impulse times `friction` widens both bounds
    double friction = 0;
    double impulse = 0;  // the guess going in, the answer coming out
    Hold hold = Hold::within;
};

struct Effort {
    int pivots = 0;     // linear systems factorised
    int fallbacks = 0;  // islands that got an iterative answer, since pivoting found none
    int sweeps = 0;     // over the rows of those islands, and of islands with loose bodies
};

// Finds the amounts y of the free motions and the impulses for which
//     y = sum of g_i impulse_i,    impulse_i = clamp((b_i - g_i . y) / Sigma_i, lower_i, upper_i),
// with friction's bounds taken from the normal impulses of this same answer. For a guess at which rows are at their
// bounds this is linear in y, and only as large as y, however many rows there are.
class Complementarity {
public:
    Complementarity();
    ~Complementarity();
    Complementarity(const Complementarity&) = delete;
    Complementarity& operator=(const Complementarity&) = delete;

    // `speeds` holds g, one row after another. False if it found no answer: the rows then keep their guess.
    bool solve(std::span<SoftRow> rows, std::span<const double> speeds, std::span<double> amounts, Effort& effort,
               int mostPivots = std::numeric_limits<int>::max());

private:
    struct Scratch;
    class Search;
    std::unique_ptr<Scratch> scratch_;
};

}  // namespace berm
