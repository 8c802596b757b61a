// Where an experiment's grains are solved.
#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "app/hardware/hardware.hpp"
#include "app/hardware/wishes.hpp"

namespace berm::lab {

// All the trials of one experiment share a back end, so that they can be compared. Any thread may use it.
class Placement {
public:
    using Tell = std::function<void(const std::string& note)>;

    // `tell` is given what the user should know at once.
    explicit Placement(BackendWish wish = Backend::cpu, Tell tell = {}, const Hardware& hardware = thisComputer())
        : wish_(wish), tell_(std::move(tell)), hardware_(hardware) {}

    // Before the first trial of each solver, for the largest. The first call chooses, and throws BackendUnavailable. A
    // device that cannot take a later solver has failed.
    void choose(const Workload& load);
    BackendChoice choice() const;  // the CPU, until then
    Backend backend() const;       // for a new solver: the choice, or the CPU once a device has failed

    // Call it as a solver goes, or once it is done.
    void watch(const BackendState& state);
    std::string fault() const;  // the first; empty for none

private:
    void giveUp(const std::string& fault);  // with the mutex held

    BackendWish wish_;
    Tell tell_;
    const Hardware& hardware_;

    mutable std::mutex mutex_;  // over all below
    std::optional<BackendChoice> choice_;
    std::set<Solved> checked_;
    std::string fault_;
};

}  // namespace berm::lab
