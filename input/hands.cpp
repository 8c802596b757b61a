#include "input/hands.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace berm {
namespace {

double keysDown(const Binding& binding, const KeyboardState& keyboard) {
    return static_cast<double>(
        std::count_if(binding.keys.begin(), binding.keys.end(), [&](Key key) { return keyboard.down(key); }));
}

double moveToward(double from, double to, double most) {
    return std::clamp(to, from - most, from + most);
}

}  // namespace

Hands::Hands(Bindings bindings)
    : bindings_(std::move(bindings)), keyLevers_(bindings_.axes.size()), axes_(bindings_.axes.size()) {}

void Hands::update(const KeyboardState& keyboard, const PadState& pad, double elapsed) {
    for (std::size_t k = 0; k < axes_.size(); ++k) {
        keyLevers_[k] = rampedKeyLever(keyLevers_[k], bindings_.axes[k], keyboard, elapsed);
        axes_[k] = std::clamp(keyLevers_[k] + padLever(bindings_.axes[k], pad), -1.0, 1.0);
    }
    findRequests(keyboard, pad);
}

double Hands::axis(std::string_view name) const {
    for (std::size_t k = 0; k < axes_.size(); ++k) {
        if (bindings_.axes[k].name == name) return axes_[k];
    }
    return 0;
}

bool Hands::atRest() const {
    return std::all_of(axes_.begin(), axes_.end(), [](double lever) { return lever == 0; });
}

// The dead zone is each axis's own, so that a stick pushed nearly straight works one lever only. Travel beyond it is
// stretched to 0..1, so that the lever starts without a jump.
double Hands::padLever(const AxisBinding& axis, const PadState& pad) const {
    const auto travel = [&](const Binding& binding) {
        const double raw = binding.pad ? pad.travel[indexOf(*binding.pad)] : 0.0;
        return std::max(0.0, (raw - bindings_.deadZone) / (1 - bindings_.deadZone));
    };
    const double plus = travel(axis.plus), minus = travel(axis.minus);
    // A bumper reverses its track whether or not the trigger is pulled.
    const bool reversed = minus > 0 && axis.minus.pad && isButton(*axis.minus.pad);
    return reversed ? -minus : plus - minus;
}

// A key is on or off, but a lever is not: it leaves rest slowly, so that taps feather it, and returns quickly.
double Hands::rampedKeyLever(double lever, const AxisBinding& axis, const KeyboardState& keyboard,
                             double elapsed) const {
    const double reach = keysDown(bindings_.gentle, keyboard) > 0 ? bindings_.gentleLever : 1.0;
    const double aim = reach * std::clamp(keysDown(axis.plus, keyboard) - keysDown(axis.minus, keyboard), -1.0, 1.0);
    if (lever * aim < 0) return moveToward(lever, 0, elapsed / bindings_.keyFall);
    const bool rising = std::abs(aim) > std::abs(lever);
    return moveToward(lever, aim, elapsed / (rising ? bindings_.keyRise : bindings_.keyFall));
}

void Hands::findRequests(const KeyboardState& keyboard, const PadState& pad) {
    requests_.clear();
    const auto request = [&](const auto& matches) {
        for (std::size_t k = 0; k < bindings_.actions.size(); ++k) {
            if (matches(bindings_.actions[k])) requests_.push_back(static_cast<Action>(k));
        }
    };
    for (const Key key : keyboard.pressed) {
        request([&](const Binding& b) { return std::find(b.keys.begin(), b.keys.end(), key) != b.keys.end(); });
    }
    for (const PadControl button : pad.pressed) request([&](const Binding& b) { return b.pad == button; });
}

}  // namespace berm
