#pragma once

#include <chrono>

namespace berm {

// A line on stderr that counts the simulated time, and is wiped at the end. It shows only on a terminal.
class Progress {
public:
    explicit Progress(double duration);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(double time);

private:
    double duration_;  // s
    bool onTerminal_;
    std::chrono::steady_clock::time_point due_;
};

}  // namespace berm
