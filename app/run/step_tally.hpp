// The times of a run's steps, in memory that does not grow with their number.
#pragma once

#include <cstdint>
#include <map>

#include "app/run/summary.hpp"

namespace berm {

class StepTally {
public:
    void add(float milliseconds);

    // The percentile is by nearest rank: the least time that 99 % of the steps did not exceed. It may be 0.4 % high.
    StepTimes times() const;

private:
    struct Bin {
        std::int64_t count = 0;
        float longest = 0;  // ms
    };

    std::map<std::uint32_t, Bin> bins_;  // by the leading bits of the time
    std::int64_t count_ = 0;
    double sum_ = 0;  // ms
};

}  // namespace berm
