// Slow work on a thread of its own, for a page that must go on being drawn.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <thread>

namespace berm {

class Ui;
struct Box;

// It does one piece of work at a time. Only its destructor ever waits.
class Errand {
public:
    using Report = std::function<void(double)>;  // the share that is done; it throws once the work is cancelled
    using Finish = std::function<void()>;        // what is left to do, on the thread that calls poll()
    using Work = std::function<Finish(const Report&)>;
    using Failure = std::function<void(const std::string& message)>;

    Errand() = default;
    ~Errand() { cancel(); }
    Errand(const Errand&) = delete;
    Errand& operator=(const Errand&) = delete;

    // In place of any other. The work must hold copies of all that it uses.
    void start(std::string title, Work work, Failure failed);

    // Nothing more is heard of it.
    void cancel();

    // Calls the work's Finish, or its Failure, once it has ended. Returns whether it did.
    bool poll();

    bool busy() const { return wanted_ != nullptr; }
    const std::string& title() const { return title_; }
    double progress() const { return wanted_ ? wanted_->progress.load() : 0; }

private:
    struct Run {
        Work work;
        Failure failed;
        Finish finish;
        std::atomic<double> progress = 0;
        std::atomic<bool> cancelled = false, ended = false;

        void carryOut();
    };

    std::string title_;
    std::shared_ptr<Run> wanted_, running_;  // they differ while cancelled work is still on the thread
    std::jthread thread_;
};

// Its title over a bar, in a box 1.6 ems high. Work that has reported nothing has a bar that sweeps with the `time`.
void drawProgress(Ui& ui, const Box& box, const Errand& errand, double time);

// A page with only that and Cancel. Returns whether the user cancels.
bool layOutWaiting(Ui& ui, const std::string& heading, const Errand& errand, double time);

}  // namespace berm
