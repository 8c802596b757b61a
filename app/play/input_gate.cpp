#include "app/play/input_gate.hpp"

#include <algorithm>
#include <utility>

namespace berm {
namespace {

constexpr std::size_t kMostQueued = 256;
constexpr double kStickSlack = 0.2;

Nav navOf(Key key) {
    static const std::array<std::pair<Key, Nav>, 6> kKeys{{{keyNamed("Up"), Nav::up},
                                                           {keyNamed("Down"), Nav::down},
                                                           {keyNamed("Left"), Nav::left},
                                                           {keyNamed("Right"), Nav::right},
                                                           {keyNamed("Enter"), Nav::accept},
                                                           {keyNamed("Esc"), Nav::back}}};
    const auto* found = std::find_if(kKeys.begin(), kKeys.end(), [&](const auto& own) { return own.first == key; });
    return found == kKeys.end() ? Nav::none : found->second;
}

bool worksMenus(PadControl button) {
    return button == PadControl::a || button == PadControl::b || button >= PadControl::dpadUp;
}

void dropKeys(KeyboardState& keys, bool (*drop)(Key)) {
    std::erase_if(keys.held, drop);
    std::erase_if(keys.pressed, drop);
}

void dropMenuControls(KeyboardState& keys, PadState& pad) {
    dropKeys(keys, [](Key key) { return navOf(key) != Nav::none && navOf(key) != Nav::back; });
    std::erase_if(pad.pressed, worksMenus);
    for (std::size_t k = 0; k < pad.travel.size(); ++k) {
        if (worksMenus(static_cast<PadControl>(k))) pad.travel[k] = 0;
    }
    const auto ofMenus = [](const Source& source) {
        return source.kind == Source::Kind::hat || (source.kind == Source::Kind::button && source.index < 2);
    };
    std::erase_if(pad.pressedSources, ofMenus);
    std::erase_if(pad.live, [&](const SourceTravel& live) { return ofMenus(live.source); });
}

void dropRigAxes(PadState& pad) {
    std::erase_if(pad.live, [](const SourceTravel& live) { return live.source.kind == Source::Kind::axis; });
}

double pushOf(const PadState& pad, PadControl control) {
    const bool stick = control <= PadControl::rightRight;  // the rig's sticks come in the same order
    const double rig = stick ? pad.travelOf(static_cast<RigControl>(indexOf(control))) : 0;
    return std::max(rig, (pad.travel[indexOf(control)] - kStickSlack) / (1 - kStickSlack));
}

}  // namespace

std::vector<NavPress> pressesIn(const KeyboardState& keys) {
    std::vector<NavPress> presses;
    auto typing = keys.typed.begin();
    for (std::size_t k = 0; k <= keys.pressed.size(); ++k) {
        for (; typing != keys.typed.end() && typing->after <= k; ++typing) presses.push_back({.typing = *typing});
        if (k < keys.pressed.size() && navOf(keys.pressed[k]) != Nav::none) presses.push_back({navOf(keys.pressed[k])});
    }
    return presses;
}

void InputGate::queue(Nav nav, bool byPad) {
    if (reading_.presses.size() < kMostQueued) reading_.presses.push_back({nav, byPad});
}

void InputGate::queueKeys(const KeyboardState& keys) {
    for (const NavPress& press : pressesIn(keys)) {
        if (press.nav != Nav::back && reading_.presses.size() < kMostQueued) reading_.presses.push_back(press);
    }
    for (const Key key : keys.pressed) {
        const Nav nav = navOf(key);
        if (nav == Nav::none || nav == Nav::back) continue;
        repeating_ = nav <= Nav::right ? key : 0;
        heldFor_ = 0;
    }
    if (!keys.down(repeating_)) repeating_ = 0;
    heldFor_ += kStep;
    if (repeating_ == 0 || heldFor_ < MenuNavigator::kFirstRepeat) return;
    heldFor_ -= MenuNavigator::kRepeat;
    queue(navOf(repeating_), false);
}

void InputGate::queueMoves(const MenuMoves& m) {
    const std::array made{m.up, m.down, m.left, m.right, m.accept, m.back, m.previous, m.next, m.start};
    for (std::size_t k = 0; k < made.size(); ++k) {
        if (made[k]) queue(static_cast<Nav>(k + 1), true);
    }
}

void InputGate::steerFlight(const KeyboardState& keys, const PadState& pad) {
    using enum PadControl;
    const auto axis = [&](Key more, Key less, PadControl plus, PadControl minus) {
        return (keys.down(more) ? 1 : 0) - (keys.down(less) ? 1 : 0) + pushOf(pad, plus) - pushOf(pad, minus);
    };
    reading_.flight.move = {axis('W', 'S', leftForward, leftBack), axis('D', 'A', leftRight, leftLeft),
                            axis('E', 'Q', rightTrigger, leftTrigger)};
    reading_.flight.rate = {axis(0, 0, rightRight, rightLeft), axis(0, 0, rightForward, rightBack)};
}

// Enter or A leaves the camera where it is and gives the levers back, or takes it up again.
void InputGate::fly(KeyboardState& keys, PadState& pad, bool accept) {
    const auto enter = [](Key key) { return navOf(key) == Nav::accept; };
    if (accept || std::any_of(keys.pressed.begin(), keys.pressed.end(), enter)) reading_.flying = !reading_.flying;
    std::erase(pad.pressed, PadControl::a);
    if (!reading_.flying) return;

    steerFlight(keys, pad);
    dropKeys(keys,
             [](Key key) { return key == 'W' || key == 'S' || key == 'A' || key == 'D' || key == 'Q' || key == 'E'; });
    std::fill_n(pad.travel.begin(), indexOf(PadControl::leftBumper), 0);
    dropRigAxes(pad);
}

void InputGate::read(KeyboardState& keys, PadState& pad) {
    keyboard_.read(keys);
    gamepads_.read(pad);
    const MenuMoves moves = navigator_.update(pad, kStep);

    const std::lock_guard lock(mutex_);
    reading_.touched = reading_.touched || moves.touched || !keys.pressed.empty();
    reading_.byPad = keys.pressed.empty() && (moves.touched || reading_.byPad);
    reading_.keys.held = keys.held;
    if (reading_.keys.pressed.size() < kMostQueued) {
        reading_.keys.pressed.insert(reading_.keys.pressed.end(), keys.pressed.begin(), keys.pressed.end());
    }
    merge(reading_.pad, pad);
    reading_.flight = {};

    // Esc leaves a page or the inspector. Otherwise it stays with the seat, where a second press quits.
    const auto escape = [](Key key) { return navOf(key) == Nav::back; };
    const bool allToPage = share_ >= Share::allToPage, keysToPage = share_ >= Share::keysToPage;
    const bool shared = paused_ || walking_;
    if (share_ != Share::seat || inspecting_) {
        for (auto count = std::count_if(keys.pressed.begin(), keys.pressed.end(), escape); count > 0; --count)
            queue(Nav::back, false);
        dropKeys(keys, escape);
    }
    if (keysToPage || shared) {
        queueKeys(keys);
    } else {
        repeating_ = 0;
    }
    if (share_ == Share::allToFlight) {
        steerFlight(keys, pad);
        MenuMoves buttons = moves;
        buttons.up = buttons.down = buttons.left = buttons.right = false;
        queueMoves(buttons);
    } else if (allToPage || paused_ || (walking_ && share_ == Share::seat)) {
        queueMoves(moves);
    } else {
        navigator_.ignoreHeld();
    }
    // The push that chose Resume must not swing the machine.
    if (navigator_.stillChoosing()) dropRigAxes(pad);
    if (keysToPage) keys = {};
    if (allToPage) {
        pad = {.name = pad.name, .profile = pad.profile};
    } else if (shared) {
        dropMenuControls(keys, pad);
    } else if (freeView_) {
        fly(keys, pad, moves.accept);
    }
}

void InputGate::follow(const PlayStatus& status) {
    paused_ = status.paused && (status.panelsShown || status.inspectorShown);
    inspecting_ = status.inspectorShown;
    walking_ = status.walking;
    const bool free = status.view == View::free;
    const std::lock_guard lock(mutex_);
    if (std::exchange(freeView_, free) != free) reading_.flying = free;
}

void InputGate::share(Share share) {
    const std::lock_guard lock(mutex_);
    share_ = share;
}

MenuReading InputGate::take() {
    const std::lock_guard lock(mutex_);
    MenuReading taken = reading_;
    reading_.presses.clear();
    reading_.touched = false;
    reading_.keys.pressed.clear();
    clearEvents(reading_.pad);
    return taken;
}

}  // namespace berm
