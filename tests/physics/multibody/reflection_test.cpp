#include "physics/multibody/reflection.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <vector>

#include "physics/core/hash.hpp"

namespace berm {
namespace {

constexpr int kRows = 5, kStride = 40;
constexpr double kScale = -0.7;

double weightOf(int row) {
    return scatter(1000 + row) - 0.5;
}

// The columns beyond `width` must stay as they were.
void expectThePlainLoopsBits(int width) {
    std::vector<double> fast;
    while (std::ssize(fast) < kRows * kStride) fast.push_back(scatter(fast.size()) - 0.5);
    std::vector<double> plain = fast;
    for (int column = 0; column < width; ++column) {
        double mirror = 0;
        for (int row = 0; row < kRows; ++row) mirror += weightOf(row) * plain[row * kStride + column];
        for (int row = 0; row < kRows; ++row) plain[row * kStride + column] += kScale * weightOf(row) * mirror;
    }

    std::vector<WeightedRow> rows(kRows);
    for (int row = 0; row < kRows; ++row) rows[row] = {&fast[row * kStride], weightOf(row)};
    reflect(rows, width, kScale);
    EXPECT_EQ(fast, plain) << "width " << width;
}

TEST(Reflection, GivesThePlainLoopsBitsWithAnyVectors) {
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        SCOPED_TRACE(hwy::TargetName(left & -left));
        hwy::GetChosenTarget().Update(left);  // the best of those left that was compiled
        for (int width = 0; width < kStride; width += 2) expectThePlainLoopsBits(width);
    }
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace
}  // namespace berm
