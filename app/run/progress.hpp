#pragma once

#include <chrono>
#include <string_view>

namespace berm {

// A line on stderr that counts the simulated time, and is wiped at the end. It shows only on a terminal.
class Progress {
public:
    explicit Progress(double duration);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(double time);
    void showShare(std::string_view task, double done);  // for a task that is no simulation

private:
    bool due();

    double duration_;  // s
    bool onTerminal_;
    std::chrono::steady_clock::time_point due_;
};

}  // namespace berm
