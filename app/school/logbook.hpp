// Records one spell in the seat, and hands it in at the end.
#pragma once

#include <functional>
#include <future>

#include "app/recording/recorder.hpp"
#include "app/school/lesson_status.hpp"

namespace berm {

struct LoggedEnd {
    std::optional<Score> score;  // none in a free scenario
    bool helped = false;
    bool begun = false;  // a step was taken
    std::vector<Event> comments;
    std::string problem;  // with the recording
};

// How a session is to be taught and kept.
struct LessonPlan {
    LessonMode mode = LessonMode::practice;
    std::shared_ptr<const TakeOver> from;  // null to begin at the start
    std::optional<RecorderOptions> recording;
    std::function<void(const LoggedEnd&)> keep;  // called once, on a thread of its own; it must not throw
};

// None of its calls waits for the disk, bar wait() and its destructor.
class Logbook {
public:
    // In each call, `attempt` is null in a free scenario.
    Logbook(const LessonPlan& plan, const Scenario& scenario, const World& world, const Attempt* attempt);

    void step(const World& world, const Controls& controls, const Attempt* attempt);
    void note(const Event& event);
    bool helped() const { return end_.helped; }

    // Empty unless the recording has a problem that has not been told yet.
    std::string takeProblem();

    // All later calls do nothing.
    void close(const World& world, std::optional<Score> score);
    bool closed() const { return filing_.valid(); }
    bool filed() const;
    void wait() const;

private:
    std::unique_ptr<Recorder> recorder_;
    std::function<void(const LoggedEnd&)> keep_;
    LoggedEnd end_;
    std::int64_t steps_ = 0;
    std::string told_;
    std::future<void> filing_;  // last, so that it is waited for before the rest goes
};

}  // namespace berm
