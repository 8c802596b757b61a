#include "app/play/physics_thread.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "app/play/pacing.hpp"

namespace berm {

double News::blend(WallTime now) const {
    return std::clamp(toSeconds(now - stepDue) / (kStep * status.slowness), 0.0, 1.0);
}

PhysicsThread::PhysicsThread(SessionSettings settings, Clock& clock, ReadInput readInput)
    : clock_(clock), readInput_(std::move(readInput)), afterTick_(settings.afterTick), session_(std::move(settings)) {
    snapshots_.push(session_.takeSnapshot());
    news_.status = session_.status();
}

void PhysicsThread::start() {
    task_.start([this, start = clock_.now()](const std::stop_token& stop) { run(start, stop); });
}

void PhysicsThread::post(Command command) {
    const std::lock_guard lock(mutex_);
    commands_.push_back(std::move(command));
}

void PhysicsThread::runCommands() {
    std::vector<Command> commands;
    {
        const std::lock_guard lock(mutex_);
        commands.swap(commands_);
    }
    for (const Command& command : commands) command(session_);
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

        runCommands();
        readInput_(keys, pad, session_.status().paused);
        const Session::Tick tick = session_.tick(keys, pad);

        const WallTime now = clock_.now();
        if (tick.stepped || !(session_.status().paused || session_.over())) wallPlayed_ += now - before;
        before = now;
        ticks.count(now);
        publish(tick, due, ticks.rate() / kStepsPerSecond);
    }
}

void PhysicsThread::publish(Session::Tick tick, WallTime due, double speed) {
    std::optional<Snapshot> snapshot;
    if (tick.stepped || tick.restarted) snapshot = session_.takeSnapshot();
    if (afterTick_) afterTick_(session_.status(), snapshot ? &*snapshot : nullptr, tick.restarted);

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
    try {
        task_.finish();
    } catch (...) {
        session_.finish();
        throw;
    }
    session_.finish();
    return {static_cast<double>(session_.stepsTaken()) / kStepsPerSecond, toSeconds(wallPlayed_)};
}

}  // namespace berm
