#include "app/operator/earthwork/lane.hpp"

#include <algorithm>
#include <cmath>

#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr double kFarRamp = radians(68), kNearRamp = radians(52);  // the steepest that a bucket follows well
constexpr double kExitSlope = 1;
constexpr double kEntryRake = radians(50), kNearRake = radians(22), kMostRake = radians(85);
constexpr double kAllowance = 0.04;    // that a rough cut leaves for the finishing pass, in tip radii
constexpr double kLightCut = 0.8;      // of a bucketful
constexpr double kForLosses = 1.25;    // since the edge rounds the corners of its path, and some soil is left behind
constexpr double kBitesInLayer = 1.6;  // a bucket fills better if it closes against standing soil
constexpr double kThinnest = 0.012, kSpillage = 0.05;  // that is left where the finish matters, and elsewhere; m
constexpr double kRakeChange = 2.2;                    // for each tip radius of the edge's way, rad

std::vector<EdgePoint> evenlySpaced(const std::vector<EdgePoint>& path, double spacing) {
    std::vector<EdgePoint> even{path.front()};
    for (const EdgePoint& to : path) {
        const Vec2 from = even.back().edge;
        const int parts = static_cast<int>(std::ceil(glm::distance(from, to.edge) / spacing - 0.2));
        for (int k = 1; k <= parts; ++k)
            even.push_back({glm::mix(from, to.edge, static_cast<double>(k) / parts), 0, to.leaving});
    }
    return even;
}

}  // namespace

double nearestCut(const EarthworkHands& hands) {
    const Assignment& task = hands.task();
    double front = 0;
    const MachineModel& machine = *task.model.machines[task.machine()].model;
    for (const Track& track : machine.tracks) front = std::max(front, track.length / 2 + track.radius);
    return front + std::max(task.exercise.rules.limits.machineSetBack + 0.3, hands.arm().tipRadius());
}

double farRamp(const EarthworkTarget& target) {
    return std::min(kFarRamp, target.steepest());
}

double nearRamp(const EarthworkTarget& target) {
    return std::min(kNearRamp, target.steepest());
}

BucketLane::BucketLane(const EarthworkHands& hands, const EarthworkTarget& target, double bearing, double direction,
                       double deepest)
    : hands_(&hands), bearing_(bearing), spacing_(hands.arm().tipRadius() / 15) {
    const double farthest = hands.arm().longestReach(), nearest = nearestCut(hands) - 0.3 * hands.arm().tipRadius();
    for (int k = 0; farthest - k * spacing_ >= nearest; ++k)
        stations_.push_back(survey(target, farthest - k * spacing_));
    if (stations_.size() < 2) stations_.assign(2, survey(target, nearest));

    const double far = std::tan(farRamp(target));
    const double near = std::tan(nearRamp(target));
    addRamps(far, near);
    keepInRange(direction, deepest);
    limitSlopes(far, near);
}

// The bucket's corners may cut a little into a side, or it could not work a trench of its own width.
BucketLane::Station BucketLane::survey(const EarthworkTarget& target, double reach) const {
    const World& world = hands_->world();
    const Vec2 middle = hands_->planPoint(bearing_, reach),
               across = hands_->bucket().width * facing(bearing_ + kPi / 2);
    Station station{.reach = reach, .graded = true, .dugForShape = true};
    for (int k = 0; k < kAcross; ++k) {
        const double side = (k - (kAcross - 1) / 2.0) / (kAcross - 1);
        station.ground[k] = world.groundHeight(middle + 0.76 * side * across);
        station.service = std::max(station.service, target.overServices(middle + side * across));
        if (k % 2 == 1) continue;
        const Vec2 point = middle + 0.6 * side * across;
        const EarthworkTarget::Spot spot = target.at(world, point);
        station.top = std::max(station.top, world.groundHeight(point));
        station.floor = std::max(station.floor, spot.level);
        station.limit = std::max(station.limit, spot.limit);
        station.graded = station.graded && spot.graded;
        station.dugForShape = station.dugForShape && spot.dugForShape;
    }
    station.limit = std::max(station.limit, station.service);
    if (!onSite(world, middle, hands_->bucket().width)) station.limit = std::max(station.limit, station.top);
    return station;
}

// A bucket cannot cut an upright end, so it ramps down to the floor from outside the shape, with a little run-out.
void BucketLane::addRamps(double far, double near) {
    const std::vector<Station> before = stations_;
    for (const Station& foot : before) {
        if (!foot.dugForShape || (!foot.graded && far < std::tan(kFarRamp))) continue;
        for (Station& station : stations_) {
            const double away = station.reach - foot.reach;
            const double rise = std::max({far * (away - spacing_), -near * (away + 2 * spacing_), 0.0});
            if (!station.graded) station.floor = std::min(station.floor, foot.floor + rise);
        }
    }
}

