// Plays in a window, on three threads, none of which waits for another:
//
//     main      receives the window's events: keys into a Keyboard, the mouse into a Mouse
//     physics   60 times a second reads the Keyboard and the gamepads, steps the world, and leaves a snapshot
//     drawing   runs the Shell, which starts and stops the physics of each scenario, and draws between the last
//               two snapshots as often as it can
#pragma once

#include "app/play/play_settings.hpp"
#include "app/play/theatre.hpp"

namespace berm {

// The device that would be chosen is a software driver.
bool drawsOnCpu(const std::vector<VulkanDevice>& devices);

// Threads for the physics that leave enough cores to draw.
int playThreads(int cores, bool drawingOnCpu);

// The same for this PC, with the device that would be chosen.
int playThreads(const std::vector<VulkanDevice>& devices);

// Call it on the main thread. It returns when the user quits or the duration is up. A failure on any
// thread ends it too: the recording is closed, the attempt is filed, and what is thrown says where they are.
PlayReport play(PlaySettings settings, Clock& clock);

}  // namespace berm
