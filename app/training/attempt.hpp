// One try at an exercise: it watches the world, and coaches, judges and scores.
#pragma once

#include <memory>
#include <vector>

#include "app/training/coach.hpp"
#include "app/training/score.hpp"

namespace berm {

// A copy goes on exactly as the original does, so one kept beside a World::Checkpoint can be taken over.
class Attempt {
public:
    Attempt(std::shared_ptr<const Exercise> exercise, const World& world);
    Attempt(const Attempt& other);
    Attempt& operator=(const Attempt& other);
    ~Attempt();

    // After each step. Once it is over, this does nothing.
    void observe(const World& world);

    // Finished, failed or out of time.
    bool over() const;

    const Coach& coach() const;

    // It only grows. A fault that is charged by the metre gains points while it lasts.
    const std::vector<Fault>& faults() const;

    // As it would stand if the attempt ended now. It looks over the ground, so ask at most once a second.
    Score score(const World& world) const;

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
