#include "app/lab/placement.hpp"

#include "app/hardware/choice.hpp"

namespace berm::lab {

void Placement::choose(const Workload& load) {
    const std::lock_guard lock(mutex_);
    if (!choice_) {
        choice_ = chooseBackend(wish_, load, hardware_);
        if (choice_->missed && tell_) tell_(choice_->line());
    } else if (!checked_.contains(load.solved) && fault_.empty()) {
        giveUp(obstacleTo(choice_->backend, load, hardware_));
    }
    checked_.insert(load.solved);
}

BackendChoice Placement::choice() const {
    const std::lock_guard lock(mutex_);
    return choice_.value_or(BackendChoice{.reason = "no grains were solved"});
}

Backend Placement::backend() const {
    const std::lock_guard lock(mutex_);
    return choice_ && fault_.empty() ? choice_->backend : Backend::cpu;
}

void Placement::watch(const BackendState& state) {
    const std::lock_guard lock(mutex_);
    giveUp(state.fault);
}

void Placement::giveUp(const std::string& fault) {
    if (fault.empty() || !fault_.empty()) return;
    fault_ = fault;
    if (tell_) tell_("the GPU was given up (" + fault_ + "). Nothing is lost: the CPU carries on, more slowly");
}

std::string Placement::fault() const {
    const std::lock_guard lock(mutex_);
    return fault_;
}

}  // namespace berm::lab
