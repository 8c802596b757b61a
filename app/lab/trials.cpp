#include "app/lab/trials.hpp"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <future>
#include <vector>

namespace berm::lab {

std::size_t trialsAtOnce(std::size_t count, int threads) {
    return std::max<std::size_t>(std::min<std::size_t>(count, std::max(threads, 1)), 1);
}

void runTrials(std::size_t count, int threads, const std::function<void(std::size_t, Workers&)>& trial) {
    const std::size_t lanes = trialsAtOnce(count, threads);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        Workers workers(std::max(threads / static_cast<int>(lanes), 1));
        try {
            for (std::size_t k = next++; k < count; k = next++) trial(k, workers);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t k = 1; k < lanes; ++k) others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others) other.get();
}

double processorTimeOf(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace berm::lab
