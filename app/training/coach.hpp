// Follows a trainee through an exercise's steps.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/training/goal.hpp"

namespace berm {

// It can be copied. What it finds depends only on the worlds that it is shown.
class Coach {
public:
    Coach(std::shared_ptr<const Exercise> exercise, const World& world);

    // After each step. A second look at the same step changes nothing.
    void observe(const World& world);

    const Exercise& exercise() const { return *exercise_; }
    std::size_t step() const { return doneAt_.size(); }  // the number of steps, once all are done
    bool done() const { return step() == exercise_->steps.size(); }
    double stepProgress() const { return goal_ ? goal_->progress() : 0; }  // 0 to 1
    double progress() const;                                               // of the whole
    const std::vector<double>& doneAt() const { return doneAt_; }

    // How far the step has got, or what it lacks: "62 % on grade", "Sound the horn".
    std::string hint() const;

    // The present step's.
    std::vector<Marker> markers(const World& world) const;

    // Those that the exercise begins in the coming step. Whoever steps the world puts them in its Controls.
    std::vector<Hazard> hazardsDue(const World& world) const;

    // How near each `place`, `set_down` and stopping `drive` came, as a share of what it allowed.
    const std::vector<double>& misses() const { return misses_; }

private:
    void begin(const World& world);

    std::shared_ptr<const Exercise> exercise_;
    std::vector<double> doneAt_, misses_;
    std::int64_t seen_ = 0, began_ = 0;  // steps of the world
    std::optional<Goal> goal_;
};

}  // namespace berm
