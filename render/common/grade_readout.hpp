// The essentials of the guidance, as its display and the cab's monitor both show them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace berm {

struct GradeReadout {
    static constexpr int kArrows = 4;  // each way on a light bar

    std::string word;    // CUT, FILL, ON GRADE or OFF DESIGN
    std::string figure;  // how far, with no sign; empty off the design
    std::string unit;    // m or ft

    // Arrows lit: above 0 the edge must go down, and at 0 it is on grade. None off the design.
    std::optional<int> middle;
    std::vector<std::optional<int>> bars;  // a bucket's one, or a blade's left and right

    bool operator==(const GradeReadout&) const = default;
};

}  // namespace berm
