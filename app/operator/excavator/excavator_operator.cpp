// An excavator's work cycle. Each phase steers by where the bucket is, and ends on what has happened, or when it
// has plainly failed to.
#include <algorithm>
#include <cmath>

#include "app/operator/excavator/arm.hpp"
#include "app/operator/excavator/excavator_operator.hpp"
#include "app/operator/excavator/haulage.hpp"
#include "app/operator/excavator/scoop.hpp"
#include "app/operator/machine_sense.hpp"
#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr double kHeapAngle = radians(65);                     // from the trench
constexpr double kHeapReach = 0.62;                            // of the arm's
constexpr double kBackingStep = 0.22;                          // of the arm's reach
constexpr double kClearance = 0.3;                             // m
constexpr double kGain = 3;                                    // 1/s
constexpr double kPatience = 10;                               // s, for any one phase
constexpr double kTruckPatience = 120;                         // s that it holds a full bucket for a truck that is due
constexpr double kNearestTruck = 0.42, kFarthestTruck = 0.74;  // of the arm's reach

// From one place. Sand runs back in as fast as it is dug, and the pit would reach the tracks.
constexpr int kMostBites = 8;

class Digger : public Operator {
public:
    Digger(std::size_t machine, const Model& model, Arm arm)
        : machine_(machine), tool_(model.toolOf(machine).value_or(0)), arm_(std::move(arm)), scoop_(model, tool_) {}

    void work(const World& world, Controls& controls) override {
        world_ = &world;
        const Readings& readings = world.readings();
        arm_.look(machine(), readings.tools[tool_]);
        if (!trench_ || readings.steps != lastStep_ + 1) takeOver();
        lastStep_ = readings.steps;
        age_ += kStep;
        switch (phase_) {
            case Phase::reach:
                reach();
                break;
            case Phase::drag:
                drag();
                break;
            case Phase::curl:
                curl();
                break;
            case Phase::wait:
                wait();
                break;
            case Phase::carry:
                carry();
                break;
            case Phase::dump:
                dump();
                break;
            case Phase::back:
                back();
                break;
            case Phase::done:
                break;
        }
        if (controls.machines.size() <= machine_) controls.machines.resize(machine_ + 1);
        controls.machines[machine_] = hasOverturned(machine()) ? Levers{} : arm_.levers();
    }

private:
    enum class Phase { reach, drag, curl, wait, carry, dump, back, done };

    const MachineReading& machine() const { return world_->readings().machines[machine_]; }
    double fill() const { return world_->readings().tools[tool_].load / scoop_.fullLoad(); }
    double turnTo(double bearing) const { return std::remainder(bearing - arm_.bearing(), 2 * kPi); }
    double rakeRateTo(double rake, double most) const { return std::clamp(kGain * (rake - arm_.rake()), -most, most); }
    Vec2 planPoint(double bearing, double reach) const {
        return arm_.axis() + reach * Vec2(std::cos(bearing), std::sin(bearing));
    }
    double heapReach() const { return kHeapReach * arm_.longestReach(); }

    double trenchBearing() const {
        const Vec2 line = trench_->ahead(arm_.axis(), heapReach()) - arm_.axis();
        return std::atan2(line.y, line.x);
    }

    double heapBearing() const {
        const double left = trench_->heading() + kHeapAngle;
        return onSite(*world_, planPoint(left, heapReach()), arm_.tipRadius()) ? left : left - 2 * kHeapAngle;
    }

    // The highest ground that the bucket would pass over in this turn, on its way to this reach.
    double highestOnTheWay(double turn, double reach) const {
        const double from = std::min(arm_.wrist().x, reach) - arm_.tipRadius(),
                     to = std::max(arm_.wrist().x, reach) + arm_.tipRadius();
        double highest = -kInfinity;
        for (int i = 0; i <= 6; ++i) {
            for (int j = 0; j <= 8; ++j) {
                highest = std::max(highest, heightToClear(*world_, planPoint(arm_.bearing() + turn * i / 6,
                                                                             glm::mix(from, to, j / 8.0))));
            }
        }
        return highest;
    }

    void begin(Phase phase) {
        phase_ = phase;
        age_ = 0;
    }

    void takeOver() {
        bites_ = 0;
        trench_.emplace(arm_.axis(), machine().heading, arm_.longestReach());
        if (fill() > 0.2) return begin(Phase::curl);
        plan();
    }

    void plan() {
        // On a slope, depth is taken from the plane of the tracks where the bucket works.
        const Vec3 stand = machine().position + Vec3(0, 0, heapReach() * std::sin(machine().pitch));
        const std::optional<Bite> bite = trench_->nextBite(*world_, stand, scoop_.biteArea());
        if (bite && ++bites_ <= kMostBites) {
            bite_ = *bite;
            return begin(Phase::reach);
        }
        bites_ = 0;
        const double step = kBackingStep * arm_.longestReach();
        backTo_ = trench_->along(arm_.axis()) - step;
        begin(onSite(*world_, trench_->ahead(arm_.axis(), -step), 0.35 * arm_.longestReach()) ? Phase::back
                                                                                              : Phase::done);
    }

