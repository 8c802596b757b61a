// When steps are due, and how fast things are really going.
#pragma once

#include <cstdint>

#include "app/play/clock.hpp"
#include "physics/core/math.hpp"

namespace berm {

// A tick is due every 1/60 s. Ticks that are late are made up, unless they are so late that making them up would
// look like a burst of fast motion: that time is let go, and so simulated time slows.
class Metronome {
public:
    static constexpr WallTime kMostLag = std::chrono::milliseconds(250);

    explicit Metronome(WallTime start) : start_(start) {}

    WallTime nextDue() const { return start_ + WallTime(std::chrono::seconds(ticks_ + 1)) / kStepsPerSecond; }

    void tick(WallTime now) {
        const WallTime lag = now - nextDue();
        if (lag > kMostLag) start_ += lag - kMostLag;
        ++ticks_;
    }

private:
    WallTime start_;
    std::int64_t ticks_ = 0;
};

// Events a second, over the last whole second or so.
class RateMeter {
public:
    RateMeter(WallTime start, double assumed) : since_(start), rate_(assumed) {}

    void count(WallTime now) {
        ++events_;
        if (now - since_ < std::chrono::seconds(1)) return;
        rate_ = events_ / toSeconds(now - since_);
        since_ = now;
        events_ = 0;
    }

    double rate() const { return rate_; }

private:
    WallTime since_;
    int events_ = 0;
    double rate_;
};

}  // namespace berm
