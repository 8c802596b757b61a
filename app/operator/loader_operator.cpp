// A wheel loader's short loading cycle. Each phase steers by where things are, and ends on what has happened, or when
// it has plainly failed to.
#include "app/operator/loader_operator.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/loader_cab.hpp"
#include "app/operator/loader_pile.hpp"
#include "app/operator/truck_driver.hpp"
#include "physics/earthmoving/tool_geometry.hpp"

namespace berm {
namespace {

constexpr double kCarryRake = radians(-50), kDigRake = radians(2), kDumpRake = radians(48);
constexpr double kPouringRake = radians(35);
constexpr double kOverSide = 0.2;     // m
constexpr double kCarryHeight = 0.6;  // of the bucket's hinge, m
constexpr double kBounce = 0.12;      // of that hinge on the move, m
constexpr double kTravelSpeed = 1.9;  // m/s
constexpr double kSlowing = 1.2;      // m/s^2
constexpr double kKerb = 0.45;        // higher or lower ground than this is not driven on, m
constexpr double kBerth = 2.6;        // from the way driven to any part of another machine, m
constexpr double kTruckReach = 8;     // a bed this near the job's `to` is the one to load, m
constexpr double kPatience = 25;      // s, for any one phase
constexpr double kFull = 1.1;         // of the struck load
constexpr double kMostLean = radians(9);
constexpr int kMostThrusts = 4;
constexpr int kStepsPerPlan = 15;

// The speed from which the machine stops in this distance.
double speedFor(double distance) {
    return std::min(kTravelSpeed, 0.2 + std::sqrt(2 * kSlowing * std::max(distance - 0.15, 0.0)));
}

class Loader : public Operator {
public:
    Loader(const Model& model, std::size_t machine, LoaderCab cab)
        : machine_(machine),
          tool_(model.toolOf(machine).value_or(0)),
          cab_(std::move(cab)),
          job_(model.machines[machine].job),
          shape_(model.tool(tool_)),
          fullLoad_(shape_.capacity() * model.soil.looseDensity()) {}

    void work(const World& world, Controls& controls) override {
        world_ = &world;
        cab_.look(machine(), bucket());
        if (world.readings().steps != lastStep_ + 1) takeOver();
        lastStep_ = world.readings().steps;
        ++age_;
        stalled_ = std::abs(cab_.speed()) < 0.1 ? stalled_ + kStep : 0;
        if (hasOverturned(machine())) {
            lastStep_ = -2;
        } else if (job_) {
            if (leaning() && phase_ != &Loader::retreat && phase_ != &Loader::rollBack) backOff();
            (this->*phase_)(*job_);
        } else {
            cab_.travel(0);
        }
        if (controls.machines.size() <= machine_) controls.machines.resize(machine_ + 1);
        controls.machines[machine_] = cab_.levers();
        if (machine_ < controls.switches.size()) controls.switches[machine_].gear = cab_.gear();
    }

private:
    using Phase = void (Loader::*)(const Job&);

    const MachineReading& machine() const { return world_->readings().machines[machine_]; }
    const ToolReading& bucket() const { return world_->readings().tools[tool_]; }
    Vec3 edge() const { return bucket().pose.position; }
    double age() const { return age_ * kStep; }
    double fill() const { return bucket().load / fullLoad_; }
    double backedOff() const { return glm::distance(cab_.course().at, began_); }
    bool leaning() const { return std::abs(machine().roll) > kMostLean; }
    double curvature() const { return curvatureTo(cab_.course(), goal_, cab_.tightest()); }
    Vec2 behind() const { return cab_.course().at - (cab_.tail() + 1) * cab_.course().ahead(); }

    // Whether a front tyre is about to climb, or to drop.
    bool atKerb() const {
        const Vec2 ahead = cab_.course().ahead(), front = cab_.course().at + cab_.nose() * ahead;
        const Vec2 side = 0.4 * shape_.shape().width * Vec2(-ahead.y, ahead.x);
        return !isLevel(front + side) || !isLevel(front - side);
    }

