// The part of the shell that shares out the devices, turns the cameras, and says which scene is seen.
#include <algorithm>

#include "app/play/shell.hpp"
#include "input/personal.hpp"

namespace berm {

// They work on any page, and do not end the attract mode. In play and in its pause, the seat hears all but the first.
void Shell::obeyHotKeys(MenuReading& reading) {
    static const Key kFullScreen = keyNamed("F11");
    const auto does = [&](Key key, Action action) {
        const Binding& binding =
            status().layout ? status().layout->actions[static_cast<std::size_t>(action)] : bindings_.of(action);
        return std::find(binding.keys.begin(), binding.keys.end(), key) != binding.keys.end();
    };
    const bool onPage = !inSeat() && menu_.page() != Page::instructor;
    std::size_t hot = 0;
    for (const Key key : reading.keys.pressed) {
        if (ui_.typing() && nameOf(key).size() == 1) continue;
        const bool picture = does(key, Action::screenshot), mute = does(key, Action::mute);
        if (key == kFullScreen) menu_.preferences.fullScreen = !menu_.preferences.fullScreen;
        if (picture && onPage) pictureWished_ = true;
        if (mute && onPage && menu_.page() != Page::controls) toggleMute();
        if (picture || mute || key == kFullScreen) ++hot;
    }
    if (hot > 0 && hot == reading.keys.pressed.size()) reading.touched = false;
}

void Shell::shareInput() {
    using enum InputGate::Share;
    if (inSeat()) return gate_.share(seat);
    if (menu_.page() == Page::instructor) return gate_.share(instructor_.typing() ? keysToPage : escapeToPage);
    gate_.share(campus_.flying() && !ui_.typing() ? allToFlight : allToPage);
}

Vec2 Shell::cornerOf(PixelSize size) const {
    const int leftScreen = applied_.screens == 3 ? size.width / 3 : 0;
    return {leftScreen, 0};
}

void Shell::look(const MenuReading& reading, const MouseNews& mouse, PixelSize size, double elapsed) {
    const std::optional<View> hosted = campus_.view();
    if (!hosted && !inSeat() && menu_.page() != Page::instructor) return;
    const auto& hands = status().hands.look;
    LookInput input = reading.flight;
    input.rate = {input.rate[0] + hands.right, input.rate[1] + hands.up};
    input.back = hands.back;
    input.recentre = std::exchange(recentre_, false);
    (hosted ? hostedCameras_ : cameras_)
        .turn(hosted.value_or(status().view), input, mouse, size, elapsed,
              [&](Vec2 at) { return onScene(at - cornerOf(size)); });
}

bool Shell::onScene(Vec2 at) const {
    return status().inspectorShown && menu_.page() == Page::play ? !inspector_->covers(at) : !ui_.covers(at);
}

// The theatre's scene is remembered while another is shown in its place.
void Shell::stage(ShellFrame& frame) {
    const bool restarted = std::exchange(news_.restarted, false);
    frame.snapshots = std::exchange(news_.snapshots, {});
    if (restarted) memory_ = {};
    for (const Snapshot& snapshot : frame.snapshots) memory_.accept(snapshot);
    if (booth_) booth_->follow(restarted || !applied_.instructorWindow, frame.snapshots);

    const bool hosted = campus_.reviewing() != nullptr, changed = std::exchange(wasHosted_, hosted) != hosted;
    if (changed && !playing()) theatre_.post([still = hosted || stillMenu_](Session& s) { s.setPaused(still); });
    if (hosted) {
        if (changed) hostedCameras_ = {};
        frame = campus_.takeScene(frame.panels, hostedCameras_);
        frame.shot.screens = applied_.screens;
        return;
    }
    if (restarted || changed) frame.restart = theatre_.model();
    if (changed) frame.snapshots = memory_.whole();
    frame.shot = shot();
}

Shot Shell::shot() const {
    Shot shot{.view = status().view,
              .adjustment = cameras_.of(status().view),
              .weather = menu_.weather,
              .overlays = status().exam ? Overlays() : inspector_->overlays(status()),
              .screens = applied_.screens,
              .blend = news_.blend(clock_.now()),
              .aids = status().lesson ? status().lesson->aids : nullptr};
    if (playing()) guidance_->addTo(shot, status());
    if (theatre_.audience() == Audience::menu) {
        shot.adjustment = kLookBehindMenu;
        shot.overlays.covered = kCoveredByMenu;
    }
    // With no seat, the outside views of the attract mode take in all the machines.
    if (theatre_.audience() != Audience::attract) shot.adjustment.seat = status().seat;
    shot.adjustment.sae = status().layout && patternOf(*status().layout) == Pattern::sae;
    return shot;
}

}  // namespace berm
