// The wall clock, behind an interface so that tests can turn its hands.
#pragma once

#include <chrono>
#include <stop_token>

namespace berm {

using WallTime = std::chrono::nanoseconds;  // since any fixed moment

constexpr double toSeconds(WallTime time) {
    return std::chrono::duration<double>(time).count();
}

// Any thread may call it.
class Clock {
public:
    virtual ~Clock() = default;
    virtual WallTime now() = 0;

    // Returns early if a stop is requested.
    virtual void sleepUntil(WallTime time, const std::stop_token& stop) = 0;
};

class SteadyClock final : public Clock {
public:
    WallTime now() override;
    void sleepUntil(WallTime time, const std::stop_token& stop) override;
};

}  // namespace berm
