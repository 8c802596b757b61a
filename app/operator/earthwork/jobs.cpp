#include "app/operator/earthwork/jobs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/operator/earthwork/stands.hpp"
#include "app/training/in_plan.hpp"
#include "app/training/survey.hpp"

namespace berm {
namespace {

constexpr double kRoughRake = radians(8), kFinishRake = radians(26), kStrikeRake = radians(40);
constexpr double kRoughSpeed = 0.55, kFinishSpeed = 0.42;  // tip radii a second
constexpr double kEmpty = 0.06, kWorthTaking = 0.3;        // of a bucketful
constexpr double kNearest = 0.47, kFarthest = 0.78;        // for taking and tipping, of the arm's reach
constexpr double kProud = 0.022;                           // ground that is higher above the design is trimmed, m
constexpr int kMostTrims = 2;                              // of one lane, from one stand
constexpr int kMostRounds = 3, kMostTidying = 2;

// Between the lanes that are tried, rad.
double laneStep(const EarthworkHands& hands) {
    return hands.bucket().width / (2 * hands.arm().longestReach());
}

std::optional<CrawlerCourse> courseTo(const EarthworkHands& hands, const Vec2& point) {
    const double reach = hands.arm().longestReach();
    return courseToReach(hands.machine(), point, kNearest * reach, kFarthest * reach);
}

// The highest bite of about this volume, and of at least `least`, out of a pit round a point.
std::optional<BiteOrder> biteFrom(const EarthworkHands& hands, const Vec3& floor, double radius, double volume,
                                  double least) {
    const EarthworkTarget pit = EarthworkTarget::toBorrow(hands.task(), Vec2(floor), radius, floor.z);
    const double tip = hands.arm().tipRadius(), bearing = hands.bearingOf(Vec2(floor));
    std::optional<BiteOrder> best;
    double most = -kInfinity;
    for (int k = -3; k <= 3; ++k) {
        const BucketLane lane(hands, pit, bearing + 1.5 * k * laneStep(hands), bearing, -kInfinity);
        const BucketLane::Slice slice = lane.slice(volume);
        const double worth = std::max(slice.level, floor.z) / tip + slice.volume / volume - 0.01 * std::abs(k);
        if (slice.volume < least || worth <= most) continue;
        most = worth;
        best = {lane, lane.stroke(slice, kRoughRake, kRoughSpeed * tip), 1.05};
    }
    return best;
}

// Off a heap, or else out of the ground.
EarthworkOrder borrow(const EarthworkHands& hands, const Vec2& from, double volume) {
    if (const std::optional<CrawlerCourse> course = courseTo(hands, from)) return *course;
    const double tip = hands.arm().tipRadius();
    for (const double depth : {0.0, 0.4 * tip, 0.8 * tip}) {
        const Vec3 floor(from, hands.machine().position.z - depth);
        if (const std::optional<BiteOrder> bite = biteFrom(hands, floor, 1.6 * tip, volume, volume / 2)) return *bite;
    }
    return HoldOrder{};
}

// Fills the bucket, and for `move_soil` empties it elsewhere, again and again.
class HaulJob : public EarthworkJob {
public:
    explicit HaulJob(const EarthworkHands& hands)
        : hands_(hands),
          step_(hands.task().step()),
          from_(step_.from.value_or(hands.planPoint(hands.machine().heading, 0.65 * hands.arm().longestReach()))) {}

    EarthworkOrder next() override {
        const bool carries = step_.kind == Step::Kind::moveSoil && step_.to;
        if (!carries && hands_.load() >= step_.mass) return HoldOrder{};
        if (!carries || hands_.fill() < kWorthTaking) return borrow(hands_, from_, 1.15 * hands_.capacity());
        if (const std::optional<CrawlerCourse> course = courseTo(hands_, *step_.to)) return *course;
        return TipOrder{*step_.to};
    }

private:
    const EarthworkHands& hands_;
    const Step& step_;
    Vec2 from_;
};

// From each stand: fill the hollows, take the bulk off from the top down, and trim.
class GradeJob : public EarthworkJob {
public:
    explicit GradeJob(const EarthworkHands& hands)
        : hands_(hands),
          step_(hands.task().step()),
          target_(EarthworkTarget::toGrade(hands.task())),
          stands_(hands, target_) {}

