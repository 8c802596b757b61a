#include "app/operator/driving/distance.hpp"
#include "app/training/in_plan.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

// A turn that is this little the wrong way is a correction, and not nearly a full circle.
constexpr double kSlack = radians(12);

double turnOf(double angle) {
    return std::abs(angle - 2 * kPi * std::floor((angle + kSlack) / (2 * kPi)));
}

}  // namespace

double drivingDistance(const Berth& from, const Berth& to, double radius) {
    const Vec2 leftOfStart = radius * facing(from.heading + kPi / 2), leftOfEnd = radius * facing(to.heading + kPi / 2);
    double least = kInfinity;
    for (const double first : {1.0, -1.0}) {
        for (const double last : {1.0, -1.0}) {
            const Vec2 between = to.axle + last * leftOfEnd - from.axle - first * leftOfStart;
            const double across = (first - last) * radius, run = glm::dot(between, between) - square(across);
            if (run < 0) continue;
            const double straight = std::sqrt(run);
            const double course = std::atan2(between.y, between.x) + std::atan2(across, straight);
            least = std::min(least, straight + radius * (turnOf(first * (course - from.heading)) +
                                                         turnOf(last * (to.heading - course))));
        }
    }
    return least;
}

}  // namespace berm
