// All that changes on a working site beside soil and machines: people, cones, stakes, walk-rounds and hazards.
#pragma once

#include <vector>

#include "physics/worksite/people.hpp"
#include "physics/worksite/upright.hpp"
#include "physics/worksite/walk_round.hpp"

namespace berm {

struct Hazard;
struct Model;
struct Controls;
struct State;

class SiteLife {
public:
    void place(const Model& model, const Ground& ground);

    // Before the machines are driven. It may burst a hose of the state's machines, or bring down one of its walls.
    void step(const Model& model, const Controls& controls, State& state);

    bool onFoot(std::size_t machine) const { return reading_.walks[machine].onFoot; }
    const WorksiteReading& reading() const { return reading_; }

    // Adds nothing until there has been something on the site.
    void hash(Hasher& hasher) const;

private:
    void placeMachines(const Model& model, const State& state);
    void begin(const Hazard& hazard, const Model& model, const Ground& ground, State& state);
    void burstHose(const Hazard& hazard, State& state);

    bool used_ = false;
    WorksiteReading reading_;
    std::vector<Rounds> rounds_;
    std::vector<Visit> visits_;
    std::vector<Upright> cones_, stakes_;
    std::vector<WalkRound> walks_;

    // Working memory.
    std::vector<Plant> machines_;
    std::vector<Pose> frames_;
};

}  // namespace berm
