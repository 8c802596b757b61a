#include "app/play/shell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <utility>

#include "input/personal.hpp"

namespace berm {
namespace {

constexpr double kKeyShownFor = 20;    // at first, in simulated seconds
constexpr double kLongestLook = 0.25;  // that one slow frame may turn the camera for, s

Preferences withFlags(Preferences preferences, const PlaySettings& settings) {
    preferences.quality = settings.quality.value_or(preferences.quality);
    preferences.fullScreen = settings.fullScreen.value_or(preferences.fullScreen);
    preferences.screens = settings.screens.value_or(preferences.screens);
    return preferences;
}

}  // namespace

Shell::Shell(const PlaySettings& settings, Clock& clock, Keyboard& keyboard, std::map<Key, std::string> keyCaps,
             bool stillMenu)
    : clock_(clock),
      bindings_(settings.session.bindings),
      stillMenu_(stillMenu),
      file_(settings.userFolder),
      menu_(settings.userFolder, withFlags(file_.load(), settings)),
      applied_(menu_.preferences),
      panels_(bindings_, std::move(keyCaps)),
      firstOverlays_(settings.overlays),
      controlsPages_(gamepads_, bindings_, settings.userFolder),
      gate_(keyboard, gamepads_),
      theatre_(settings.session, clock, gate_, gamepads_, sound_),
      lastFrame_(clock.now()),
      frameRate_(lastFrame_, 0) {
    if (!sound_.note().empty()) fmt::print(stderr, "berm: {}\n", sound_.note());
    const SessionSettings& first = settings.session;
    if (settings.opening == Opening::scenario) {
        menu_.weather = first.scenario.weather;
        put({first.scenario, first.operatorKind, first.seat, first.view}, Audience::user, first.startPaused);
        adjustments_.at(static_cast<std::size_t>(first.view)) = settings.look;
    }
    if (settings.opening == Opening::menu) menu_.goHome();
    if (settings.opening == Opening::attract) menu_.startAttract();
    obey(menu_.takeOrders());
    menu_.weather = settings.weather.value_or(menu_.weather);
    menu_.weather.hour = settings.hour.value_or(menu_.weather.hour);
    applySettings();
    menu_.prepare(ui_);
}

std::string Shell::title() const {
    return playing() && !theatre_.model()->name.empty() ? "Berm: " + theatre_.model()->name : "Berm";
}

void Shell::put(const Outing& outing, Audience audience, bool paused) {
    theatre_.put(outing, audience, paused);
    inspector_.emplace(outing.scenario.model,
                       audience == Audience::user ? std::exchange(firstOverlays_, {}) : Overlays());
    adjustments_ = {};
    news_ = {};
    takeNews();
}

void Shell::takeNews() {
    News later = theatre_.takeNews();
    if (!later.restarted) {
        later.snapshots.insert(later.snapshots.begin(), std::make_move_iterator(news_.snapshots.begin()),
                               std::make_move_iterator(news_.snapshots.end()));
    }
    later.restarted = later.restarted || news_.restarted;
    obeyStatus(std::exchange(news_, std::move(later)).status);
}

// The seat counts the presses of what it cannot do itself.
void Shell::obeyStatus(const PlayStatus& before) {
    const PlayStatus& now = status();
    pictureWished_ = pictureWished_ || now.picturesAskedFor > before.picturesAskedFor;
    recentre_ = recentre_ || now.hands.look.recentres > before.hands.look.recentres;
    if (now.notices > before.notices) menu_.tell(now.notice);
    if (now.hands.menus > before.hands.menus) {
        theatre_.post([](Session& session) {
            const bool wasUp = pauseMenuShown(session.status());
            if (!session.status().panelsShown) session.request(Action::panel);
            session.showInspector(false);
            session.setPaused(!wasUp);
        });
    }
    if (now.hands.mutes > before.hands.mutes && (now.hands.mutes - before.hands.mutes) % 2 == 1) toggleMute();
}

void Shell::toggleMute() {
    muted_ = !muted_;
    menu_.tell(muted_ ? "Sound off" : "Sound on");
}

// They work on any page, and do not end the attract mode. In play and in its pause, the seat hears all but the first.
void Shell::obeyHotKeys(MenuReading& reading) {
    static const Key kFullScreen = keyNamed("F11");
    const auto does = [&](Key key, Action action) {
        const Binding& binding =
            status().layout ? status().layout->actions[static_cast<std::size_t>(action)] : bindings_.of(action);
        return std::find(binding.keys.begin(), binding.keys.end(), key) != binding.keys.end();
    };
    const bool onPage = menu_.page() != Page::play && menu_.page() != Page::pause;
    std::size_t hot = 0;
    for (const Key key : reading.keys.pressed) {
        const bool picture = does(key, Action::screenshot), mute = does(key, Action::mute);
        if (key == kFullScreen) menu_.preferences.fullScreen = !menu_.preferences.fullScreen;
        if (picture && onPage) pictureWished_ = true;
        if (mute && onPage && menu_.page() != Page::controls) toggleMute();
        if (picture || mute || key == kFullScreen) ++hot;
    }
    if (hot > 0 && hot == reading.keys.pressed.size()) reading.touched = false;
}

// One layout for each press, and a last one with none, which shows the outcome.
std::vector<UiInput> Shell::passesFor(const MenuReading& reading, const MouseNews& mouse, PixelSize size) const {
    const int leftScreen = applied_.screens == 3 ? size.width / 3 : 0;
    const Vec2 corner(leftScreen, 0);
    UiInput rest{.byPad = reading.byPad, .mouseDown = mouse.down, .elapsed = 0};
    if (mouse.at) rest.mouse = *mouse.at - corner;

    std::vector<UiInput> passes;
    for (const NavPress& press : reading.presses) {
        passes.push_back(rest);
        passes.back().nav = press.nav;
        passes.back().byPad = press.byPad;
        passes.back().typed = press.typing.text;
        passes.back().edit = press.typing.edit;
    }
    for (const MouseNews::Change& change : mouse.changes) {
        passes.push_back(
            {.mouse = change.at - corner, .mouseDown = change.down, .mousePressed = change.down, .elapsed = 0});
        if (change.click) passes.back().sceneClick = change.at - corner;
    }
    if (passes.empty() && (reading.touched || mouse.any())) passes.push_back(rest);
    if (mouse.moved || mouse.wheel != 0) {
        passes.push_back(rest);
        passes.back().mouseMoved = mouse.moved;
        passes.back().wheel = mouse.wheel;
    }
    passes.push_back(rest);
    return passes;
}

ShellFrame Shell::frame(PixelSize size, const MouseNews& mouse, const render::Camera& camera) {
    const WallTime now = clock_.now();
    const double elapsed = toSeconds(now - std::exchange(lastFrame_, now));
    frameRate_.count(now);
    MenuReading reading = gate_.take();
    takeNews();
    obeyHotKeys(reading);
    reading.touched = reading.touched || mouse.any();

    std::vector<UiInput> passes = passesFor(reading, mouse, size);
    passes.front().elapsed = elapsed;
    const Page pageBefore = menu_.page();
    const std::size_t messages = menu_.messageCount();
    ShellFrame frame;
    for (const UiInput& input : passes) {
        frame.panels = layOut(size, input, reading, camera);
        // What was pressed is heard once.
        reading.touched = false;
        reading.keys.pressed.clear();
        clearEvents(reading.pad);
    }
    if (passes.size() == 1 && menu_.page() != pageBefore)
        frame.panels = layOut(size, {.byPad = reading.byPad, .elapsed = 0}, reading, camera);
    look(reading, mouse, size, elapsed);
    sound_.listenFrom({camera.eye, camera.right(), status().view == View::cab});

    if (std::exchange(news_.restarted, false)) frame.restart = theatre_.model();
    frame.snapshots = std::exchange(news_.snapshots, {});
    frame.shot = shot();
    const bool still = stillMenu_ && theatre_.audience() == Audience::menu && menu_.page() != Page::controls &&
                       passes.size() == 1 && !frame.restart && messages == menu_.messageCount();
    frame.still = std::exchange(wasStill_, still) && still;
    return frame;
}

ImDrawData* Shell::layOut(PixelSize size, const UiInput& given, const MenuReading& reading,
                          const render::Camera& camera) {
    UiInput input = given;
    if (input.sceneClick && !onScene(*input.sceneClick)) input.sceneClick.reset();
    if (status().armed && (input.nav != Nav::none || input.mousePressed)) {
        theatre_.post([](Session& session) { session.setPaused(session.status().paused); });
    }
    menu_.prepare(ui_);
    ui_.begin(size, input, applied_.screens);
    const Page page = menu_.page();
    menu_.layOut(ui_, {.status = playing() ? &status() : nullptr,
                       .touched = reading.touched,
                       .escape = !input.byPad,
                       .resumeKey = panels_.keyFor(Action::pause, status()),
                       .quitKey = panels_.keyFor(Action::quit, status()),
                       .restartKey = panels_.keyFor(Action::restart, status())});
    if (page == Page::controls && !controlsPages_.draw(ui_, reading.pad, reading.keys, input.elapsed)) menu_.close();
    if (page != Page::controls && menu_.page() == Page::controls && status().layout)
        controlsPages_.show(status().layout->name);
    if (playing() && (menu_.page() == Page::play || menu_.page() == Page::pause)) layOutPlay(reading, camera);
    if (!playing() && page != Page::controls && !reading.pad.notice.empty()) ui_.message(reading.pad.notice, true);
    menu_.drawMessages(ui_);
    ImDrawData* data = ui_.end();
    obey(menu_.takeOrders());
    applySettings();
    return data;
}

void Shell::layOutPlay(const MenuReading& reading, const render::Camera& camera) {
    const InspectorOrders orders = inspector_->layOut(ui_, status(), camera, frameRate_.rate());
    if (!orders.empty()) theatre_.post([orders](Session& session) { session.carryOut(orders); });

    const bool paused = menu_.page() == Page::pause;
    const bool novice = status().driver == Driver::user && status().gauges.time < kKeyShownFor &&
                        status().restarts == 0 && status().view != View::cab;
    KeyPart key = applied_.keyShown == KeyShown::atFirst && novice ? KeyPart::hands : KeyPart::none;
    if (paused || applied_.keyShown == KeyShown::always) key = KeyPart::whole;
    panels_.draw(ui_, status(),
                 {theatre_.model()->name, key, paused ? Menu::kSideWidth : 0, reading.flying,
                  inspector_->overlays(status()), theatre_.model().get()});
}

void Shell::obey(const MenuOrders& orders) {
    if (orders.play) put(*orders.play, Audience::user, false);
    if (orders.show && menu_.page() == Page::attract) put(*orders.show, Audience::attract, false);
    if (orders.show && menu_.page() != Page::attract) {
        Outing backdrop = *orders.show;
        backdrop.view = kViewBehindMenu;
        put(backdrop, Audience::menu, stillMenu_);
    }
    if (orders.view) {
        news_.status.view = *orders.view;
        theatre_.post([view = *orders.view](Session& session) { session.setView(view); });
    }
    if (orders.seat) theatre_.post([seat = *orders.seat](Session& session) { session.moveToSeat(seat); });
    if (orders.toggleDemo) theatre_.post([](Session& session) { session.request(Action::demo); });
    if (orders.inspect) theatre_.post([](Session& session) { session.showInspector(true); });
    if (orders.resume) theatre_.post([](Session& session) { session.setPaused(false); });
    if (orders.restart) theatre_.post([](Session& session) { session.restart(); });
    quit_ = quit_ || orders.quit;
    gate_.giveAllToPage(menu_.page() != Page::play && menu_.page() != Page::pause);
}

void Shell::applySettings() {
    if (menu_.preferences != applied_) file_.save(applied_, menu_.preferences);
    if (muted_ && menu_.preferences.volume != applied_.volume) toggleMute();
    applied_ = menu_.preferences;
    ui_.setTextSize(applied_.textSize);
    sound_.setVolumes({.master = muted_ ? 0 : applied_.volume, .alarms = applied_.alarms});
    sound_.setWeather(menu_.weather);
    theatre_.setRumble(applied_.rumble);
    if (std::string note = controlsPages_.takeMessage(); !note.empty()) menu_.warn(std::move(note));
    for (std::string& note : file_.takeNotes()) menu_.warn(std::move(note));
    for (const std::string& warning : menu_.takeWarnings()) fmt::print(stderr, "berm: {}\n", warning);
}

void Shell::look(const MenuReading& reading, const MouseNews& mouse, PixelSize size, double elapsed) {
    if (menu_.page() != Page::play && menu_.page() != Page::pause) return;
    const int leftScreen = applied_.screens == 3 ? size.width / 3 : 0;
    const Vec2 corner(leftScreen, 0);
    const auto& hands = status().hands.look;
    LookInput input = reading.flight;
    input.rate = {input.rate[0] + hands.right, input.rate[1] + hands.up};
    input.back = hands.back;
    input.recentre = std::exchange(recentre_, false) || mouse.middleClick;
    if (onScene(mouse.dragFrom - corner)) input.drag = {mouse.drag.x / size.height, -mouse.drag.y / size.height};
    if (onScene(mouse.at.value_or(corner) - corner)) input.notches = mouse.wheel;
    CameraAdjustment& adjustment = adjustments_.at(static_cast<std::size_t>(status().view));
    adjustment = looked(adjustment, status().view, input, std::min(elapsed, kLongestLook));
}

bool Shell::onScene(Vec2 at) const {
    return status().inspectorShown && menu_.page() == Page::play ? !inspector_->covers(at) : !ui_.covers(at);
}

Shot Shell::shot() const {
    Shot shot{.view = status().view,
              .adjustment = adjustments_.at(static_cast<std::size_t>(status().view)),
              .weather = menu_.weather,
              .overlays = inspector_->overlays(status()),
              .screens = applied_.screens,
              .blend = news_.blend(clock_.now())};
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
