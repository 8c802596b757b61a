// One push of a dozer along a slot, and what its operator keeps in mind during any move.
#pragma once

#include "app/operator/dozer/hands.hpp"

namespace berm {

// How long a move has lasted, and whether it is getting anywhere.
class Headway {
public:
    void begin() { elapsed_ = waited_ = 0; }
    void watch(const DozerHands& hands);  // in each step

    double elapsed() const { return elapsed_; }  // s
    bool underWay() const;                       // it has had the time to gather speed
    bool stuck() const;

private:
    double elapsed_ = 0, waited_ = 0;  // s
    Vec2 lastNose_{0};
};

// The soil on the blade, as a share of its working load. The reading dips whenever the edge rises, so this goes by its
// recent peak.
class LoadGauge {
public:
    LoadGauge(const Model& model, const DozerHands& hands);

    void empty() { load_ = 0; }
    double watch(const DozerHands& hands);  // in each step
    double full() const { return full_; }   // kg

private:
    double full_ = 0, load_ = 0;  // kg
};

// The cut eases as the blade fills, until it only makes up for what spills. At the end the blade rises to spread.
class SlotCut {
public:
    static constexpr double kOverrun = 2;  // the farthest that it goes past the lane's end, m

    SlotCut(const Model& model, const DozerHands& hands) : gauge_(model, hands) {}

    void begin(const World& world, const DozerHands& hands, const Lane& lane);

    // Works the blade and the tracks for a step. Returns whether the push is over.
    bool work(DozerHands& hands, const Headway& headway);

    // Whether the cut has taken more than this push for each m^2 of its section, beyond sliding the load along, Pa.
    bool tookOver(double pressure) const { return cutWork_ > pressure * cutVolume_; }

private:
    void judgeGround(const DozerHands& hands, double advance);

    Lane lane_;
    LaneSurvey survey_;
    LoadGauge gauge_;
    double lastStation_ = 0;
    double depth_ = 0;                    // under the survey, m
    double cutWork_ = 0, cutVolume_ = 0;  // J and m^3
};

}  // namespace berm
