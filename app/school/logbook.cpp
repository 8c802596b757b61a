#include "app/school/logbook.hpp"

#include <utility>

#include "app/recording/take_over.hpp"

namespace berm {

Logbook::Logbook(const LessonPlan& plan, const Scenario& scenario, const World& world, const Attempt* attempt)
    : keep_(plan.keep), end_{.helped = plan.from && plan.from->helped}, steps_(world.readings().steps) {
    if (!plan.recording) return;
    recorder_ = plan.from ? std::make_unique<Recorder>(*plan.recording, *plan.from, world)
                          : std::make_unique<Recorder>(*plan.recording, scenario, world, attempt);
}

void Logbook::step(const World& world, const Controls& controls, const Attempt* attempt) {
    if (closed()) return;
    end_.begun = true;
    steps_ = world.readings().steps;
    if (recorder_) recorder_->step(world, controls, attempt);
}

void Logbook::note(const Event& event) {
    if (closed()) return;
    if (event.kind == Event::Kind::help) end_.helped = true;
    if (event.kind == Event::Kind::comment) end_.comments.emplace_back(event).step = steps_;
    if (recorder_) recorder_->note(event);
}

std::string Logbook::takeProblem() {
    if (!recorder_ || closed()) return "";
    const std::string problem = recorder_->problem();
    return std::exchange(told_, problem) == problem ? "" : problem;
}

void Logbook::close(const World& world, std::optional<Score> score) {
    if (closed()) return;
    end_.score = std::move(score);
    if (recorder_) recorder_->end(world, end_.score);  // here, since the picture is taken from the same world
    filing_ = std::async(std::launch::async, [this] {
        if (recorder_) {
            recorder_->close();
            end_.problem = recorder_->problem();
        }
        if (keep_) keep_(end_);
    });
}

bool Logbook::filed() const {
    return closed() && filing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Logbook::wait() const {
    if (closed()) filing_.wait();
}

}  // namespace berm
