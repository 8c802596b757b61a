#include "app/play/physics_thread.hpp"

#include <optional>
#include <utility>

#include "app/play/pacing.hpp"

namespace berm {

PhysicsThread::PhysicsThread(SessionSettings settings, Clock& clock, Keyboard& keyboard)
    : clock_(clock), keyboard_(keyboard), session_(std::move(settings)) {
    snapshots_.push(session_.takeSnapshot());
    news_.status = session_.status();
}

void PhysicsThread::start() {
    task_.start([this, start = clock_.now()](const std::stop_token& stop) { run(start, stop); });
}

// Ticks go on through a pause, since the buttons must still be read.
void PhysicsThread::run(WallTime start, const std::stop_token& stop) {
    Metronome metronome(start);
    RateMeter ticks(start, kStepsPerSecond);
    KeyboardState keys;
    PadState pad;
    for (WallTime before = start; !session_.over();) {
        const WallTime due = metronome.nextDue();
        clock_.sleepUntil(due, stop);
        if (stop.stop_requested()) return;
        metronome.tick(clock_.now());

        keyboard_.read(keys);
        gamepads_.read(pad);
        const Session::Tick tick = session_.tick(keys, pad);

        const WallTime now = clock_.now();
        if (tick.stepped) wallPlayed_ += now - before;
        before = now;
        ticks.count(now);
        publish(tick, due, ticks.rate() / kStepsPerSecond);
    }
}

void PhysicsThread::publish(Session::Tick tick, WallTime due, double speed) {
    std::optional<Snapshot> snapshot;
    if (tick.stepped || tick.restarted) snapshot = session_.takeSnapshot();

    const std::lock_guard lock(mutex_);
    if (tick.restarted) {
        snapshots_ = {};
        news_.restarted = true;
    }
    if (snapshot) {
        snapshots_.push(std::move(*snapshot));
        news_.stepDue = due;
    }
    news_.status = session_.status();
    news_.status.speed = speed;
}

News PhysicsThread::takeNews() {
    const std::lock_guard lock(mutex_);
    News news = news_;
    news.snapshots = snapshots_.take();
    news_.restarted = false;
    return news;
}

TimePlayed PhysicsThread::finish() {
    task_.finish();
    return {static_cast<double>(session_.stepsTaken()) / kStepsPerSecond, toSeconds(wallPlayed_)};
}

}  // namespace berm
