// Runs many jobs into one table. docs/engineer/batch.md describes it.
#pragma once

#include "app/batch/plan.hpp"
#include "app/batch/table.hpp"

namespace berm::batch {

struct Outcome {
    Table table;
    std::size_t kept = 0;  // of this shard's jobs, those that were done already
};

// Throws an InputError, having written nothing, if every job is refused. The table is empty if a request to stop came
// before anything was written.
Outcome runBatch(const Entries& entries, const Plan& plan);

// Checks the jobs that are not done, and writes nothing. In the table, those that would be refused have failed.
Outcome tryBatch(const Entries& entries, const Plan& plan);

}  // namespace berm::batch