void BucketLane::keepInRange(double direction, double deepest) {
    const Arm& arm = hands_->arm();
    const double nearest = nearestCut(*hands_) / std::max(std::cos(bearing_ - direction), 0.5);
    bool barred = false;
    for (std::size_t k = 0; k < stations_.size(); ++k) {
        Station& station = stations_[k];
        const double start = startingHeight(*hands_->task().model.site, hands_->planPoint(bearing_, station.reach));
        station.floor = std::max({station.floor, station.limit, deepest});
        if (station.reach < nearest)
            station.floor = std::max(station.floor, std::min({start, station.top, hands_->machine().position.z}));

        if (k % 4 == 0) {
            const Vec2 lifted(station.reach - 4 * spacing_, station.top + 0.2 * arm.tipRadius());
            barred = hands_->range().headroom({lifted - arm.tipAt(0), 0, bearing_}) < 0;
        }
        if (barred) station.floor = std::max(station.floor, station.top);

        // Far out the bucket is open, and close in it is flatter.
        const Vec2 tip = arm.tipAt(2 * k < stations_.size() ? kEntryRake : kNearRake);
        while (station.floor < station.top && !hands_->range().reaches(Vec2(station.reach, station.floor) - tip))
            station.floor = std::min(station.floor + spacing_, station.top);
    }
}

void BucketLane::limitSlopes(double far, double near) {
    const std::size_t count = stations_.size();
    for (std::size_t k = 1; k < count; ++k)
        stations_[k].floor = std::max(stations_[k].floor, stations_[k - 1].floor - far * spacing_);
    for (std::size_t k = count - 1; k > 0; --k)
        stations_[k - 1].floor = std::max(stations_[k - 1].floor, stations_[k].floor - near * spacing_);
    for (std::size_t k = 1; k + 1 < count; ++k) {
        const double slope = std::abs(stations_[k + 1].floor - stations_[k - 1].floor) / (2 * spacing_);
        stations_[k].doubt = slope * hands_->task().model.site->cell;
    }
}

double BucketLane::edgeAt(const Station& station, const Slice& slice) const {
    const double level = std::max(slice.level, station.floor + slice.allowance);
    return level + kExitSlope * std::max(slice.exit - station.reach, 0.0);
}

double BucketLane::thickness(const Station& station, const Slice& slice) const {
    const double edge = std::max(edgeAt(station, slice), station.floor + station.doubt);
    if (station.top <= edge) return 0;
    double sum = 0;
    for (const double ground : station.ground) sum += std::max(ground - edge, 0.0);
    return sum / kAcross;
}

double BucketLane::volumeOf(const Slice& slice) const {
    double sum = 0;
    for (const Station& station : stations_) sum += thickness(station, slice);
    return sum * spacing_ * hands_->bucket().width;
}

double BucketLane::areaAbove(double height) const {
    int count = 0;
    for (std::size_t k = 2; k + 2 < stations_.size(); ++k) {
        // The edge rounds the foot of a ramp.
        const Station& station = stations_[k];
        if (!station.graded || std::max(stations_[k - 2].doubt, stations_[k + 2].doubt) > 4 * height) continue;
        for (const double ground : station.ground) count += static_cast<int>(ground > station.floor + height);
    }
    return count * spacing_ * hands_->bucket().width / kAcross;
}

BucketLane::Slice BucketLane::slice(double volume) const {
    Slice slice{.finishes = true};
    for (const Station& station : stations_) {
        if (thickness(station, slice) > kThinnest) slice.top = std::max(slice.top, station.top);
    }
    slice.volume = volumeOf(slice);
    if (slice.volume <= kLightCut * volume) return slice;
    volume *= kForLosses;

    slice.finishes = false;
    slice.allowance = kAllowance * hands_->arm().tipRadius();
    double lowest = slice.top;
    for (const Station& station : stations_) lowest = std::min(lowest, station.floor);

    // Raises a bound of the slice until it holds no more than this.
    const auto narrow = [&](double& bound, double low, double high, double most) {
        for (int round = 0; round < 10 && (round > 0 || volumeOf(slice) > most); ++round) {
            bound = (low + high) / 2;
            (volumeOf(slice) > most ? low : high) = bound;
        }
    };
    narrow(slice.level, lowest, slice.top, kBitesInLayer * volume);
    narrow(slice.exit, stations_.back().reach - 1, stations_.front().reach, volume);
    slice.volume = volumeOf(slice);
    return slice;
}

