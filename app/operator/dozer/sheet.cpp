#include "app/operator/dozer/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

namespace berm {
namespace {

constexpr double kRoom = 13;                                              // round the work, m
constexpr double kClearance = 0.6;                                        // from the rim and from an obstacle, m
constexpr double kMachineRadius = 4, kPropRadius = 1, kPersonRadius = 1;  // m

// Slopes, m/m.
constexpr double kRamp = 0.22;                     // into and out of the design
constexpr double kSteepest = 0.42;                 // of the design, that the edge follows
constexpr double kMostLean = 0.22;                 // across the tracks
constexpr double kMostTilt = 0.08, kTwist = 0.03;  // of the edge against the ground; and its change in a metre
constexpr double kEasyGoing = 0.33;                // along the tracks
constexpr double kSpoilRamp = 0.18;

constexpr double kLeadOut = 1;      // from the design to the toe of the spoil, m
constexpr double kSpoilHeight = 1;  // m
constexpr double kHeapWidth = 9;    // at the least, m

using Station = EdgeCourse::Station;

double farthestOf(const std::vector<Vec2>& outline, const Lane& axis) {
    double farthest = 0;
    for (const Vec2& corner : outline) {
        const Vec2 place = glm::abs(axis.place(corner));
        farthest = std::max({farthest, place.x, place.y});
    }
    return farthest;
}

bool mayDig(const Assignment& task, const std::vector<Vec2>& outline, const std::optional<Vec2>& haul,
            const Vec2& point) {
    const Limits& limits = task.exercise.rules.limits;
    if (distanceOutside(outline, point) < limits.strayMargin) return true;

    // A heap for fill may lie right across the work.
    return haul && std::abs(glm::dot(point - *task.step().from, *haul)) < limits.strayReach * glm::length(*haul);
}

Station stationAt(const CutSheet& sheet, int way, int row, int number) {
    Station station;
    UnderEdge design{};
    double moment = 0, spread = 0;
    for (int k = 0; k < std::ssize(design); ++k) {
        const CutSheet::Spot& spot = sheet.at(way, row + k - kEachSideOfEdge, number);
        const double side = static_cast<double>(k - kEachSideOfEdge) / kEachSideOfEdge;
        station.spots[k] = &spot;
        design[k] = spot.design;
        station.ground += spot.now / static_cast<double>(design.size());
        moment += side * spot.now;
        spread += side * side;
        station.barred = station.barred || spot.barred;
    }
    station.groundRise = moment / spread;
    const std::optional<EdgeLine> line = lineOver(design);
    station.onDesign = station.exact = line.has_value();
    station.floor = line.value_or(EdgeLine{});
    return station;
}

// The ground with its heaps taken off: an erosion and then a dilation, which leave a slope as it is.
std::vector<double> underHeaps(const EdgeCourse& course, double width) {
    const int count = static_cast<int>(course.stations.size()), reach = static_cast<int>(width / 2 / course.spacing);
    std::vector<double> eroded(count, kInfinity), opened(count, -kInfinity);
    for (int k = 0; k < count; ++k) {
        for (int near = std::max(k - reach, 0); near <= std::min(k + reach, count - 1); ++near)
            eroded[k] = std::min(eroded[k], course.stations[near].ground);
    }
    for (int k = 0; k < count; ++k) {
        for (int near = std::max(k - reach, 0); near <= std::min(k + reach, count - 1); ++near)
            opened[k] = std::max(opened[k], eroded[near]);
    }
    return opened;
}

void layRamps(EdgeCourse& course, double heapWidth) {
    const std::vector<double> base = underHeaps(course, heapWidth);
    const double halfWidth = kEachSideOfEdge * course.spacing;
    int rim = course.first;
    for (int k = 0; k < std::ssize(course.stations); ++k) {
        Station& station = course.stations[k];
        if (station.onDesign) {
            rim = k;
            continue;
        }
        double start = 0, lowest = -kInfinity;
        for (const CutSheet::Spot* spot : station.spots) {
            start += spot->start / static_cast<double>(station.spots.size());
            lowest = std::max(lowest, spot->lowest - spot->start);
        }
        const EdgeLine& from = course.stations[rim].floor;
        const double away = std::abs(k - rim) * course.spacing, twist = kTwist * away * halfWidth;
        const double spoil = start + std::clamp(kSpoilRamp * (away - kLeadOut), 0.0, kSpoilHeight);
        const double wanted = k < course.first ? base[k] : k > course.last ? spoil : station.ground;
        station.floor.height = std::clamp(wanted, from.height - kRamp * away, from.height + kRamp * away);
        station.floor.height = std::max(station.floor.height, start + lowest);
        station.floor.rise = std::clamp(station.groundRise, from.rise - twist, from.rise + twist);
    }
}

// Where the machine could not follow the floor, the floor is raised, so that nothing is cut too deep.
void easeFloor(EdgeCourse& course) {
    const double halfWidth = kEachSideOfEdge * course.spacing;
    const auto raise = [](Station& station, double height) {
        station.exact = station.exact && height < station.floor.height + 1e-3;
        station.floor.height = std::max(station.floor.height, height);
    };
    for (Station& station : course.stations) {
        const double level = std::clamp(station.floor.rise, -kMostLean * halfWidth, kMostLean * halfWidth);
        const double rise =
            std::clamp(level, station.groundRise - kMostTilt * halfWidth, station.groundRise + kMostTilt * halfWidth);
        if (station.onDesign) raise(station, station.floor.height + std::abs(rise - station.floor.rise));
        station.floor.rise = rise;
    }
    std::vector<Station>& all = course.stations;
    const double fall = kSteepest * course.spacing;
    for (std::size_t k = 1; k < all.size(); ++k) raise(all[k], all[k - 1].floor.height - fall);
    for (std::size_t k = all.size() - 1; k > 0; --k) raise(all[k - 1], all[k].floor.height - fall);
}

void judgeGoing(EdgeCourse& course) {
    constexpr int kRight = kEachSideOfEdge / 2, kLeft = 3 * kEachSideOfEdge / 2;  // the spots under the tracks
    std::vector<Station>& all = course.stations;
    for (std::size_t k = 1; k + 1 < all.size(); ++k) {
        const double along = std::abs(all[k + 1].ground - all[k - 1].ground) / (2 * course.spacing);
        const double across =
            std::abs(all[k].spots[kLeft]->now - all[k].spots[kRight]->now) / ((kLeft - kRight) * course.spacing);
        all[k].roughness = std::max({along - kEasyGoing, 3 * (across - kMostLean), 0.0});
    }
}

}  // namespace

CutSheet::CutSheet(const Assignment& task, const DozerHands& hands, const Vec2& centre, const Vec2& along, double reach)
    : machine_(task.machine()), axis_{centre, along}, spacing_(hands.bladeShape().width / (2 * kEachSideOfEdge)) {
    const Site& site = *task.model.site;
    const Design& design = task.model.worksite.design;
    const Earthwork& shape = design[task.step().shape];
    const std::vector<Vec2>& outline = task.step().area.empty() ? shape.outline : task.step().area;
    if (const auto& from = task.step().from) haul_ = nearestOnOutline(outline, *from) - *from;
    const double room = kRoom + std::min(glm::length(haul_.value_or(Vec2(0))), reach);
    half_ = static_cast<int>((std::min(farthestOf(outline, axis_), reach) + room) / spacing_);
    for (int row = -half_; row <= half_; ++row) {
        for (int station = -half_; station <= half_; ++station) {
            const Vec2 point = axis_.at(station * spacing_, row * spacing_);
            Spot& spot = spots_.emplace_back(Spot{.start = startingHeight(site, point)});
            onSite_.push_back(point == glm::clamp(point, Vec2(kClearance), site.extent() - kClearance));
            const bool inReach = std::max(std::abs(row), std::abs(station)) * spacing_ < reach;
            if (onSite_.back() && inReach && distanceOutside(outline, point) <= 0 &&
                shape.heightAt(point, spot.start)) {
                spot.design = designHeight(design, site, point).value_or(-kInfinity);
                const glm::ivec2 sample(glm::round(point / site.cell));
                spot.graded = site.measured(sample.x, sample.y);
            } else if (!mayDig(task, outline, haul_, point)) {
                spot.lowest = spot.start - task.exercise.rules.limits.strayDepth / 2;
            }
        }
    }
    leaveOutFaces();
}

void CutSheet::leaveOutFaces() {
    const std::size_t side = 2 * half_ + 1;
    for (std::size_t k = side; k + side < spots_.size(); ++k) {
        const double slope =
            std::hypot(spots_[k + 1].design - spots_[k - 1].design, spots_[k + side].design - spots_[k - side].design) /
            (2 * spacing_);
        if (std::isfinite(slope) && slope > kSteepest) spots_[k].graded = false;
    }
}

void CutSheet::survey(const World& world) {
    const int side = 2 * half_ + 1;
    for (int k = 0; k < std::ssize(spots_); ++k) {
        const int row = k / side - half_, station = k % side - half_;
        spots_[k].now = world.groundHeight(axis_.at(station * spacing_, row * spacing_));
        spots_[k].barred = !onSite_[k];
    }
    for (const Obstacle& obstacle : obstaclesOf(world, machine_)) {
        const Vec2 place = axis_.place(obstacle.at) / spacing_ + static_cast<double>(half_);
        const double radius = (obstacle.radius + kClearance) / spacing_;
        const glm::ivec2 low(glm::ceil(place - radius)), high(glm::floor(place + radius));
        for (int row = std::max(low.y, 0); row <= std::min(high.y, side - 1); ++row) {
            for (int station = std::max(low.x, 0); station <= std::min(high.x, side - 1); ++station)
                spots_[row * side + station].barred = true;
        }
    }
}

Lane CutSheet::lane(int way, int row) const {
    Lane turned = axis_;
    for (int turn = 0; turn < way; ++turn) turned.along = turned.left();
    return turned.shifted(row * spacing_);
}

const CutSheet::Spot& CutSheet::at(int way, int row, int station) const {
    for (int turn = 0; turn < way; ++turn) station = -std::exchange(row, station);
    return spots_[(row + half_) * (2 * half_ + 1) + station + half_];
}

// A ridge is taken square on, since the machine would lean on its flank.
double CutSheet::heapWidth(int way) const {
    if (!haul_) return kHeapWidth;
    const double length = glm::length(*haul_);
    return glm::dot(lane(way, 0).along, *haul_) < 0.85 * length ? 0 : std::max(kHeapWidth, 2 * length + 1);
}

std::vector<Obstacle> obstaclesOf(const World& world, std::size_t machine) {
    const Readings& readings = world.readings();
    std::vector<Obstacle> all;
    for (const auto* things : {&readings.worksite.stakes, &readings.worksite.cones}) {
        for (const StandingReading& thing : *things) {
            if (!thing.knocked) all.push_back({Vec2(thing.pose.position)});
        }
    }
    for (const PersonReading& person : readings.worksite.people) {
        if (person.present && person.speed == 0) all.push_back({Vec2(person.position), kPersonRadius});
    }
    for (const PropReading& prop : readings.props) {
        if (prop.cover < 0) all.push_back({Vec2(prop.pose.position), kPropRadius});
    }
    for (std::size_t k = 0; k < readings.machines.size(); ++k) {
        if (k != machine) all.push_back({Vec2(readings.machines[k].position), kMachineRadius});
    }
    return all;
}

const Station& EdgeCourse::nearest(double distance) const {
    return stations[std::clamp<std::ptrdiff_t>(std::lround(distance / spacing), 0, std::ssize(stations) - 1)];
}

EdgeLine EdgeCourse::floorAt(double distance) const {
    const double place = std::clamp(distance / spacing, 0.0, static_cast<double>(stations.size()) - 1.001);
    const auto k = static_cast<std::size_t>(place);
    const EdgeLine &from = stations[k].floor, &to = stations[k + 1].floor;
    const double share = place - std::floor(place);
    return {std::lerp(from.height, to.height, share), std::lerp(from.rise, to.rise, share)};
}

EdgeCourse courseAlong(const CutSheet& sheet, int way, int row) {
    const Lane line = sheet.lane(way, row);
    EdgeCourse course{.lane = {line.at(-sheet.half() * sheet.spacing()), line.along}, .spacing = sheet.spacing()};
    course.first = 2 * sheet.half() + 1;
    for (int k = 0; k <= 2 * sheet.half(); ++k) {
        if (std::isinf(sheet.at(way, row, k - sheet.half()).design)) continue;
        course.first = std::min(course.first, k);
        course.last = k;
    }
    if (course.first > course.last) return course;
    for (int k = -sheet.half(); k <= sheet.half(); ++k) course.stations.push_back(stationAt(sheet, way, row, k));
    layRamps(course, sheet.heapWidth(way));
    easeFloor(course);
    judgeGoing(course);
    return course;
}

}  // namespace berm
