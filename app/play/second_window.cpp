#include "app/play/second_window.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kMostFrames = 30;  // a second

// If this window is covered, its images may come once a second, and the trainee's must not wait for them.
constexpr std::chrono::milliseconds kPatience{2};

}  // namespace

void SecondWindow::serve() {
    State state = state_;
    if (state == State::wanted) {
        try {
            if (!window_) window_.emplace(size_, keyboard_, mouse_, false);
            window_->setMode({.title = "Instructor: Berm"});
            window_->show();
            state_ = State::shown;
        } catch (const std::runtime_error& error) {
            failure_ = error.what();
            state_ = State::closed;
        }
    } else if (state == State::shown && window_->closeRequested()) {
        state_.compare_exchange_strong(state, State::closed);
    } else if (state == State::unwanted) {
        if (window_) window_->hide();
        state_ = State::hidden;
    }
}

void SecondWindow::draw(Shell& shell, const DrawSettings& settings, WallTime now) {
    bool& wanted = shell.menu().preferences.instructorWindow;
    const State state = state_;
    if (state == State::hidden && wanted) state_ = State::wanted;
    if (state != State::shown && state != State::closed) return;

    const double period = 1 / std::min(settings.frameRateLimit.value_or(kMostFrames), kMostFrames);
    if (state == State::shown && wanted && (!drawnAt_ || toSeconds(now - *drawnAt_) >= 0.9 * period)) {
        drawnAt_ = now;
        try {
            drawFrame(shell, settings);
        } catch (const std::runtime_error& error) {
            shell.menu().warn(std::string("The instructor's window cannot be drawn: ") + error.what());
            wanted = false;
        }
    }
    if (state == State::closed) {
        if (!failure_.empty()) shell.menu().warn("The instructor's window: " + std::exchange(failure_, ""));
        wanted = false;
    }
    if (wanted) return;
    stopDrawing();
    state_ = State::unwanted;
}

void SecondWindow::drawFrame(Shell& shell, const DrawSettings& settings) {
    const PixelSize size = window_->size();
    if (size.width <= 0 || size.height <= 0) return;
    KeyboardState keys;
    keyboard_.read(keys);
    if (!renderer_) shell.booth().startAgain();
    ui_ = &shell.booth().ui();
    ShellFrame frame = shell.boothFrame(size, mouse_.take(), keys);

    const Quality quality = settings.render.quality;
    if (!renderer_) {
        renderer_ = std::make_unique<WindowRenderer>(frame.restart, window_->surface(), settings.render);
    } else {
        if (quality != quality_) renderer_->setQuality(quality);
        if (ui_->atlas().revision() != atlasRevision_) renderer_->reloadFonts();
        if (frame.restart) renderer_->restart(frame.restart);
    }
    quality_ = quality;
    atlasRevision_ = ui_->atlas().revision();
    for (Snapshot& snapshot : frame.snapshots) renderer_->accept(std::move(snapshot));
    if (renderer_->awaitTurn(size, kPatience))
        renderer_->draw({.size = size, .shot = frame.shot, .panels = frame.panels});
}

void SecondWindow::stopDrawing() {
    if (!renderer_) return;
    ui_->makeCurrent();
    renderer_.reset();
}

}  // namespace berm
