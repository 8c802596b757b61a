#include "app/play/session.hpp"

#include <cmath>
#include <utility>

#include "app/play/gauges.hpp"

namespace berm {

Session::Session(SessionSettings settings) : settings_(std::move(settings)), hands_(settings_.bindings) {
    status_.view = settings_.view;
    begin();
    status_.paused = settings_.startPaused;
}

void Session::begin() {
    seat_ = std::make_unique<Seat>(settings_.scenario, settings_.operatorKind);
    world_.reset();  // so that two worlds never hold memory and workers at once
    world_ = std::make_unique<World>(settings_.scenario.model, settings_.threads);
    status_.paused = false;
    status_.driver = seat_->driver();
    status_.levers.assign(settings_.bindings.axes.size(), 0);
    status_.gauges = {};
    updateGauges(status_.gauges, world_->model(), world_->readings());
}

bool Session::over() const {
    return quit_ || (settings_.duration && stepsTaken_ >= std::llround(*settings_.duration * kStepsPerSecond));
}

Session::Tick Session::tick(const KeyboardState& keyboard, const PadState& pad) {
    Tick tick;
    hands_.update(keyboard, pad, kStep);
    for (const Action action : hands_.requests()) obey(action, tick);
    tick.stepped = !status_.paused && !over();
    if (tick.stepped) step();
    status_.driver = seat_->driver();
    status_.padName = pad.name;
    return tick;
}

void Session::obey(Action action, Tick& tick) {
    // A finger that slips must not cost the trench: Restart and Quit pause, and act only during a pause.
    if ((action == Action::restart || action == Action::quit) && !status_.paused) {
        status_.paused = true;
        return;
    }
    switch (action) {
        case Action::view:
            status_.view = kViews[(static_cast<std::size_t>(status_.view) + 1) % kViews.size()];
            break;
        case Action::demo:
            seat_->toggleDemo();
            break;
        case Action::pause:
            status_.paused = !status_.paused;
            break;
        case Action::panel:
            status_.panelsShown = !status_.panelsShown;
            break;
        case Action::screenshot:
            ++status_.picturesAskedFor;
            break;
        case Action::restart:
            ++status_.restarts;
            status_.movedEarlier += world_->readings().moved;
            begin();
            tick.restarted = true;
            break;
        case Action::quit:
            quit_ = true;
            break;
    }
}

void Session::step() {
    const Controls& controls = seat_->work(*world_, hands_);
    world_->step(controls);
    ++stepsTaken_;
    updateGauges(status_.gauges, world_->model(), world_->readings());
    const bool stuck = seat_->driver() && stalled(*world_->model().machines.front().model, controls.machines.front(),
                                                  world_->readings().machines.front());
    status_.gauges.stalledFor = stuck ? status_.gauges.stalledFor + kStep : 0;
    for (std::size_t k = 0; k < status_.levers.size(); ++k) {
        status_.levers[k] = seat_->lever(settings_.bindings.axes[k].name);
    }
    if (settings_.afterStep) settings_.afterStep(*world_, controls);
}

}  // namespace berm
