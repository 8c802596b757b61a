#include "app/operator/loader/drive.hpp"
#include "app/training/in_plan.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kFastest = 2.6, kFastestLaden = 2.2, kFastestOnSlope = 1.6;  // m/s
constexpr double kSlope = radians(4);
constexpr double kLaden = 0.3;       // of the struck load
constexpr double kLongReverse = 20;  // it turns round rather than back farther than this, m
constexpr double kRampDrop = 0.7, kRampGradient = 0.06;
constexpr double kPassed = 2.5;  // a point of a way that is this near needs no steering for, m
constexpr double kRetry = 1;     // s

}  // namespace

std::vector<Vec2> stillAhead(const Vec2& from, const std::vector<Vec2>& via, const Vec2& to, const Vec2& machine) {
    std::size_t next = 0;
    double least = kInfinity;
    for (std::size_t k = 0; k <= via.size(); ++k) {
        const Vec2 foot = nearestOnOutline({k == 0 ? from : via[k - 1], k == via.size() ? to : via[k]}, machine);
        if (glm::distance(foot, machine) > least - 1) continue;  // where a way crosses itself, the earlier part counts
        least = glm::distance(foot, machine);
        next = k;
    }
    if (next < via.size() && glm::distance(via[next], machine) < kPassed) ++next;
    return {via.begin() + static_cast<std::ptrdiff_t>(next), via.end()};
}

LoaderDrive::LoaderDrive(LoaderHands& hands, std::vector<Gate> gates, bool reverse)
    : hands_(hands),
      gates_(std::move(gates)),
      reverse_(reverse),
      room_(*hands.world().model().machines[hands.number()].model, hands.cab().driving().articulation(),
            hands.number()),
      clear_(hands.bucketIsClear() || hands.offCarry() < LoaderHands::kBounce) {
    hands.beginPhase();
}

bool LoaderDrive::isAt(const Gate& gate) const {
    const MachineReading& machine = hands_.machine();
    const double askew = std::remainder(machine.heading - gate.heading.value_or(machine.heading), 2 * kPi);
    return glm::distance(Vec2(machine.position), gate.at) < 0.95 * gate.within &&
           std::abs(askew) < 0.95 * gate.headingWithin;
}

bool LoaderDrive::descends() const {
    Vec2 from = hands_.course().at;
    double drop = 0;
    for (const Gate& gate : gates_) {
        const double fall = hands_.world().groundHeight(from) - hands_.world().groundHeight(gate.at);
        if (std::abs(fall) > kRampGradient * glm::distance(from, gate.at)) drop += fall;
        from = gate.at;
    }
    return drop > kRampDrop;
}

bool LoaderDrive::follow(const std::vector<Gate>& gates, Way way, bool shunt) {
    const Driving& driving = hands_.cab().driving();
    Route route =
        guidedRoute(hands_.world(), room_, driving.articulation(), driving.berth(hands_.machine()), gates, way, shunt);
    if (!route.empty()) trip_.emplace(driving, std::move(route));
    return trip_.has_value();
}

bool LoaderDrive::findsWayAhead() {
    room_.look(hands_.world());
    clear_ = true;
    return follow(gates_, Way::ahead, true);
}

void LoaderDrive::plan() {
    const Driving& driving = hands_.cab().driving();
    const Articulation& joint = driving.articulation();
    const Berth berth = driving.berth(hands_.machine());
    const Vec2 here = joint.hitch(berth), toFirst = gates_.front().at - here;
    const Way way = reverse_ || (hands_.fill() > kLaden && descends()) ? Way::back : Way::ahead;
    const bool justBehind =
        glm::dot(toFirst, facing(berth.heading)) < 0 && glm::distance(here, gates_.back().at) < kLongReverse;
    if (way == Way::ahead && justBehind && follow(gates_, Way::back, false)) return;

    // As many of the gates as one curve will take.
    for (std::vector<Gate> gates = gates_; !gates.empty() && failures_ % 3 != 2; gates.pop_back()) {
        if (follow(gates, way, true)) return;
    }
    const Vec2 onward = signOf(way) * (gates_.size() > 1 ? gates_[1].at - gates_[0].at : toFirst);
    const double heading = gates_.front().heading.value_or(std::atan2(onward.y, onward.x) + failures_ * radians(50));
    trip_.emplace(driving, berth, Berth{gates_.front().at - joint.rear * facing(heading), heading});
}

bool LoaderDrive::work() {
    LoaderCab& cab = hands_.cab();
    const bool laden = hands_.fill() > kLaden;
    clear_ = clear_ || backing_.clear(hands_, laden);
    if (!clear_) return false;
    hands_.carry();
    if (gates_.size() > 1 && isAt(gates_.front())) gates_.erase(gates_.begin());

    room_.look(hands_.world());
    pause_ -= kStep;
    const bool there = !trip_ && gates_.size() == 1 && isAt(gates_.front());
    const bool settling = std::abs(cab.speed()) < 0.3 && hands_.offCarry() > 0.25 && hands_.stalled() < 6;
    if (!trip_ && (there || settling || pause_ > 0)) {
        cab.travel(0);
        return there;
    }
    if (!trip_) plan();

    Trip::Order order;
    const Trip::Status status =
        trip_ ? trip_->work(hands_.world(), hands_.machine(), room_, order) : Trip::Status::failed;
    if (status == Trip::Status::failed) {
        room_.setBoldness(std::min(1 + 0.25 * ++failures_, 2.0));
        pause_ = kRetry;
    }
    if (status == Trip::Status::failed || status == Trip::Status::arrived) trip_.reset();
    const double most = std::abs(hands_.machine().pitch) > kSlope ? kFastestOnSlope : laden ? kFastestLaden : kFastest;
    cab.bendTo(order.bend);
    hands_.travel(std::clamp(order.speed, -most, most));
    return false;
}

}  // namespace berm
