#include "app/operator/loader/pile.hpp"

#include <algorithm>
#include <array>

namespace berm {
namespace {

constexpr double kLeastPile = 0.5;    // over the floor, m
constexpr double kToe = 0.2;          // m
constexpr double kSpacing = 0.5;      // of the points that are looked at, m
constexpr int kPileReach = 14;        // from the job's `from`, in those
constexpr int kSight = 80;            // ahead, in those
constexpr double kHeapReach = 4;      // soil this near the job's `to` has been moved already, m
constexpr double kHeapAside = 9;      // m
constexpr double kEnoughHeight = 2;   // a face is no better for being higher, m
constexpr double kWorthOfTravel = 5;  // how much farther the machine goes for a face a metre higher, m
constexpr double kFootprint = 1.8;    // from the machine's middle to the ground beside its ruts, m
constexpr double kLevel = 0.015;      // a gradient that is taken for none
constexpr double kOffFloor = 0.08;    // m

// The middle one of three, side by side.
double gradientAlong(const World& world, const Vec2& middle, const Vec2& way) {
    std::array<double, 3> found{};
    for (int k = 0; k < 3; ++k) {
        const Vec2 at = middle + (k - 1) * kFootprint * Vec2(-way.y, way.x);
        found[k] =
            (world.groundHeight(at + kFootprint * way) - world.groundHeight(at - kFootprint * way)) / (2 * kFootprint);
    }
    std::sort(found.begin(), found.end());
    return std::abs(found[1]) < kLevel ? 0 : found[1];
}

}  // namespace

WorkFloor floorUnder(const World& world, const LoaderCourse& course) {
    const Vec2 ahead = course.ahead(), left(-ahead.y, ahead.x);
    return {{course.at, world.groundHeight(course.at)},
            gradientAlong(world, course.at, ahead) * ahead + gradientAlong(world, course.at, left) * left};
}

bool hasLeftFloor(const World& world, const LoaderCourse& course, const WorkFloor& floor) {
    const Vec2 ahead = kFootprint * course.ahead(), left(-ahead.y, ahead.x);
    double least = kInfinity, most = -kInfinity;
    for (const Vec2& offset : {Vec2(0), ahead, -ahead, left, -left}) {
        const double rise = floor.rise(world, course.at + offset);
        least = std::min(least, rise);
        most = std::max(most, rise);
    }
    return least > kOffFloor || most < -kOffFloor;
}

bool withinRim(const World& world, const Vec2& point, double margin) {
    const Vec2 room = glm::min(point, world.model().site->extent() - point);
    return std::min(room.x, room.y) > margin;
}

double highestNear(const World& world, const Vec2& point, double reach) {
    double highest = -kInfinity;
    for (int j = -2; j <= 2; ++j) {
        for (int i = -2; i <= 2; ++i) highest = std::max(highest, world.groundHeight(point + Vec2(i, j) * (reach / 2)));
    }
    return highest;
}

std::optional<Job> findLoaderJob(const World& world, const LoaderCourse& course, const WorkFloor& floor) {
    for (int steps = 1; steps <= kSight; ++steps) {
        for (const double aside : {0, 10, -10, 20, -20, 30, -30, 45, -45, 60, -60}) {
            const Vec2 way = LoaderCourse{course.at, course.heading + radians(aside)}.ahead(), left(-way.y, way.x);
            const Vec2 foot = course.at + steps * kSpacing * way;
            if (!withinRim(world, foot, 0) || world.groundHeight(foot) < floor.at(foot) + 2 * kLeastPile) continue;
            const Vec2 back = foot - kHeapAside * 2 / 3 * way, onLeft = back + kHeapAside * left;
            const bool open =
                withinRim(world, onLeft, 2) && highestNear(world, onLeft, 2) < floor.at(onLeft) + kLeastPile;
            return Job{foot + way, open ? onLeft : back - kHeapAside * left};
        }
    }
    return std::nullopt;
}

std::optional<Vec2> nextBite(const World& world, const Job& job, const Vec2& machine, const WorkFloor& floor) {
    std::optional<Vec2> bite;
    double best = -kInfinity;
    for (int j = -kPileReach; j <= kPileReach; ++j) {
        for (int i = -kPileReach; i <= kPileReach; ++i) {
            const Vec2 point = job.from + kSpacing * Vec2(i, j);
            if (!withinRim(world, point, 1.5) || glm::distance(point, job.to) < kHeapReach) continue;
            const double height = floor.rise(world, point);
            if (height < kLeastPile) continue;
            const double travel = (glm::distance(point, machine) + glm::distance(point, job.from)) / 2;
            const double worth = kWorthOfTravel * std::min(height, kEnoughHeight) - travel;
            if (worth > best) bite = point;
            best = std::max(best, worth);
        }
    }
    return bite;
}

Vec2 toeOfPile(const World& world, const Vec2& machine, const Vec2& bite, double width, const WorkFloor& floor) {
    const double distance = glm::distance(machine, bite);
    if (distance < kSpacing) return bite;
    const Vec2 back = (machine - bite) / distance * (kSpacing / 2), aside = Vec2(-back.y, back.x) * width;
    const auto isPile = [&](const Vec2& at) {
        return world.groundHeight(at - aside) + world.groundHeight(at) + world.groundHeight(at + aside) >
               3 * (floor.at(at) + kToe);
    };
    Vec2 toe = bite;
    for (int steps = 0; steps < 2 * kPileReach && isPile(toe); ++steps) toe += back;
    return toe;
}

}  // namespace berm
