// Where a replay is, and how it moves.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "physics/core/math.hpp"

namespace berm {

class Playhead {
public:
    static constexpr std::array kSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

    explicit Playhead(double duration) : duration_(duration) {}

    double time() const { return time_; }  // s
    double speed() const { return kSpeeds.at(speed_); }
    bool playing() const { return playing_; }
    double sinceJump() const { return sinceJump_; }  // of the user's time, s

    // The first step at or after the time.
    std::int64_t step() const { return static_cast<std::int64_t>(std::ceil(time_ * kStepsPerSecond - 1e-6)); }

    void pass(double elapsed) {
        sinceJump_ += elapsed;
        if (!playing_) return;
        const double end = stopAt_.value_or(duration_);
        time_ = std::min(time_ + elapsed * speed(), end);
        if (time_ >= end) pause();
    }

    void pause() {
        playing_ = false;
        stopAt_.reset();
    }

    // At the end, it starts again.
    void toggle() {
        if (playing_) return pause();
        if (time_ >= duration_) seek(0);
        playing_ = true;
    }

    void seek(double time) {
        time_ = std::clamp(time, 0.0, duration_);
        stopAt_.reset();
        sinceJump_ = 0;
    }

    void playUpTo(double from, double to) {
        seek(from);
        stopAt_ = std::clamp(to, time_, duration_);
        playing_ = true;
    }

    // By a second at first, and by more as the presses keep coming.
    void scrub(int way) {
        constexpr double kHeld = 0.5;  // s between presses
        run_ = sinceJump_ < kHeld && run_ * way > 0 ? run_ + way : way;
        const int presses = std::abs(run_);
        seek(time_ + way * (presses <= 5 ? 1 : presses <= 20 ? 3 : std::max(3.0, duration_ / 60)));
    }

    void stepBy(int steps) {
        pause();
        seek(static_cast<double>(step() + steps) / kStepsPerSecond);
    }

    void changeSpeed(int way) { speed_ = std::clamp<int>(speed_ + way, 0, kSpeeds.size() - 1); }
    void nextSpeed() { speed_ = (speed_ + 1) % static_cast<int>(kSpeeds.size()); }

private:
    double duration_, time_ = 0, sinceJump_ = kInfinity;
    std::optional<double> stopAt_;
    int speed_ = 3, run_ = 0;
    bool playing_ = false;
};

}  // namespace berm
