#include "app/lab/earthmoving/cut_survey.hpp"

#include <algorithm>
#include <cmath>

namespace berm::lab {

CutSurvey surveyCut(const EarthmovingTest& test, const Site& site, std::span<const double> change) {
    constexpr int kPileReach = 1;  // a pile's top is the mean of the samples this near, so that one grain is no summit
    const auto indexAt = [&](double place) { return static_cast<int>(std::lround(place / site.cell)); };
    const auto mean = [&](int fromI, int toI, int fromJ, int toJ) {
        double sum = 0;
        for (int j = fromJ; j <= toJ; ++j) {
            for (int i = fromI; i <= toI; ++i) sum += change[j * site.columns + i];
        }
        return sum / ((toI - fromI + 1) * (toJ - fromJ + 1));
    };
    const double middle = test.bin.size.y / 2, width = test.bin.rig.tool.width;
    const int west = indexAt(test.trench.x), east = indexAt(test.trench.y);
    const int south = indexAt(middle - width / 4), north = indexAt(middle + width / 4);

    CutSurvey survey{.cutDepth = -mean(west, east, south, north)};
    for (const double gain : change) survey.dug += std::max(-gain, 0.0) * square(site.cell);

    Vec2 berms(0);
    for (int j = 0; j < site.rows; ++j) {
        const Point& point = survey.section.emplace_back(Point{j * site.cell - middle, mean(west, east, j, j)});
        double& berm = point.x < 0 ? berms.x : berms.y;
        berm = std::max(berm, point.y);
    }
    survey.berm = (berms.x + berms.y) / 2;

    for (int i = 0; i < site.columns; ++i) survey.profile.push_back({i * site.cell, mean(i, i, south, north)});
    for (int j = kPileReach; j + kPileReach < site.rows; ++j) {
        for (int i = indexAt(test.pileFrom); i + kPileReach < site.columns; ++i)
            survey.pile = std::max(survey.pile, mean(i - kPileReach, i + kPileReach, j - kPileReach, j + kPileReach));
    }
    return survey;
}

}  // namespace berm::lab
