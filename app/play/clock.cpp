#include "app/play/clock.hpp"

#include <condition_variable>
#include <mutex>

namespace berm {

WallTime SteadyClock::now() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

void SteadyClock::sleepUntil(WallTime time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time - now(), [] { return false; });
}

}  // namespace berm
