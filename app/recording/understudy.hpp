// While a recording is watched, simulates it on a thread of its own: to check it, and to be ready for a take-over.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/recording/rerun.hpp"

namespace berm {

class Understudy {
public:
    struct Status {
        std::int64_t checked = 0;  // the steps that are known to match
        std::optional<Mismatch> mismatch;
        std::optional<double> preparing;  // how far a take-over has got, 0 to 1
        std::int64_t stepsSimulated = 0;
        bool idle = false;
    };

    // One or the other.
    struct Answer {
        std::optional<TakeOver> takeOver;
        std::string refusal;
    };

    // `states` may be null.
    Understudy(std::shared_ptr<const Recording> recording, int threads, std::shared_ptr<SavedStates> states);
    ~Understudy();
    Understudy(const Understudy&) = delete;
    Understudy& operator=(const Understudy&) = delete;

    // Where the user is. It sees to it that a saved state is kept within 10 s before that.
    void focusOn(std::int64_t step);

    // For a takeOverStep(). With none, what was asked for is called off.
    void ask(std::optional<std::int64_t> step);
    std::optional<Answer> takeAnswer();

    Status status() const;

private:
    void run();
    std::optional<std::int64_t> goal() const;
    void work(std::int64_t goal, std::unique_lock<std::mutex>& lock);
    void answer(std::int64_t step, std::unique_lock<std::mutex>& lock);

    std::shared_ptr<const Recording> recording_;
    std::shared_ptr<SavedStates> states_;
    Rerun rerun_;  // the thread's

    mutable std::mutex mutex_;  // over all below
    std::condition_variable changed_;
    std::int64_t focus_ = 0;
    std::optional<std::int64_t> asked_, setOutFrom_;
    std::optional<Answer> answer_;
    Status status_;
    std::string failure_;  // after which it simulates no more
    bool stopping_ = false;

    std::thread thread_;
};

}  // namespace berm
