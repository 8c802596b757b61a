// Plays a scenario in a window, on three threads, none of which waits for another:
//
//     main      receives the window's events: keys into a Keyboard, the mouse and the size into the Window
//     physics   60 times a second reads the Keyboard and the gamepads, steps the world, and leaves a snapshot
//     drawing   takes the last two snapshots and draws between them, as often as it can
#pragma once

#include "app/play/draw_loop.hpp"

namespace berm {

struct PlaySettings {
    SessionSettings session;  // its `threads` may be 0, for playThreads()
    DrawSettings drawing;
    PixelSize size{1280, 720};
};

// Of the whole of play, restarts included.
struct PlayReport {
    TimePlayed time;
    double frameRate = 0;  // mean, 1/s
    double moved = 0;      // soil cut loose, kg
    int restarts = 0;
};

// Threads for the physics that leave enough cores to draw.
int playThreads(int cores, bool drawingOnCpu);

// The same for this PC, with the device that would be chosen.
int playThreads(const std::vector<VulkanDevice>& devices);

// Call it on the main thread. It returns when the user quits or the duration is up, and throws what any thread threw.
PlayReport play(PlaySettings settings, Clock& clock);

}  // namespace berm
