// The ground that one straight pass of a dozer may change, and the blade's path over it.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "app/operator/dozer/lane.hpp"

namespace berm::levelling {

inline constexpr double kCell = 0.2;  // m
inline constexpr int kStations = 66, kAcross = 28;
inline constexpr double kLength = kStations * kCell;

// Each cell's mean height, m: by stations along the pass, and in each from right to left.
using Relief = std::vector<float>;

// As a pass the other way sees it.
Relief turned(Relief relief);

// Of a cell's middle, from the start of the strip and to the left of its axis, m.
constexpr double stationOf(int station) {
    return (station + 0.5) * kCell;
}
constexpr double offsetOf(int across) {
    return (across + 0.5 - kAcross / 2.0) * kCell;
}

// The strip that starts with the lane.
Relief reliefOf(const Lane& lane, const std::function<double(const Vec2& point)>& heightAt);

// Where the cutting edge is to be. It runs straight between knots, and level beyond the first and last.
struct BladePath {
    static constexpr int kKnots = 23;
    static constexpr double kPitch = kLength / (kKnots - 1);  // m

    // What the dozer's valves can follow in first gear: a change from knot to knot, and the most tilt, m.
    static constexpr float kMostLiftStep = 0.2F, kMostTiltStep = 0.04F, kMostTilt = 0.1F;

    using Knots = std::array<float, kKnots>;
    Knots lift{};  // the height of its middle, m
    Knots tilt{};  // its rise over kTiltBase to the left, m
    static constexpr double kTiltBase = 2;

    static double valueAt(const Knots& knots, double station);
    double heightAt(double station, double offset) const {
        return valueAt(lift, station) + valueAt(tilt, station) * offset / kTiltBase;
    }

    // Raises and flattens it as far as those limits need.
    void makeDrivable();
};

// The ground before a pass.
struct Terrain {
    Relief height;
    Relief bank;  // as the site began. Soil over this is loose, and swells no more
};

}  // namespace berm::levelling
