// Shares the planning of a frame among a few threads. They are its own, so that it never holds up the physics' workers.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace berm::render {

// The physics has half of the cores.
inline std::size_t planningThreads() {
    static const std::size_t kThreads = std::clamp(std::thread::hardware_concurrency() / 2, 2U, 6U);
    return kThreads;
}

// Calls work(k) once for each k below `count`, and returns when all are done. Each should take 0.1 ms or more.
template <class Work>
void inParallel(std::size_t count, const Work& work, std::size_t threads = planningThreads()) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t k = next++; k < count; k = next++) work(k);
    };
    std::vector<std::future<void>> others;
    for (std::size_t k = 1; k < std::min(threads, count); ++k) others.push_back(std::async(std::launch::async, drain));
    drain();
    for (std::future<void>& other : others) other.get();
}

}  // namespace berm::render
