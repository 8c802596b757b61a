// Draws frames from the physics thread's news.
#pragma once

#include <filesystem>
#include <string>

#include "app/play/pacing.hpp"
#include "app/play/physics_thread.hpp"
#include "app/play/window.hpp"
#include "app/ui/panels.hpp"

namespace berm {

struct DrawSettings {
    RenderOptions render;
    std::optional<double> frameRateLimit;  // 1/s; with none, as the display allows
    std::filesystem::path lastFrame;       // a PNG file for the last frame; empty for none
    std::filesystem::path pictureFolder;   // for the pictures that the user takes; empty for the working one
};

class DrawLoop {
public:
    // Make it on the main thread; after that, any one thread may run it. Throws NoVulkanDevice.
    DrawLoop(const SessionSettings& session, DrawSettings settings, Window& window, Clock& clock);

    // Draws until it is stopped, and then saves the last frame if that is wanted.
    void run(PhysicsThread& physics, const std::stop_token& stop);

    // Once run() has returned.
    double meanFrameRate() const { return meanFrameRate_; }

private:
    void takeIn(News news);
    bool draw(double blend, bool keepPicture);
    bool pictureWanted() const { return status_.picturesAskedFor > picturesTaken_; }
    void saveUsersPicture();
    void saveLastFrame();

    DrawSettings settings_;
    std::shared_ptr<const Model> model_;
    Window& window_;
    Clock& clock_;
    Panels panels_;
    WindowRenderer renderer_;

    PlayStatus status_;
    WallTime stepDue_{0};
    double frameRate_ = 0, meanFrameRate_ = 0;
    int picturesTaken_ = 0;
    std::string notice_;
    WallTime noticeEnds_{0};
};

}  // namespace berm
