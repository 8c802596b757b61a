#include "physics/multibody/dense.hpp"

#include <algorithm>
#include <cmath>

namespace berm {

void LuFactors::compute(std::span<const double> matrix, int size) {
    size_ = size;
    sign_ = 1;
    factors_.assign(matrix.begin(), matrix.end());
    swaps_.resize(size);
    const auto row = [&](int i) { return factors_.data() + i * size; };
    for (int k = 0; k < size; ++k) {
        int pivot = k;
        for (int i = k + 1; i < size; ++i) {
            if (std::abs(row(i)[k]) > std::abs(row(pivot)[k])) pivot = i;
        }
        swaps_[k] = pivot;
        if (pivot != k) std::swap_ranges(row(k), row(k) + size, row(pivot));
        if ((pivot != k) != (row(k)[k] < 0)) sign_ = -sign_;

        int end = size;
        while (end > k + 1 && row(k)[end - 1] == 0) --end;
        const double inverse = 1 / row(k)[k];
        for (int i = k + 1; i < size; ++i) {
            if (row(i)[k] == 0) continue;
            row(i)[k] *= inverse;
            addScaled(row(i) + k + 1, row(k) + k + 1, -row(i)[k], end - k - 1);
        }
    }
}

void LuFactors::solve(double* values) const {
    for (int k = 0; k < size_; ++k) std::swap(values[k], values[swaps_[k]]);
    for (int k = 1; k < size_; ++k) values[k] -= dotProduct(&factors_[k * size_], values, k);
    for (int k = size_ - 1; k >= 0; --k) {
        const double* diagonal = &factors_[k * size_ + k];
        values[k] = (values[k] - dotProduct(diagonal + 1, values + k + 1, size_ - k - 1)) / *diagonal;
    }
}

}  // namespace berm
