// Where on a site there is room for an articulated machine.
#pragma once

#include <vector>

#include "app/operator/driving/driving.hpp"
#include "physics/world/world.hpp"

namespace berm {

// Its measures are in metres of intrusion on the clearances that a careful driver keeps, and 0 where all are kept.
class DrivingRoom {
public:
    // What a driver puts up with.
    static constexpr double kTolerated = 0.25;

    DrivingRoom(const MachineModel& model, const Articulation& articulation, std::size_t machine);

    // Notes where the other machines, blocks, props, cones, stakes and people now are.
    void look(const World& world);

    // Keeps it from a place where it stuck, until another is named or none.
    void shun(const std::optional<Vec2>& place) { shunned_ = place; }

    // At 2 it takes ground that is twice as far beyond what is comfortable.
    void setBoldness(double boldness) { boldness_ = boldness; }

    // On those things, and on the site's rim.
    double crowding(const Berth& berth) const;

    // That, or the ground's steepness or unevenness if it is worse.
    double intrusion(const World& world, const Berth& berth) const;

private:
    struct Disc {
        Vec2 centre{0};
        double radius = 0;
        double underside = 0;  // above the ground, m
    };

    void addBox(const Pose& centre, const Vec3& size, double ground);
    double roughness(const World& world, const Berth& berth) const;

    Articulation articulation_;
    std::size_t machine_;
    double nose_ = 0, tail_ = 0;  // from the hitch, m
    double halfWidth_ = 0, frontHeight_ = 0, rearHeight_ = 0;
    double boldness_ = 1;
    Vec2 extent_{0};
    std::vector<Disc> discs_;
    std::optional<Vec2> shunned_;
};

}  // namespace berm