    void backOff() {
        laden_ = fill() > 0.15;
        clearing_ = 2 * shape_.reach();
        begin(&Loader::retreat);
    }

    void begin(Phase phase) {
        phase_ = phase;
        age_ = 0;
        stalled_ = 0;
        began_ = cab_.course().at;
        edgeBegan_ = edge().z;
    }

    void takeOver() {
        floor_ = world_->groundHeight(cab_.course().at);
        if (!job_) job_ = findLoaderJob(*world_, cab_.course(), floor_);
        laden_ = fill() > 0.3;
        clearing_ = 0;
        begin(&Loader::retreat);
    }

    bool isLevel(const Vec2& point) const { return std::abs(world_->groundHeight(point) - floor_) < kKerb; }
    bool isOpen(const Vec2& point) const { return withinRim(*world_, point, 1.8) && isLevel(point) && isFree(point); }

    // Of other machines.
    bool isFree(const Vec2& point) const {
        const Model& model = world_->model();
        for (std::size_t other = 0; other < model.machines.size(); ++other) {
            const std::vector<Pose>& parts = world_->readings().machines[other].parts;
            for (std::size_t k = 0; other != machine_ && k < model.machines[other].model->bodies.size(); ++k) {
                if (glm::distance(point, Vec2(parts[k].position)) < kBerth) return false;
            }
        }
        return true;
    }

    // Sets the goal and the toe. False when the pile is used up.
    bool aimAtPile(const Job& job) {
        const std::optional<Vec2> bite = nextBite(*world_, job, cab_.course().at, floor_);
        if (!bite) return false;
        const Vec2 toe = toeOfPile(*world_, cab_.course().at, *bite, shape_.shape().width, floor_);
        goal_ = {*bite, std::nullopt, glm::distance(toe, *bite) + cab_.nose() + 1.6 * shape_.reach()};
        return true;
    }

    // Sets the goal and the height to dump from. False while the truck is away.
    bool aimAtDump(const Job& job) {
        const Model& model = world_->model();
        bool awaited = false;
        for (std::size_t other = 0; other < model.machines.size(); ++other) {
            const std::optional<std::size_t> bed = model.bedOf(other);
            if (!bed) continue;
            const std::optional<Job>& its = model.machines[other].job;
            awaited = awaited || (its && glm::distance(its->from, job.to) < kTruckReach);
            const Pose& pose = world_->readings().beds[*bed].pose;
            const Vec3 middle = pose.toParent({model.bed(*bed).size.x / 2, 0, 0});
            if (glm::distance(Vec2(middle), job.to) > kTruckReach) continue;
            awaited = true;
            if (!truckAwaitsLoad(*world_, other)) continue;
            aimAtBed(job, model.bed(*bed), pose);
            return true;
        }
        const double top = highestNear(*world_, job.to, shape_.reach());
        goal_ = {job.to, std::nullopt, cab_.nose() + std::max(shape_.reach(), 1.4 * (top - floor_))};
        dumpHeight_ = std::max(top, floor_ + 0.4) + shape_.reach();
        return !awaited;
    }

    // Square to the side that the pile is on, and to the front and the rear by turns.
    void aimAtBed(const Job& job, const BedShape& bed, const Pose& pose) {
        const double spare = std::max(bed.size.x - shape_.shape().width - 1, 0.0) / 2;
        const Vec3 spot = pose.toParent({bed.size.x / 2 + (loads_ % 2 == 0 ? spare : -spare), 0, bed.size.z});
        const Vec2 left(pose.rotation * Vec3(0, 1, 0));
        const Vec2 toward = glm::dot(left, Vec2(spot) - (job.from + cab_.course().at) / 2.0) > 0 ? left : -left;
        goal_ = {Vec2(spot), std::atan2(toward.y, toward.x), cab_.nose() + bed.size.y / 2 + 0.35};
        dumpHeight_ = spot.z + shape_.reach();
    }