    EarthworkOrder next() override {
        if (hands_.fill() > kEmpty) return emptyBucket();
        while (stand_ || chooseStand()) {
            if (bitesLeft_ > 0) {
                const double wanted = step_.from ? hollows().wanted : 0;
                if (wanted > 0) return counted(borrow(hands_, *step_.from, std::min(wanted, hands_.capacity())));
                if (const std::optional<CrawlerCourse> course = courseToStand()) return *course;
                if (const std::optional<BiteOrder> bite = cut()) return counted(*bite);
            }
            stand_.reset();
        }
        if (const std::optional<EarthworkOrder> order = tidy()) return *order;

        // Near a line, the arm is left low and along the tracks for whatever comes next.
        const bool stows = !hands_.task().model.worksite.lines.empty() && !std::exchange(stowed_, true);
        return stows ? EarthworkOrder(CrawlerCourse{.at = hands_.arm().axis()}) : HoldOrder{};
    }

private:
    struct Hollows {
        std::optional<Vec2> largest;
        double wanted = 0;  // to be brought, m^3
    };

    EarthworkOrder counted(EarthworkOrder order) {
        bitesLeft_ -= static_cast<int>(std::holds_alternative<BiteOrder>(order));
        return order;
    }

    // Picks up the heap that the bucket has pushed out of the near end.
    std::optional<EarthworkOrder> tidy() {
        const std::optional<Vec2> heap = tidied_ < kMostTidying ? stands_.spillage() : std::nullopt;
        if (!heap) return std::nullopt;
        if (const std::optional<CrawlerCourse> course = courseTo(hands_, *heap)) return *course;
        ++tidied_;
        const Vec3 floor(*heap, startingHeight(*hands_.task().model.site, *heap));
        const double capacity = hands_.capacity();
        return biteFrom(hands_, floor, 0.8 * hands_.arm().tipRadius(), capacity, 0.1 * capacity);
    }

    bool chooseStand() {
        stand_ = stands_.next();
        if (!stand_ && ++rounds_ < kMostRounds) {
            const GradePoints points =
                pointsToWork(gradePoints(hands_.task().model, step_.shape, step_.area), step_.within);
            if (shareOnGrade(hands_.world(), points, step_.within) >= step_.share) return false;
            stands_.startAgain();
            stand_ = stands_.next();
        }
        if (!stand_) return false;
        double volume = 0;
        for (const WorkPoint& point : inReach()) volume += std::abs(point.above) * stands_.sampleArea();
        bitesLeft_ = 10 + static_cast<int>(3 * volume / hands_.capacity());
        trimmed_.clear();
        approaches_ = 0;
        return true;
    }

    // Tracks cannot move sideways, so a machine that is beside its line backs off and comes in again.
    std::optional<CrawlerCourse> courseToStand() {
        const double tip = hands_.arm().tipRadius(), away = glm::distance(hands_.arm().axis(), *stand_);
        const double aside = std::abs(stands_.aside(*stand_, hands_.arm().axis()));
        const bool inLine = aside < 0.12 * hands_.bucket().width || approaches_ > 3 || step_.from;
        const double within = (step_.from ? 0.4 : 0.2) * tip;
        if (away < 1.25 * within && inLine) return std::nullopt;
        ++approaches_;
        const Vec2 behind = *stand_ - 2 * tip * facing(stands_.direction());
        const bool backsOff = !inLine && aside > 0.35 * away && away < 1.5 * tip;
        return CrawlerCourse{.at = backsOff ? behind : *stand_, .within = within};
    }

    std::vector<WorkPoint> inReach() const {
        std::vector<WorkPoint> points = stands_.survey();
        std::erase_if(points, [&](const WorkPoint& point) {
            const double reach = glm::distance(point.at, *stand_);
            return reach < nearestCut(hands_) || reach > 0.87 * hands_.arm().longestReach();
        });
        return points;
    }

    Hollows hollows() const {
        constexpr double kSpread = 0.6;  // the share of soil that lies proud which ends in a hollow
        const std::vector<WorkPoint> points = inReach();
        const double least = 0.05 * hands_.capacity(), radius = 0.8 * hands_.bucket().width;
        Hollows found;
        double largest = least, lacking = 0;
        for (const WorkPoint& middle : points) {
            lacking -= (middle.above > 0 ? kSpread : 1) * middle.above * stands_.sampleArea();
            if (middle.above >= 0) continue;
            Vec2 moment(0);
            double volume = 0;
            for (const WorkPoint& point : points) {
                if (point.above >= 0 || glm::distance(point.at, middle.at) > radius) continue;
                volume -= point.above * stands_.sampleArea();
                moment -= point.above * stands_.sampleArea() * point.at;
            }
            if (volume > largest) found.largest = moment / volume;
            largest = std::max(largest, volume);
        }
        if (found.largest && lacking > 0) found.wanted = lacking + kWorthTaking * hands_.capacity();
        return found;
    }

