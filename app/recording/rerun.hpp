// Brings a simulation of a recording to any step, from the nearest saved state that is kept.
#pragma once

#include <memory>
#include <optional>

#include "app/recording/replay.hpp"
#include "app/recording/take_over.hpp"

namespace berm {

class Rerun {
public:
    // It adds to `states` as it goes.
    Rerun(std::shared_ptr<const Recording> recording, int threads, std::shared_ptr<SavedStates> states);

    // Takes one step, or moves to a better saved state. False if it is there, or a mismatch is in the way.
    bool approach(std::int64_t goal);

    // Once approach(step) has returned false. Throws a TakeOverRefused.
    TakeOver takeOver(std::int64_t step);

    std::int64_t step() const { return world_ ? world_->readings().steps : 0; }
    const std::optional<Mismatch>& mismatch() const { return mismatch_; }
    std::int64_t stepsSimulated() const { return simulated_; }

    // Lets go of the world and its threads.
    void rest();

private:
    void startFrom(const std::optional<SavedState>& saved);

    std::shared_ptr<const Recording> recording_;
    int threads_;
    std::shared_ptr<SavedStates> states_;
    std::unique_ptr<World> world_;
    std::unique_ptr<Attempt> attempt_;
    Replay replay_;
    std::optional<Mismatch> mismatch_;
    std::int64_t simulated_ = 0;
};

}  // namespace berm
