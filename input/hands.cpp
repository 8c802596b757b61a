#include "input/hands.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/personal.hpp"

namespace berm {
namespace {

constexpr double kNudge = 0.03;  // a wheel or a dial that has moved this far was moved by a hand

int keysDown(const Binding& binding, const KeyboardState& keyboard) {
    return static_cast<int>(
        std::count_if(binding.keys.begin(), binding.keys.end(), [&](Key key) { return keyboard.down(key); }));
}

int pressesOf(const Binding& binding, const KeyboardState& keyboard, const PadState& pad) {
    auto presses = std::count(pad.pressed.begin(), pad.pressed.end(), binding.pad);
    for (const Key key : binding.keys) presses += std::count(keyboard.pressed.begin(), keyboard.pressed.end(), key);
    for (const Source& source : binding.sources) {
        presses += std::count(pad.pressedSources.begin(), pad.pressedSources.end(), source);
    }
    return static_cast<int>(presses);
}

bool rigAlone(const PadState& pad) {
    const auto any = [&](DeviceReading::Use use) {
        return std::any_of(pad.devices.begin(), pad.devices.end(),
                           [&](const DeviceReading& own) { return own.use == use; });
    };
    return any(DeviceReading::Use::rig) && !any(DeviceReading::Use::gamepad);
}

// Without the wheel's.
double rigTravel(const Binding& binding, const PadState& pad) {
    double most = 0;
    for (const Source& source : binding.sources) {
        const auto is = [&](RigControl part) { return pad.profile && pad.profile->sourceOf(part) == source; };
        if (is(RigControl::wheelLeft) || is(RigControl::wheelRight)) continue;
        most = std::max(most, pad.travelOf(source).value_or(0));
    }
    return most;
}

SwitchMove moveBy(const Binding& plus, const Binding& minus, const KeyboardState& keyboard, const PadState& pad) {
    const auto held = [&](const Binding& binding) {
        const bool button = (binding.pad && pad.travel[indexOf(*binding.pad)] > 0) || rigTravel(binding, pad) > 0.5;
        return button || keysDown(binding, keyboard) > 0 || pressesOf(binding, keyboard, pad) > 0 ? 1 : 0;
    };
    return {pressesOf(plus, keyboard, pad) - pressesOf(minus, keyboard, pad), held(plus) - held(minus)};
}

double moveToward(double from, double to, double most) {
    return std::clamp(to, from - most, from + most);
}

}  // namespace

Hands::Hands(Bindings bindings) : bindings_(std::move(bindings)), plain_(bindings_.layouts.at(0)) {
    refit();
    letGo();
}

void Hands::moveTo(Layout layout) {
    plain_ = std::move(layout);
    refit();
    letGo();
    direction_ = 1;
}

// Somebody with a rig and no gamepad is not shown a gamepad's buttons.
void Hands::refit() {
    Layout layout = applyProfile(plain_, bindings_, pad_.profile ? *pad_.profile : ControlProfile{});
    for (const Function& function : functionsOf(layout)) {
        if (rigAlone(pad_) && function.binding->pad >= PadControl::leftTrigger) function.binding->pad.reset();
    }
    layout_ = std::make_shared<const Layout>(std::move(layout));
    picked_.reset();
}

void Hands::letGo() {
    // Before the first reading, nothing can be left over from elsewhere.
    axes_.assign(layout_->axes.size(), {.waiting = everRead_});
    for (std::size_t k = 0; k < axes_.size(); ++k) axes_[k].wheelLeftAt = wheelTravel(layout_->axes[k]);
    moves_ = {};
    picked_.reset();
    status_.look = {.recentres = status_.look.recentres};
}

void Hands::update(const KeyboardState& keyboard, const PadState& pad, double elapsed) {
    const bool newProfile = pad.profile != pad_.profile, newKind = rigAlone(pad) != rigAlone(pad_);
    pad_ = pad;
    if (newProfile || newKind) refit();
    if (newProfile) letGo();
    everRead_ = true;
    moves_ = {};
    readLook(keyboard);
    pickOrLook(keyboard);
    readSwitches(keyboard);
    readDial();
    for (std::size_t k = 0; k < axes_.size(); ++k) readAxis(axes_[k], layout_->axes[k], keyboard, elapsed);
    findRequests(keyboard);
    status_.notice = pad.notice;
}

void Hands::readLook(const KeyboardState& keyboard) {
    const auto held = [&](Action action) {
        const Binding& binding = layout_->actions[static_cast<std::size_t>(action)];
        return keysDown(binding, keyboard) > 0 ? 1.0 : padTravel(binding);
    };
    status_.look.right = held(Action::lookRight) - held(Action::lookLeft);
    status_.look.up = held(Action::lookUp) - held(Action::lookDown);
    status_.look.back = held(Action::lookBack) > 0.5;
}

// A gamepad has no hat to spare. Its D-pad becomes one while the button that lends it to the switches is held.
void Hands::pickOrLook(const KeyboardState& keyboard) {
    const Binding& lend = layout_->actions[static_cast<std::size_t>(Action::switches)];
    if (pressesOf(lend, keyboard, pad_) > 0 && !layout_->switches.empty()) {
        picked_ = picked_ ? std::nullopt : std::optional<std::size_t>(0);
    }
    const auto way = [&](PadControl plus, PadControl minus) {
        return pad_.travel[indexOf(plus)] - pad_.travel[indexOf(minus)];
    };
    const double right = way(PadControl::dpadRight, PadControl::dpadLeft);
    const double up = way(PadControl::dpadUp, PadControl::dpadDown);
    lookingByDpad_ = (right != 0 || up != 0) && (lookingByDpad_ || padTravel(lend) > 0);
    if (lookingByDpad_) {
        picked_.reset();
        status_.look.right = right;
        status_.look.up = up;
        takeDpad();
    }
    if (picked_) lendDpad(*picked_);
}

void Hands::readDial() {
    dial_.reset();
    if (!pad_.profile) return;
    const std::optional<Source>& source = pad_.profile->sourceOf(RigControl::throttle);
    if (!source || isRebound(*pad_.profile, plain_.name, *source)) return;
    const std::optional<double> at = pad_.travelOf(*source);
    if (!at || *at == dialLeftAt_ || (std::abs(*at - dialLeftAt_) < kNudge && *at > 0 && *at < 1)) return;
    dial_ = dialLeftAt_ = *at;
}

double Hands::wheelTravel(const AxisBinding& binding) const {
    if (!pad_.profile) return 0;
    const auto on = [&](const Binding& way) {
        double travel = 0;
        for (const RigControl control : {RigControl::wheelLeft, RigControl::wheelRight}) {
            const std::optional<Source>& source = pad_.profile->sourceOf(control);
            if (std::count(way.sources.begin(), way.sources.end(), source) > 0) travel += pad_.travelOf(control);
        }
        return travel;
    };
    return on(binding.plus) - on(binding.minus);
}

std::optional<double> Hands::wheel(std::string_view name) const {
    for (std::size_t k = 0; k < axes_.size(); ++k) {
        if (layout_->axes[k].name == name && axes_[k].byWheel) return axes_[k].wheel;
    }
    return std::nullopt;
}

double Hands::axis(std::string_view name) const {
    for (std::size_t k = 0; k < axes_.size(); ++k) {
        if (layout_->axes[k].name == name) return axes_[k].lever;
    }
    return 0;
}

bool Hands::atRest() const {
    return std::all_of(axes_.begin(), axes_.end(), [](const Axis& axis) { return axis.lever == 0; });
}

void Hands::lendDpad(std::size_t& picked) {
    const auto count = static_cast<int>(layout_->switches.size());
    const int down = moveBy({.pad = PadControl::dpadDown}, {.pad = PadControl::dpadUp}, {}, pad_).presses;
    picked = static_cast<std::size_t>((static_cast<int>(picked) + count + down % count) % count);
    moves_[static_cast<std::size_t>(layout_->switches[picked].which)] =
        moveBy({.pad = PadControl::dpadRight}, {.pad = PadControl::dpadLeft}, {}, pad_);
    takeDpad();
}

void Hands::takeDpad() {
    for (const PadControl way :
         {PadControl::dpadUp, PadControl::dpadDown, PadControl::dpadLeft, PadControl::dpadRight}) {
        pad_.travel[indexOf(way)] = 0;
        std::erase(pad_.pressed, way);
    }
}

void Hands::readSwitches(const KeyboardState& keyboard) {
    for (const SwitchBinding& binding : layout_->switches) {
        const SwitchMove own = moveBy(binding.plus, binding.minus, keyboard, pad_);
        SwitchMove& move = moves_[static_cast<std::size_t>(binding.which)];
        move = {move.presses + own.presses, std::clamp(move.held + own.held, -1, 1)};
    }
    direction_ = std::clamp(direction_ + moveOf(Switch::direction).presses, -1, 1);
}

void Hands::readAxis(Axis& axis, const AxisBinding& binding, const KeyboardState& keyboard, double elapsed) const {
    const double plus = padTravel(binding.plus), minus = padTravel(binding.minus), pedal = padTravel(binding.pedal);
    const int plusKeys = keysDown(binding.plus, keyboard), minusKeys = keysDown(binding.minus, keyboard);
    const int pedalKeys = keysDown(binding.pedal, keyboard);
    axis.waiting = axis.waiting && plus + minus + pedal + plusKeys + minusKeys + pedalKeys > 0;
    if (axis.waiting) return;

    axis.keys = ramped(axis.keys, plusKeys - minusKeys, keyboard, elapsed);
    axis.pedalKeys = ramped(axis.pedalKeys, pedalKeys, keyboard, elapsed);
    // A bumper reverses its track whether or not the trigger is pulled.
    const bool reversed =
        binding.minus.pad && isButton(*binding.minus.pad) && pad_.travel[indexOf(*binding.minus.pad)] > 0;
    const double pad = reversed ? -minus : plus - minus;
    axis.lever = std::clamp(axis.keys + pad + direction_ * (pedal + axis.pedalKeys), -1.0, 1.0);

    // A wheel has the lever from when it is turned until something else takes it, since it may not spring back.
    axis.wheel = wheelTravel(binding);
    const bool handedOver = pressesOf(layout_->actions[static_cast<std::size_t>(Action::demo)], keyboard, pad_) > 0;
    const bool others = axis.lever != 0 || pad_.unplugged || handedOver;
    axis.byWheel = !others && (axis.byWheel || std::abs(axis.wheel - axis.wheelLeftAt) > kNudge);
    if (others) axis.wheelLeftAt = axis.wheel;
    if (axis.byWheel) axis.lever = axis.wheel;
}

double Hands::padTravel(const Binding& binding) const {
    const double own = binding.pad ? padCommand(pad_.travel, *binding.pad, pad_.profile.get(), bindings_.deadZone) : 0;
    return std::max(own, rigTravel(binding, pad_));
}

// A key is on or off, but a lever is not: it leaves rest slowly, so that taps feather it, and returns quickly.
double Hands::ramped(double lever, double keys, const KeyboardState& keyboard, double elapsed) const {
    const double reach = keysDown(bindings_.gentle, keyboard) > 0 ? bindings_.gentleLever : 1.0;
    const double aim = reach * std::clamp(keys, -1.0, 1.0);
    if (lever * aim < 0) return moveToward(lever, 0, elapsed / bindings_.keyFall);
    const bool rising = std::abs(aim) > std::abs(lever);
    return moveToward(lever, aim, elapsed / (rising ? bindings_.keyRise : bindings_.keyFall));
}

void Hands::findRequests(const KeyboardState& keyboard) {
    requests_.clear();
    const auto request = [&](const auto& matches) {
        for (std::size_t k = 0; k < layout_->actions.size(); ++k) {
            const auto action = static_cast<Action>(k);
            if (!isHeld(action) && matches(layout_->actions[k])) requests_.push_back(action);
        }
    };
    for (const Key key : keyboard.pressed) {
        request([&](const Binding& b) { return std::find(b.keys.begin(), b.keys.end(), key) != b.keys.end(); });
    }
    for (const PadControl button : pad_.pressed) request([&](const Binding& b) { return b.pad == button; });
    for (const Source& source : pad_.pressedSources) {
        request([&](const Binding& b) { return std::count(b.sources.begin(), b.sources.end(), source) > 0; });
    }
    const auto count = [&](Action action) {
        return static_cast<int>(std::count(requests_.begin(), requests_.end(), action));
    };
    status_.menus += count(Action::menu);
    status_.mutes += count(Action::mute);
    status_.instructors += count(Action::instructor);
    status_.look.recentres += count(Action::recentre);
}

}  // namespace berm
