// Where an excavator stands to work a shape. It begins at the far end, and backs away along one line or several.
#pragma once

#include <optional>
#include <vector>

#include "app/operator/earthwork/hands.hpp"
#include "app/operator/earthwork/target.hpp"

namespace berm {

// A sample of the ground in a shape.
struct WorkPoint {
    Vec2 at{0};
    double level = 0;  // that it is to have, m
    double above = 0;  // that level, m. Below 0 only where it is to be filled
    bool graded = false;
};

class Stands {
public:
    // The machine faces the work from the side on which it now is. Both must outlive this.
    Stands(const EarthworkHands& hands, const EarthworkTarget& target);

    double direction() const { return direction_; }  // in which the machine faces, rad
    double sampleArea() const { return square(spacing_); }
    std::vector<WorkPoint> survey() const;

    // For the swing axis. It takes all that could be reached from earlier stands as done. Nothing if little is left.
    std::optional<Vec2> next();
    void startAgain();

    // The middle of the loose soil that lies across the near end, if there is enough to pick up.
    std::optional<Vec2> spillage() const;

    // How far to the left of a stand's line a point is, m.
    double aside(const Vec2& stand, const Vec2& point) const { return local(point).y - local(stand).y; }

private:
    struct Line {
        double side = 0;
        double last = kInfinity;  // the last stand on it
    };

    // The stands on a line from which the farthest of its work is in reach, and the nearest.
    struct Span {
        double forFarthest = -kInfinity, forNearest = kInfinity;
        double area = 0;  // m^2
    };

    Vec2 local(const Vec2& point) const;
    Vec2 place(double along, double side) const;
    void chooseDirection(bool fromOutside);
    Span spanOf(const Line& line, const std::vector<WorkPoint>& points) const;
    bool safe(const Vec2& stand) const;

    const EarthworkHands& hands_;
    const EarthworkTarget& target_;
    Vec2 middle_{0};
    double direction_ = 0;
    Vec2 low_{kInfinity}, high_{-kInfinity};  // the corners of the floor's box, along and aside
    double spacing_;                          // of the samples, m
    std::vector<Line> lines_;
};

// The place in reach that is nearest to `wanted`, where a heap with this bucketful on it stays clear of the work, the
// machine's way back, and all that stands on the site.
Vec2 placeForSpoil(const EarthworkHands& hands, const Vec2& wanted, double direction);

}  // namespace berm
