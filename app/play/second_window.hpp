// The instructor's window, which is open while the preferences ask for it.
#pragma once

#include <atomic>

#include "app/play/shell.hpp"
#include "app/play/window.hpp"

namespace berm {

// Make and destroy it on the main thread, inside the life of the first window. ImGui lets only one thread draw panels,
// so both windows are drawn by the same one. Nothing that goes wrong here ends the trainee's attempt.
class SecondWindow {
public:
    explicit SecondWindow(PixelSize size) : size_(size) {}

    // On the main thread, after the events: opens or hides it.
    void serve();

    // On the drawing thread, after each of the first window's frames. It draws less often than that one.
    void draw(Shell& shell, const DrawSettings& settings, WallTime now);

    // Before the shell goes.
    void stopDrawing();

private:
    // The main thread makes the moves out of `wanted` and `unwanted`, and those to `closed`; the other the rest.
    enum class State { hidden, wanted, shown, closed, unwanted };

    void drawFrame(Shell& shell, const DrawSettings& settings);

    PixelSize size_;
    Keyboard keyboard_;
    Mouse mouse_;
    std::optional<Window> window_;  // kept once it is made
    std::string failure_;           // to make it
    std::atomic<State> state_ = State::hidden;

    // The drawing thread's.
    Ui* ui_ = nullptr;
    std::unique_ptr<WindowRenderer> renderer_;
    int atlasRevision_ = 0;
    Quality quality_ = Quality::automatic;
    std::optional<WallTime> drawnAt_;
};

}  // namespace berm
