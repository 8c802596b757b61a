// The window and its events, through GLFW.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "app/play/mouse.hpp"
#include "app/play/screens.hpp"
#include "input/keyboard.hpp"
#include "render/window_renderer.hpp"

struct GLFWwindow;

namespace berm {

struct WindowMode {
    std::string title;
    bool fullScreen = false;
    int screens = 1;

    bool plain() const { return !fullScreen && screens == 1; }
};

// GLFW wants it made, used and destroyed on the main thread, bar the calls that say otherwise.
class Window {
public:
    // It stays hidden until show(). Throws std::runtime_error if there is no display.
    // Any window but the first must go before the first does, and its events are handled with the first's.
    Window(PixelSize size, Keyboard& keyboard, Mouse& mouse, bool first = true);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Throws NoVulkanDevice if no driver can draw to this kind of display.
    WindowSurface surface() const;

    // What the user's layout has on each of namedKeys().
    std::map<Key, std::string> keyCaps() const;

    void show();
    void hide();  // and forgets that it was asked to close

    // Handles events as they come, and returns within a few milliseconds.
    void pumpEvents();

    bool closeRequested() const;

    // From any thread: the files that have been dropped on it since the last call.
    std::vector<std::filesystem::path> takeDropped();

    // From any thread. The size is the framebuffer's, and zero while minimised. The mode is taken up by pumpEvents().
    PixelSize size();
    void setMode(WindowMode mode);

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    void listen();
    void onKey(Key key, int action, int modifiers);
    void onCursor(double x, double y);
    void takeUpMode();
    void reshape(const WindowMode& mode);
    DesktopBox box() const;

    std::optional<Library> library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
    Keyboard& keyboard_;
    Mouse& mouse_;
    WindowMode mode_;
    DesktopBox plainBox_;   // where it was when it was last an ordinary window
    double lastMoved_ = 0;  // the mouse, by GLFW's clock, s
    bool cursorShown_ = true;
    int monitorCount_ = 0;

    std::mutex mutex_;  // over all below
    PixelSize size_;
    WindowMode wanted_;
    std::vector<std::filesystem::path> dropped_;
};

}  // namespace berm
