#include "app/play/draw_loop.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "app/files/output_file.hpp"
#include "render/scene.hpp"

namespace berm {
namespace {

constexpr WallTime kIdleWait = std::chrono::milliseconds(30);  // between tries, with nothing to draw
constexpr WallTime kStillTime = std::chrono::seconds(2);       // between frames that all look the same

std::filesystem::path unusedPictureFile(const std::filesystem::path& folder) {
    for (int number = 1;; ++number) {
        std::filesystem::path file = folder / fmt::format("berm-{:03}.png", number);
        if (!std::filesystem::exists(file)) return file;
    }
}

// A full disk must leave neither half a picture, nor less than there was.
void saveWhole(const Picture& picture, const std::filesystem::path& path) {
    OutputFile file(path);
    file.close();
    savePng(picture, file.draft());
    file.publish();
}

WindowMode modeOf(Shell& shell) {
    return {shell.title(), shell.menu().preferences.fullScreen, shell.menu().preferences.screens};
}

// The renderer takes ImGui's atlas as it finds it.
RenderOptions prepared(RenderOptions& options, Shell& shell, PixelSize size) {
    shell.ui().fit(size, shell.menu().preferences.screens);
    options.quality = shell.menu().preferences.quality;
    return options;
}

}  // namespace

DrawLoop::DrawLoop(DrawSettings settings, Shell& shell, Window& window, SecondWindow& second, Mouse& mouse,
                   Clock& clock)
    : settings_(std::move(settings)),
      shell_(shell),
      window_(window),
      second_(second),
      mouse_(mouse),
      clock_(clock),
      renderer_(shell.theatre().model(), window.surface(), prepared(settings_.render, shell, window.size())),
      atlasRevision_(shell.ui().atlas().revision()),
      laidOutSize_(window.size()) {
    shell.menu().deviceName = renderer_.deviceName();
    window.setMode(modeOf(shell));
}

// Each renderer must find its own ImGui context.
DrawLoop::~DrawLoop() {
    second_.stopDrawing();
    shell_.ui().makeCurrent();
}

void DrawLoop::run(const std::stop_token& stop) {
    const std::chrono::duration<double> period(settings_.frameRateLimit ? 1 / *settings_.frameRateLimit : 0);
    const WallTime start = clock_.now();
    double frames = 0;
    while (!stop.stop_requested() && !shell_.quitAsked()) {
        const WallTime begun = clock_.now();
        const bool drawn = draw(false);
        second_.draw(shell_, settings_, clock_.now());
        if (!drawn) {
            clock_.sleepUntil(begun + kIdleWait, stop);
            continue;
        }
        ++frames;
        if (settings_.frameRateLimit && !shell_.quitAsked())
            clock_.sleepUntil(begun + std::chrono::round<WallTime>(period), stop);
    }
    const double elapsed = toSeconds(clock_.now() - start);
    meanFrameRate_ = elapsed > 0 ? frames / elapsed : 0;
    drawLastFrame();
}

void DrawLoop::takeIn(ShellFrame& frame) {
    const Quality quality = shell_.menu().preferences.quality;
    if (std::exchange(settings_.render.quality, quality) != quality) renderer_.setQuality(quality);
    if (const int now = shell_.ui().atlas().revision(); std::exchange(atlasRevision_, now) != now)
        renderer_.reloadFonts();
    if (frame.restart) renderer_.restart(frame.restart);
    for (Snapshot& snapshot : frame.snapshots) renderer_.accept(std::move(snapshot));
    window_.setMode(modeOf(shell_));
    if (shell_.takePictureWish()) pictureWanted_ = true;
}

// The last frame is drawn only if a picture is to be kept of it. Returns whether one was drawn.
bool DrawLoop::draw(bool last) {
    const PixelSize size = window_.size();
    const bool minimised = size.width <= 0 || size.height <= 0;
    if (minimised && !shell_.menu().preferences.instructorWindow) return false;
    if (!minimised) laidOutSize_ = size;

    // The waiting comes first, so that the frame shows the newest step.
    const bool hasTurn = renderer_.awaitTurn(size);
    shell_.offer(window_.takeDropped());
    ShellFrame frame = shell_.frame(laidOutSize_, mouse_.take(), renderer_.scene().camera());
    takeIn(frame);
    if (!hasTurn) {
        drawnSize_ = {};
        return false;
    }
    const bool keep = pictureWanted_ || (last && !settings_.lastFrame.empty());
    if (!keep && (last || (frame.still && size == drawnSize_ && clock_.now() < drawnAt_ + kStillTime))) return false;
    if (keep) frame.shot.blend = 1;

    drawnSize_ = {};
    const bool readBack = keep || settings_.afterFrame;
    if (!renderer_.draw({.size = size, .shot = frame.shot, .panels = frame.panels, .keepPicture = readBack}))
        return false;
    if (readBack) renderer_.finish();
    drawnSize_ = size;
    drawnAt_ = clock_.now();
    if (!readBack) return true;
    const Picture picture = renderer_.takePicture().value();
    if (settings_.afterFrame) settings_.afterFrame({picture, drawnAt_, renderer_});
    if (std::exchange(pictureWanted_, false)) saveUsersPicture(picture);
    if (last && !settings_.lastFrame.empty()) saveWhole(picture, settings_.lastFrame);
    return true;
}

// A picture that cannot be saved is no reason to end the dig.
void DrawLoop::saveUsersPicture(const Picture& picture) {
    try {
        const std::filesystem::path file = unusedPictureFile(settings_.pictureFolder);
        saveWhole(picture, file);
        shell_.menu().tell(fmt::format("Saved {}", std::filesystem::absolute(file).string()));
    } catch (const std::runtime_error& error) {
        shell_.menu().warn(error.what());
    }
}

void DrawLoop::drawLastFrame() {
    shell_.menu().dropMessages();
    // A try fails if the window has just changed size.
    for (int tries = 0; tries < 3; ++tries) {
        if (draw(true) || (settings_.lastFrame.empty() && !pictureWanted_)) return;
    }
    if (settings_.lastFrame.empty()) return;
    throw std::runtime_error(fmt::format("{} was not written: the window is minimised", settings_.lastFrame.string()));
}

}  // namespace berm
