// Runs the independent trials of an experiment side by side.
#pragma once

#include <functional>

#include "physics/core/workers.hpp"

namespace berm::lab {

// Calls trial(0, ...) to trial(count - 1, ...), as many at once as there are threads, and shares any that are over
// among their workers. The first exception is passed on.
void runTrials(std::size_t count, int threads, const std::function<void(std::size_t, Workers&)>& trial);

// That all the threads took meanwhile, s.
double processorTimeOf(const std::function<void()>& work);

// How many of them hold their memory at one time.
std::size_t trialsAtOnce(std::size_t count, int threads);

}  // namespace berm::lab
