// Small dense linear algebra, in storage that is kept from one use to the next.
#pragma once

#include <span>
#include <vector>

namespace berm {

// Two sums, which the compiler can keep in one vector.
inline double dotProduct(const double* a, const double* b, int count) {
    double even = 0, odd = 0;
    for (int k = 0; k + 1 < count; k += 2) {
        even += a[k] * b[k];
        odd += a[k + 1] * b[k + 1];
    }
    return even + odd + (count % 2 == 1 ? a[count - 1] * b[count - 1] : 0);
}

// The two must not overlap.
inline void addScaled(double* __restrict to, const double* __restrict from, double factor, int count) {
    for (int k = 0; k < count; ++k) to[k] += factor * from[k];
}

// LU with partial pivoting (Golub and Van Loan 2013, 3.4). It skips zeros, of which bodies that do not touch leave
// many.
class LuFactors {
public:
    // The matrix is `size` rows, one after another.
    void compute(std::span<const double> matrix, int size);

    // Turns a right-hand side into the answer.
    void solve(double* values) const;

    double determinantSign() const { return sign_; }

private:
    int size_ = 0;
    double sign_ = 1;
    std::vector<double> factors_;
    std::vector<int> swaps_;
};

}  // namespace berm
