// The window and its events, through GLFW.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "input/keyboard.hpp"
#include "render/window_renderer.hpp"

struct GLFWwindow;

namespace berm {

// GLFW wants it made, used and destroyed on the main thread, bar the calls that say otherwise.
class Window {
public:
    // Keys go to `keyboard`. It stays hidden until show(). Throws std::runtime_error if there is no display.
    Window(const std::string& title, PixelSize size, Keyboard& keyboard);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Throws NoVulkanDevice if no driver can draw to this kind of display.
    WindowSurface surface() const;

    // What the user's layout has on each of namedKeys().
    std::map<Key, std::string> keyCaps() const;

    void show();

    // Handles events as they come, and returns within a few milliseconds.
    void pumpEvents();

    bool closeRequested() const;

    // From any thread: the frame's size, which is zero while minimised, and what the mouse has done to this view.
    WindowFrame frame(View view);

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    void listen();
    void onKey(Key key, int action);
    void onCursor(double x, double y);
    void onScroll(double notches);
    void onButton(int button, int action);

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
    Keyboard& keyboard_;
    Vec2 cursor_{0};
    bool dragging_ = false;

    std::mutex mutex_;  // over all below
    PixelSize size_;
    View view_ = View::chase;
    std::array<CameraAdjustment, kViews.size()> adjustments_;
};

}  // namespace berm