    // Takes the wrist toward a point and the arm to a bearing, lifting the bucket over whatever lies between.
    // Returns whether it is there.
    bool travel(Vec2 wrist, double rake, double bearing) {
        const double turn = turnTo(bearing), hanging = arm_.wrist().y - arm_.lowest();
        const bool linedUp = std::abs(turn) < radians(2.5) && std::abs(arm_.swingRate()) < 0.2;
        const bool above = linedUp && std::abs(wrist.x - arm_.wrist().x) < 0.5;
        const double highest = highestOnTheWay(turn, wrist.x);
        if (!above) wrist.y = std::max(wrist.y, highest + kClearance + hanging);

        // Sideways, it sets off once it is out of the ground nearby, and climbs over the rest as it goes.
        const double ahead = 0.3 + 0.5 * std::abs(arm_.swingRate()), near = std::clamp(turn, -ahead, ahead);
        const bool clear = above || arm_.lowest() > highestOnTheWay(near, arm_.wrist().x) - (linedUp ? 0 : 0.1);
        Vec2 velocity = glm::clamp(kGain * (wrist - arm_.wrist()), -1.3, 1.3);
        if (!clear) velocity.x *= 0.2;
        arm_.moveWrist(velocity, rakeRateTo(rake, 1.5));
        if (clear || linedUp) arm_.swingBy(turn);
        return above && std::abs(turn) < radians(0.3) && glm::distance(wrist, arm_.wrist()) < 0.3;
    }

    void reach() {
        // The teeth go in at 45 degrees, to be at the bite's level where it starts.
        Vec2 edge(bite_.entry, bite_.level);
        for (int k = 0; k < 30 && edge.y < world_->groundHeight(trench_->ahead(arm_.axis(), edge.x)) + 0.15; ++k)
            edge += Vec2(0.04, 0.08);
        const bool there = travel(edge - arm_.tipAt(Scoop::kEntryRake), Scoop::kEntryRake, trenchBearing());
        if ((there && std::abs(arm_.rake() - Scoop::kEntryRake) < radians(12)) || age_ > kPatience) begin(Phase::drag);
    }

    void drag() {
        const bool over = scoop_.drag(arm_, machine(), bite_, fill(), age_);
        arm_.swingBy(turnTo(trenchBearing()));
        if (over || age_ > kPatience) begin(Phase::curl);
    }

    void curl() {
        if (scoop_.curl(arm_) || age_ > kPatience) chooseTip();
    }

    std::optional<Vec2> findTruck() const {
        return placeInTruck(*world_, arm_.axis(), kNearestTruck * arm_.longestReach(),
                            kFarthestTruck * arm_.longestReach(), loaded_);
    }
    bool truckDue() const { return truckIsDue(*world_, arm_.axis(), arm_.longestReach()); }

    void chooseTip() {
        truck_ = findTruck();
        begin(!truck_ && truckDue() ? Phase::wait : Phase::carry);
    }

    // Over the trench, out of the truck's way.
    void wait() {
        travel({heapReach(), machine().position.z + 2 * arm_.tipRadius()}, scoop_.levelRake(), trenchBearing());
        truck_ = findTruck();
        if (truck_ || !truckDue() || age_ > kTruckPatience) begin(Phase::carry);
    }

    double tipBearing() const {
        return truck_ ? std::atan2(truck_->y - arm_.axis().y, truck_->x - arm_.axis().x) : heapBearing();
    }

    // High enough for the edge to swing clear of the heap, or of the truck's side, as the bucket opens. The soil leaves
    // it on the machine's side of the wrist.
    Vec2 overTip() const {
        const double reach = truck_ ? glm::distance(*truck_, arm_.axis()) + 0.15 * arm_.tipRadius() : heapReach();
        double top = -kInfinity;
        for (int k = -3; k <= 3; ++k)
            top = std::max(top, heightToClear(*world_, planPoint(tipBearing(), reach + 0.3 * k)));
        return {reach, top + arm_.tipRadius() + kClearance};
    }

    void carry() {
        if (truck_ && !findTruck()) return chooseTip();
        const Vec2 target = overTip();
        travel(target, scoop_.levelRake(), tipBearing());
        const bool arriving = std::abs(turnTo(tipBearing())) < radians(truck_ ? 4 : 12) &&
                              glm::distance(target, arm_.wrist()) < (truck_ ? 0.3 : 0.6);
        if (arriving || age_ > kPatience) begin(Phase::dump);
    }

    void dump() {
        arm_.moveWrist(glm::clamp(kGain * (overTip() - arm_.wrist()), -0.5, 0.5), rakeRateTo(Scoop::kDumpRake, 1.4));
        arm_.swingBy(turnTo(tipBearing()));
        if ((arm_.rake() < radians(70) || fill() > 0.02) && age_ < kPatience / 2) return;
        if (truck_) ++loaded_;
        plan();
    }

    void back() {
        const Vec2 carried(heapReach(), machine().position.z + arm_.tipRadius() + 2 * kClearance);
        travel(carried, Scoop::kEntryRake, trenchBearing());
        const double left = trench_->along(arm_.axis()) - backTo_;
        const double speed = std::min(0.2 + 2 * left, 1.0);
        const double steer = std::clamp(5 * std::remainder(trench_->heading() - machine().heading, 2 * kPi), -0.5, 0.5);
        arm_.drive(-speed - steer, -speed + steer);
        if (left < 0 || age_ > kPatience) plan();
    }

    std::size_t machine_, tool_;
    Arm arm_;
    Scoop scoop_;

    const World* world_ = nullptr;  // during work()
    std::optional<Trench> trench_;
    std::int64_t lastStep_ = 0;
    Phase phase_ = Phase::reach;
    double age_ = 0;  // of the phase, s
    Bite bite_;
    int bites_ = 0;              // from where the machine stands
    std::optional<Vec2> truck_;  // the place in its body that this bucketful is for
    int loaded_ = 0;             // bucketfuls put in trucks
    double backTo_ = 0;          // along the trench, m
};

}  // namespace

std::unique_ptr<Operator> makeExcavatorOperator(const Model& model, std::size_t machine) {
    std::optional<Arm> arm = Arm::of(*model.machines[machine].model);
    if (!arm) return nullptr;
    return std::make_unique<Digger>(machine, model, std::move(*arm));
}

}  // namespace berm
