#include "app/recording/understudy.hpp"

#include <algorithm>
#include <utility>

namespace berm {

Understudy::Understudy(std::shared_ptr<const Recording> recording, int threads, std::shared_ptr<SavedStates> states)
    : recording_(std::move(recording)),
      states_(states ? std::move(states) : std::make_shared<SavedStates>()),
      rerun_(recording_, threads, states_) {
    if (const auto latest = states_->atOrBefore(recording_->steps)) status_.checked = latest->step;
    thread_ = std::thread([this] { run(); });
}

Understudy::~Understudy() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void Understudy::focusOn(std::int64_t step) {
    const std::lock_guard lock(mutex_);
    const std::int64_t wanted = step / SavedStates::kSpacing * SavedStates::kSpacing;
    if (std::exchange(focus_, wanted) == wanted) return;
    status_.idle = false;
    changed_.notify_all();
}

void Understudy::ask(std::optional<std::int64_t> step) {
    const std::lock_guard lock(mutex_);
    asked_ = step;
    setOutFrom_.reset();
    answer_.reset();
    status_.preparing = step ? std::optional(0.0) : std::nullopt;
    status_.idle = false;
    changed_.notify_all();
}

std::optional<Understudy::Answer> Understudy::takeAnswer() {
    const std::lock_guard lock(mutex_);
    if (answer_) status_.preparing.reset();
    return std::exchange(answer_, std::nullopt);
}

Understudy::Status Understudy::status() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

// First what was asked for, then the rest of the check, then a saved state that was thinned out and is wanted again.
std::optional<std::int64_t> Understudy::goal() const {
    if (asked_ || !failure_.empty()) return asked_;
    if (!status_.mismatch && status_.checked < recording_->steps) return recording_->steps;
    if (focus_ == 0 || focus_ > status_.checked) return std::nullopt;
    const std::optional<SavedState> nearest = states_->atOrBefore(focus_);
    return nearest && nearest->step == focus_ ? std::nullopt : std::optional(focus_);
}

void Understudy::run() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        const std::optional<std::int64_t> next = goal();
        if (!next) {
            rerun_.rest();
            status_.idle = true;
            changed_.wait(lock);
            continue;
        }
        try {
            work(*next, lock);
        } catch (const std::exception& error) {
            if (!lock.owns_lock()) lock.lock();
            failure_ = std::string("It cannot be simulated: ") + error.what();
        }
    }
}

void Understudy::work(std::int64_t goal, std::unique_lock<std::mutex>& lock) {
    if (!failure_.empty()) {
        asked_.reset();
        answer_ = Answer{.refusal = failure_};
        return;
    }
    states_->focusOn(asked_.value_or(focus_));
    lock.unlock();
    const bool moved = rerun_.approach(goal);
    lock.lock();

    const std::int64_t step = rerun_.step();
    status_.stepsSimulated = rerun_.stepsSimulated();
    status_.mismatch = rerun_.mismatch();
    status_.checked = status_.mismatch ? status_.mismatch->matched : std::max(status_.checked, step);
    if (asked_ != goal) return;
    if (!moved) return answer(goal, lock);
    if (!setOutFrom_) setOutFrom_ = step;
    if (goal > *setOutFrom_)
        status_.preparing =
            std::max(0.0, static_cast<double>(step - *setOutFrom_) / static_cast<double>(goal - *setOutFrom_));
}

void Understudy::answer(std::int64_t step, std::unique_lock<std::mutex>& lock) {
    Answer answer;
    lock.unlock();
    try {
        answer.takeOver = rerun_.takeOver(step);
    } catch (const TakeOverRefused& refused) {
        answer.refusal = refused.what();
    }
    lock.lock();
    if (asked_ != step) return;
    asked_.reset();
    answer_ = std::move(answer);
}

}  // namespace berm
