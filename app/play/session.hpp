// A scenario being played: the world, whoever works it, and what the user's buttons have asked for.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/play/guidance_switches.hpp"
#include "app/play/seat.hpp"
#include "app/school/lesson.hpp"
#include "app/school/logbook.hpp"
#include "app/ui/orders.hpp"

namespace berm {

class PipedRun;

struct SessionSettings {
    Scenario scenario;
    Bindings bindings;
    std::optional<OperatorKind> operatorKind;  // none: the user
    std::size_t seat = 0;                      // the machine to start in
    View view = View::chase;
    bool startPaused = false;
    bool hint = false;               // the pass hint is on at the start
    int threads = 1;                 // of the physics
    std::optional<double> duration;  // simulated time after which play ends, restarts included, s

    LessonPlan plan;

    // If given, it has the world and another program has the levers, and the user only watches. It must outlive this.
    PipedRun* pipe = nullptr;

    // Called on the physics thread after each step, with the controls that it was given.
    std::function<void(const World&, const Controls&)> afterStep;

    // Called on that thread when the CPU has taken over from a device, with words for the user.
    std::function<void(std::string)> onDeviceFault;

    // Likewise when the recording cannot be written. Without it, that is a notice in the status.
    std::function<void(std::string)> onRecordingFault;

    // Called by a PhysicsThread after each tick, on its thread. The snapshot is null if the world is as it was.
    std::function<void(const PlayStatus&, const Snapshot*, bool restarted)> afterTick;
};

// It knows nothing of clocks or devices. With an exercise it is one attempt, and a restart only ends it.
class Session {
public:
    struct Tick {
        bool restarted = false, stepped = false;
    };

    explicit Session(SessionSettings settings);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    // Obeys one reading of the devices, then takes a step if one is due. In slow motion the steps are the same, and
    // only further apart.
    Tick tick(const KeyboardState& keyboard, const PadState& pad);

    // As if its button had been pressed.
    void request(Action action);

    void setPaused(bool paused);
    void stepOnce();  // pauses, and takes one step in the next tick
    void setSlowness(int ticks);
    void setView(View view) { status_.view = status_.exam ? View::cab : view; }
    void toggleDemo();
    void moveToSeat(std::size_t machine);
    void restart();  // soils that have been changed stay so
    void quit() { quit_ = true; }
    void showInspector(bool shown) { status_.inspectorShown = shown && !status_.exam; }
    void notify(std::string notice);
    void carryOut(const InspectorOrders& orders);

    // An instructor's doings. Each reaches the recording.
    void cause(const Hazard& hazard);
    void comment(std::string text);
    void noteWeather(const Weather& weather);

    void walk(WalkMove move);
    void endAttempt();  // as it stands

    // Ends the attempt and the recording, and waits until they are on the disk. It may follow a tick that threw.
    void finish();

    const World& world() const { return *world_; }
    Snapshot takeSnapshot() { return world_->takeSnapshot(); }
    const PlayStatus& status() const { return status_; }
    std::int64_t stepsTaken() const { return stepsTaken_; }

    // The user has quit, or the duration is up.
    bool over() const;

private:
    void begin();
    void takeControls();
    void sitDown();
    void showSeat();
    bool confirmed(Action action);
    bool stepDue();
    void changeSoil(int kind, const Soil& soil);
    void showSelection();
    void watchDevice();
    void step();

    // session_lesson.cpp
    void beginLesson();
    void noteHelp(const std::string& what);
    bool helpConfirmed();
    void followLesson(const Controls& controls);
    void showLesson();
    const Attempt* attempt() const { return lesson_ ? &lesson_->attempt() : nullptr; }
    bool attemptOver() const { return lesson_ && logbook_->closed(); }

    // session_pipe.cpp
    void beginPiped();
    bool servePipe();  // returns whether the program has asked for a step
    void stepPiped();
    bool leftToProgram();  // and if so, tells the user

    SessionSettings settings_;
    Hands hands_;
    GuidanceSwitches guidance_;
    std::unique_ptr<World> ownWorld_;
    World* world_ = nullptr;  // that, or the pipe's
    std::unique_ptr<Seat> seat_;
    std::optional<Lesson> lesson_;
    std::optional<Logbook> logbook_;  // after the world, which it may still be reading
    Controls controls_;
    std::vector<Hazard> hazards_;  // for the next step
    bool waiting_ = false;         // for the user's first move after a take-over
    bool retry_ = false;
    int ticksOver_ = 0, helpOffered_ = 0;  // since the attempt ended; that are left in which to confirm

    PlayStatus status_;
    std::vector<double> anglesBefore_;  // of the machine's hinges, before the last step
    std::int64_t stepsTaken_ = 0;
    int stepsOwed_ = 0;  // single steps
    int ticksWaited_ = 0;
    bool restarted_ = false;  // since the last tick
    bool quit_ = false;
    bool deviceLost_ = false;  // by this world
    bool midStep_ = false;     // if a step has thrown, the world is not fit to be read
};

}  // namespace berm
