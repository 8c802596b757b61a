// The demo operator, at work in a copy of the trainee's world.
#pragma once

#include "app/operator/choice.hpp"
#include "app/training/coach.hpp"

namespace berm {

// It does the trainee's step and then waits. So that what it shows fits the trainee's own ground, it sets out afresh
// from the trainee's pose: at each step, after it has waited a while, and now and then in a long step.
class Ghost {
public:
    static constexpr double kLongestWait = 10, kLongestTurn = 60;  // s

    explicit Ghost(Scenario scenario) : scenario_(std::move(scenario)) {}

    // After each of the trainee's steps, with the controls that it had.
    void follow(const World& world, const Coach& coach, const Controls& controls);

    // None in a step in which the machine stands still.
    std::optional<GhostPose> pose() const;
    Levers levers() const;
    bool waiting() const { return world_ && coach_->step() > step_; }

private:
    void setOut(const World& world, const Coach& coach, const Controls& controls);
    void work();

    Scenario scenario_;
    std::unique_ptr<World> world_;
    std::optional<Coach> coach_;
    std::unique_ptr<Operator> operator_, others_;
    Controls controls_;
    std::size_t step_ = 0;
    double worked_ = 0, waited_ = 0;  // s
};

}  // namespace berm
