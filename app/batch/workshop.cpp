#include "app/batch/workshop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <tuple>

#include "app/batch/children.hpp"
#include "app/batch/figures.hpp"
#include "app/batch/file_lock.hpp"
#include "app/batch/json_nodes.hpp"
#include "app/files/memory.hpp"
#include "app/files/output_file.hpp"
#include "app/files/stand_in.hpp"
#include "app/files/std_error.hpp"
#include "app/run/progress.hpp"

namespace berm::batch {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr double kShareOfMemory = 0.8;
constexpr std::size_t kMostReported = 20;
constexpr std::chrono::seconds kLeastPause(10);
constexpr int kPauseToWork = 100;  // so that `meanwhile` takes at most a hundredth of the time

std::string runOne(const Task& task, const Plan& plan, int threads) {
    const Job& job = *task.job;
    const fs::path folder = plan.folder / job.folder;
    const JsonNode scenario = job.scenario();
    OutputFile copy(folder / "scenario.json");
    copy.write(asJsonOnItsLines(scenario));
    copy.publish();
    // A checkpoint knows its scenario by the bytes, and must outlast a new comment as a result does.
    const StandIn changed(job.entry->file, task.checkpoints ? asJson(scenario) : asJsonOnItsLines(scenario));
    plan.run(job, folder, threads);
    return asJson(figuresIn(folder, job));
}

class Workshop {
public:
    Workshop(std::vector<Task>& tasks, const Plan& plan, Results& results)
        : tasks_(tasks), plan_(plan), results_(results), waiting_(tasks.size()), children_(plan.stopAsked) {
        // Refusals are told at once. The longest go first, so that no core is left idle for long at the end.
        std::iota(waiting_.begin(), waiting_.end(), 0);
        std::ranges::stable_sort(waiting_, {}, [&](std::size_t k) {
            return std::tuple(!tasks[k].refused(), tasks[k].failedBefore, -tasks[k].duration);
        });
        const int cores = coreCount();
        const auto runnable = std::ranges::count_if(tasks, [](const Task& task) { return !task.refused(); });
        atOnce_ =
            static_cast<std::size_t>(plan.atOnce > 0 ? plan.atOnce : std::max(1, cores / std::max(plan.threads, 1)));
        memory_ = plan.memory > 0 ? plan.memory : kShareOfMemory * memoryLimit();
        mostAtOnce_ = std::clamp<double>(static_cast<double>(runnable), 1, cores);
    }

    void work(const std::function<void()>& meanwhile) {
        Clock::time_point due = Clock::now() + kLeastPause;
        std::size_t told = 0;
        for (startWhatFits(); !running_.empty() || (!waiting_.empty() && !plan_.stopAsked());) {
            if (plan_.stopAsked()) children_.askToStop();
            for (const Ending& ending : children_.wait()) finish(ending);
            startWhatFits();
            progress_.showShare(fmt::format("{} of {} jobs, {} failed", ended_, tasks_.size(), failed_),
                                static_cast<double>(ended_) / static_cast<double>(tasks_.size()));
            if (const Clock::time_point now = Clock::now(); now > due && ended_ > told) {
                meanwhile();
                told = ended_;
                due = Clock::now() + std::max<Clock::duration>(kLeastPause, kPauseToWork * (Clock::now() - now));
            }
        }
    }

private:
    struct Running {
        std::unique_ptr<FileLock> lock;
        bool crowded = false;  // another has run beside it
    };

    bool fits(const Task& task) const {
        double memory = task.memory;
        for (const auto& [k, running] : running_) memory += tasks_[k].memory;
        return running_.empty() || (running_.size() < atOnce_ && memory < memory_);
    }

    // Cores that too few jobs, or too little memory, would leave idle become threads.
    int threadsFor(const Task& task) const {
        if (plan_.threads > 0 || plan_.atOnce > 0) return std::max(plan_.threads, 1);
        return coreCount() / static_cast<int>(std::clamp(std::floor(memory_ / task.memory), 1.0, mostAtOnce_));
    }