    EarthworkOrder emptyBucket() {
        if (const std::optional<Vec2> hollow = stand_ || chooseStand() ? hollows().largest : std::nullopt) {
            const double reach = glm::distance(*hollow, hands_.arm().axis());
            const bool near = reach > nearestCut(hands_) && reach < 0.82 * hands_.arm().longestReach();
            if (const std::optional<CrawlerCourse> course = near ? std::nullopt : courseToStand()) return *course;
            return TipOrder{*hollow, true};
        }
        const Vec2 beside = hands_.planPoint(stands_.direction() + radians(55), 0.65 * hands_.arm().longestReach());
        return TipOrder{placeForSpoil(hands_, step_.to.value_or(step_.from.value_or(beside)), stands_.direction())};
    }

    // The first is along the stand's line, through the middle of the work. The rest fan out over the shape.
    std::vector<BucketLane> lanes(double deepest) const {
        const double reach = hands_.arm().longestReach(), step = laneStep(hands_);
        const double middle = hands_.bearingOf(*stand_ + 0.65 * reach * facing(stands_.direction()));
        int first = 0, last = 0;
        for (const WorkPoint& point : inReach()) {
            const double turn = std::remainder(hands_.bearingOf(point.at) - middle, 2 * kPi);
            first = std::min(first, static_cast<int>(std::max(turn, -radians(45)) / step));
            last = std::max(last, static_cast<int>(std::min(turn, radians(45)) / step));
        }
        std::vector<BucketLane> all{BucketLane(hands_, target_, middle, stands_.direction(), deepest)};
        for (int k = first; k <= last; ++k) {
            if (k != 0) all.emplace_back(hands_, target_, middle + k * step, stands_.direction(), deepest);
        }
        return all;
    }

    // The sides of a deep cut are laid back before it is taken below the depth at which they may be upright.
    std::optional<BiteOrder> cut() {
        if (target_.shallowLevel() > -kInfinity) {
            if (std::optional<BiteOrder> bite = bulk(lanes(target_.shallowLevel()), false)) return bite;
        }
        const std::vector<BucketLane> all = lanes(-kInfinity);
        std::optional<BiteOrder> bite = bulk(all, true);
        return bite ? bite : trim(all);
    }

    std::optional<BiteOrder> bulk(const std::vector<BucketLane>& all, bool toFloor) {
        const BucketLane* best = nullptr;
        BucketLane::Slice chosen;
        double most = -kInfinity;
        for (const BucketLane& lane : all) {
            const BucketLane::Slice slice = lane.slice(hands_.capacity());
            const double share = slice.volume / hands_.capacity();
            const double worth = share + 0.3 * slice.top / hands_.arm().tipRadius() + (&lane == all.data() ? 0.1 : 0);
            if (share < kWorthTaking || worth <= most) continue;
            most = worth;
            best = &lane;
            chosen = slice;
        }
        if (best == nullptr) return std::nullopt;
        return order(*best, chosen, toFloor && chosen.finishes && best->areaAbove(kProud) > 0);
    }

    std::optional<BiteOrder> trim(const std::vector<BucketLane>& all) {
        const BucketLane* best = nullptr;
        double most = 0.22 * square(hands_.bucket().width);
        for (const BucketLane& lane : all) {
            const auto same = [&](double bearing) {
                return std::abs(bearing - lane.bearing()) < 1.5 * laneStep(hands_);
            };
            const double area = lane.areaAbove(kProud);
            if (area <= most || std::count_if(trimmed_.begin(), trimmed_.end(), same) >= kMostTrims) continue;
            most = area;
            best = &lane;
        }
        if (best == nullptr) return std::nullopt;
        return order(*best, best->slice(hands_.capacity()), true);
    }

    BiteOrder order(const BucketLane& lane, const BucketLane::Slice& slice, bool fine) {
        const double tip = hands_.arm().tipRadius();
        if (!fine) return {lane, lane.stroke(slice, kRoughRake, kRoughSpeed * tip), 1.1};
        trimmed_.push_back(lane.bearing());
        return {lane, lane.stroke(slice, step_.from ? kStrikeRake : kFinishRake, kFinishSpeed * tip), 1.3};
    }

    const EarthworkHands& hands_;
    const Step& step_;
    EarthworkTarget target_;
    Stands stands_;
    std::optional<Vec2> stand_;
    int rounds_ = 0;  // of the whole shape
    int tidied_ = 0;  // bites
    bool stowed_ = false;

    // At this stand.
    int bitesLeft_ = 0;  // sand runs back in as fast as it is dug
    int approaches_ = 0;
    std::vector<double> trimmed_;  // the bearings of the finishing passes
};

}  // namespace

std::unique_ptr<EarthworkJob> makeEarthworkJob(const EarthworkHands& hands) {
    if (hands.task().step().kind == Step::Kind::grade) return std::make_unique<GradeJob>(hands);
    return std::make_unique<HaulJob>(hands);
}

}  // namespace berm
