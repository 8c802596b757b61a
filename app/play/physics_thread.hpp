// Ticks a session 60 times a second on a thread of its own.
#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "app/play/clock.hpp"
#include "app/play/session.hpp"
#include "app/play/snapshot_queue.hpp"
#include "app/play/task.hpp"

namespace berm {

// What has happened since the window last asked.
struct News {
    bool restarted = false;           // forget every snapshot before these
    std::vector<Snapshot> snapshots;  // see SnapshotQueue::take
    WallTime stepDue{0};              // when the last step was due
    PlayStatus status;

    // How far a picture should be from the step before the last to the last, 0..1. It runs a step behind the clock, so
    // that there are always two steps to draw between.
    double blend(WallTime now) const;
};

// Both leave out pauses.
struct TimePlayed {
    double simulated = 0, wall = 0;  // s
};

// It reads the keyboard and the gamepads itself, just before each step, so that the frame rate has no bearing on how
// soon a lever acts. The one lock that it shares with the window is held only while news or commands are handed over.
class PhysicsThread {
public:
    // Called before each tick, on the physics thread.
    using ReadInput = std::function<void(KeyboardState&, PadState&, bool paused)>;
    using Command = std::function<void(Session&)>;

    // Builds the world on the calling thread. The clock must outlive this.
    PhysicsThread(SessionSettings settings, Clock& clock, ReadInput readInput);

    // From any thread. Commands are run in order on the physics thread, before the next tick.
    void post(Command command);

    // The first step is due 1/60 s after this call.
    void start();

    News takeNews();

    // The session is over, or has failed.
    bool ended() const { return task_.ended(); }

    // Stops the thread, finishes the session, and throws whatever was thrown on the thread.
    TimePlayed finish();

private:
    void run(WallTime start, const std::stop_token& stop);
    void runCommands();
    void publish(Session::Tick tick, WallTime due, double speed);

    Clock& clock_;
    ReadInput readInput_;
    decltype(SessionSettings::afterTick) afterTick_;
    Session session_;
    WallTime wallPlayed_{0};

    std::mutex mutex_;
    SnapshotQueue snapshots_;
    News news_;
    std::vector<Command> commands_;

    Task task_;
};

}  // namespace berm
