// How far an experiment has got.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>

namespace berm::lab {

// Any thread may call it.
class Progress {
public:
    using Show = std::function<void(const std::string& line)>;

    // `show` is called a few times a second at most. With none, it is silent.
    explicit Progress(Show show = {});

    // Work is in any unit that takes about the same time throughout, such as grain-steps. A plan starts afresh.
    void plan(std::string task, double work);
    void advance(double work);

private:
    using Clock = std::chrono::steady_clock;

    Show show_;
    std::mutex mutex_;
    std::string task_;
    double work_ = 0, done_ = 0;
    Clock::time_point start_, due_;
};

// "Shearing: 40 %, about 3 min left", when that share has taken these seconds.
std::string progressLine(const std::string& task, double share, double seconds);

}  // namespace berm::lab
