// The part of a session that teaches and records.
#include "app/operator/skill.hpp"
#include "app/play/session.hpp"
#include "app/recording/take_over.hpp"

namespace berm {
namespace {

constexpr int kTicksToShut = 3 * kStepsPerSecond / 2;  // in which the hands come off the levers
constexpr int kTicksToConfirm = 4 * kStepsPerSecond;

}  // namespace

void Session::beginLesson() {
    const LessonPlan& plan = settings_.plan;
    if (settings_.scenario.exercise) {
        lesson_.emplace(settings_.scenario, plan.mode, *world_, plan.from ? plan.from->attempt.get() : nullptr);
        seat_->teach([this] { return makeExerciseOperator(world_->model(), lesson_->attempt().coach()); },
                     plan.mode == LessonMode::demonstration);
    } else if (waiting_) {
        notify("It goes on when you move a lever or a switch.");
    }
    if (settings_.plan.recording) settings_.plan.recording->header.seat = status_.seat;
    logbook_.emplace(plan, settings_.scenario, *world_, attempt());
}

void Session::noteHelp(const std::string& what) {
    if (lesson_ && !logbook_->helped()) logbook_->note({.kind = Event::Kind::help, .text = what});
}

// One slip of a thumb must not cost a pass.
bool Session::helpConfirmed() {
    if (!lesson_ || status_.exam || logbook_->helped() || seat_->driver() != Driver::user) return true;
    if (std::exchange(helpOffered_, kTicksToConfirm) > 0) return true;
    notify("Press it again to hand over to the demo operator. This attempt cannot then be a pass.");
    return false;
}

void Session::followLesson(const Controls& controls) {
    const bool byUser = seat_->driver() == Driver::user;
    if (lesson_) {
        if (byUser) seat_->switches().report = false;
        if (!byUser) noteHelp("The demo operator had the levers.");
        lesson_->observe(*world_, controls, byUser);
    }
    logbook_->step(*world_, controls, attempt());
    if (std::string problem = logbook_->takeProblem(); !problem.empty())
        settings_.onRecordingFault ? settings_.onRecordingFault(problem) : notify(problem);
    if (lesson_ && lesson_->attempt().over()) endAttempt();
}

void Session::showLesson() {
    if (!lesson_) return;
    using enum LessonStatus::Stage;
    helpOffered_ = std::max(helpOffered_ - 1, 0);
    LessonStatus lesson = lesson_->status(*world_, seat_->switches());
    lesson.stage = attemptOver() || lesson_->attempt().over() ? over : waiting_ ? waiting : working;
    lesson.helped = logbook_->helped();
    lesson.retry = retry_;
    if (lesson.stage == over) {
        ticksOver_ = std::min(ticksOver_ + 1, kTicksToShut);
        const bool seen = ticksOver_ == kTicksToShut || !lesson_->attempt().over();
        if (seen && logbook_->filed()) {
            lesson.stage = shut;
            status_.paused = true;
        }
    }
    status_.walking = lesson.walk && lesson.stage < over && status_.driver == Driver::user && !status_.pickedSwitch;
    status_.score = lesson_->score();
    status_.lesson = std::make_shared<const LessonStatus>(std::move(lesson));
}

void Session::cause(const Hazard& hazard) {
    if (hazard.machine < world_->model().machines.size() && !leftToProgram()) hazards_.push_back(hazard);
}

void Session::comment(std::string text) {
    logbook_->note({.kind = Event::Kind::comment, .text = text});
    if (!status_.exam) notify("Instructor: " + std::move(text));
}

void Session::noteWeather(const Weather& weather) {
    logbook_->note({.kind = Event::Kind::weather, .weather = weather});
}

void Session::walk(WalkMove move) {
    if (!status_.walking) return;
    lesson_->walk().make(move, *world_, seat_->switches());
    waiting_ = false;
}

void Session::endAttempt() {
    if (!lesson_ || attemptOver() || leftToProgram()) return;
    lesson_->renewScore(*world_);
    logbook_->close(*world_, *lesson_->score());
}

void Session::finish() {
    // The recording is left cut short, and unclaimed, so that the attempt is filed as it is after a kill.
    if (midStep_) {
        logbook_.reset();
        settings_.plan = {};
    }
    if (settings_.pipe != nullptr || !logbook_) return;
    endAttempt();
    logbook_->close(*world_, std::nullopt);
    logbook_->wait();
}

}  // namespace berm
