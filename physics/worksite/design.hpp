// The shape that the ground is meant to have. Local axes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "physics/core/math.hpp"
#include "physics/terrain/site.hpp"

namespace berm {

// A design from a file, of any shape. Any thread may ask.
class DesignSurface {
public:
    virtual ~DesignSurface() = default;

    // Nothing in its holes and beyond its edge.
    virtual std::optional<double> heightAt(const Vec2& point) const = 0;

    // The same where there is one, and elsewhere about the height of the nearest part.
    virtual double nearestHeight(const Vec2& point) const = 0;
};

// A trench, pad, ramp or heap: a flat floor, with sides that slope from its outline until they meet the ground.
struct Earthwork {
    std::string name;
    std::vector<Vec2> outline;  // of the floor, anticlockwise. A trench's runs along its right side first
    double level = 0;           // the floor's height at the first corner, m
    Vec2 gradient{0};           // its rise for each metre east and north
    double side = kPi / 2;      // the sides' angle to the horizontal, rad
    bool gradeSides = false;    // whether they are graded as the floor is

    // With one of these the floor is not flat: it is this surface, as far as that lies inside the outline, and has no
    // sides. The level and gradient are then those of the plane that fits it best.
    std::shared_ptr<const DesignSurface> surface;

    double floorAt(const Vec2& point) const {
        return surface ? surface->nearestHeight(point) : level + glm::dot(gradient, point - outline.front());
    }

    // Its surface over a point where the ground began at this height. Nothing beyond its sides.
    std::optional<double> heightAt(const Vec2& point, double ground) const;
};

// Where two overlap, the later one counts.
using Design = std::vector<Earthwork>;

// Nothing where the design says nothing.
std::optional<double> designHeight(const Design& design, const Site& site, const Vec2& point);

// Of the ground as it was loaded, between samples. Beyond the rim it is the rim's.
double startingHeight(const Site& site, const Vec2& point);

// The nearest point of a polygon's edges, and the distance to it, which is below 0 inside.
Vec2 nearestOnOutline(const std::vector<Vec2>& outline, const Vec2& point);
double distanceOutside(const std::vector<Vec2>& outline, const Vec2& point);

}  // namespace berm
