#include "app/play/session.hpp"

#include <cmath>
#include <utility>

#include "app/play/cab.hpp"
#include "app/play/gauges.hpp"

namespace berm {

Session::Session(SessionSettings settings) : settings_(std::move(settings)), hands_(settings_.bindings) {
    status_.view = settings_.view;
    status_.seat = settings_.seat;
    status_.seats = settings_.scenario.model->machines.size();
    begin();
    status_.paused = settings_.startPaused;
}

void Session::begin() {
    seat_ = std::make_unique<Seat>(settings_.scenario, settings_.operatorKind, status_.seat);
    world_.reset();  // so that two worlds never hold memory and workers at once
    world_ = std::make_unique<World>(settings_.scenario.model, settings_.threads);
    status_.paused = false;
    status_.gauges = {};
    sitDown();
}

void Session::sitDown() {
    status_.seat = seat_->machine();
    if (seat_->driver()) {
        const MachineModel& machine = *world_->model().machines[status_.seat].model;
        hands_.moveTo(layoutFor(machine, settings_.bindings));
        status_.layout = std::make_shared<const Layout>(hands_.layout());
        status_.machineName = machine.name;
        status_.demoCanWork = seat_->demoCanWork();
    }
    resetGauges(status_.gauges, world_->model(), world_->readings(), status_.seat);
    showSeat();
}

void Session::showSeat() {
    status_.driver = seat_->driver();
    if (!status_.driver) return;
    const std::vector<AxisBinding>& axes = hands_.layout().axes;
    status_.levers.resize(axes.size());
    for (std::size_t k = 0; k < axes.size(); ++k) status_.levers[k] = seat_->lever(axes[k].name);
    status_.switches = seat_->switches();
    status_.direction = hands_.direction();
    status_.pickedSwitch = hands_.pickedSwitch();
}

bool Session::over() const {
    return quit_ || (settings_.duration && stepsTaken_ >= std::llround(*settings_.duration * kStepsPerSecond));
}

Session::Tick Session::tick(const KeyboardState& keyboard, const PadState& pad) {
    Tick tick;
    hands_.update(keyboard, pad, kStep);
    for (const Action action : hands_.requests()) obey(action, tick);
    seat_->takeSwitches(hands_);
    tick.stepped = !status_.paused && !over();
    if (tick.stepped) step();
    showSeat();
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
        case Action::seat:
            if (status_.seats < 2) break;
            seat_->moveTo((status_.seat + 1) % status_.seats);
            sitDown();
            break;
        case Action::switches:  // the hands see to it
            break;
    }
}

void Session::step() {
    const Controls& controls = seat_->work(*world_, hands_);
    if (seat_->driver()) anglesBefore_ = world_->readings().machines[status_.seat].angles;
    world_->step(controls);
    ++stepsTaken_;
    updateGauges(status_.gauges, world_->model(), world_->readings(), status_.seat);
    if (seat_->driver()) {
        const MachineReading& reading = world_->readings().machines[status_.seat];
        const bool stuck = stalled(*world_->model().machines[status_.seat].model, controls.machines[status_.seat],
                                   reading, anglesBefore_);
        status_.gauges.stalledFor = stuck ? status_.gauges.stalledFor + kStep : 0;
    }
    if (settings_.afterStep) settings_.afterStep(*world_, controls);
}

}  // namespace berm
