// Coaches and judges the trainee through one attempt, on the thread that steps the world.
#pragma once

#include "app/school/ghost.hpp"
#include "app/school/walk_guide.hpp"
#include "app/training/attempt.hpp"

namespace berm {

class Lesson {
public:
    static constexpr double kFaultShownFor = 14;  // s

    // It goes on from `earlier`, unless that is null.
    Lesson(const Scenario& scenario, LessonMode mode, const World& world, const Attempt* earlier);

    // After each step, with the controls that it had.
    void observe(const World& world, const Controls& controls, bool byTrainee);

    LessonMode mode() const { return mode_; }
    const Attempt& attempt() const { return attempt_; }
    const WalkGuide& walk() const { return walk_; }

    // It is renewed each second, at each fault and at the end.
    const std::shared_ptr<const Score>& score() const { return score_; }
    void renewScore(const World& world);

    // All but what the session knows: the stage, and whether it was helped.
    LessonStatus status(const World& world, const Switches& switches) const;

private:
    void addAids(LessonStatus& status, const World& world) const;

    std::shared_ptr<const Exercise> exercise_;
    LessonMode mode_;
    Attempt attempt_;
    WalkGuide walk_;
    std::optional<Ghost> ghost_;
    std::shared_ptr<const Score> score_;
    std::vector<double> faultsNoticed_;  // when each came to light, which may be long after it began, s
    double hornAt_ = -kInfinity;         // s
    Levers shown_{};
};

}  // namespace berm
