// What stands round a site: its fence and light towers, its yard, the buildings next door, greenery and hills.
// All of it is outside the rim, and is only seen.
#pragma once

#include <memory>
#include <vector>

#include "render/plan/element.hpp"
#include "render/sky/greenery.hpp"

namespace berm::render {

class Scenery {
public:
    explicit Scenery(const Setting& setting);

    // It adds the towers' lamps too.
    void plan(const Moment& moment, FramePlan& plan);

private:
    // One side of the rim, with the site on its right.
    struct Side {
        Vec2 start, along;
        double length;  // m

        Vec2 at(double distance, double out) const { return start + along * distance + Vec2(-along.y, along.x) * out; }
    };

    struct Fixture {
        std::shared_ptr<const Mesh> mesh;
        Pose pose;
        double radius = 0, height = 0;  // m
        int side = 0;
    };

    static std::vector<Side> sidesOf(const Site& site);
    std::vector<Fixture> furnish(const Model& model) const;
    std::vector<Clearing> clearings() const;
    Vec3 onGround(const Vec2& point, const FramePlan& plan) const {
        return {point, ground_.startHeightSeen(point, Vec2(plan.origin))};
    }

    void planFence(const Side& side, FramePlan& plan) const;
    void planTowers(const Side& side, bool lit, FramePlan& plan) const;
    void planFixture(const Fixture& fixture, FramePlan& plan) const;

    const GroundImage& ground_;
    bool rich_;
    Vec2 extent_;
    std::vector<Side> sides_;
    std::shared_ptr<const Mesh> panel_, banner_, wire_, foot_, barriers_, tower_, crown_, hills_;
    std::vector<Fixture> fixtures_;
    Greenery greenery_;
};

}  // namespace berm::render
