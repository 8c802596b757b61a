// When to begin a frame while the device is still drawing the one before. Begun at once, it would show old news by the
// time that the device is free; begun only then, it would leave the device idle while it is planned.
#pragma once

#include <algorithm>
#include <chrono>

namespace berm::render {

class HeadStart {
public:
    using Time = std::chrono::nanoseconds;

    // How long after submitting a frame to begin the next, unless the device is done before that.
    Time delay() const { return delay_; }

    // A plan was ready while the device was busy. It took `planning`, and the device `drawing` over its frame. A tenth
    // of that is left in hand.
    void wasEarly(Time planning, Time drawing) { delay_ = std::max(drawing * 9 / 10 - planning, Time(0)); }

    // The device was already idle, for who knows how long.
    void wasLate() { delay_ = delay_ * 3 / 4; }

private:
    Time delay_{0};
};

}  // namespace berm::render
