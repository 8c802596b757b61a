// A clock that moves only when a test moves it.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>

#include "app/play/clock.hpp"
#include "physics/core/math.hpp"

namespace berm {

// 1/60 s, rounded up.
inline constexpr WallTime kOneStep = WallTime(std::chrono::seconds(1)) / kStepsPerSecond + WallTime(1);

class ManualClock final : public Clock {
public:
    WallTime now() override {
        const std::lock_guard lock(mutex_);
        return now_;
    }

    void sleepUntil(WallTime time, const std::stop_token& stop) override {
        std::unique_lock lock(mutex_);
        const auto alarm = alarms_.insert(alarms_.end(), time);
        changed_.notify_all();
        changed_.wait(lock, stop, [&] { return now_ >= time; });
        alarms_.erase(alarm);
    }

    void advance(WallTime by) {
        const std::lock_guard lock(mutex_);
        now_ += by;
        changed_.notify_all();
    }

    // Waits until so many threads have done all that was due, and sleep. Returns false if it is stopped first.
    bool settle(int threads, const std::stop_token& stop = {}) {
        std::unique_lock lock(mutex_);
        const auto ahead = [&](WallTime alarm) { return alarm > now_; };
        return changed_.wait(lock, stop,
                             [&] { return std::count_if(alarms_.begin(), alarms_.end(), ahead) >= threads; });
    }

private:
    std::mutex mutex_;
    std::condition_variable_any changed_;
    WallTime now_ = std::chrono::hours(5);  // not zero, so that a time mistaken for an interval shows
    std::list<WallTime> alarms_;
};

}  // namespace berm
