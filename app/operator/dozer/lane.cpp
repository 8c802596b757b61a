#include "app/operator/dozer/lane.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kSpacing = 0.25;  // m
constexpr double kOverrun = 8;     // that is surveyed past each end, m
constexpr int kSmoothings = 50;    // each adds half of kSpacing squared to the filter's variance: 1.25 m in all

}  // namespace

Lane Lane::within(const Site& site, double behind, double ahead, double beside) const {
    const auto fits = [&](double station) {
        for (const double reach : {-behind, ahead}) {
            for (const double side : {-beside, beside}) {
                const Vec2 corner = at(station + reach, side);
                if (corner != glm::clamp(corner, Vec2(0), site.extent())) return false;
            }
        }
        return true;
    };
    double first = 0, last = length;
    while (first < last && !fits(first)) first += kSpacing;
    while (first < last && !fits(last)) last -= kSpacing;
    return {at(first), along, std::max(last - first, 0.0)};
}

void LaneSurvey::take(const World& world, const Lane& lane, double width) {
    heights_.assign(static_cast<std::size_t>((lane.length + 2 * kOverrun) / kSpacing) + 2, 0);
    for (std::size_t k = 0; k < heights_.size(); ++k) {
        const double station = static_cast<double>(k) * kSpacing - kOverrun;
        for (const double share : {-0.36, -0.18, 0.0, 0.18, 0.36})
            heights_[k] += world.groundHeight(lane.at(station, share * width)) / 5;
    }
    for (int pass = 0; pass < kSmoothings; ++pass) {
        double before = heights_[0];
        for (std::size_t k = 1; k + 1 < heights_.size(); ++k) {
            const double own = heights_[k];
            heights_[k] = (before + 2 * own + heights_[k + 1]) / 4;
            before = own;
        }
    }
}

double LaneSurvey::height(double station) const {
    const double place = std::clamp((station + kOverrun) / kSpacing, 0.0, static_cast<double>(heights_.size()) - 1.001);
    const auto k = static_cast<std::size_t>(place);
    return std::lerp(heights_[k], heights_[k + 1], place - std::floor(place));
}

}  // namespace berm
