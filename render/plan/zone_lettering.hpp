// Words and figures as strokes, for labels that stand in the scene and so need no font.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "physics/core/math.hpp"

namespace berm::render {

// In heights of a figure, from the left end of the baseline.
struct Lettering {
    std::vector<std::pair<Vec2, Vec2>> strokes;
    double width = 0;
};

// It has the digits, the Latin letters and common punctuation, and "*" for degrees. It drops accents.
Lettering letter(std::string_view text);

// Such as "2.5 m". `decimals` is 0 to 2.
std::string figureWithUnit(double value, int decimals, std::string_view unit);

}  // namespace berm::render
