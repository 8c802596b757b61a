// A loader's round of work, from a pile to a heap or a truck and back.
#pragma once

#include "app/operator/loader/drive.hpp"

namespace berm {

// Where the two are near each other on one floor, it is a V. Else the loader carries between them.
class LoaderCycle {
public:
    // `via` is the way from the job's `from` to its `to`, and may be empty. The hands must outlive it.
    LoaderCycle(LoaderHands& hands, const Job& job, const Dumping& dumping, std::vector<Vec2> via = {});

    // It goes back to the pile until it has this share of a struck load.
    void wantFill(double share) { enough_ = share; }

    // From whatever the machine was doing.
    void takeOver();

    void work();
    bool laden() const { return laden_; }

    // Ends the stroke that it is in, if that is in the pile or over the heap, and draws back. True once the bucket is
    // clear.
    bool finish();

private:
    enum class Stage { back, haul, turn, fill, dump };

    void backOut(double clearing);
    void back();
    void setOff(std::vector<Gate> gates);
    bool facesDump() const;
    Vec2 pointOfV() const;
    bool planTurn();
    void goForward();
    std::vector<Gate> haulGates() const;
    std::optional<Gate> standNear(const Vec2& place) const;

    LoaderHands& hands_;
    Job job_;
    std::vector<Vec2> via_;
    double enough_ = 0.15;

    Stage stage_ = Stage::back;
    bool laden_ = false;
    bool hauled_ = false;   // to this end of the job
    bool turning_ = false;  // a turn is to be planned once the bucket is clear
    BackingOut backing_;
    Filling filling_;
    Dumping dumping_;
    std::optional<LoaderDrive> haul_;
    Vec2 haulEnd_{0};
};

}  // namespace berm
