// A part of a raster, with ground made up in its gaps.
#pragma once

#include "app/site/grid_blocks.hpp"
#include "app/site/page_cache.hpp"

namespace berm {

// Heights with no gaps, and which of them were made up.
struct FilledGrid {
    HeightGrid grid;
    std::vector<bool> missing;  // empty if none was

    // Bilinear, and by the nearest sample, at a place counted in samples. Beyond the rim they are the rim's.
    double heightAt(const Vec2& index) const;
    bool missingAt(const Vec2& index) const;
};

// A small one is read at once. A large one has a coarse copy, and is read as it is asked for: a gap then has the coarse
// copy's shape, bent near its edge to meet the measured ground. Any thread may ask, and always gets one answer.
class FilledSurvey {
public:
    // `window` is the part that is wanted. The coarse copy has about `roughSamples`.
    FilledSurvey(std::shared_ptr<const Raster> raster, const GridBlock& window, std::size_t mostHeld,
                 double roughSamples);

    // Nothing else may be asked of one with no height.
    bool anyMeasured() const { return anyMeasured_; }

    bool held() const { return !raster_; }
    const FilledGrid& rough() const { return rough_; }  // the whole window, if it is held
    Vec2 roughIndex(const Vec2& index) const { return roughFirst_ + index * roughStep_; }

    // Of one that is not held. The block lies inside the window.
    FilledGrid read(const GridBlock& block) const;

private:
    void readRough(double samples);
    HeightGrid filledSquare(const glm::ivec2& place) const;

    std::shared_ptr<const Raster> raster_;
    GridBlock window_;
    FilledGrid rough_;
    Vec2 roughFirst_{0}, roughStep_{1};
    bool anyMeasured_ = false;
    PageCache<HeightGrid> filled_;
};

// Which heights are NaN; empty if none is.
std::vector<bool> gapsOf(const HeightGrid& grid);

}  // namespace berm
