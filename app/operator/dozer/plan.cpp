#include "app/operator/dozer/plan.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace berm {
namespace {

constexpr double kFillOver = 2;     // the run in which a cut may fill what room the blade has, m
constexpr double kSpill = 0.03;     // of a full load, in a metre
constexpr double kHeaped = 1.25;    // of the working load, over which soil goes over the top
constexpr double kSpent = 0.03;     // of the working load
constexpr double kSwellKept = 0.6;  // in fill that the tracks have been over

// What counts as misfit.
constexpr double kNoise = 0.012;                        // m
constexpr double kDeepFirst = 1;                        // 1/m
constexpr double kOutOfTolerance = 0.1;                 // as much as this depth, m
constexpr double kRampWorth = 0.15;                     // of soil that is cut from a ramp
constexpr double kWaste = 1.5, kWasteWithBorrow = 0.4;  // of soil that leaves the design while fill is short
constexpr double kLeastGain = 0.03;                     // of the working load

constexpr double kFetching = 0.12;    // of fill that is brought a metre nearer to the design
constexpr double kGouging = 3;        // of soil that is cut because the blade cannot rise far enough
constexpr double kLiftInHand = 0.24;  // of the blade's reach, by which it can rise over the tracks

// What counts as time, s.
constexpr double kEachPass = 10, kEachMetre = 1.5, kEachMetreOff = 0.4, kEachMetreAside = 0.8, kEachRadian = 8;
constexpr double kRoughGoing = 60;  // for each metre and unit of roughness
constexpr double kInTheWay = 300;

constexpr int kRowsApart = 2, kStartsApart = 2;

// Of a pass from the start of this lane, from 0 to 1.
double trustIn(const Lane& lane, std::span<const Lane> failed, double width) {
    double trust = 1;
    for (const Lane& other : failed) {
        const Vec2 place = other.place(lane.start);
        const bool alike = glm::dot(other.along, lane.along) > 0.9 && std::abs(place.x) < width;
        if (alike) trust *= std::min(0.2 + std::abs(place.y) / width, 1.0);
    }
    return trust;
}

// The slope that is too steep for easy travel, summed along a straight way, m.
double roughnessBetween(const World& world, const Vec2& from, const Vec2& to) {
    constexpr double kEasy = 0.25, kHard = 0.38;
    const int metres = static_cast<int>(glm::distance(from, to));
    double sum = 0;
    for (int k = 1; k <= metres; ++k) {
        const Vec2 point = glm::mix(from, to, static_cast<double>(k) / metres);
        const auto slope = [&](const Vec2& way) {
            return (world.groundHeight(point + way) - world.groundHeight(point - way)) / 2;
        };
        const double steepest = std::hypot(slope({1, 0}), slope({0, 1}));
        sum += std::max(steepest - kEasy, 0.0) + 8 * std::max(steepest - kHard, 0.0);
    }
    return sum;
}

}  // namespace

double CuttingRule::wantedAbove(double ground, double load) const {
    return std::max(ground - std::max(1 - load, 0.0) * capacity / (width * kFillOver), 0.0);
}

struct PassPlanner::Trial {
    double load = 0, gain = 0;  // m^3
};

struct PassPlanner::Search {
    const World& world;
    std::vector<Obstacle> obstacles;
    std::span<const Lane> failed;
    double spare = 0;  // of soil, m^3
    double merit = 0;  // of the best so far, m^3/s
    std::optional<PlannedPass> best;
    std::vector<double> surface;  // that the pass on trial leaves at each station, m
};

PassPlanner::PassPlanner(const Assignment& task, const DozerHands& hands, double tolerance)
    : hands_(hands),
      machine_(task.machine()),
      rule_{hands.bladeShape().width, hands.workingLoad()},
      tolerance_(tolerance),
      bulking_(1 + kSwellKept * (task.model.layers.empty() ? task.model.soil : task.model.layers[0].soil).swell),
      borrows_(task.step().from.has_value()) {}

double PassPlanner::misfitOf(const CutSheet::Spot& spot, double height) const {
    if (!spot.graded) return 0;
    const double off = std::abs(height - spot.design);
    return std::max(off - kNoise, 0.0) + kDeepFirst * off * off +
           kOutOfTolerance * std::clamp((off / tolerance_ - 0.4) / 0.8, 0.0, 1.0);
}