Stroke BucketLane::stroke(const Slice& slice, double rake, double speed) const {
    std::size_t first = stations_.size() - 1, last = 0;
    for (std::size_t k = 0; k < stations_.size(); ++k) {
        if (thickness(stations_[k], slice) <= (stations_[k].graded ? kThinnest : kSpillage)) continue;
        first = std::min(first, k);
        last = k;
    }
    const auto edge = [&](std::size_t k) { return Vec2(stations_[k].reach, edgeAt(stations_[k], slice)); };
    const auto inReach = [&](const Vec2& point) {
        return hands_->range().reaches(point - hands_->arm().tipAt(kMostRake));
    };
    for (int run = 0; run < 3 && first > 0 && inReach(edge(first - 1)) && edge(first).y < stations_[first].top + 0.1;
         ++run)
        --first;
    first = std::min(first, stations_.size() - 2);
    last = std::min(std::max(last, first) + 2, stations_.size() - 1);

    const double above = std::max(stations_[first].top, edge(first).y) + 1.5 * spacing_;
    std::vector<EdgePoint> path{{{edge(first).x, above}}};
    for (std::size_t k = first + 1; k <= last && edge(k).x > slice.exit; ++k) path.push_back({edge(k)});
    leave(path);
    path = evenlySpaced(path, spacing_);
    chooseRakes(path, rake);
    return {bearing_, path, speed};
}

Stroke BucketLane::wayOut(double speed) const {
    std::vector<EdgePoint> path{{hands_->arm().edge(), 0, true}};
    leave(path);
    path = evenlySpaced(path, spacing_);
    chooseRakes(path, hands_->arm().rake());
    return {bearing_, path, speed};
}

// Up a ramp until it is out of the ground, and then straight up, so that the bucket has room to close.
void BucketLane::leave(std::vector<EdgePoint>& path) const {
    const double from = path.back().edge.y, tip = hands_->arm().tipRadius();
    for (const Station& station : stations_) {
        const Vec2 last = path.back().edge;
        if (station.reach > last.x - spacing_ / 2) continue;
        if (last.y > station.top + spacing_ && last.y > from + 0.25 * tip) break;
        path.push_back({{station.reach, std::max(last.y + kExitSlope * spacing_, station.floor)}, 0, true});
    }
    path.push_back({path.back().edge + Vec2(0, 0.25 * tip), 0, true});
}

// Whether the bucket's bottom and back are above the ground that the edge has left behind it.
bool BucketLane::clears(const Vec2& edge, double rake, const std::vector<double>& behind) const {
    constexpr double kRelief = 0.08;  // for each metre behind the edge, m
    const std::vector<Vec2>& profile = hands_->bucket().profile;
    const Vec2 along = facing(rake), off(-along.y, along.x);
    for (std::size_t k = 1; k < profile.size(); ++k) {
        for (const double share : {0.5, 1.0}) {
            const Vec2 corner = glm::mix(profile[k - 1], profile[k], share);
            const Vec2 point = edge + corner.x * along + corner.y * off;
            if (point.x <= edge.x) continue;
            const double place = std::clamp((stations_[0].reach - point.x) / spacing_, 0.0, behind.size() - 1.001);
            const auto before = static_cast<std::size_t>(place);
            const double ground = glm::mix(behind[before], behind[before + 1], place - before);
            if (point.y < ground + kRelief * (point.x - edge.x)) return false;
        }
    }
    return true;
}

bool BucketLane::nearService(const Vec2& edge) const {
    return std::any_of(stations_.begin(), stations_.end(), [&](const Station& station) {
        return std::abs(station.reach - edge.x) < 3.5 * spacing_ && station.service > edge.y - 2 * spacing_;
    });
}

// As flat as is wanted, but steep enough for the heel to clear the cut and for the wrist to be in reach.
void BucketLane::chooseRakes(std::vector<EdgePoint>& path, double rake) const {
    const Arm& arm = hands_->arm();
    std::vector<double> behind;
    std::size_t on = 0;
    for (const Station& station : stations_) {
        while (on + 1 < path.size() && path[on].edge.x > station.reach + spacing_ / 4) ++on;
        const bool passed = station.reach < path.front().edge.x - spacing_ / 2;
        const double left = passed ? std::min(station.top, path[on].edge.y) : station.top - station.doubt;
        behind.push_back(std::max(left, station.service));
    }
    bool lastClimb = true;  // on which the bucket closes
    for (std::size_t k = path.size(); k-- > 0;) {
        EdgePoint& point = path[k];
        const Vec2 way = path[std::min(k + 2, path.size() - 1)].edge - point.edge;
        lastClimb = lastClimb &&
                    (point.leaving || way.y > spacing_ / 4 || point.edge.y >= hands_->machine().position.z - spacing_);
        point.careful = nearService(point.edge);
        point.rake =
            point.leaving ? hands_->levelRake() : rake - (lastClimb ? std::max(std::atan2(way.y, -way.x), 0.0) : 0);
        while (point.rake < kMostRake &&
               !(clears(point.edge, point.rake, behind) &&
                 (point.leaving || hands_->range().reaches(point.edge - arm.tipAt(point.rake)))))
            point.rake += radians(2);
    }
    const double most = kRakeChange * spacing_ / arm.tipRadius();
    for (std::size_t k = path.size() - 1; k > 0; --k)
        path[k - 1].rake = std::max(path[k - 1].rake, path[k].rake - most);
    for (std::size_t k = 1; k < path.size(); ++k) path[k].rake = std::max(path[k].rake, path[k - 1].rake - most);
}

}  // namespace berm
