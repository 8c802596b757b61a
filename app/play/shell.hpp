// All that lies between the user and the scenario: the menus, the panels, the cameras, the sound and the settings. It
// says what each frame is to show, and needs no window and no Vulkan.
#pragma once

#include "app/guidance/guidance.hpp"
#include "app/importer/exports.hpp"
#include "app/inspector/inspector.hpp"
#include "app/menu/menu.hpp"
#include "app/play/booth.hpp"
#include "app/play/campus.hpp"
#include "app/play/outfitter.hpp"
#include "app/play/pacing.hpp"
#include "app/play/play_settings.hpp"
#include "app/play/theatre.hpp"
#include "app/ui/panels.hpp"
#include "app/wizard/controls_pages.hpp"
#include "render/common/camera.hpp"
#include "render/common/shot.hpp"

namespace berm {

// Make it on the main thread; after that, any one thread may use it.
class Shell {
public:
    // With `stillMenu`, nothing moves behind the main menu, so that it costs nothing while it waits.
    Shell(const PlaySettings& settings, Clock& clock, Keyboard& keyboard, std::map<Key, std::string> keyCaps,
          bool stillMenu);

    // Obeys what the user has done since the last frame. `camera` is that frame's.
    ShellFrame frame(PixelSize size, const MouseNews& mouse, const render::Camera& camera);

    // The same for the instructor's window, while the preferences ask for it. Call it between frames of the first.
    ShellFrame boothFrame(PixelSize size, const MouseNews& mouse, const KeyboardState& keys);
    Booth& booth();  // made when it is first needed

    // Files that were dropped on the window. Those that come in play wait until it is over.
    void offer(std::vector<std::filesystem::path> files);

    // Once the theatre has finished, and no more frames are to be drawn.
    Parting part();

    Campus& campus() { return campus_; }
    Theatre& theatre() { return theatre_; }
    Menu& menu() { return menu_; }
    Ui& ui() { return ui_; }
    const PlayStatus& status() const { return news_.status; }
    std::string title() const;

    bool muted() const { return muted_; }
    bool quitAsked() const { return quit_; }

    // Whether the user has asked for one since the last call.
    bool takePictureWish() { return std::exchange(pictureWished_, false); }

private:
    SessionSettings watched(SessionSettings common);
    void takeNews();
    void obeyStatus(const PlayStatus& before);
    void toggleMute();
    ImDrawData* layOut(PixelSize size, const UiInput& input, const MenuReading& reading, const render::Camera& camera);
    void layOutPlay(const MenuReading& reading, const render::Camera& camera);
    void obey(const MenuOrders& orders);
    void put(const Outing& outing, Audience audience, bool paused, LessonPlan plan = {});
    void applySettings();

    // shell_scene.cpp
    void obeyHotKeys(MenuReading& reading);
    void shareInput();
    Vec2 cornerOf(PixelSize size) const;  // of the screen that has the panels
    void look(const MenuReading& reading, const MouseNews& mouse, PixelSize size, double elapsed);
    bool onScene(Vec2 at) const;
    void stage(ShellFrame& frame);
    Shot shot() const;

    // shell_school.cpp
    void signIn(const std::string& trainee);
    void begin(const Outing& outing, const Booking& booking, bool paused);
    void enter(Door door);
    void obey(const CampusOrders& orders);
    void followLesson();
    void layOutLesson(PanelChoice& choice);
    void showInstructor();
    void layOutInstructor();
    InstructorNews instructorNews();
    void obey(const InstructorOrders& orders);

    // shell_sites.cpp
    void showImporter(const std::vector<std::filesystem::path>& dropped = {});
    bool mayImport() const;
    void openDropped();
    void beginSoon(const Outing& outing, const Booking& booking);
    void beginAwaited();
    void layOutSitePage(Page page);

    bool inSeat() const { return menu_.page() == Page::play || menu_.page() == Page::pause; }
    bool playing() const { return theatre_.audience() == Audience::user; }

    Clock& clock_;
    Bindings bindings_;
    bool stillMenu_;
    PreferenceFile file_;
    Menu menu_;
    Preferences applied_;
    Ui ui_;
    Panels panels_;
    Overlays firstOverlays_;
    std::optional<Inspector> inspector_;  // made anew for each scenario
    std::optional<Guidance> guidance_;    // likewise

    Sound sound_;
    Gamepads gamepads_;
    ControlsPages controlsPages_;
    InputGate gate_;
    Campus campus_;
    Outfitter outfitter_;
    Theatre theatre_;  // after all that its thread uses

    // A large site is begun only once a frame has said that it is loading.
    struct Awaited {
        Outing outing;
        Booking booking;
        bool announced = false;
    };
    std::optional<Awaited> awaited_;
    std::vector<std::filesystem::path> dropped_;
    AsBuiltPage asBuilt_;

    InstructorPanel instructor_;
    std::unique_ptr<Booth> booth_;
    std::filesystem::path recordTo_;         // for the first that the user plays
    std::filesystem::path recording_;        // of what the theatre has; empty for none
    View lessonView_;                        // that the next exercise begins in
    Weather notedWeather_;                   // as the recording has it
    std::vector<std::string> lateComments_;  // made as the attempt was being filed
    bool resultsShown_ = false, wasHosted_ = false;

    News news_;
    SceneMemory memory_;
    Cameras cameras_, hostedCameras_;
    WallTime lastFrame_;
    RateMeter frameRate_;
    bool quit_ = false, pictureWished_ = false, muted_ = false, recentre_ = false, wasStill_ = false;
};

}  // namespace berm
