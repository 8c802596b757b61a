// All that happened in a recording and is worth a mark on its timeline, in words.
#pragma once

#include <string>
#include <vector>

#include "app/recording/recording.hpp"

namespace berm {

struct TimeMark {
    enum class Kind { fault, warning, stepDone, comment, hazard, other };

    Kind kind = Kind::other;
    double time = 0;  // s
    std::string title, text;
    std::optional<Fault> fault;
};

// In order of time. A slider that was dragged leaves one mark, and not one for each value.
std::vector<TimeMark> marksOf(const Recording& recording);

// "3:07", or "1:03:07".
std::string playingTime(double seconds);

// A sentence about a recording that did not finish; empty for one that did.
std::string endingNotice(const Recording& recording);

}  // namespace berm