double PassPlanner::misfit(const CutSheet& sheet) const {
    double sum = 0;
    for (const CutSheet::Spot& spot : sheet.spots()) sum += misfitOf(spot, spot.now);
    return sum * square(sheet.spacing());
}

double PassPlanner::spareSoil(const CutSheet& sheet) const {
    double sum = 0;
    for (const CutSheet::Spot& spot : sheet.spots()) {
        const double above = spot.now - spot.design;
        if (spot.graded && std::abs(above) > tolerance_ / 2) sum += above > 0 ? above : bulking_ * above;
    }
    return sum * square(sheet.spacing());
}

// The edge takes what stands over it, and what it carries fills what lies under it. Returns the mean height that is
// left.
double PassPlanner::cutStation(const EdgeCourse& course, int number, double above, Trial& trial) const {
    const EdgeCourse::Station& station = course.stations[number];
    const double area = rule_.width * course.spacing / static_cast<double>(station.spots.size());
    UnderEdge cut{};
    double room = 0;
    for (int k = 0; k < std::ssize(cut); ++k) {
        const double edge = station.floor.height + station.floor.rise * (k - kEachSideOfEdge) / kEachSideOfEdge + above;
        cut[k] = station.spots[k]->now - edge;
        trial.load += bulking_ * area * std::max(cut[k], 0.0);
        room += area * std::max(-cut[k], 0.0);
    }
    double left = 0;
    const double filled = room > trial.load ? trial.load / room : 1;
    for (int k = 0; k < std::ssize(cut); ++k) {
        const CutSheet::Spot& spot = *station.spots[k];
        const double height = spot.now - (cut[k] > 0 ? cut[k] : filled * cut[k]);
        left += height / static_cast<double>(cut.size());
        const double sure = k == 0 || k + 1 == std::ssize(cut) ? 0.3 : 1;  // what lies at the ends spills round them
        trial.gain += sure * area * (misfitOf(spot, spot.now) - misfitOf(spot, height));
        if (!station.onDesign && height < std::min(spot.now, spot.start)) trial.gain += kRampWorth * area * cut[k];
    }
    trial.load -= filled * room;
    const double spilt =
        std::max(kSpill * course.spacing * square(trial.load) / rule_.capacity, trial.load - kHeaped * rule_.capacity);
    trial.load -= spilt;
    if (station.onDesign) trial.gain -= spilt;
    return left;
}

// Infinite if the machine has no room to stand there.
double PassPlanner::timeToReach(const Search& search, const EdgeCourse& course, int start) const {
    const int length = static_cast<int>(std::ceil((2 * hands_.bladeReach() + 1) / course.spacing));
    if (start < length) return kInfinity;
    double time = 0;
    for (int k = start - length; k <= start; ++k) {
        if (course.stations[k].barred) return kInfinity;
        time += 2 * kRoughGoing * course.spacing * course.stations[k].roughness;  // it may have to turn there
    }
    const Vec2 stand = course.lane.at(start * course.spacing - hands_.bladeReach()), way = stand - hands_.position();
    const double turn = std::acos(std::clamp(glm::dot(hands_.facing(), course.lane.along), -1.0, 1.0));
    time += kEachMetreOff * glm::length(way) + kEachMetreAside * std::abs(glm::dot(way, course.lane.left())) +
            kEachRadian * turn;

    // It backs along its own line or the lane, or cuts across between them.
    const Vec2 from = course.lane.place(hands_.position()), to(start * course.spacing - hands_.bladeReach(), 0);
    const bool straight = turn < 0.2 && std::abs(from.y) < 0.5;
    const double sweep = straight ? rule_.width / 2 : hands_.bladeReach() + 0.8;
    for (const Obstacle& obstacle : search.obstacles) {
        const Vec2 place = course.lane.place(obstacle.at);
        const Vec2 nearest = glm::clamp(place, glm::min(from, to), glm::max(from, to));
        if (glm::distance(place, nearest) < sweep + obstacle.radius) time += kInTheWay;
    }
    return time;
}

// By how much the edge would sink under its course, as the tracks tip over what it has just left behind them, m.
double PassPlanner::sagAt(const EdgeCourse& course, int number, double edge, const Search& search) const {
    const int reach = static_cast<int>(std::lround(hands_.bladeReach() / course.spacing)),
              half = std::max(reach / 3, 1);
    const int middle = number - reach;
    const double pitch = (search.surface[middle + half] - search.surface[middle - half]) / (2 * half);
    return std::max(edge - search.surface[middle] - reach * pitch - kLiftInHand * hands_.bladeReach(), 0.0);
}

