// A scenario being played: the world, whoever works it, and what the user's buttons have asked for.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/play/seat.hpp"

namespace berm {

struct SessionSettings {
    Scenario scenario;
    Bindings bindings;
    std::optional<OperatorKind> operatorKind;  // none: the user
    std::size_t seat = 0;                      // the machine to start in
    View view = View::chase;
    bool startPaused = false;
    int threads = 1;                 // of the physics
    std::optional<double> duration;  // simulated time after which play ends, restarts included, s

    // Called on the physics thread after each step, with the controls that it was given.
    std::function<void(const World&, const Controls&)> afterStep;
};

// It knows nothing of clocks, threads or devices.
class Session {
public:
    struct Tick {
        bool restarted = false, stepped = false;
    };

    explicit Session(SessionSettings settings);

    // Obeys one reading of the devices, then takes a step unless it is paused or over.
    Tick tick(const KeyboardState& keyboard, const PadState& pad);

    Snapshot takeSnapshot() { return world_->takeSnapshot(); }
    const PlayStatus& status() const { return status_; }
    std::int64_t stepsTaken() const { return stepsTaken_; }

    // The user has quit, or the duration is up.
    bool over() const;

private:
    void begin();
    void sitDown();
    void showSeat();
    void obey(Action action, Tick& tick);
    void step();

    SessionSettings settings_;
    Hands hands_;
    std::unique_ptr<World> world_;
    std::unique_ptr<Seat> seat_;
    PlayStatus status_;
    std::vector<double> anglesBefore_;  // of the machine's hinges, before the last step
    std::int64_t stepsTaken_ = 0;
    bool quit_ = false;
};

}  // namespace berm
