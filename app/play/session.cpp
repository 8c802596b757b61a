#include "app/play/session.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "app/files/sources.hpp"
#include "app/guidance/offer.hpp"
#include "app/hardware/choice.hpp"
#include "app/levelling/hint.hpp"
#include "app/play/cab.hpp"
#include "app/play/gauges.hpp"
#include "app/play/outfitter.hpp"
#include "app/play/pick.hpp"
#include "app/recording/take_over.hpp"

namespace berm {
namespace {

int nextSlowness(int now, bool slower) {
    const auto* above = std::upper_bound(kSlownesses.begin(), kSlownesses.end(), now);
    const auto* from = std::lower_bound(kSlownesses.begin(), kSlownesses.end(), now);
    if (slower) return above == kSlownesses.end() ? now : *above;
    return from == kSlownesses.begin() ? 1 : *(from - 1);
}

bool wantsWall(const std::vector<Hazard>& hazards) {
    return std::any_of(hazards.begin(), hazards.end(), [](const Hazard& h) { return h.kind == Hazard::Kind::wall; });
}

}  // namespace

Session::Session(SessionSettings settings)
    : settings_(std::move(settings)), hands_(settings_.bindings), guidance_(settings_.hint) {
    const std::shared_ptr<const Exercise>& exercise = settings_.scenario.exercise;
    const std::shared_ptr<const TakeOver>& from = settings_.plan.from;
    status_.exam = exercise && settings_.plan.mode == LessonMode::exam;
    setView(settings_.view);
    status_.seat = exercise ? exercise->machine : from ? from->seat : settings_.seat;
    status_.seats = exercise ? 1 : settings_.scenario.model->machines.size();
    if (exercise) settings_.operatorKind.reset();
    settings_.pipe != nullptr ? beginPiped() : begin();
    status_.paused = settings_.startPaused;
}

Session::~Session() {
    try {
        finish();
    } catch (const std::exception&) {
        return;  // the recording is left as a kill leaves it, and is filed in the same way
    }
}

void Session::begin() {
    const std::shared_ptr<const TakeOver> from = settings_.plan.from;
    seat_ = std::make_unique<Seat>(settings_.scenario, settings_.operatorKind, status_.seat);
    ownWorld_.reset();  // so that two worlds never hold memory and workers at once
    ownWorld_ = from ? std::make_unique<World>(*from->checkpoint, settings_.threads)
                     : std::make_unique<World>(settings_.scenario.model, settings_.threads);
    world_ = ownWorld_.get();
    waiting_ = from && seat_->driver();
    if (waiting_) seat_->resume(from->controls.switches.at(status_.seat));
    if (status_.soils && *status_.soils != world_->soils()) {
        notify("The soil is still as you changed it. The inspector's Soil values can reset it.");
        for (int kind = 0; kind < std::ssize(*status_.soils); ++kind) world_->changeSoil(kind, (*status_.soils)[kind]);
    }
    status_.soils = std::make_shared<const std::vector<Soil>>(world_->soils());
    beginLesson();
    setPaused(false);
    status_.gauges = {};
    sitDown();
    showLesson();
}

void Session::takeControls() {
    if (!seat_->driver()) return;
    const MachineModel& machine = *world_->model().machines[status_.seat].model;
    guidance_.sitWith(guidanceOffered(settings_.scenario, status_.seat, status_.exam));
    std::vector<Switch> switches = guidance_.switches();
    if (hasHintSwitch(settings_.scenario, status_.seat, status_.exam)) switches.push_back(Switch::passHint);
    hands_.moveTo(layoutFor(machine, settings_.bindings, std::move(switches)));
    status_.machineName = machine.name;
    status_.demoCanWork = seat_->demoCanWork() && !status_.exam;
}

void Session::sitDown() {
    status_.seat = seat_->machine();
    takeControls();
    resetGauges(status_.gauges, world_->model(), world_->readings(), status_.seat);
    showSeat();
}

void Session::showSeat() {
    status_.driver = seat_->driver();
    if (!status_.driver) return;
    status_.layout = hands_.sharedLayout();
    const std::vector<AxisBinding>& axes = hands_.layout().axes;
    status_.levers.resize(axes.size());
    for (std::size_t k = 0; k < axes.size(); ++k) status_.levers[k] = seat_->lever(axes[k].name);
    status_.switches = seat_->switches();
    status_.guidance = guidance_.choice();
    status_.direction = hands_.direction();
    status_.pickedSwitch = hands_.pickedSwitch();
}

bool Session::over() const {
    return quit_ || (settings_.duration && stepsTaken_ >= std::llround(*settings_.duration * kStepsPerSecond));
}

Session::Tick Session::tick(const KeyboardState& keyboard, const PadState& pad) {
    hands_.update(keyboard, pad, kStep);
    for (const Action action : hands_.requests()) request(action);
    const bool piped = settings_.pipe != nullptr;
    if (!piped) seat_->takeSwitches(hands_);
    guidance_.work(hands_, seat_->driver() == Driver::user ? &seat_->switches() : nullptr);
    if (hands_.moveOf(Switch::passHint).presses != 0 && !guidance_.choice().hasHint)
        notify("Sorry, " + levelling::whyNoHint(world_->model(), status_.seat) + ".");
    if (pad.unplugged && !piped) {
        setPaused(true);
        notify("Paused: the " + pad.unpluggedName + " came unplugged.");
    }
    status_.hands = hands_.status();
    waiting_ = waiting_ && hands_.atRest() && !touchesSwitch(hands_) && hands_.moveOf(Switch::horn).held == 0 &&
               seat_->driver() == Driver::user;
    const bool wanted = !piped || servePipe();
    const Tick tick{.restarted = std::exchange(restarted_, false), .stepped = wanted && stepDue()};
    if (tick.stepped) piped ? stepPiped() : step();
    showSeat();
    showSelection();
    showLesson();
    status_.padName = pad.name;
    return tick;
}

bool Session::stepDue() {
    if (over() || waiting_ || attemptOver()) return false;
    if (stepsOwed_ > 0) {
        --stepsOwed_;
        return true;
    }
    if (status_.paused || ++ticksWaited_ < status_.slowness) return false;
    ticksWaited_ = 0;
    return true;
}

// A finger that slips must not cost the trench: the first press of Restart or Quit only pauses.
bool Session::confirmed(Action action) {
    if (std::exchange(status_.armed, std::nullopt) == action) return true;
    if (action != Action::restart && action != Action::quit) return true;
    status_.paused = true;
    status_.armed = action;
    return false;
}

void Session::request(Action action) {
    if (!confirmed(action)) return;
    switch (action) {
        case Action::view:
            setView(kViews[(static_cast<std::size_t>(status_.view) + 1) % kViews.size()]);
            break;
        case Action::demo:
            if (helpConfirmed()) toggleDemo();
            break;
        case Action::pause:
            setPaused(!status_.paused);
            break;
        case Action::panel:
            status_.panelsShown = !status_.panelsShown;
            break;
        case Action::screenshot:
            ++status_.picturesAskedFor;
            break;
        case Action::restart:
            restart();
            break;
        case Action::quit:
            quit();
            break;
        case Action::seat:
            if (status_.seats > 1) moveToSeat((status_.seat + 1) % status_.seats);
            break;
        case Action::inspector:
            showInspector(!status_.inspectorShown);
            break;
        case Action::step:
            stepOnce();
            break;
        case Action::slower:
        case Action::faster:
            setSlowness(nextSlowness(status_.slowness, action == Action::slower));
            break;
        default:  // the hands see to the rest
            break;
    }
}

void Session::toggleDemo() {
    if (!status_.exam && !leftToProgram()) seat_->toggleDemo();
}

void Session::setPaused(bool paused) {
    if (paused && !status_.paused) logbook_->note({.kind = Event::Kind::pause});
    status_.paused = paused;
    status_.armed.reset();
    stepsOwed_ = 0;
}

void Session::stepOnce() {
    if (status_.exam) return;
    status_.paused = true;
    status_.armed.reset();
    ++stepsOwed_;
}

void Session::setSlowness(int ticks) {
    status_.slowness = std::clamp(ticks, 1, status_.exam ? 1 : kStepsPerSecond);
}

void Session::moveToSeat(std::size_t machine) {
    if (lesson_ || machine >= status_.seats || machine == status_.seat) return;
    logbook_->note({.kind = Event::Kind::seat, .number = static_cast<int>(machine)});
    seat_->moveTo(machine);
    sitDown();
}

void Session::restart() {
    if (leftToProgram()) return;
    if (lesson_) {
        retry_ = true;
        return endAttempt();
    }
    if (settings_.plan.recording) notify("The recording ends at this restart.");
    finish();
    settings_.plan = {};
    if (std::exchange(deviceLost_, false)) {
        const Model& model = world_->model();
        settings_.scenario.model = withDetail(*withBackend(model, Backend::cpu), std::min(model.detail, 1.0));
    }
    ++status_.restarts;
    status_.movedEarlier += world_->readings().moved;
    begin();
    restarted_ = true;
}

void Session::notify(std::string notice) {
    status_.notice = std::move(notice);
    ++status_.notices;
}

void Session::carryOut(const InspectorOrders& orders) {
    if (orders.shown) showInspector(*orders.shown);
    if (orders.paused) setPaused(*orders.paused);
    if (orders.step) stepOnce();
    if (orders.slowness) setSlowness(*orders.slowness);
    if (orders.pick) status_.selection = pick(*world_, *orders.pick, status_.seat);
    if (orders.selection) status_.selection = *orders.selection;
    for (const auto& [kind, soil] : orders.soils) changeSoil(kind, soil);
    showSelection();
}

void Session::changeSoil(int kind, const Soil& soil) {
    if (status_.exam || attemptOver() || leftToProgram()) return;
    try {
        world_->changeSoil(kind, soil);
        logbook_->note({.kind = Event::Kind::soil, .number = kind, .soil = soil});
        noteHelp("The soil was changed.");
        status_.soils = std::make_shared<const std::vector<Soil>>(world_->soils());
    } catch (const std::invalid_argument& fault) {
        notify(fault.what());
    }
}

void Session::showSelection() {
    status_.cell.reset();
    status_.zone.reset();
    if (!status_.inspectorShown) return;
    const Selection& selection = status_.selection;
    if (selection.kind == Selection::Kind::cell) status_.cell = world_->describeCell(selection.i, selection.j);
    if (selection.kind != Selection::Kind::zone) return;
    const std::vector<ZoneFigures> zones = world_->zones().figures;
    if (selection.tool >= 0 && selection.tool < std::ssize(zones)) status_.zone = zones[selection.tool];
}

void Session::watchDevice() {
    const std::string fault = world_->backend().fault;
    if (fault.empty() || std::exchange(deviceLost_, true) || !settings_.onDeviceFault) return;
    const std::string notice = asSentence(faultNotice(world_->model(), fault, world_->readings().time()));
    settings_.onDeviceFault(world_->model().detail > 1 ? notice + " A restart goes back to standard detail." : notice);
}

void Session::step() {
    Controls& controls = controls_ = seat_->work(*world_, hands_);
    controls.hazards = lesson_ ? lesson_->attempt().coach().hazardsDue(*world_) : std::vector<Hazard>();
    const std::vector<Hazard> caused = std::exchange(hazards_, {});
    controls.hazards.insert(controls.hazards.end(), caused.begin(), caused.end());
    const std::size_t falls = world_->readings().worksite.wallFalls.size();
    if (seat_->driver()) anglesBefore_ = world_->readings().machines[status_.seat].angles;
    midStep_ = true;
    world_->step(controls);
    midStep_ = false;
    if (settings_.scenario.sources) settings_.scenario.sources->check();
    ++stepsTaken_;
    if (wantsWall(caused) && world_->readings().worksite.wallFalls.size() == falls)
        notify("There is no wall near the machine to give way.");
    updateGauges(status_.gauges, world_->model(), world_->readings(), status_.seat);
    if (seat_->driver()) {
        const MachineReading& reading = world_->readings().machines[status_.seat];
        const bool stuck = stalled(*world_->model().machines[status_.seat].model, controls.machines[status_.seat],
                                   reading, anglesBefore_);
        status_.gauges.stalledFor = stuck ? status_.gauges.stalledFor + kStep : 0;
    }
    followLesson(controls);
    watchDevice();
    if (settings_.afterStep) settings_.afterStep(*world_, controls);
}

}  // namespace berm