    // Levers that chased every bounce of the tyres would feed it.
    void carry(double pinHeight) {
        const auto beyond = [](double error, double slack) { return error - std::clamp(error, -slack, slack); };
        cab_.liftBy(beyond(pinHeight - cab_.pinHeight(), kBounce));
        cab_.tiltTo(cab_.rake() + beyond(kCarryRake - cab_.rake(), radians(2)));
    }

    // Level, with the edge this far above the ground that the wheels are on.
    void skim(double clearance) {
        cab_.tiltTo(kDigRake);
        const double lowest = std::min(edge().z, cab_.pinHeight() - 0.3);
        cab_.liftBy(floor_ + clearance - lowest);
    }

    // Straight back until the bucket is clear, and then on an arc until the next goal can be driven to. If no arc will
    // do, it backs as far as there is room, and then shunts forward.
    void retreat(const Job& job) {
        const bool clear = backedOff() >= clearing_ || stalled_ > 3 || !withinRim(*world_, behind(), 0);
        const bool lowering = clear || (leaning() && isFree(Vec2(edge())));
        if (clear) clearing_ = 0;
        if (age_ % kStepsPerPlan == 1) {
            aimed_ = laden_ ? aimAtDump(job) : aimAtPile(job);
            const auto open = [this](const Vec2& point) { return isOpen(point); };
            way_ = planRetreat(cab_.course(), goal_, cab_.tightest(), cab_.tail(), open);
        }
        if (laden_) {
            carry(lowering ? floor_ + kCarryHeight : cab_.pinHeight());
        } else if (lowering) {
            skim(0.3);
        } else {
            cab_.tiltTo(kDigRake);
        }

        if (!clear || (aimed_ && !way_ && isOpen(behind()) && stalled_ < 3 && age() < kPatience)) {
            cab_.steer(0);
            cab_.travel(-kTravelSpeed);
        } else if (way_ && way_->length > 0 && stalled_ < 3 && age() < kPatience) {
            cab_.steer(way_->curvature);
            cab_.travel(-speedFor(way_->length + 0.5));
        } else if (aimed_) {
            begin(laden_ ? &Loader::deliver : &Loader::approach);
        } else {
            cab_.travel(0);
        }
    }

    void approach(const Job& /*job*/) {
        const double left = distanceLeft(cab_.course(), goal_);
        skim(std::clamp(0.1 * left, 0.03, 0.3));
        cab_.steer(left > 0.5 ? curvature() : 0);
        cab_.travel(edge().z > floor_ + 0.4 ? speedFor(left) : kTravelSpeed);
        thrusts_ = 0;
        const bool free = isFree(Vec2(edge()) + cab_.course().ahead());
        if (free && (left < 0 || fill() > 0.2)) return begin(&Loader::crowd);
        if (free && stalled_ < 4 && age() < kPatience) return;
        backOff();
    }

    // Into the pile with the bucket flat, as far as the machine will go.
    void crowd(const Job& /*job*/) {
        cab_.steer(0);
        cab_.push(1);
        if (fill() < 0.1) skim(0.03);
        const bool stopped = age() > 1 && cab_.speed() < 0.25;
        const bool through = distanceLeft(cab_.course(), goal_) < cab_.nose() - goal_.standOff;
        if (fill() > kFull || through || age() > 8) return begin(&Loader::rollBack);
        if (stopped) begin(++thrusts_ < kMostThrusts ? &Loader::prise : &Loader::rollBack);
    }

    // Off the throttle, the arms have all their force for tearing the bite loose. A firm pile lifts the rear first.
    void prise(const Job& /*job*/) {
        cab_.push(0.12);
        cab_.lift(1);
        if (edge().z > edgeBegan_ + 0.1 || age() > 1.5) begin(&Loader::crowd);
    }

