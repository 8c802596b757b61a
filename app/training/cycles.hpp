// Splits the work into cycles, and each cycle into its phases, by what the tool does.
#pragma once

#include <vector>

#include "app/training/referee.hpp"

namespace berm {

class CycleClock {
public:
    void watch(const Scrutiny& now);

    // Those in which a load was delivered.
    std::vector<Cycle> cycles() const;
    double delivered() const;  // kg

private:
    std::vector<Cycle> done_;
    std::optional<Cycle> open_;
    bool emptied_ = false;           // in the open cycle
    double load_ = 0, falling_ = 0;  // kg, and smoothed kg/s
    double held_ = 0;                // the most with the tool out of the ground, kg
    double pending_ = 0;             // idle time that counts only if the work goes on, s
};

}  // namespace berm
