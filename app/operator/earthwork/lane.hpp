// The strip of ground that a bucket passes over in one pull, and the best bite to take out of it.
#pragma once

#include <array>
#include <vector>

#include "app/operator/earthwork/hands.hpp"
#include "app/operator/earthwork/target.hpp"

namespace berm {

// The nearest to the swing axis that an excavator digs, which keeps its tracks back from the edge, m.
double nearestCut(const EarthworkHands& hands);

// The slopes of the ramps by which a bucket goes into a cut and comes out, rad.
double farRamp(const EarthworkTarget& target);
double nearRamp(const EarthworkTarget& target);

class BucketLane {
public:
    // The edge goes no lower than `deepest`. The machine backs away from `direction`, so it leaves that ground whole.
    BucketLane(const EarthworkHands& hands, const EarthworkTarget& target, double bearing, double direction,
               double deepest);

    // All that lies above both a level and the lane's floor.
    struct Slice {
        double level = -kInfinity;  // m
        double exit = -kInfinity;   // the reach at which it starts to climb from that level, m
        double allowance = 0;       // left on the floor, m
        double volume = 0;          // m^3
        double top = -kInfinity;    // of the soil that it takes, m
        bool finishes = false;      // it follows the floor itself
    };

    // That puts about this volume in the bucket. It finishes the floor if that is a light cut.
    Slice slice(double volume) const;

    // Of graded ground that a finishing pass would bring down by more than this, m^2.
    double areaAbove(double height) const;

    Stroke stroke(const Slice& slice, double rake, double speed) const;

    // The shortest way out from where the edge now is.
    Stroke wayOut(double speed) const;

    double bearing() const { return bearing_; }

private:
    static constexpr int kAcross = 5;

    struct Station {
        double reach = 0;
        std::array<double, kAcross> ground{};
        double top = -kInfinity;      // of the ground, leaving out the bucket's corners
        double floor = -kInfinity;    // the lowest that the edge may go
        double limit = -kInfinity;    // below which no ramp goes
        double service = -kInfinity;  // the lowest that any of the bucket may go
        double doubt = 0;             // in the ground's height, where the floor is too steep for the grid to show
        bool graded = false, dugForShape = false;
    };

    Station survey(const EarthworkTarget& target, double reach) const;
    void addRamps(double far, double near);
    void keepInRange(double direction, double deepest);
    void limitSlopes(double far, double near);

    double edgeAt(const Station& station, const Slice& slice) const;
    double thickness(const Station& station, const Slice& slice) const;
    double volumeOf(const Slice& slice) const;
    void leave(std::vector<EdgePoint>& path) const;
    void chooseRakes(std::vector<EdgePoint>& path, double rake) const;
    bool nearService(const Vec2& edge) const;
    bool clears(const Vec2& edge, double rake, const std::vector<double>& behind) const;

    const EarthworkHands* hands_;
    double bearing_, spacing_;
    std::vector<Station> stations_;  // from the far end
};

}  // namespace berm
