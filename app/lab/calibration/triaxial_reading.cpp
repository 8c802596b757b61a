// What is read from the curves of one triaxial test.
#include <algorithm>
#include <cmath>

#include "app/lab/calibration/triaxial_cell.hpp"
#include "physics/dem/line_fit.hpp"

namespace berm::lab {
namespace {

// A small sample sticks and slips, so the strength is a mean over this much strain, and the dilatancy a slope over
// that.
constexpr double kStrengthSpan = 0.03, kDilatancySpan = kLeastStrain;

// Against the strain, over a span that lies as near to round `middle` as the curve allows.
dem::LineFit fitAround(std::span<const TriaxialPoint> points, double TriaxialPoint::*value, double middle,
                       double span) {
    const double from = std::max(std::min(middle - span / 2, points.back().strain - span), 0.0);
    dem::LineFit fit;
    for (std::size_t k = 1; k < points.size(); ++k) {
        if (points[k].strain >= from && points[k].strain <= from + span)
            fit.add(points[k].strain, points[k].*value, points[k].strain - points[k - 1].strain);
    }
    return fit;
}

double secantModulus(std::span<const TriaxialPoint> points, double stress) {
    for (std::size_t k = 1; k < points.size(); ++k) {
        const TriaxialPoint &a = points[k - 1], &b = points[k];
        if (a.deviator < stress && b.deviator >= stress)
            return stress / std::lerp(a.strain, b.strain, (stress - a.deviator) / (b.deviator - a.deviator));
    }
    return 0;
}

}  // namespace

CurveReading readCurve(const TriaxialCurve& curve) {
    const std::span<const TriaxialPoint> points = curve.points;
    const double end = points.back().strain;
    CurveReading reading{.peak = {.pressure = curve.pressure, .strength = -kInfinity},
                         .residual = fitAround(points, &TriaxialPoint::deviator, end, kDilatancySpan).mean()};
    for (int k = 10; kStrengthSpan * k / 20 <= end - kStrengthSpan / 2; ++k) {
        const double middle = kStrengthSpan * k / 20;
        const double mean = fitAround(points, &TriaxialPoint::deviator, middle, kStrengthSpan).mean();
        if (mean <= reading.peak.strength) continue;
        reading.peak.strength = mean;
        reading.peakStrain = middle;
    }

    // Mohr and Coulomb's flow rule in triaxial compression: the rate of swelling is 2 sin(psi) / (1 - sin(psi)).
    const double rate =
        std::max(fitAround(points, &TriaxialPoint::swelling, reading.peakStrain, kDilatancySpan).slope(), -1.0);
    reading.peak.dilatancy = std::asin(rate / (2 + rate));
    reading.peak.modulus = secantModulus(points, reading.peak.strength / 2);
    return reading;
}

}  // namespace berm::lab
