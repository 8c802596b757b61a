// Runs one scenario after another, each on a PhysicsThread of its own, and keeps the tally of the user's play.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "app/audio/sound.hpp"
#include "app/menu/outing.hpp"
#include "app/play/input_gate.hpp"
#include "app/play/physics_thread.hpp"

namespace berm {

// What is left to tell when the window can no longer show it, in sentences. Either may be empty.
struct Parting {
    std::string kept;  // where the last dig's recording and its record are
    std::string lost;  // what could not be written

    std::string all() const { return kept + (kept.empty() || lost.empty() ? "" : " ") + lost; }
};

// Of the whole of the user's play, restarts included.
struct PlayReport {
    TimePlayed time;
    double frameRate = 0;  // mean, 1/s
    double moved = 0;      // soil cut loose, kg
    int restarts = 0;
    Parting parting;
};

// Whom a scenario is running for.
enum class Audience {
    user,
    attract,  // it is heard, but not felt or counted
    menu,     // it is only seen
};

// ended(), finish() and finished() may be called from any thread, and the rest from one at a time.
class Theatre {
public:
    // Each scenario takes its bindings and threads from `common`, and the user's also their duration, pipe and
    // callbacks.
    Theatre(SessionSettings common, Clock& clock, InputGate& gate, Gamepads& gamepads, Sound& sound);

    // In place of what is running. Nothing runs until start() has been called once.
    void put(const Outing& outing, Audience audience, bool paused, LessonPlan plan = {});
    void start();

    bool piped() const { return common_.pipe != nullptr; }
    Audience audience() const { return audience_; }
    const std::shared_ptr<const Model>& model() const { return model_; }
    void setRumble(double share) { rumble_ = share; }

    void post(PhysicsThread::Command command) { physics_->post(std::move(command)); }

    // The first news of each scenario says that it has restarted.
    News takeNews();

    // The user has quit, the duration is up, or the physics has failed.
    bool ended();

    // Stops for good, and throws whatever the physics threw. The last news can still be taken.
    void finish();
    bool finished() const { return finished_; }  // or finishing
    PlayReport report() const { return report_; }

private:
    void afterTick(const PlayStatus& status, const Snapshot* snapshot, bool restarted);
    void settle();

    SessionSettings common_;
    Clock& clock_;
    InputGate& gate_;
    Gamepads& gamepads_;
    Sound& sound_;
    std::atomic<double> rumble_ = 1;

    // These change only while no physics runs.
    std::shared_ptr<const Model> model_;
    Audience audience_ = Audience::menu;
    bool fresh_ = false, takeOver_ = false;
    int plays_ = 0;
    PlayReport report_;

    // The physics thread's.
    double moved_ = 0;  // kg
    int restarts_ = 0;
    Rumble felt_;

    std::mutex mutex_;  // over all below
    bool started_ = false;
    std::atomic<bool> finished_ = false;
    std::unique_ptr<PhysicsThread> physics_;
};

}  // namespace berm
