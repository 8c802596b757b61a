// What the dozer's skills share: the seat, and the round of lining up, making a pass and backing for the next.
#pragma once

#include <optional>

#include "app/operator/dozer/cut.hpp"
#include "app/operator/skill.hpp"

namespace berm {

class DozerSkill : public Skill {
public:
    DozerSkill(const Assignment& task, const DozerHands& hands) : task_(task), hands_(hands) {}

    void work(const World& world, Controls& controls) final;

protected:
    virtual void act(const World& world) = 0;

    // Carries the blade and the ripper. Returns whether the machine may move off: they are clear, or have had the time.
    bool stow();

    Assignment task_;
    DozerHands hands_;
    Headway headway_;
    int gear_ = 1;            // for this step
    bool autoBlade_ = false;  // the same
};

// Work that is done in straight passes, all the same way.
class LaneWork : public DozerSkill {
public:
    using DozerSkill::DozerSkill;

    bool busy() const override { return phase_ != Phase::done && (phase_ == Phase::pass || wantsMore()); }

protected:
    // Where the blade begins the next pass, and how far it goes. Nothing if none would help.
    virtual std::optional<Lane> nextLane(const World& world) = 0;
    virtual void beginPass(const World& world) = 0;
    virtual bool pass(const World& world) = 0;  // returns whether it is over

    // Whether the passes go on once the step's goal is met.
    virtual bool wantsMore() const { return false; }

    // The part of a lane that the machine can work without meeting the site's rim.
    Lane clearOfRim(const Lane& lane) const;

    Lane lane_;
    bool wary_ = false;  // on broken ground: it gives a lane up that it cannot get to, and backs out of trouble

private:
    enum class Phase { lift, plan, cross, back, close, lineUp, pass, escape, done };

    void act(const World& world) final;
    void begin(Phase phase);
    bool roomToTurn(const World& world) const;
    void plan(const World& world);
    void cross();
    void back();
    void close();
    void lineUp(const World& world);
    void watchForTrouble();
    void escape();
    Vec2 fromStart() const;
    Lane wayOut(const World& world) const;

    Lane wayOut_;          // along which it backs before it makes for the lane; of no length if nothing is in the way
    double spinning_ = 0;  // s
    double heading_ = 0;   // a step ago, rad
    double wayBack_ = -1;  // the drive lever that leads out of trouble
    Phase phase_ = Phase::lift;
    int retreats_ = 0;  // that it may still make back along its last pass, to find room to turn
};

std::unique_ptr<Skill> makeSlotDozing(const Assignment& task, const DozerHands& hands);
std::unique_ptr<Skill> makeGrading(const Assignment& task, const DozerHands& hands);
std::unique_ptr<Skill> makeSurfaceGrading(const Assignment& task, const DozerHands& hands);
std::unique_ptr<Skill> makeRipping(const Assignment& task, const DozerHands& hands);

// A polygon's bounds, with lanes along whichever edge suits: `lane` runs from end to end along its right side.
struct Field {
    Lane lane;
    double width = 0;  // m
};

// It lies along the edge that is nearest to `wanted`. With none it lies along the longest, and leads away from `near`.
Field fieldOf(const std::vector<Vec2>& outline, const std::optional<Vec2>& wanted, const Vec2& near);

// The way that a step's `from` and `to` ask for soil to go over a polygon, if they do.
std::optional<Vec2> wayOf(const Step& step, const std::vector<Vec2>& outline);

}  // namespace berm
