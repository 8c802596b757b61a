#include "app/operator/loader_pile.hpp"

#include <algorithm>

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

}  // namespace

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

std::optional<Job> findLoaderJob(const World& world, const Course& course, double floor) {
    for (int steps = 1; steps <= kSight; ++steps) {
        for (const double aside : {0, 10, -10, 20, -20, 30, -30, 45, -45, 60, -60}) {
            const Vec2 way = Course{course.at, course.heading + radians(aside)}.ahead(), left(-way.y, way.x);
            const Vec2 foot = course.at + steps * kSpacing * way;
            if (!withinRim(world, foot, 0) || world.groundHeight(foot) < floor + 2 * kLeastPile) continue;
            const Vec2 back = foot - kHeapAside * 2 / 3 * way, onLeft = back + kHeapAside * left;
            const bool open = withinRim(world, onLeft, 2) && highestNear(world, onLeft, 2) < floor + kLeastPile;
            return Job{foot + way, open ? onLeft : back - kHeapAside * left};
        }
    }
    return std::nullopt;
}

std::optional<Vec2> nextBite(const World& world, const Job& job, const Vec2& machine, double floor) {
    std::optional<Vec2> bite;
    double best = -kInfinity;
    for (int j = -kPileReach; j <= kPileReach; ++j) {
        for (int i = -kPileReach; i <= kPileReach; ++i) {
            const Vec2 point = job.from + kSpacing * Vec2(i, j);
            if (!withinRim(world, point, 1.5) || glm::distance(point, job.to) < kHeapReach) continue;
            const double height = world.groundHeight(point) - floor;
            if (height < kLeastPile) continue;
            const double travel = (glm::distance(point, machine) + glm::distance(point, job.from)) / 2;
            const double worth = kWorthOfTravel * std::min(height, kEnoughHeight) - travel;
            if (worth > best) bite = point;
            best = std::max(best, worth);
        }
    }
    return bite;
}

Vec2 toeOfPile(const World& world, const Vec2& machine, const Vec2& bite, double width, double floor) {
    const double distance = glm::distance(machine, bite);
    if (distance < kSpacing) return bite;
    const Vec2 back = (machine - bite) / distance * (kSpacing / 2), aside = Vec2(-back.y, back.x) * width;
    const auto isPile = [&](const Vec2& at) {
        return world.groundHeight(at - aside) + world.groundHeight(at) + world.groundHeight(at + aside) >
               3 * (floor + kToe);
    };
    Vec2 toe = bite;
    for (int steps = 0; steps < 2 * kPileReach && isPile(toe); ++steps) toe += back;
    return toe;
}

}  // namespace berm
