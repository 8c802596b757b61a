// Runs tasks side by side, and keeps the result of each.
#pragma once

#include "app/batch/tasks.hpp"

namespace berm::batch {

// Returns when all have ended, or when those that were running at a request to stop have. `meanwhile` is called now
// and then, after new results.
void runTasks(std::vector<Task>& tasks, const Plan& plan, Results& results, const std::function<void()>& meanwhile);

}  // namespace berm::batch
