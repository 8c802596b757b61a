// An excavator loads a truck from a heap, or from a shallow pit.
#include <algorithm>
#include <array>
#include <cmath>

#include "app/operator/driving/truck_driver.hpp"
#include "app/operator/excavator/handling_skills.hpp"
#include "app/operator/excavator/haulage.hpp"
#include "app/operator/excavator/scoop.hpp"
#include "app/training/in_plan.hpp"

namespace berm {
namespace {

// As shares of the arm's reach.
constexpr double kNearest = 0.45, kFarthest = 0.84, kBest = 0.64;  // to dig
constexpr double kNearestTruck = 0.42, kFarthestTruck = 0.78;

constexpr double kPatience = 15;           // s, for any one phase
constexpr double kOverSide = 0.3;          // of the bucket above the body's walls as it opens, m
constexpr double kThickness = 1.6;         // of a slice, over one that would just fill the bucket if none rolled away
constexpr double kEndSlope = 1.1;          // of a pit's ends: what a bucket's path can follow
constexpr int kStations = 24, kLanes = 3;  // along a drag; to each side of the middle

class TruckLoading : public ArmSkill {
public:
    TruckLoading(const Assignment& task, const Arm& arm)
        : ArmSkill(task, arm), scoop_(task.model, tool_), bed_(task.model.bedOf(task.step().truck).value_or(0)) {}

    // It empties the bucket, swings it clear, and sends the truck off.
    bool busy() const override { return phase_ == Phase::dump || phase_ == Phase::leave || phase_ == Phase::signal; }

private:
    enum class Phase { takeOver, stand, reach, drag, curl, carry, dump, leave, signal, done };

    void act(Switches& switches) override {
        age_ += kStep;
        switch (phase_) {
            case Phase::takeOver:
                return takeOver();
            case Phase::stand:
                if (travel()) next();
                return;
            case Phase::reach:
                return reach();
            case Phase::drag:
                if (scoop_.drag(arm_, machine(), bite_, bucket().load / wanted(), age_) || age_ > kPatience / 2)
                    begin(Phase::curl);
                return;
            case Phase::curl:
                if (scoop_.curl(arm_) || age_ > kPatience / 3) begin(Phase::carry);
                return;
            case Phase::carry:
                return carry();
            case Phase::dump:
                return dump();
            case Phase::leave:
                if (hover() || age_ > kPatience) begin(Phase::signal);
                return;
            case Phase::signal:
                switches.horn = age_ < 0.6;
                if (!switches.horn) begin(Phase::done);
                return;
            case Phase::done:
                if (inTruck() < task_.step().mass) next();
                return;
        }
    }

    void begin(Phase phase) {
        phase_ = phase;
        age_ = 0;
    }

    double inTruck() const { return world().readings().beds[bed_].load; }
    double room() const { return task_.exercise.rules.limits.payload - inTruck(); }
    bool laden() const { return bucket().load > 0.15 * scoop_.fullLoad(); }

    // In the next bucketful, kg.
    double wanted() const { return std::clamp(room(), 0.3 * scoop_.fullLoad(), scoop_.fullLoad()); }

    bool lastOfItsLoad() const {
        const std::vector<Step>& steps = task_.exercise.steps;
        return std::none_of(steps.begin() + static_cast<std::ptrdiff_t>(task_.index) + 1, steps.end(),
                            [&](const Step& step) {
                                return step.kind == Step::Kind::loadTruck && step.truck == task_.step().truck &&
                                       step.mass > task_.step().mass;
                            });
    }

    // Where the middle of the body is, or is to be.
    Vec2 truckStand() const {
        const std::optional<Job>& job = task_.model.machines[task_.step().truck].job;
        if (job && !truckAwaitsLoad(world(), task_.step().truck)) return job->from;
        return Vec2(world().readings().beds[bed_].pose.toParent({task_.model.bed(bed_).size.x / 2, 0, 0}));
    }

    bool servesBoth(const Vec2& place, double margin) const {
        const double toSoil = glm::distance(place, from_) / arm_.longestReach();
        const double toTruck = glm::distance(place, truckStand()) / arm_.longestReach();
        return std::abs(toSoil - kBest) < 0.15 - margin && toTruck > kNearestTruck + margin &&
               toTruck < kFarthestTruck - margin;
    }