    void startWhatFits() {
        for (std::size_t left = waiting_.size(); left > 0 && !plan_.stopAsked() && fits(tasks_[waiting_.front()]);
             --left) {
            const std::size_t k = waiting_.front();
            waiting_.pop_front();
            try {
                if (!start(k)) waiting_.push_back(k);
            } catch (const std::runtime_error& error) {
                report(tasks_[k], error.what());
            }
        }
    }

    // False if another batch is at work on it.
    bool start(std::size_t k) {
        Task& task = tasks_[k];
        const Job& job = *task.job;
        const fs::path folder = plan_.folder / job.folder;
        auto lock = std::make_unique<FileLock>(folder / ".lock", FileLock::Wait::no);
        if (lock->isAnothers()) return false;

        results_.digests().lookAgain();
        const std::optional<Result> earlier = results_.find(job);
        if (earlier && earlier->status == Status::done) {
            ++ended_;
            return true;
        }
        task.result.inputsDigest = results_.digests().of(task.result.inputs, job.entry->file);
        if (task.refused()) {
            keep(task);
            return true;
        }
        // Its files are about to be replaced, so the result that they had goes first.
        if (!earlier) fs::remove(folder / "grains.checkpoint");
        fs::remove(results_.fileOf(job));
        if (task.checkpoints) results_.keep(job, task.result);  // which says whose the next checkpoint is

        children_.start(
            k, [&] { return runOne(task, plan_, threadsFor(task)); }, folder / "log.txt", plan_.timeout);
        running_[k].lock = std::move(lock);
        for (auto& [other, running] : running_) running.crowded |= running_.size() > 1;
        return true;
    }

    void finish(const Ending& ending) {
        const Running running = std::move(running_.extract(ending.tag).mapped());
        Task& task = tasks_[ending.tag];
        const bool answered = ending.how == Ending::How::answered;
        if (!answered && plan_.stopAsked()) return;
        if (ending.how == Ending::How::outOfMemory && running.crowded) {
            progress_.wipe();
            printAside(fmt::format("note: {}: {}; it will be tried again alone", task.job->title(), ending.text));
            task.memory = std::numeric_limits<double>::infinity();
            waiting_.push_back(ending.tag);
            return;
        }
        Result& result = task.result;
        results_.digests().lookAgain();
        if (const std::string now = results_.digests().of(result.inputs, task.job->entry->file);
            now != result.inputsDigest) {
            result.error = "a file that it reads was changed while it ran";
            result.inputsDigest = now;
        } else if (answered) {
            result.figures = parseJsonTree(ending.text, task.job->title());
        } else {
            result.error = ending.text;
        }
        result.status = result.error.empty() ? Status::done : Status::failed;
        addMember(result.figures, "cpu_s", nodeOf(std::round(ending.cpu * 1e3) / 1e3));
        addMember(result.figures, "memory_mb", nodeOf(std::round(ending.memory / 1e6)));
        try {
            keep(task);
        } catch (const std::runtime_error& error) {
            report(task, error.what());
        }
    }

    void keep(Task& task) {
        results_.keep(*task.job, task.result);
        if (task.result.status == Status::failed) return report(task, task.result.error);
        ++ended_;
        task.result = {};
    }

    void report(const Task& task, const std::string& problem) {
        ++ended_;
        progress_.wipe();
        if (++failed_ <= kMostReported) printAside(fmt::format("{} failed: {}", task.job->title(), problem));
        if (failed_ == kMostReported + 1) printAside("more jobs have failed; the table says why");
    }

    std::vector<Task>& tasks_;
    const Plan& plan_;
    Results& results_;
    std::deque<std::size_t> waiting_;  // among tasks_
    std::map<std::size_t, Running> running_;
    Children children_;  // after running_, so that they end before their locks do
    Progress progress_{0};
    std::size_t atOnce_ = 1, ended_ = 0, failed_ = 0;
    double mostAtOnce_ = 1;
    double memory_ = 0;  // bytes
};

}  // namespace

void runTasks(std::vector<Task>& tasks, const Plan& plan, Results& results, const std::function<void()>& meanwhile) {
    Workshop(tasks, plan, results).work(meanwhile);
}

}  // namespace berm::batch
