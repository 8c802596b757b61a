#include "input/hands.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace berm {
namespace {

int keysDown(const Binding& binding, const KeyboardState& keyboard) {
    return static_cast<int>(
        std::count_if(binding.keys.begin(), binding.keys.end(), [&](Key key) { return keyboard.down(key); }));
}

int pressesOf(const Binding& binding, const KeyboardState& keyboard, const PadState& pad) {
    auto presses = std::count(pad.pressed.begin(), pad.pressed.end(), binding.pad);
    for (const Key key : binding.keys) presses += std::count(keyboard.pressed.begin(), keyboard.pressed.end(), key);
    return static_cast<int>(presses);
}

SwitchMove moveBy(const Binding& plus, const Binding& minus, const KeyboardState& keyboard, const PadState& pad) {
    const auto held = [&](const Binding& binding) {
        const bool button = binding.pad && pad.travel[indexOf(*binding.pad)] > 0;
        return button || keysDown(binding, keyboard) > 0 || pressesOf(binding, keyboard, pad) > 0 ? 1 : 0;
    };
    return {pressesOf(plus, keyboard, pad) - pressesOf(minus, keyboard, pad), held(plus) - held(minus)};
}

double moveToward(double from, double to, double most) {
    return std::clamp(to, from - most, from + most);
}

}  // namespace

Hands::Hands(Bindings bindings)
    : bindings_(std::move(bindings)), layout_(bindings_.layouts.at(0)), axes_(layout_.axes.size()) {}

void Hands::moveTo(Layout layout) {
    layout_ = std::move(layout);
    // Before the first reading, nothing can be left over from another machine.
    axes_.assign(layout_.axes.size(), {.waiting = everRead_});
    moves_ = {};
    direction_ = 1;
    picked_.reset();
}

void Hands::update(const KeyboardState& keyboard, const PadState& pad, double elapsed) {
    everRead_ = true;
    pad_ = pad;
    moves_ = {};
    if (pressesOf(bindings_.of(Action::switches), keyboard, pad) > 0 && !layout_.switches.empty()) {
        picked_ = picked_ ? std::nullopt : std::optional<std::size_t>(0);
    }
    if (picked_) lendDpad(*picked_);
    readSwitches(keyboard);
    for (std::size_t k = 0; k < axes_.size(); ++k) readAxis(axes_[k], layout_.axes[k], keyboard, elapsed);
    findRequests(keyboard);
}

double Hands::axis(std::string_view name) const {
    for (std::size_t k = 0; k < axes_.size(); ++k) {
        if (layout_.axes[k].name == name) return axes_[k].lever;
    }
    return 0;
}

bool Hands::atRest() const {
    return std::all_of(axes_.begin(), axes_.end(), [](const Axis& axis) { return axis.lever == 0; });
}

void Hands::lendDpad(std::size_t& picked) {
    const auto count = static_cast<int>(layout_.switches.size());
    const int down = moveBy({.pad = PadControl::dpadDown}, {.pad = PadControl::dpadUp}, {}, pad_).presses;
    picked = static_cast<std::size_t>((static_cast<int>(picked) + count + down % count) % count);
    moves_[static_cast<std::size_t>(layout_.switches[picked].which)] =
        moveBy({.pad = PadControl::dpadRight}, {.pad = PadControl::dpadLeft}, {}, pad_);
    for (const PadControl way :
         {PadControl::dpadUp, PadControl::dpadDown, PadControl::dpadLeft, PadControl::dpadRight}) {
        pad_.travel[indexOf(way)] = 0;
        std::erase(pad_.pressed, way);
    }
}

void Hands::readSwitches(const KeyboardState& keyboard) {
    for (const SwitchBinding& binding : layout_.switches) {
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
    const bool reversed = minus > 0 && binding.minus.pad && isButton(*binding.minus.pad);
    const double pad = reversed ? -minus : plus - minus;
    axis.lever = std::clamp(axis.keys + pad + direction_ * (pedal + axis.pedalKeys), -1.0, 1.0);
}

// The dead zone is each axis's own, so that a stick pushed nearly straight works one lever only. Travel beyond it is
// stretched to 0..1, so that the lever starts without a jump.
double Hands::padTravel(const Binding& binding) const {
    const double raw = binding.pad ? pad_.travel[indexOf(*binding.pad)] : 0.0;
    return std::max(0.0, (raw - bindings_.deadZone) / (1 - bindings_.deadZone));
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
        for (std::size_t k = 0; k < bindings_.actions.size(); ++k) {
            if (matches(bindings_.actions[k])) requests_.push_back(static_cast<Action>(k));
        }
    };
    for (const Key key : keyboard.pressed) {
        request([&](const Binding& b) { return std::find(b.keys.begin(), b.keys.end(), key) != b.keys.end(); });
    }
    for (const PadControl button : pad_.pressed) request([&](const Binding& b) { return b.pad == button; });
}

}  // namespace berm
