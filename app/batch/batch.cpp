#include "app/batch/batch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/batch/idle_keys.hpp"
#include "app/batch/workshop.hpp"
#include "app/files/disk.hpp"
#include "app/files/input_error.hpp"
#include "app/files/std_error.hpp"

namespace berm::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCheckedTogether = 16;

// This shard's jobs that are not done, checked.
std::vector<Task> tasksOf(const std::vector<Job>& jobs, const Plan& plan, Results& results, std::size_t& kept) {
    std::vector<const Job*> left;
    std::vector<bool> failed;
    for (const Job& job : jobs) {
        if (!plan.owns(job.number)) continue;
        if (const Status status = results.statusOf(job); status == Status::done) {
            ++kept;
        } else {
            left.push_back(&job);
            failed.push_back(status == Status::failed);
        }
    }
    std::vector<Task> tasks = checkJobs(left, plan);
    for (std::size_t k = 0; k < tasks.size(); ++k) tasks[k].failedBefore = failed[k];
    return tasks;
}

bool allRefused(const std::vector<Task>& tasks) {
    return std::ranges::all_of(tasks, &Task::refused);
}

// A shard's own jobs may be the only bad ones, and must then be in the table as failed.
bool othersAreRefused(const std::vector<Job>& jobs, const Plan& plan) {
    std::vector<const Job*> some;
    for (const Job& job : jobs) {
        if (!plan.owns(job.number)) some.push_back(&job);
        if (some.size() < kCheckedTogether && &job != &jobs.back()) continue;
        if (!allRefused(checkJobs(some, plan))) return false;
        some.clear();
    }
    return true;
}

void checkFolder(const Plan& plan, const Entries& entries, const std::vector<Task>& tasks) {
    std::error_code error;
    for (const char* name : {kCsvTable, kJsonTable}) {
        const fs::path table = plan.folder / name;
        if (!fs::exists(table, error)) continue;
        const auto refuseIfSame = [&](const fs::path& input) {
            if (fs::equivalent(table, input, error))
                throw InputError(input.string() + ": the table would replace this input; give --out another folder");
        };
        std::ranges::for_each(entries.files, refuseIfSame);
        for (const Task& task : tasks) {
            for (const JsonNode& input : task.result.inputs.children)
                refuseIfSame(pathOfInput(input, task.job->entry->file));
        }
    }
}

}  // namespace

Outcome runBatch(const Entries& entries, const Plan& plan) {
    const std::vector<Job> jobs = jobsOf(entries);
    Results results(plan.folder);
    Outcome outcome;
    std::vector<Task> tasks = tasksOf(jobs, plan, results, outcome.kept);
    const bool hopeless = outcome.kept == 0 && !tasks.empty() && allRefused(tasks) && othersAreRefused(jobs, plan);
    if (plan.stopAsked()) return outcome;
    if (hopeless) {
        throw InputError(fmt::format("no job can run; {}: {}", tasks[0].job->title(), tasks[0].result.error));
    }
    checkFolder(plan, entries, tasks);

    // At once, so that an earlier table is not taken for this batch's.
    try {
        outcome.table = writeTable(jobs, results);
    } catch (const std::system_error& error) {
        if (isOutOfRoom(error.code())) throw;
        throw InputError(error.what());
    }
    if (tasks.empty()) return outcome;
    runTasks(tasks, plan, results, [&] {
        try {
            writeTable(jobs, results);
        } catch (const std::runtime_error& error) {
            printAside(fmt::format("note: the jobs go on, though {}", error.what()));
        }
    });
    outcome.table = writeTable(jobs, results);
    for (const std::string& note : idleKeys(jobs, results)) printAside("note: " + note);
    return outcome;
}

Outcome tryBatch(const Entries& entries, const Plan& plan) {
    const std::vector<Job> jobs = jobsOf(entries);
    Results results(plan.folder);
    Outcome outcome;
    const std::vector<Task> tasks = tasksOf(jobs, plan, results, outcome.kept);
    if (plan.stopAsked()) return outcome;
    auto next = tasks.begin();
    outcome.table = makeTable(jobs, [&](const Job& job) {
        if (next == tasks.end() || next->job != &job) return results.find(job).value_or(Result());
        if (next->refused()) printAside(fmt::format("{} is refused: {}", job.title(), next->result.error));
        return (next++)->result;
    });
    return outcome;
}

}  // namespace berm::batch