    // It moves only if it must, to the nearest place that is level and clear.
    void takeOver() {
        const double best = kBest * arm_.longestReach();
        from_ = task_.step().from.value_or(arm_.axis() + best * facing(machine().heading));
        std::optional<Vec2> stand;
        for (int k = 0; k < 72 && !servesBoth(arm_.axis(), 0); ++k) {
            const Vec2 place = from_ + best * facing(k * kPi / 36);
            const bool clear =
                heightNear(world(), place, 0.25 * arm_.longestReach()) < world().groundHeight(place) + 0.4;
            if (clear && servesBoth(place, 0.05) &&
                (!stand || glm::distance(place, arm_.axis()) < glm::distance(*stand, arm_.axis())))
                stand = place;
        }
        if (stand) setOff({.at = *stand, .within = 0.04 * arm_.longestReach()});
        begin(Phase::stand);
    }

    void next() {
        if (inTruck() >= task_.step().mass) return begin(lastOfItsLoad() ? Phase::leave : Phase::done);
        if (laden()) return begin(arm_.rake() < scoop_.levelRake() + radians(30) ? Phase::carry : Phase::curl);
        plan();
        begin(Phase::reach);
    }

    // The lowest that the edge may go at a point: shallow enough to need no sloping, and clear of services.
    double floorAt(const Vec2& point) const {
        const Limits& limits = task_.exercise.rules.limits;
        if (!onSite(world(), point, arm_.tipRadius())) return kInfinity;
        if (heightNear(world(), point, 0.01) > world().groundHeight(point) + 0.3) return kInfinity;
        double floor = std::max(machine().position.z - 0.8 * limits.trenchDepth, task_.model.site->rock + 0.1);
        for (const Service& service : task_.model.worksite.services) {
            for (std::size_t k = 1; k < service.path.size(); ++k) {
                const Vec3 &a = service.path[k - 1], &b = service.path[k];
                if (distanceOutside({Vec2(a), Vec2(b)}, point) < 1.5 * arm_.tipRadius() + limits.serviceClearance)
                    floor = std::max(floor, std::max(a.z, b.z) + service.diameter + limits.serviceClearance + 0.3);
            }
        }
        return floor;
    }

    // The highest level slice along a bearing that fills the bucket, and how much of a fill it is.
    std::pair<Bite, double> sliceAlong(double bearing) const {
        const double middle = glm::distance(from_, arm_.axis()), half = 1.4 * arm_.tipRadius();
        const double near = std::max(middle - half, kNearest * arm_.longestReach());
        const double far = std::max(std::min(middle + half, kFarthest * arm_.longestReach()), near + half);
        const double spacing = (far - near) / kStations;
        const Vec2 side = task_.model.tool(tool_).width / 3 * facing(bearing + kPi / 2);
        std::array<double, kStations> ground{}, floor{};
        for (int k = 0; k < kStations; ++k) {
            const double reach = near + (k + 0.5) * spacing;
            const Vec2 point = arm_.axis() + reach * facing(bearing);
            ground[k] = (world().groundHeight(point) + world().groundHeight(point + side) +
                         world().groundHeight(point - side)) /
                        3;
            const double ends = machine().position.z - 0.4 - kEndSlope * std::min(reach - near, far - reach);
            floor[k] = std::max(floorAt(point), ends);
        }
        const double area = kThickness * scoop_.biteArea() * wanted() / scoop_.fullLoad();
        std::pair<Bite, double> best{{far, near, machine().position.z}, 0};
        const double top = *std::max_element(ground.begin(), ground.end());
        for (int down = 1; down < 80 && best.second < 1; ++down) {
            Bite bite{.level = top - 0.04 * arm_.tipRadius() * down};
            double gathered = 0;
            for (int k = kStations - 1; k >= 0; --k) {
                if (bite.level < floor[k] || ground[k] < bite.level + 0.05) continue;
                if (gathered == 0) bite.entry = near + (k + 1) * spacing;
                bite.exit = near + k * spacing;
                gathered += spacing * (ground[k] - bite.level);
            }
            if (gathered / area > best.second) best = {bite, gathered / area};
        }
        return best;
    }

