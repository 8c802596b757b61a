// The three strokes of a loader's V. Each steers by where things are, and ends on what has happened, or when it has
// plainly failed to.
#pragma once

#include "app/operator/loader/hands.hpp"

namespace berm {

// Straight back until the bucket is clear, and then on an arc until a goal can be driven to. If no arc will do, it
// backs as far as there is room, so that the machine can shunt forward.
class BackingOut {
public:
    // The machine goes at least `clearing` m before its arms go down or it turns. It begins with the hands' phase.
    explicit BackingOut(double clearing = 0) : clearing_(clearing) {}

    static bool wantsAim(const LoaderHands& hands);
    void aim(const LoaderHands& hands, const LoaderGoal& goal, bool ready);  // it waits for one that is not ready

    // The first part alone. True once the bucket is clear, and then it leaves the driving to the caller.
    bool clear(LoaderHands& hands, bool laden);

    // All of it. True when the machine can go forward.
    bool work(LoaderHands& hands, bool laden);

private:
    double clearing_;
    bool cleared_ = false, ready_ = false;
    std::optional<Retreat> way_;
};

// Forward into a pile, until the bucket is full and racked back.
class Filling {
public:
    // False when the pile is used up. `from` is where the machine will come from.
    bool aim(const LoaderHands& hands, const Job& job, const Vec2& from);
    const LoaderGoal& goal() const { return goal_; }

    void start(LoaderHands& hands);
    Outcome work(LoaderHands& hands);
    bool breakingOut() const { return phase_ == Phase::rollBack; }

private:
    enum class Phase { approach, crowd, prise, rollBack };

    Outcome begin(LoaderHands& hands, Phase phase);
    Outcome approach(LoaderHands& hands);
    Outcome crowd(LoaderHands& hands);
    Outcome prise(LoaderHands& hands);
    static Outcome rollBack(LoaderHands& hands);

    LoaderGoal goal_;
    Phase phase_ = Phase::approach;
    double edgeBegan_ = 0;  // how high the edge was when the phase began, m
    double carried_ = 0;    // the fill that it came with
    int thrusts_ = 0;
};

// Forward to a heap or a truck, and the bucket emptied there.
class Dumping {
public:
    enum class Onto { either, heap, truck };

    // With `either`, a truck that stands near the job's `to` is loaded. A bucketful that would overload the `truck` is
    // poured only until that has `mass` kg.
    explicit Dumping(Onto onto = Onto::either, std::size_t truck = 0, double mass = 0)
        : onto_(onto), truck_(truck), mass_(mass) {}

    // False while the truck is away.
    bool aim(const LoaderHands& hands, const Job& job);
    const LoaderGoal& goal() const { return goal_; }

    void start(LoaderHands& hands);
    Outcome work(LoaderHands& hands, const Job& job);
    bool pouring() const { return pouring_; }

    // How far to back from where it ended, m.
    double clearing() const { return clearing_; }

private:
    bool findSpot(const LoaderHands& hands, const Job& job);
    void aimAtBed(const LoaderHands& hands, const Job& job, std::size_t bed);
    Outcome deliver(LoaderHands& hands, const Job& job);
    double toKeep(const LoaderHands& hands) const;
    Outcome pour(LoaderHands& hands);

    Onto onto_;
    std::size_t truck_;
    double mass_;
    LoaderGoal goal_;
    std::optional<std::size_t> bed_;
    double height_ = 0;  // of the bucket's hinge, m
    double clearing_ = 0;
    double keep_ = 0;  // in the bucket, of this load, kg
    bool there_ = false, pouring_ = false;
    int loads_ = 0;
};

}  // namespace berm
