#include "app/play/shell.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "app/files/std_error.hpp"
#include "app/play/last_words.hpp"

namespace berm {
namespace {

constexpr double kKeyShownFor = 20;  // at first, in simulated seconds

Preferences withFlags(Preferences preferences, const PlaySettings& settings) {
    preferences.quality = settings.quality.value_or(preferences.quality);
    preferences.fullScreen = settings.fullScreen.value_or(preferences.fullScreen);
    preferences.screens = settings.screens.value_or(preferences.screens);
    preferences.instructorWindow = preferences.instructorWindow || settings.instructorWindow;
    preferences.soilDetail = settings.detail.value_or(preferences.soilDetail);
    return preferences;
}

// In an exercise, that is at the start of each step in which levers are worked.
bool isNovice(const PlayStatus& status) {
    if (!status.lesson)
        return status.driver == Driver::user && status.gauges.time < kKeyShownFor && status.restarts == 0;
    const LessonStatus& lesson = *status.lesson;
    return !status.exam && !lesson.walk && lesson.now().kind != Step::Kind::startUp && lesson.stepAge < kKeyShownFor;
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
      campus_(settings.dataFolder, settings.session.threads, settings.backend),
      outfitter_(settings.backend, *settings.hardware),
      theatre_(watched(settings.session), clock, gate_, gamepads_, sound_),
      asBuilt_(settings.dataFolder,
               [this](const AsBuiltPage::WorldReader& read) {
                   theatre_.post([read](Session& session) { read(session.world()); });
               }),
      recordTo_(settings.recordTo),
      lessonView_(settings.session.view),
      lastFrame_(clock.now()),
      frameRate_(lastFrame_, 0) {
    if (!sound_.note().empty()) printAside(sound_.note());
    if (std::string words = takeLastWords(settings.userFolder); !words.empty()) menu_.warn(std::move(words));
    const SessionSettings& first = settings.session;
    if (!settings.trainee.empty()) signIn(settings.trainee);
    if (settings.opening == Opening::scenario) {
        const Outing outing{first.scenario, first.operatorKind, first.seat, first.view};
        const LessonMode mode = first.operatorKind == OperatorKind::demo ? LessonMode::demonstration : first.plan.mode;
        begin(outing, {.scenario = first.scenario, .mode = mode, .trial = theatre_.piped()}, first.startPaused);
        cameras_.of(status().view) = settings.look;
    }
    if (settings.opening == Opening::menu) menu_.goHome();
    if (settings.opening == Opening::attract) menu_.startAttract();
    if (settings.replay) {
        campus_.review(settings.replay, {.paused = first.startPaused, .view = first.view});
        menu_.open(Page::campus);
        if (settings.replay->choice.missed) menu_.warn(asSentence(settings.replay->choice.line()));
    }
    obey(menu_.takeOrders());
    menu_.weather = settings.weather.value_or(menu_.weather);
    menu_.weather.hour = settings.hour.value_or(menu_.weather.hour);
    applySettings();
    menu_.prepare(ui_);
}

SessionSettings Shell::watched(SessionSettings common) {
    common.onDeviceFault = [this](std::string notice) {
        outfitter_.loseDevice();
        campus_.registrar().warn(std::move(notice));
    };
    common.onRecordingFault = [this](std::string problem) { campus_.registrar().warn(std::move(problem)); };
    return common;
}

std::string Shell::title() const {
    if (resultsShown_) return "Berm: results";
    return playing() && !theatre_.model()->name.empty() ? "Berm: " + theatre_.model()->name : "Berm";
}

void Shell::put(const Outing& outing, Audience audience, bool paused, LessonPlan plan) {
    // A program's run is the window's only one, so to leave it is to quit.
    if (theatre_.piped() && playing()) {
        quit_ = true;
        return;
    }
    const std::filesystem::path recording = plan.recording ? plan.recording->file : "";
    theatre_.put(outing, audience, paused, std::move(plan));
    recording_ = recording;
    inspector_.emplace(outing.scenario.model,
                       audience == Audience::user ? std::exchange(firstOverlays_, {}) : Overlays());
    guidance_.emplace(outing.scenario);
    cameras_ = {};
    notedWeather_ = menu_.weather;
    resultsShown_ = false;
    lateComments_.clear();
    news_ = {};
    takeNews();
}

void Shell::takeNews() {
    News later = theatre_.takeNews();
    if (later.restarted) guidance_->restart();
    for (const Snapshot& snapshot : later.snapshots) guidance_->accept(snapshot);
    guidance_->follow(later.status);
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
    if (now.hands.instructors > before.hands.instructors)
        menu_.page() == Page::instructor ? menu_.close() : showInstructor();
    if (now.hands.mutes > before.hands.mutes && (now.hands.mutes - before.hands.mutes) % 2 == 1) toggleMute();
}

void Shell::toggleMute() {
    muted_ = !muted_;
    menu_.tell(muted_ ? "Sound off" : "Sound on");
}

ShellFrame Shell::frame(PixelSize size, const MouseNews& mouse, const render::Camera& camera) {
    const WallTime now = clock_.now();
    const double elapsed = toSeconds(now - std::exchange(lastFrame_, now));
    frameRate_.count(now);
    MenuReading reading = gate_.take();
    beginAwaited();
    takeNews();
    followLesson();
    obeyHotKeys(reading);
    reading.touched = reading.touched || mouse.any();

    std::vector<UiInput> passes = passesFor(reading, mouse, cornerOf(size));
    passes.front().elapsed = elapsed;
    const Page pageBefore = menu_.page();
    const std::size_t messages = menu_.messageCount();
    const int atlas = ui_.atlas().revision();
    openDropped();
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

    stage(frame);
    const bool stirred = campus_.takeStir() || awaited_;
    const bool still = stillMenu_ && !stirred && theatre_.audience() == Audience::menu &&
                       menu_.page() != Page::controls && passes.size() == 1 && !frame.restart &&
                       messages == menu_.messageCount() && !campus_.reviewing() && atlas == ui_.atlas().revision();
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
    menu_.prepare(ui_, campus_.pictures());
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
    const CampusOrders campus = page == Page::campus ? campus_.layOut(ui_) : CampusOrders();
    if (page == Page::instructor) layOutInstructor();
    layOutSitePage(page);
    if (playing() && inSeat()) layOutPlay(reading, camera);
    if (!playing() && page != Page::controls && !reading.pad.notice.empty()) ui_.message(reading.pad.notice, true);
    menu_.drawMessages(ui_);
    ImDrawData* data = ui_.end();
    obey(campus);
    obey(menu_.takeOrders());
    applySettings();
    return data;
}

void Shell::layOutPlay(const MenuReading& reading, const render::Camera& camera) {
    const InspectorOrders orders = inspector_->layOut(ui_, status(), camera, frameRate_.rate());
    if (!orders.empty()) theatre_.post([orders](Session& session) { session.carryOut(orders); });

    const bool paused = menu_.page() == Page::pause;
    const bool atFirst = applied_.keyShown == KeyShown::atFirst && isNovice(status()) && status().view != View::cab;
    KeyPart key = atFirst ? KeyPart::hands : KeyPart::none;
    if (paused || applied_.keyShown == KeyShown::always) key = KeyPart::whole;
    PanelChoice choice{theatre_.model()->name,         key,
                       paused ? Menu::kSideWidth : 0,  reading.flying,
                       inspector_->overlays(status()), theatre_.model().get()};
    if (status().lesson && !paused) layOutLesson(choice);
    const ControlsKey controls = panels_.key(status());
    guidance_->draw(ui_, panels_.draw(ui_, status(), choice), status(), &controls);
}

void Shell::obey(const MenuOrders& orders) {
    if (orders.play) beginSoon(*orders.play, {.scenario = orders.play->scenario});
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
    if (orders.toggleDemo) theatre_.post([](Session& session) { session.toggleDemo(); });
    if (orders.inspect) theatre_.post([](Session& session) { session.showInspector(true); });
    if (orders.resume) theatre_.post([](Session& session) { session.setPaused(false); });
    if (orders.restart) theatre_.post([](Session& session) { session.restart(); });
    quit_ = quit_ || orders.quit;
    if (orders.endAttempt) theatre_.post([](Session& session) { session.endAttempt(); });
    if (orders.door) enter(*orders.door);
    if (orders.instructor) showInstructor();
    shareInput();
}

void Shell::applySettings() {
    if (menu_.preferences != applied_) file_.save(applied_, menu_.preferences);
    if (muted_ && menu_.preferences.volume != applied_.volume) toggleMute();
    applied_ = menu_.preferences;
    ui_.setTextSize(applied_.textSize);
    sound_.setVolumes({.master = muted_ ? 0 : applied_.volume, .alarms = applied_.alarms});
    sound_.setWeather(menu_.weather);
    if (playing() && std::exchange(notedWeather_, menu_.weather) != menu_.weather)
        theatre_.post([weather = menu_.weather](Session& session) { session.noteWeather(weather); });
    // Those that come as the window closes would never be read in it, and are left for part().
    if (!theatre_.finished()) {
        for (Registrar::Note& note : campus_.registrar().takeNotes())
            note.warning ? menu_.warn(std::move(note.text)) : menu_.tell(std::move(note.text));
    }
    menu_.soilInUse = playing() ? outfitter_.describe(*theatre_.model()) : "";
    theatre_.setRumble(applied_.rumble);
    if (std::string note = controlsPages_.takeMessage(); !note.empty()) menu_.warn(std::move(note));
    if (std::string note = sound_.checkDevice(); !note.empty()) menu_.warn(std::move(note));
    for (std::string& note : file_.takeNotes()) menu_.warn(std::move(note));
    for (const std::string& warning : menu_.takeWarnings()) printAside(warning);
}

}  // namespace berm
