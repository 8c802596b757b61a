// Rocks, pipes and other loose solids. One that is at rest sleeps: its body has no mass, and it adds no rows.
#pragma once

#include <span>
#include <vector>

#include "physics/multibody/collider.hpp"
#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"
#include "physics/world/soil_grip.hpp"

namespace berm {

// A step calls these in the order given. The model must outlive it.
class Props {
public:
    void place(std::span<const Prop> props, const Terrain& terrain, std::vector<Body>& bodies, Collider& collider);

    // Wakes those that something comes near or presses on, and those whose ground has changed.
    void wakeDisturbed(const Terrain& terrain, const Collider& collider, std::int64_t step, std::span<Body> bodies);
    void wake(int prop, std::span<Body> bodies);

    // Of those that sleep, only the neighbours of one that is awake can be run into.
    void enableHulls(std::span<const Body> bodies, Collider& collider);

    void addRows(const Model& model, const Earthworks& soil, std::span<const Body> bodies, BodySolver& solver);

    // After the solve, and before the bodies move.
    void appendPlates(const LooseSoil& loose, std::span<const Body> bodies, std::vector<Plate>& plates) const;

    // After the bodies have moved.
    void finishStep(const BodySolver& solver, std::span<Body> bodies);

    PropReading read(int prop, std::span<const Body> bodies) const;
    void hash(Hasher& hasher) const;

private:
    struct Rest {
        Pose pose;           // where it was when it last moved
        Vec2 pull{1, 0};     // see Gripped
        double ground = 0;   // the sum of the heights round it, when it was last awake, m
        double cover = 0;    // see PropReading
        int stillSteps = 0;  // since it last moved or was disturbed
        int moved = 0;       // in the last step
    };

    struct Item {
        const PropShape* shape = nullptr;
        double reach = 0;  // its solid's, m
        Rest rest;
        PropSeat seat{};
        int sideRow = -1;  // of this step
    };

    BodyId bodyOf(int prop) const { return firstBody_ + prop; }
    int propOf(BodyId body) const { return body >= firstBody_ && body < bodyOf(count()) ? body - firstBody_ : -1; }
    int count() const { return static_cast<int>(items_.size()); }
    void watchGround(int prop, const Terrain& terrain, std::span<Body> bodies);
    void wakeNear(const Hull& hull, std::span<Body> bodies);

    BodyId firstBody_ = 0;
    int firstHull_ = 0;
    std::vector<Item> items_;

    // Working memory.
    std::vector<int> awake_;
    SoilGrip grip_;
};

}  // namespace berm
