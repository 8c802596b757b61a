#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "app/hardware/hardware.hpp"
#include "app/hardware/wishes.hpp"
#include "app/play/clock.hpp"
#include "app/play/session.hpp"
#include "render/common/devices.hpp"
#include "render/common/picture.hpp"

namespace berm {

class Recording;
class WindowRenderer;

struct FinishedFrame {
    const Picture& picture;
    WallTime finished;  // by the device
    const WindowRenderer& renderer;
};

struct DrawSettings {
    RenderOptions render;                  // its quality is not used: see PlaySettings
    std::optional<double> frameRateLimit;  // 1/s; with none, as the display allows
    std::filesystem::path lastFrame;       // a PNG file for the last frame; empty for none
    std::filesystem::path pictureFolder;   // for the pictures that the user takes; empty for the working one

    // If given, every frame is waited for and read back, and this is called on the drawing thread.
    std::function<void(const FinishedFrame&)> afterFrame;
};

enum class Opening { scenario, menu, attract };

struct PlaySettings {
    SessionSettings session;  // its `threads` may be 0, for playThreads(). Only Opening::scenario needs its scenario
    DrawSettings drawing;
    PixelSize size{1280, 720};
    Opening opening = Opening::scenario;
    std::filesystem::path userFolder;         // see configFolder(); empty to read and keep nothing
    std::filesystem::path dataFolder;         // see userDataFolder(); likewise
    std::string trainee;                      // a name or an ID; empty for the guest
    std::filesystem::path recordTo;           // empty for only the records' own recordings
    std::shared_ptr<const Recording> replay;  // to open over the main menu

    // If given, it is asked every few milliseconds once the window is open. Play then ends as if that were closed.
    std::function<bool()> stopAsked;

    // These win over the user's settings, and are not saved.
    std::optional<Quality> quality;
    std::optional<bool> fullScreen;
    std::optional<int> screens;
    bool instructorWindow = false;
    std::optional<DetailWish> detail;

    BackendWish backend = Backend::cpu;
    const Hardware* hardware = &thisComputer();

    // For what is shown first.
    std::optional<Weather> weather;
    std::optional<double> hour;
    CameraAdjustment look;
    Overlays overlays;
};

}  // namespace berm
