// Draws the shell's frames in the window.
#pragma once

#include "app/play/second_window.hpp"

namespace berm {

class DrawLoop {
public:
    // Make it on the main thread; after that, any one thread may run it. Throws NoVulkanDevice.
    DrawLoop(DrawSettings settings, Shell& shell, Window& window, SecondWindow& second, Mouse& mouse, Clock& clock);
    ~DrawLoop();
    DrawLoop(const DrawLoop&) = delete;
    DrawLoop& operator=(const DrawLoop&) = delete;

    // Draws until it is stopped or the user quits from a menu, and then saves the last frame if that is wanted.
    void run(const std::stop_token& stop);

    // Once run() has returned.
    double meanFrameRate() const { return meanFrameRate_; }

private:
    bool draw(bool last);
    void takeIn(ShellFrame& frame);
    void saveUsersPicture(const Picture& picture);
    void drawLastFrame();

    DrawSettings settings_;
    Shell& shell_;
    Window& window_;
    SecondWindow& second_;
    Mouse& mouse_;
    Clock& clock_;
    WindowRenderer renderer_;
    int atlasRevision_;

    PixelSize drawnSize_, laidOutSize_;
    WallTime drawnAt_{0};
    bool pictureWanted_ = false;
    double meanFrameRate_ = 0;
};

}  // namespace berm
