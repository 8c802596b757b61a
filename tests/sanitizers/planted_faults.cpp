// Commits the fault that its argument names.
#include <atomic>
#include <limits>
#include <string_view>
#include <thread>
#include <vector>

#include "physics/core/workers.hpp"

namespace {

// What is suppressed for oneTBB must not hide this.
int raceAmongWorkers() {
    berm::Workers workers(2);
    const berm::Workers::Hold hold(workers, 2);
    std::atomic<int> begun{0};
    int sum = 0;
    workers.forEach(2, [&](std::size_t item) {
        begun.fetch_add(1, std::memory_order_relaxed);
        while (begun.load(std::memory_order_relaxed) < 2) std::this_thread::yield();
        if (item == 1)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));  // at one instant, both may be missed
        ++sum;
    });
    return sum;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view fault = argc > 1 ? argv[1] : "";
    if (fault == "AReadPastTheEnd") return std::vector<int>(argc)[argc];
    if (fault == "ALeak") std::thread([] { static_cast<void>(new std::vector<int>(100)); }).join();
    if (fault == "AnOverflow") return std::numeric_limits<int>::max() - 1 + argc;
    if (fault == "ARaceAmongWorkers") return raceAmongWorkers();
    return 0;
}
