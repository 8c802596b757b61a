// Whole states of an attempt, from which it can be simulated onward.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "app/training/attempt.hpp"

namespace berm {

// After a step, and before the events that followed it.
struct SavedState {
    std::int64_t step = 0;
    std::shared_ptr<const World::Checkpoint> world;
    std::shared_ptr<const Attempt> attempt;  // null in a free scenario
};

SavedState savedStateOf(const World& world, const Attempt* attempt);

// Keeps one for every 10 s while they fit in its memory. After that it thins them out, most where they are far from
// the focus and from faults. Threads may share it.
class SavedStates {
public:
    static constexpr std::int64_t kSpacing = 10 * kStepsPerSecond;
    static constexpr std::size_t kUsualBytes = std::size_t{768} << 20U;

    explicit SavedStates(std::size_t mostBytes = kUsualBytes) : mostBytes_(mostBytes) {}

    void add(SavedState saved);
    std::optional<SavedState> atOrBefore(std::int64_t step) const;
    void focusOn(std::int64_t step);                                 // until this is called, the focus is the latest
    std::shared_ptr<SavedStates> copyUpTo(std::int64_t step) const;  // they share their states

    std::size_t bytes() const;
    std::size_t count() const;

private:
    void thin();

    std::size_t mostBytes_;
    mutable std::mutex mutex_;  // over all below
    std::map<std::int64_t, SavedState> kept_;
    std::vector<std::int64_t> faults_;  // the steps from which each would be tried again
    std::optional<std::int64_t> focus_;
    std::size_t bytes_ = 0;
};

}  // namespace berm
