#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <thread>
#include <utility>

namespace berm {

// A thread whose exception reaches the thread that waits for it.
class Task {
public:
    void start(std::function<void(const std::stop_token&)> work) {
        thread_ = std::jthread([this, job = std::move(work)](const std::stop_token& stop) {
            try {
                job(stop);
            } catch (...) {
                failure_ = std::current_exception();
            }
            ended_ = true;
        });
    }

    // Its work has returned or thrown.
    bool ended() const { return ended_; }

    void requestStop() { thread_.request_stop(); }

    // Stops it, waits for it, and throws what it threw.
    void finish() {
        requestStop();
        if (thread_.joinable()) thread_.join();
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    std::exception_ptr failure_;
    std::atomic<bool> ended_ = false;
    std::jthread thread_;  // last, so that it is joined before the rest goes
};

}  // namespace berm
