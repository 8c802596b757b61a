// The parts of an answer. Each writes one value, in the scenario's coordinates.
#pragma once

#include "app/operator/choice.hpp"
#include "app/pipe/json_line.hpp"
#include "app/training/attempt.hpp"

namespace berm {

// What never changes. `duration` is an episode's, s.
void writeAbout(const Scenario& scenario, std::size_t seat, double duration, JsonLine& json);

// A list of them all.
void writeMachines(const World& world, JsonLine& json);

// Rigs, beds, blocks, props and people.
void writeThings(const World& world, JsonLine& json);

void writeSoils(const World& world, JsonLine& json);

// Of each machine that the program has.
void writeControls(const Model& model, const RemoteOperator& remote, JsonLine& json);

// The mark of an exercise. Working it out takes longer than several steps, so it is kept for a while.
class RunningScore {
public:
    // That is at a fault, at a step of the exercise and at the end; each simulated second in which the work has got on;
    // and else every 15.
    void renewIfDue(const World& world, const Attempt& attempt);

    void write(const Attempt& attempt, JsonLine& json) const;

private:
    int total_ = 0;
    bool passed_ = false, over_ = false;
    std::int64_t second_ = -1;  // at which it was worked out
    std::size_t news_ = 0;
    double progress_ = 0, moved_ = 0;
};

// As summary.json has it.
void writeScore(const Score& score, JsonLine& json);

}  // namespace berm
