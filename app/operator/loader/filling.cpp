#include <algorithm>

#include "app/operator/loader/strokes.hpp"

namespace berm {
namespace {

constexpr double kFull = 1.1;  // of the struck load
constexpr int kMostThrusts = 4;
constexpr double kLevelFrom = 4;  // before the pile's foot, m

// A careful operator comes off the throttle as the tyres begin to slip, or the pump to stall.
void push(LoaderHands& hands, double throttle) {
    if (const std::optional<Limits>& limits = hands.limits()) {
        const double grip = std::min(3 * (1 - hands.machine().slip / limits->spinSlip), 1.0);
        throttle = std::max(throttle * std::min(grip, 1 - 3 * hands.relieved() / limits->reliefTime), 0.05);
    }
    hands.cab().push(throttle);
}

}  // namespace

bool Filling::aim(const LoaderHands& hands, const Job& job, const Vec2& from) {
    const std::optional<Vec2> bite = nextBite(hands.world(), job, from, hands.floor());
    if (!bite) return false;
    const Vec2 toe = toeOfPile(hands.world(), from, *bite, hands.shape().shape().width, hands.floor());
    goal_ = {*bite, std::nullopt, glm::distance(toe, *bite) + hands.cab().nose() + 1.6 * hands.shape().reach()};
    return true;
}

void Filling::start(LoaderHands& hands) {
    thrusts_ = 0;
    carried_ = hands.careful() ? hands.fill() : 0;
    begin(hands, Phase::approach);
}

Outcome Filling::begin(LoaderHands& hands, Phase phase) {
    phase_ = phase;
    edgeBegan_ = hands.edge().z;
    hands.beginPhase();
    return Outcome::working;
}

Outcome Filling::work(LoaderHands& hands) {
    switch (phase_) {
        case Phase::approach:
            return approach(hands);
        case Phase::crowd:
            return crowd(hands);
        case Phase::prise:
            return prise(hands);
        case Phase::rollBack:
            break;
    }
    return rollBack(hands);
}

Outcome Filling::approach(LoaderHands& hands) {
    LoaderCab& cab = hands.cab();
    const double left = distanceLeft(hands.course(), goal_);
    cab.steer(left > 0.5 ? curvatureTo(hands.course(), goal_, cab.tightest()) : 0);
    const double speed =
        hands.edge().z > hands.floorAhead() + 0.4 ? LoaderHands::speedFor(left) : LoaderHands::kTravelSpeed;
    if (hands.careful() && left > kLevelFrom) {
        hands.carry();
        hands.travel(speed);
    } else {
        hands.skim(std::clamp(0.1 * left, 0.03, hands.careful() ? 0.4 : 0.3));
        cab.travel(speed);
    }
    if (!hands.isFree(Vec2(hands.edge()) + hands.course().ahead())) return Outcome::failed;
    if (left < 0 || hands.fill() > carried_ + 0.2) return begin(hands, Phase::crowd);
    const bool headway = hands.age() < LoaderHands::kPatience && hands.stalled() < 4;
    return headway ? Outcome::working : Outcome::failed;
}

// Into the pile with the bucket flat, as far as the machine will go.
Outcome Filling::crowd(LoaderHands& hands) {
    LoaderCab& cab = hands.cab();
    cab.steer(0);
    push(hands, 1);
    if (hands.fill() < carried_ + 0.1) hands.skim(0.03);
    const bool stopped = hands.age() > 1 && cab.speed() < 0.25;
    const bool through = distanceLeft(hands.course(), goal_) < cab.nose() - goal_.standOff;
    if (hands.fill() > kFull || through || hands.age() > 8) return begin(hands, Phase::rollBack);
    if (stopped) return begin(hands, ++thrusts_ < kMostThrusts ? Phase::prise : Phase::rollBack);
    return Outcome::working;
}

// Off the throttle, the arms have all their force for tearing the bite loose. A firm pile lifts the rear first.
Outcome Filling::prise(LoaderHands& hands) {
    push(hands, 0.12);
    hands.cab().lift(1);
    if (hands.edge().z > edgeBegan_ + 0.1 || hands.age() > 1.5) return begin(hands, Phase::crowd);
    return Outcome::working;
}

// The machine follows the bucket in, and eases off if that holds the bucket down. A careful operator backs off it.
Outcome Filling::rollBack(LoaderHands& hands) {
    LoaderCab& cab = hands.cab();
    const std::optional<Limits>& limits = hands.limits();
    const bool early = hands.age() < 2;
    cab.steer(0);
    if (limits && hands.relieved() > limits->reliefTime / 2) {
        cab.travel(-0.5);
    } else {
        push(hands, early ? 0.7 : 0.15);
        cab.lift(hands.age() > 2 && cab.pinHeight() < hands.floorAhead() + 1.3 ? 0.5 : 0);
        cab.tilt(0.7);
    }
    const bool racked =
        cab.rake() <= LoaderHands::kCarryRake || cab.rackedBack() || (limits && cab.rackLeft() < radians(5));
    return racked || hands.age() >= 8 ? Outcome::done : Outcome::working;
}

}  // namespace berm