// What it is worth to carry the load past a station, m^3.
double PassPlanner::haulWorth(const EdgeCourse& course, int number, double load, const Search& search) const {
    if (number == course.last)
        return -(borrows_ ? kWasteWithBorrow : kWaste) * std::max(load - std::max(search.spare, 0.0), 0.0);
    if (number >= course.first || !borrows_) return 0;
    return kFetching * course.spacing * std::clamp(-search.spare, 0.0, std::max(load, 0.0));
}

void PassPlanner::tryFrom(const EdgeCourse& course, int start, Search& search) const {
    double time = kEachPass + timeToReach(search, course, start);
    if (std::isinf(time)) return;
    const double trust =
        trustIn({course.lane.at(start * course.spacing), course.lane.along}, search.failed, rule_.width);
    int limit = start;
    while (limit + 2 < std::ssize(course.stations) && !course.stations[limit + 2].barred) ++limit;
    search.surface.resize(course.stations.size());
    for (int k = 0; k <= start; ++k) search.surface[k] = course.stations[k].ground;

    Trial trial;
    double above = std::max(course.stations[start].ground - course.stations[start].floor.height, 0.0), hauled = 0;
    int lastCut = start;
    std::optional<double> detour;  // s
    for (int k = start + 1; k <= limit; ++k) {
        const EdgeCourse::Station& station = course.stations[k];
        const double wanted = rule_.wantedAbove(station.ground - station.floor.height, trial.load / rule_.capacity);
        above += std::clamp(wanted - above, -CuttingRule::kDive * course.spacing, CuttingRule::kClimb * course.spacing);
        const double before = trial.load;
        search.surface[k] = cutStation(course, k, above, trial);
        if (trial.load > before && k <= course.last) lastCut = k;
        hauled += haulWorth(course, k, trial.load, search);
        hauled -= kGouging * rule_.width * course.spacing * sagAt(course, k, station.floor.height + above, search);
        time +=
            course.spacing * (kEachMetre + kRoughGoing * station.roughness * (before < 0.2 * rule_.capacity ? 1 : 0.3));
        if (trial.load >= kSpent * rule_.capacity && k < limit) continue;

        const double gain = trust * (trial.gain + hauled - (station.onDesign ? 2 : 0.2) * trial.load);
        if (gain > kLeastGain * rule_.capacity && gain / time > search.merit) {
            const Vec2 stand = course.lane.at(start * course.spacing - hands_.bladeReach());
            if (!detour) detour = kRoughGoing * roughnessBetween(search.world, hands_.position(), stand);
            if (gain / (time + *detour) > search.merit) {
                search.merit = gain / (time + *detour);
                search.best = {course, start * course.spacing, lastCut * course.spacing, limit * course.spacing,
                               trial.gain};
            }
        }
        if (k > course.last) return;
    }
}

std::optional<PlannedPass> PassPlanner::choose(const World& world, std::span<const CutSheet> sheets,
                                               std::span<const Lane> failed) const {
    Search search{.world = world, .obstacles = obstaclesOf(world, machine_), .failed = failed};
    const auto tryLane = [&](const EdgeCourse& course) {
        const auto high = [&](int k) {
            const EdgeCourse::Station& station = course.stations[k];
            return station.ground - station.floor.height + std::abs(station.groundRise - station.floor.rise) >
                   -tolerance_;
        };
        for (int start = 0; start < course.last; start += kStartsApart) {
            if (high(start + 1) || high(std::min(start + 2 * kStartsApart, course.last)))
                tryFrom(course, start, search);
        }
    };

    // Soil that no pass can bring to the fill is spoil after all.
    for (const double spare : {spareSoil(sheets.front()), kInfinity}) {
        search.spare = spare;
        for (const CutSheet& sheet : sheets) {
            for (int way = 0; way < 4; ++way) {
                for (int row = kEachSideOfEdge - sheet.half(); row + kEachSideOfEdge <= sheet.half(); row += kRowsApart)
                    tryLane(courseAlong(sheet, way, row));
            }
        }
        if (search.best) break;
    }
    return search.best;
}

}  // namespace berm
