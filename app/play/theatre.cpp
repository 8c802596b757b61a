#include "app/play/theatre.hpp"

#include <utility>

namespace berm {

Theatre::Theatre(SessionSettings common, Clock& clock, InputGate& gate, Gamepads& gamepads, Sound& sound)
    : common_(std::move(common)), clock_(clock), gate_(gate), gamepads_(gamepads), sound_(sound) {
    common_.scenario = {};
}

void Theatre::put(const Outing& outing, Audience audience, bool paused, LessonPlan plan) {
    const std::lock_guard lock(mutex_);
    if (finished_) return;
    if (physics_) settle();
    physics_.reset();  // so that two worlds never hold memory and workers at once

    SessionSettings settings{.scenario = outing.scenario,
                             .bindings = common_.bindings,
                             .operatorKind = outing.operatorKind,
                             .seat = outing.seat,
                             .view = outing.view,
                             .startPaused = paused,
                             .threads = common_.threads,
                             .plan = std::move(plan)};
    if (audience == Audience::user) {
        settings.duration = common_.duration;
        settings.hint = common_.hint;
        settings.pipe = common_.pipe;
        settings.afterStep = common_.afterStep;
        settings.onDeviceFault = common_.onDeviceFault;
        settings.onRecordingFault = common_.onRecordingFault;
    }
    settings.afterTick = [this](const PlayStatus& status, const Snapshot* snapshot, bool restarted) {
        afterTick(status, snapshot, restarted);
    };
    model_ = outing.scenario.model;
    audience_ = audience;
    fresh_ = true;
    takeOver_ = outing.takeOver;
    sound_.begin(model_);
    physics_ = std::make_unique<PhysicsThread>(
        std::move(settings), clock_, [this](KeyboardState& keys, PadState& pad, bool) { gate_.read(keys, pad); });
    gate_.follow({.view = outing.view, .paused = paused});
    if (takeOver_) post([](Session& session) { session.request(Action::demo); });
    if (started_) physics_->start();
}

void Theatre::start() {
    const std::lock_guard lock(mutex_);
    started_ = true;
    physics_->start();
}

void Theatre::afterTick(const PlayStatus& status, const Snapshot* snapshot, bool restarted) {
    gate_.follow(status);
    moved_ = status.movedEarlier + status.gauges.moved;
    restarts_ = status.restarts;
    if (restarted && takeOver_) post([](Session& session) { session.request(Action::demo); });
    if (audience_ == Audience::menu) return;

    if (restarted) sound_.begin(model_);
    if (status.paused) {
        sound_.hush();
        felt_ = {};
    } else if (snapshot != nullptr) {
        felt_ = sound_.hear(*snapshot, status.seat);
    }
    const double share = audience_ == Audience::user && status.driver == Driver::user ? rumble_.load() : 0;
    gamepads_.rumble(share * felt_.low, share * felt_.high);
}

News Theatre::takeNews() {
    News news = physics_->takeNews();
    if (std::exchange(fresh_, false)) news.restarted = true;
    return news;
}

bool Theatre::ended() {
    // While a world is being built, the window must go on hearing its events.
    const std::unique_lock lock(mutex_, std::try_to_lock);
    return lock && physics_ && physics_->ended();
}

void Theatre::settle() {
    const TimePlayed time = physics_->finish();
    sound_.hush();
    gamepads_.rumble(0, 0);
    const double moved = std::exchange(moved_, 0);
    const int restarts = std::exchange(restarts_, 0);
    if (audience_ != Audience::user) return;
    report_.time = {report_.time.simulated + time.simulated, report_.time.wall + time.wall};
    report_.moved += moved;
    report_.restarts += restarts + (plays_++ > 0 ? 1 : 0);
}

void Theatre::finish() {
    const std::lock_guard lock(mutex_);
    if (!finished_.exchange(true) && physics_) settle();
}

}  // namespace berm
