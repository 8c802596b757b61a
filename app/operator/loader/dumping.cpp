#include <algorithm>

#include "app/operator/driving/truck_driver.hpp"
#include "app/operator/loader/strokes.hpp"

namespace berm {
namespace {

constexpr double kDumpRake = radians(48), kPouringRake = radians(35), kTricklingRake = radians(-20);
constexpr double kOverSide = 0.2;  // m
constexpr double kTruckReach = 8;  // a bed this near the job's `to` is the one to load, m
constexpr double kSpilt = 0.05;    // of a struck load: what may miss the bed
constexpr int kStepsPerAim = 15;

// Whether a front tyre is about to climb, or to drop.
bool atKerb(const LoaderHands& hands) {
    const Vec2 ahead = hands.course().ahead(), front = hands.course().at + hands.cab().nose() * ahead;
    const Vec2 side = 0.4 * hands.shape().shape().width * Vec2(-ahead.y, ahead.x);
    return !hands.isLevel(front + side) || !hands.isLevel(front - side);
}

}  // namespace

bool Dumping::aim(const LoaderHands& hands, const Job& job) {
    there_ = findSpot(hands, job);
    return there_;
}

bool Dumping::findSpot(const LoaderHands& hands, const Job& job) {
    const World& world = hands.world();
    const Model& model = world.model();
    bool awaited = onto_ == Onto::truck;
    for (std::size_t other = 0; other < model.machines.size() && onto_ != Onto::heap; ++other) {
        const std::optional<std::size_t> bed = model.bedOf(other);
        if (!bed || (onto_ == Onto::truck && other != truck_)) continue;
        const std::optional<Job>& its = model.machines[other].job;
        awaited = awaited || (its && glm::distance(its->from, job.to) < kTruckReach);
        const Vec3 middle = world.readings().beds[*bed].pose.toParent({model.bed(*bed).size.x / 2, 0, 0});
        if (glm::distance(Vec2(middle), job.to) > kTruckReach) continue;
        awaited = true;

        // A named truck that has no driver takes all that it is to have.
        if (!truckAwaitsLoad(world, other) && (its || onto_ != Onto::truck)) continue;
        aimAtBed(hands, job, *bed);
        return true;
    }
    const double reach = hands.shape().reach(), floor = hands.floor().at(job.to);
    const double top = highestNear(world, job.to, reach);
    goal_ = {job.to, std::nullopt, hands.cab().nose() + std::max(reach, 1.4 * (top - floor))};
    height_ = std::max(top, floor + 0.4) + reach;
    bed_.reset();
    return !awaited;
}

// Square to the side that the pile is on, and to the front and the rear by turns.
void Dumping::aimAtBed(const LoaderHands& hands, const Job& job, std::size_t bed) {
    const Vec3& size = hands.world().model().bed(bed).size;
    const Pose& pose = hands.world().readings().beds[bed].pose;
    const double spare = std::max(size.x - hands.shape().shape().width - 1, 0.0) / 2;
    const double along = hands.careful() ? spare / 2 : spare;
    const Vec3 spot = pose.toParent({size.x / 2 + (loads_ % 2 == 0 ? along : -along), 0, size.z});
    const Vec2 left(pose.rotation * Vec3(0, 1, 0));
    const Vec2 toward = glm::dot(left, Vec2(spot) - (job.from + hands.course().at) / 2.0) > 0 ? left : -left;
    goal_ = {Vec2(spot), std::atan2(toward.y, toward.x), hands.cab().nose() + size.y / 2 + 0.35};
    height_ = spot.z + hands.shape().reach();
    bed_ = bed;
}

void Dumping::start(LoaderHands& hands) {
    pouring_ = false;
    hands.beginPhase();
}

Outcome Dumping::work(LoaderHands& hands, const Job& job) {
    return pouring_ ? pour(hands) : deliver(hands, job);
}

// The arms go up on the way, and the machine waits for them short of the truck. It fails if it comes in askew.
Outcome Dumping::deliver(LoaderHands& hands, const Job& job) {
    LoaderCab& cab = hands.cab();
    const double reach = hands.shape().reach(), left = distanceLeft(hands.course(), goal_);
    const double toRise = cab.atTop() ? 0 : std::max(height_ - cab.pinHeight(), 0.0);
    if (hands.steps() % kStepsPerAim == 0) aim(hands, job);

    double raiseFrom = 3.5 * (height_ - hands.floor().at(goal_.at));
    if (const std::optional<Limits>& limits = hands.limits())
        raiseFrom = std::min(raiseFrom, std::max(0.85 * limits->carryFree, 2 * reach));
    const bool raising = left < raiseFrom && there_;
    raising ? hands.hold(height_ + LoaderHands::kBounce) : hands.carry();
    cab.steer(left > 0.3 ? curvatureTo(hands.course(), goal_, cab.tightest()) : 0);

    const double room = toRise > 0.4 ? left - 1.7 * reach : left;
    const bool kerb = atKerb(hands);
    clearing_ = 2 * reach;
    if ((kerb && left >= 1.5) || (left < 0.7 && !isInLine(hands.course(), goal_))) return Outcome::failed;
    double speed = room > 0.1 && there_ && !kerb ? LoaderHands::speedFor(room) : 0;

    // A careful operator goes in at the pace of the arms, and does not brake hard under a raised load.
    if (hands.careful()) speed = std::min(speed, std::max(0.6 * (left - raiseFrom), 0.0) + (toRise > 1 ? 0.6 : 1));
    raising ? cab.travel(speed) : hands.travel(speed);

    if (there_ && toRise < 0.1 && (left < 0.15 || (left < 1.5 && hands.stalled() > 2))) {
        pouring_ = true;
        keep_ = toKeep(hands);
        hands.beginPhase();
        return Outcome::working;
    }
    clearing_ = std::max(2 * reach - left, 0.0);
    return there_ && hands.age() < LoaderHands::kPatience ? Outcome::working : Outcome::failed;
}

double Dumping::toKeep(const LoaderHands& hands) const {
    const std::optional<Limits>& limits = hands.limits();
    if (!limits || !bed_) return 0;
    const double all = hands.world().readings().beds[*bed_].load + hands.bucket().load;
    return all > limits->payload ? all - mass_ - kSpilt * hands.fullLoad() : 0;
}

Outcome Dumping::pour(LoaderHands& hands) {
    LoaderCab& cab = hands.cab();
    cab.travel(0);

    // Once it is steep enough to pour, the edge stays above the truck's side.
    const bool low = cab.rake() > kPouringRake && hands.edge().z < height_ - hands.shape().reach() + kOverSide;
    const bool last = keep_ > 0, enough = last && hands.bucket().load <= keep_;
    if (last && cab.rake() > kTricklingRake) {
        cab.tilt(-0.08);  // a trickle, which can be stopped in time
    } else {
        cab.tiltTo(low ? cab.rake() : kDumpRake + radians(5));
    }
    const bool tipped = low || cab.rake() > kDumpRake || cab.dumped();
    if (!enough && !(tipped && hands.fill() < 0.02) && hands.age() < (last ? 15 : 6)) return Outcome::working;
    ++loads_;
    pouring_ = false;
    clearing_ = 1.6 * hands.shape().reach();
    return Outcome::done;
}

}  // namespace berm
