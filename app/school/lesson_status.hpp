// How an exercise stands, as the physics thread leaves it for the cards.
#pragma once

#include <memory>
#include <optional>

#include "app/training/exercise.hpp"
#include "app/training/score.hpp"
#include "physics/worksite/check_points.hpp"

namespace berm {

enum class LessonMode { practice, ghost, demonstration, exam };

enum class WalkMove { back, on, report, sit };

struct WalkStatus {
    std::shared_ptr<const std::vector<CheckPoint>> points;
    bool onFoot = false, returning = false;
    std::size_t station = 0;  // that the trainee is at, or on the way to
    bool looked = false;      // they stand there, and have seen it
    bool faulty = false;      // and it has a defect
    std::uint32_t checked = 0, reported = 0;
};

struct LessonStatus {
    enum class Stage {
        waiting,  // after a take-over, for the trainee's first move
        working,
        over,  // the score is final, and the world runs on for a moment
        shut,
    };

    std::shared_ptr<const Exercise> exercise;
    LessonMode mode = LessonMode::practice;
    Stage stage = Stage::working;
    bool helped = false;
    bool retry = false;  // it was shut by a restart

    std::size_t step = 0;  // the last one, once all are done
    double stepProgress = 0;
    double stepAge = 0;  // s
    bool hornHeard = false;
    std::optional<WalkStatus> walk;  // in a walk-round's step, or out of the seat

    std::vector<std::string> leverNames;

    // The aids. An exam has none of them.
    std::string hint;
    std::vector<Fault> freshFaults;  // the latest first
    std::shared_ptr<const Aids> aids;
    Levers shown{};  // those of the ghost or the demo operator, smoothed
    bool ghostWaits = false;

    const Step& now() const { return exercise->steps[step]; }
};

}  // namespace berm
