#include "app/recording/saved_states.hpp"

#include <algorithm>
#include <cmath>

#include "app/recording/take_over.hpp"
#include "physics/world/checkpoint.hpp"

namespace berm {

SavedState savedStateOf(const World& world, const Attempt* attempt) {
    return {world.readings().steps, world.checkpoint(),
            attempt != nullptr ? std::make_shared<const Attempt>(*attempt) : nullptr};
}

void SavedStates::add(SavedState saved) {
    const std::lock_guard lock(mutex_);
    if (kept_.contains(saved.step)) return;
    if (saved.attempt && saved.attempt->faults().size() > faults_.size()) {
        faults_.clear();
        for (const Fault& fault : saved.attempt->faults())
            faults_.push_back(std::llround((fault.time - kRunUp) * kStepsPerSecond));
    }
    bytes_ += bytesHeld(*saved.world);
    kept_[saved.step] = std::move(saved);
    thin();
}

// Each time, the one goes that leaves the least gap for its distance from the focus. The latest stays, and so does the
// one that the focus needs.
void SavedStates::thin() {
    constexpr double kForAFault = 30;
    while (bytes_ > mostBytes_) {
        const std::int64_t focus = focus_.value_or(kept_.rbegin()->first);
        auto weakest = kept_.end();
        double least = kInfinity;
        std::int64_t before = 0;
        for (auto it = kept_.begin(); std::next(it) != kept_.end(); before = it++->first) {
            const auto serves = [&](std::int64_t step) { return step >= it->first && step < it->first + kSpacing; };
            if (serves(focus)) continue;
            double worth = static_cast<double>(std::next(it)->first - before) /
                           std::sqrt(static_cast<double>(std::abs(it->first - focus) + kSpacing));
            if (std::any_of(faults_.begin(), faults_.end(), serves)) worth *= kForAFault;
            if (worth >= least) continue;
            least = worth;
            weakest = it;
        }
        if (weakest == kept_.end()) return;
        bytes_ -= bytesHeld(*weakest->second.world);
        kept_.erase(weakest);
    }
}

std::optional<SavedState> SavedStates::atOrBefore(std::int64_t step) const {
    const std::lock_guard lock(mutex_);
    const auto after = kept_.upper_bound(step);
    if (after == kept_.begin()) return std::nullopt;
    return std::prev(after)->second;
}

void SavedStates::focusOn(std::int64_t step) {
    const std::lock_guard lock(mutex_);
    focus_ = step;
}

std::shared_ptr<SavedStates> SavedStates::copyUpTo(std::int64_t step) const {
    auto copy = std::make_shared<SavedStates>(mostBytes_);
    const std::lock_guard lock(mutex_);
    for (const auto& [at, saved] : kept_) {
        if (at <= step) copy->add(saved);
    }
    return copy;
}

std::size_t SavedStates::bytes() const {
    const std::lock_guard lock(mutex_);
    return bytes_;
}

std::size_t SavedStates::count() const {
    const std::lock_guard lock(mutex_);
    return kept_.size();
}

}  // namespace berm
