// Ticks a session 60 times a second on a thread of its own.
#pragma once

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
};

// Both leave out pauses.
struct TimePlayed {
    double simulated = 0, wall = 0;  // s
};

// It reads the keyboard and the gamepads itself, just before each step, so that the frame rate has no bearing on how
// soon a lever acts. The one lock that it shares with the window is held only while news is handed over.
class PhysicsThread {
public:
    // Builds the world on the calling thread. The clock and the keyboard must outlive this.
    PhysicsThread(SessionSettings settings, Clock& clock, Keyboard& keyboard);

    // The first step is due 1/60 s after this call.
    void start();

    News takeNews();

    // The session is over, or has failed.
    bool ended() const { return task_.ended(); }

    // Stops the thread, and throws whatever was thrown on it.
    TimePlayed finish();

private:
    void run(WallTime start, const std::stop_token& stop);
    void publish(Session::Tick tick, WallTime due, double speed);

    Clock& clock_;
    Keyboard& keyboard_;
    Gamepads gamepads_;
    Session session_;
    WallTime wallPlayed_{0};

    std::mutex mutex_;
    SnapshotQueue snapshots_;
    News news_;

    Task task_;
};

}  // namespace berm
