// The ground that an excavator's operator means to leave.
#pragma once

#include <optional>
#include <vector>

#include "app/operator/skill.hpp"

namespace berm {

class EarthworkTarget {
public:
    // The shape of a `grade` step. Where it is a deep cut, its sides are laid back as far as the rules ask.
    static EarthworkTarget toGrade(const Assignment& task);

    // A pit of this radius, to take soil from. `base` is the height of its floor.
    static EarthworkTarget toBorrow(const Assignment& task, const Vec2& at, double radius, double base);

    struct Spot {
        double level = 0;          // to cut down to, m
        double limit = 0;          // below which not even a ramp goes, m
        bool inShape = false;      // its floor or its sides
        bool graded = false;       // the finish matters here
        bool dugForShape = false;  // so a ramp may lead down to it
    };
    Spot at(const World& world, const Vec2& point) const;

    // The lowest that a tool may be over a point, for the buried services near it, m.
    double overServices(const Vec2& point) const;

    const Earthwork& shape() const { return shape_; }
    const std::vector<Vec2>& floor() const {
        return floor_;
    }                                                      // its outline; of a surface, round the floor to be worked
    double depth() const { return depth_; }                // the greatest, below the ground round it; m
    double shallowLevel() const { return shallowLevel_; }  // above which a cut's sides may be upright, m
    double steepest() const { return steepest_; }          // that any face may be left, rad

private:
    EarthworkTarget(const Assignment& task, Earthwork shape);
    void layBack(double top);
    void measureSurface(const Step& step);
    std::optional<double> heightAt(const Vec2& point, double start) const;

    const Model* model_;
    const Limits* limits_;
    Earthwork shape_;
    bool borrowed_ = false;
    std::vector<Vec2> floor_, area_;
    std::vector<const Earthwork*> spared_;
    double depth_ = 0, shallowLevel_ = -kInfinity, steepest_ = kPi / 2;
};

// How far a point is outside a shape's sides, where the ground has this height, m.
double beyondSides(const Earthwork& shape, const Vec2& point, double ground);

}  // namespace berm