    // It takes the highest soil first, so that no wall is left standing, and keeps near the place given.
    void plan() {
        const Vec2 way = from_ - arm_.axis();
        double best = -kInfinity;
        for (int lane = -kLanes; lane <= kLanes; ++lane) {
            const double bearing = bearingOf(way) + 0.6 * lane * task_.model.tool(tool_).width / glm::length(way);
            const auto [bite, fill] = sliceAlong(bearing);
            const double worth = bite.level + 5 * std::min(fill, 1.0) - 0.04 * arm_.tipRadius() * square(lane);
            if (worth <= best) continue;
            best = worth;
            bite_ = bite;
            bearing_ = bearing;
        }
    }

    void reach() {
        Vec2 edge(bite_.entry, bite_.level);
        for (int k = 0; k < 30 && edge.y < world().groundHeight(arm_.axis() + edge.x * facing(bearing_)) + 0.15; ++k)
            edge += Vec2(0.04, 0.08);
        const bool there =
            moveBucket(world(), arm_, {edge - arm_.tipAt(Scoop::kEntryRake), Scoop::kEntryRake, bearing_});
        const bool ready = std::abs(arm_.rake() - Scoop::kEntryRake) < radians(12) && std::abs(arm_.swingRate()) < 0.04;
        const bool inLine = std::abs(std::remainder(bearing_ - arm_.bearing(), 2 * kPi)) < radians(3);
        if ((there && ready) || (inLine && age_ > kPatience)) begin(Phase::drag);
    }

    // Over the soil, out of the truck's way.
    bool hover() {
        const Vec2 wrist(kBest * arm_.longestReach(),
                         heightNear(world(), from_, arm_.tipRadius()) + 1.3 * arm_.tipRadius());
        return moveBucket(world(), arm_, {wrist, laden() ? scoop_.levelRake() : 0, bearingOf(from_ - arm_.axis())});
    }

    // The soil leaves the bucket on the machine's side of the wrist.
    BucketGoal overBody(const Vec2& place, double rake) const {
        const Vec2 way = place - arm_.axis();
        const double top = heightToClear(world(), place);
        return {{glm::length(way) + 0.2 * arm_.tipRadius(), top + arm_.tipRadius() + kOverSide}, rake, bearingOf(way)};
    }

    void carry() {
        const std::optional<Vec2> place = placeInTruck(world(), arm_.axis(), kNearestTruck * arm_.longestReach(),
                                                       kFarthestTruck * arm_.longestReach(), loads_);
        if (!laden() && age_ > 2) return next();
        if (!place) {
            hover();
            return;
        }
        place_ = *place;
        const BucketGoal goal = overBody(place_, scoop_.levelRake());
        moveBucket(world(), arm_, goal);
        const double turn = std::remainder(goal.bearing - arm_.bearing(), 2 * kPi);
        if (std::abs(turn) < radians(4) && glm::distance(arm_.inReach(goal.wrist), arm_.wrist()) < 0.4)
            begin(Phase::dump);
    }

    // It opens slowly, and closes again on what the truck has no room for.
    void dump() {
        const bool full = room() < 0 && laden();
        const BucketGoal goal = overBody(place_, full ? scoop_.levelRake() : Scoop::kDumpRake);
        arm_.moveWrist(glm::clamp(3.0 * (arm_.inReach(goal.wrist) - arm_.wrist()), -0.5, 0.5),
                       std::clamp(3 * (goal.rake - arm_.rake()), -1.0, 1.0));
        arm_.swingBy(std::remainder(goal.bearing - arm_.bearing(), 2 * kPi));
        const bool over = full ? arm_.rake() < goal.rake + radians(20)
                               : arm_.rake() > radians(70) && bucket().load < 0.02 * scoop_.fullLoad();
        if (!over && age_ < kPatience / 2) return;
        ++loads_;
        full ? begin(Phase::leave) : next();
    }

    Scoop scoop_;
    std::size_t bed_;
    Phase phase_ = Phase::takeOver;
    double age_ = 0;  // of the phase, s
    Vec2 from_{0};
    Bite bite_;
    double bearing_ = 0;  // of the bite, rad
    Vec2 place_{0};       // in the body, for this bucketful
    int loads_ = 0;
};

}  // namespace

std::unique_ptr<Skill> makeTruckLoadingSkill(const Assignment& task, const Arm& arm) {
    if (!task.model.bedOf(task.step().truck)) return nullptr;
    return std::make_unique<TruckLoading>(task, arm);
}

}  // namespace berm
