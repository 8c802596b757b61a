// What the demo operator knows how to do. Each skill meets one step's goal, from any pose, by reacting to the world.
#pragma once

#include <memory>

#include "app/operator/operator.hpp"
#include "app/training/coach.hpp"

namespace berm {

// All of it outlives the skill.
struct Assignment {
    const Model& model;
    const Exercise& exercise;
    std::size_t index = 0;  // of the step

    const Step& step() const { return exercise.steps[index]; }
    std::size_t machine() const { return exercise.machine; }
};

// It sets only its own machine's controls. The levers are at rest when it is called; the switches are as they were.
class Skill : public Operator {
public:
    // Once the goal is met, the skill is kept for as long as this holds: to empty the bucket, or to better the grade.
    virtual bool busy() const { return false; }
};

// Each gives null for a step or a machine that is not its own.
std::unique_ptr<Skill> makeCabSkill(const Assignment& task);  // any machine: walk_round to lever, and wait
std::unique_ptr<Skill> makeHandlingSkill(
    const Assignment& task);  // excavator: drive, place, load_truck, hook, set_down
std::unique_ptr<Skill> makeEarthworkSkill(const Assignment& task);  // excavator: grade, fill, move_soil
std::unique_ptr<Skill> makeLoaderSkill(const Assignment& task);
std::unique_ptr<Skill> makeDozerSkill(const Assignment& task);

// Works the trainee's machine through the steps that the coach has left, with a copy of that coach. It stops for
// people who come near, and after a hose has burst. It leaves the other machines alone.
std::unique_ptr<Operator> makeExerciseOperator(const Model& model, Coach coach);

}  // namespace berm