    // The machine follows the bucket in, and eases off if that holds the bucket down.
    void rollBack(const Job& /*job*/) {
        cab_.steer(0);
        cab_.push(age() < 2 ? 0.7 : 0.15);
        cab_.lift(age() > 2 && cab_.pinHeight() < floor_ + 1.3 ? 0.5 : 0);
        cab_.tilt(0.7);
        if (cab_.rake() > kCarryRake && !cab_.rackedBack() && age() < 8) return;
        laden_ = fill() > 0.15;
        clearing_ = shape_.reach();
        begin(&Loader::retreat);
    }

    // The arms go up on the way, and the machine waits for them short of the truck. It tries again if it comes in
    // askew.
    void deliver(const Job& job) {
        const double left = distanceLeft(cab_.course(), goal_);
        const double toRise = cab_.atTop() ? 0 : std::max(dumpHeight_ - cab_.pinHeight(), 0.0);
        const bool there = age_ % kStepsPerPlan == 0 ? (aimed_ = aimAtDump(job)) : aimed_;
        carry(left < 3.5 * (dumpHeight_ - floor_) && there ? dumpHeight_ + kBounce : floor_ + kCarryHeight);
        cab_.steer(left > 0.3 ? curvature() : 0);
        const double room = toRise > 0.4 ? left - 1.7 * shape_.reach() : left;
        const bool kerb = atKerb();
        if ((kerb && left >= 1.5) || (left < 0.7 && !isInLine(cab_.course(), goal_))) return backOff();
        cab_.travel(room > 0.1 && there && !kerb ? speedFor(room) : 0);
        if (there && toRise < 0.1 && (left < 0.15 || (left < 1.5 && stalled_ > 2))) return begin(&Loader::dump);
        if (there && age() < kPatience) return;
        clearing_ = std::max(2 * shape_.reach() - left, 0.0);
        begin(&Loader::retreat);
    }

    void dump(const Job& /*job*/) {
        cab_.travel(0);
        // Once it is steep enough to pour, the edge stays above the truck's side.
        const bool low = cab_.rake() > kPouringRake && edge().z < dumpHeight_ - shape_.reach() + kOverSide;
        cab_.tiltTo(low ? cab_.rake() : kDumpRake + radians(5));
        const bool tipped = low || cab_.rake() > kDumpRake || cab_.dumped();
        if (!(tipped && fill() < 0.02) && age() < 6) return;
        ++loads_;
        laden_ = false;
        clearing_ = 1.6 * shape_.reach();
        begin(&Loader::retreat);
    }

    std::size_t machine_, tool_;
    LoaderCab cab_;
    std::optional<Job> job_;
    ToolGeometry shape_;
    double fullLoad_;  // struck, kg
    const World* world_ = nullptr;
    std::int64_t lastStep_ = -2;

    Phase phase_ = &Loader::retreat;
    int age_ = 0;           // of the phase, in steps
    double stalled_ = 0;    // how long the machine has stood, s
    Vec2 began_{0};         // where the phase did
    double edgeBegan_ = 0;  // how high the edge was then, m
    double floor_ = 0;      // the height of the ground that is worked on, m
    double clearing_ = 0;   // how far to back before the arms go down or the machine turns, m
    bool laden_ = false;
    bool aimed_ = false;  // there is a goal to go to
    LoaderGoal goal_;
    std::optional<Retreat> way_;
    double dumpHeight_ = 0;  // of the bucket's hinge, m
    int thrusts_ = 0;        // into the pile, for this load
    int loads_ = 0;
};

}  // namespace

std::unique_ptr<Operator> makeLoaderOperator(const Model& model, std::size_t machine) {
    std::optional<LoaderCab> cab = LoaderCab::of(*model.machines[machine].model);
    if (!cab) return nullptr;
    return std::make_unique<Loader>(model, machine, std::move(*cab));
}

}  // namespace berm
