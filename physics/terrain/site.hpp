// The ground as it was loaded, before anything is dug.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

// Resting soil is kept, and handed out for drawing, in square tiles of this many samples a side.
inline constexpr int kTileSize = 32;

// Ground that is too wide to hold, and is fetched as it is asked for. Any thread may ask, and always gets one answer.
class WideGround {
public:
    virtual ~WideGround() = default;

    virtual double height(int i, int j) const = 0;

    // From a coarse copy that is always at hand, for whatever looks at the whole site.
    virtual double roughHeight(int i, int j) const = 0;
    virtual double roughSpacing() const = 0;  // of that copy, m
};

// Where a survey measured nothing, and the ground was made up. Any thread may ask.
class SurveyGaps {
public:
    virtual ~SurveyGaps() = default;

    virtual bool missing(int i, int j) const = 0;
    virtual bool roughlyMissing(int i, int j) const { return missing(i, j); }  // fetches nothing
};

struct Orthophoto;

// Sample (i, j) is at (i, j) * cell, in local axes.
struct Site {
    int columns = 2, rows = 2;    // samples along x and y, two or more
    double cell = 0.1;            // m
    double rock = -10;            // height of the soil's bottom, m
    std::vector<double> heights;  // by rows from the south; empty for ground that is wide, or flat at z = 0

    std::shared_ptr<const WideGround> wide;   // in place of `heights`
    std::shared_ptr<const SurveyGaps> gaps;   // null if there are none
    std::shared_ptr<const Orthophoto> photo;  // may be null

    double height(int i, int j) const {
        if (!heights.empty()) return heights[static_cast<std::size_t>(j) * columns + i];
        return wide ? wide->height(i, j) : 0.0;
    }
    double roughHeight(int i, int j) const { return wide ? wide->roughHeight(i, j) : height(i, j); }
    bool measured(int i, int j) const { return !gaps || !gaps->missing(i, j); }
    bool flat() const { return heights.empty() && !wide; }
    Vec2 extent() const { return Vec2(columns - 1, rows - 1) * cell; }
};

}  // namespace berm
