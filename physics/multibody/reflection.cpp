#include "physics/multibody/reflection.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/multibody/reflection.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace berm::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Takes the columns from `column` on, two vectors at a time while there are enough. Narrower vectors take the rest.
template <std::size_t kMostLanes>
HWY_INLINE void reflectColumns(std::span<const WeightedRow> rows, int column, int width, double scale) {
    const hn::CappedTag<double, kMostLanes> tag;
    constexpr int kLanes = hn::MaxLanes(tag);
    for (; column + 2 * kLanes <= width; column += 2 * kLanes) {
        auto left = hn::Zero(tag), right = hn::Zero(tag);
        for (const WeightedRow& row : rows) {
            const auto weight = hn::Set(tag, row.weight);
            left = hn::Add(left, hn::Mul(weight, hn::LoadU(tag, row.entries + column)));
            right = hn::Add(right, hn::Mul(weight, hn::LoadU(tag, row.entries + column + kLanes)));
        }
        for (const WeightedRow& row : rows) {
            const auto factor = hn::Set(tag, scale * row.weight);
            double* entries = row.entries + column;
            hn::StoreU(hn::Add(hn::LoadU(tag, entries), hn::Mul(factor, left)), tag, entries);
            hn::StoreU(hn::Add(hn::LoadU(tag, entries + kLanes), hn::Mul(factor, right)), tag, entries + kLanes);
        }
    }
    if constexpr (kLanes > 1) reflectColumns<kLanes / 2>(rows, column, width, scale);
}

void reflectRows(std::span<const WeightedRow> rows, int width, double scale) {
    reflectColumns<8>(rows, 0, width, scale);
}

}  // namespace
}  // namespace berm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm {

HWY_EXPORT(reflectRows);

void reflect(std::span<const WeightedRow> rows, int width, double scale) {
    HWY_DYNAMIC_DISPATCH(reflectRows)(rows, width, scale);
}

}  // namespace berm
#endif
