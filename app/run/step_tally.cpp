#include "app/run/step_tally.hpp"

#include <algorithm>
#include <bit>

namespace berm {

void StepTally::add(float milliseconds) {
    constexpr unsigned kDropped = 15;  // of a float's 23 bits of fraction, which leaves 256 bins to a doubling
    Bin& bin = bins_[std::bit_cast<std::uint32_t>(milliseconds) >> kDropped];
    ++bin.count;
    bin.longest = std::max(bin.longest, milliseconds);
    ++count_;
    sum_ += milliseconds;
}

StepTimes StepTally::times() const {
    if (count_ == 0) return {};
    auto bin = bins_.rbegin();
    for (std::int64_t above = bin->second.count; above <= count_ / 100; above += bin->second.count) ++bin;
    return {
        .mean = sum_ / static_cast<double>(count_), .p99 = bin->second.longest, .max = bins_.rbegin()->second.longest};
}

}  // namespace berm
