#include "app/operator/dozer/cut.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kHeadway = 0.3;  // m
constexpr double kPatience = 8;   // with no headway, before it gives a move up, s
constexpr double kGathering = 2;  // of speed, s

constexpr double kDeepestCut = 0.13;           // m
constexpr double kEaseFrom = 0.4;              // the share of the load that is still to come as the cut eases
constexpr double kDive = 0.06, kClimb = 0.12;  // the steepest that the cut's floor leaves the survey, m/m
constexpr double kForgetting = 0.02;           // of the load, in a second
constexpr double kRelief = 0.12;               // how fast a labouring dozer raises its blade, m/s
constexpr double kSpreadFrom = 3;              // before the lane's end, m

}  // namespace

void Headway::watch(const DozerHands& hands) {
    elapsed_ += kStep;
    waited_ += kStep;
    const Vec2 nose = hands.position() + hands.facing();  // so that a turn on the spot counts
    if (glm::distance(nose, lastNose_) < kHeadway) return;
    lastNose_ = nose;
    waited_ = 0;
}

bool Headway::underWay() const {
    return elapsed_ > kGathering;
}

bool Headway::stuck() const {
    return waited_ > kPatience;
}

LoadGauge::LoadGauge(const Model& model, const DozerHands& hands)
    : full_(hands.workingLoad() * (model.layers.empty() ? model.soil : model.layers[0].soil).looseDensity()) {}

double LoadGauge::watch(const DozerHands& hands) {
    load_ = std::max(hands.blade().load, load_ - kForgetting * full_ * kStep);
    return load_ / full_;
}

void SlotCut::begin(const World& world, const DozerHands& hands, const Lane& lane) {
    lane_ = lane;
    survey_.take(world, lane, hands.bladeShape().width);
    gauge_.empty();
    lastStation_ = lane.place(hands.edge()).x;
    depth_ = cutWork_ = cutVolume_ = 0;
}

bool SlotCut::work(DozerHands& hands, const Headway& headway) {
    const double here = lane_.place(hands.edge()).x, advance = std::max(here - lastStation_, 0.0);
    lastStation_ = std::max(lastStation_, here);
    const double room = 1 - gauge_.watch(hands);
    double wanted = here < 0 ? 0 : kDeepestCut * std::clamp(room / kEaseFrom, 0.0, 1.0);
    const bool spreading = here > lane_.length - std::min(kSpreadFrom, lane_.length / 3);
    if (spreading) wanted = -kInfinity;
    const double change = hands.labouring(headway.underWay())
                              ? -kRelief * kStep
                              : std::clamp(wanted - depth_, -kClimb * advance, kDive * advance);
    depth_ += change;

    const double grade = survey_.height(here + 0.5) - survey_.height(here - 0.5);
    hands.holdBlade(survey_.height(here) - depth_, grade * hands.machine().speed - change / kStep);
    if (headway.elapsed() > 0.5) hands.follow(lane_, 1);
    judgeGround(hands, advance);

    const bool spent = spreading && hands.blade().load < 0.1 * gauge_.full();
    return spent || here >= lane_.length + kOverrun;
}

void SlotCut::judgeGround(const DozerHands& hands, double advance) {
    constexpr double kSliding = 0.65;
    if (depth_ < kDeepestCut / 4) return;
    cutWork_ += (hands.push() - kSliding * kGravity * hands.blade().load) * advance;
    cutVolume_ += depth_ * hands.bladeShape().width * advance;
}

}  // namespace berm
