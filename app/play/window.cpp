#include "app/play/window.hpp"

// After Vulkan's header, so that GLFW declares its Vulkan calls.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <utility>

namespace berm {
namespace {

// Under X11 the drawing thread can read an event off the shared connection without waking this one, so the wait is
// short: a quarter of a step, in seconds.
constexpr double kLongestWait = kStep / 4;

constexpr double kCursorTime = 3;  // after which a still cursor is hidden in full screen, s

std::string lastError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Window& owner(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

std::string asUtf8(unsigned letter) {
    if (letter < 0x80) return {static_cast<char>(letter)};
    const int more = letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;  // bytes after the first, of six bits each
    std::string text{static_cast<char>((0xFF80 >> more) | (letter >> 6 * more))};
    for (int k = more - 1; k >= 0; --k) text += static_cast<char>(0x80 | ((letter >> 6 * k) & 0x3F));
    return text;
}

Edit editOf(Key key) {
    if (key == GLFW_KEY_BACKSPACE) return Edit::backspace;
    if (key == GLFW_KEY_DELETE) return Edit::erase;
    if (key == GLFW_KEY_HOME) return Edit::home;
    return key == GLFW_KEY_END ? Edit::end : Edit::none;
}

// A key's token is its place, and a shortcut goes by its letter. A layout for another script keeps the US places.
bool isLetterV(Key key) {
    const char* own = glfwGetKeyName(key, 0);
    const bool latin = own != nullptr && own[0] > ' ' && own[0] <= '~';
    return latin ? own[0] == 'v' : key == GLFW_KEY_V;
}

struct Monitors {
    std::vector<GLFWmonitor*> handles;
    std::vector<DesktopBox> boxes;

    Monitors() {
        int count = 0;
        GLFWmonitor** all = glfwGetMonitors(&count);
        for (int k = 0; k < count; ++k) {
            const GLFWvidmode* video = glfwGetVideoMode(all[k]);
            if (video == nullptr) continue;
            handles.push_back(all[k]);
            DesktopBox& box = boxes.emplace_back(DesktopBox{.width = video->width, .height = video->height});
            glfwGetMonitorPos(all[k], &box.x, &box.y);
        }
    }
};

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_TRUE) return;
    throw std::runtime_error(
        fmt::format("there is no display to open a window on ({}).\nStart Berm from a desktop session, or run with no "
                    "window: berm run demo --operator demo --out results --screenshot results/last.png",
                    lastError()));
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(PixelSize size, Keyboard& keyboard, Mouse& mouse, bool first)
    : handle_(nullptr, glfwDestroyWindow), keyboard_(keyboard), mouse_(mouse) {
    if (first) library_.emplace();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_FOCUS_ON_SHOW, first ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Berm");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "berm");  // by which a desktop finds its entry and icon
    handle_.reset(glfwCreateWindow(size.width, size.height, "Berm", nullptr, nullptr));
    if (!handle_) throw std::runtime_error(fmt::format("the window did not open: {}", lastError()));
    glfwGetFramebufferSize(handle_.get(), &size_.width, &size_.height);
    listen();
}

void Window::listen() {
    GLFWwindow* handle = handle_.get();
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle,
                       [](GLFWwindow* w, int key, int, int action, int mods) { owner(w).onKey(key, action, mods); });
    glfwSetCharCallback(handle, [](GLFWwindow* w, unsigned letter) { owner(w).keyboard_.type(asUtf8(letter)); });
    glfwSetCursorPosCallback(handle, [](GLFWwindow* w, double x, double y) { owner(w).onCursor(x, y); });
    glfwSetScrollCallback(handle, [](GLFWwindow* w, double, double notches) { owner(w).mouse_.scroll(notches); });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* w, int button, int action, int) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        owner(w).mouse_.press(static_cast<Mouse::Button>(button), action == GLFW_PRESS);
    });
    glfwSetWindowFocusCallback(handle, [](GLFWwindow* w, int focused) {
        if (focused == GLFW_FALSE) owner(w).keyboard_.releaseAll();
    });

    glfwSetDropCallback(handle, [](GLFWwindow* w, int count, const char** files) {
        const std::lock_guard lock(owner(w).mutex_);
        owner(w).dropped_.insert(owner(w).dropped_.end(), files, files + count);
    });

    static constexpr auto kMeasure = [](GLFWwindow* w, bool minimised) {
        PixelSize size;
        if (!minimised) glfwGetFramebufferSize(w, &size.width, &size.height);
        const std::lock_guard lock(owner(w).mutex_);
        owner(w).size_ = size;
    };
    glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* w, int, int) { kMeasure(w, false); });
    glfwSetWindowIconifyCallback(handle, [](GLFWwindow* w, int minimised) { kMeasure(w, minimised == GLFW_TRUE); });
}

WindowSurface Window::surface() const {
    std::uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr) {
        throw NoVulkanDevice(
            "no Vulkan driver here can draw in a window. Install your graphics card's Vulkan driver; on Debian and "
            "Ubuntu: sudo apt install mesa-vulkan-drivers");
    }
    const auto create = [handle = handle_.get()](VkInstance instance) {
        VkSurfaceKHR surface = VK_NULL_HANDLE;
        if (glfwCreateWindowSurface(instance, handle, nullptr, &surface) != VK_SUCCESS) {
            throw std::runtime_error(fmt::format("Vulkan cannot draw in the window: {}", lastError()));
        }
        return surface;
    };
    return {{names, names + count}, create};
}

std::map<Key, std::string> Window::keyCaps() const {
    std::map<Key, std::string> caps;
    for (const NamedKey& named : namedKeys()) {
        // Only for ASCII: a keyboard for another script has Latin letters too, where a US one has them.
        const char* own = named.name.size() == 1 ? glfwGetKeyName(named.key, 0) : nullptr;
        const bool ascii = own != nullptr && own[0] > ' ' && own[0] <= '~';
        caps[named.key] = ascii ? std::string(1, static_cast<char>(std::toupper(own[0]))) : named.name;
    }
    return caps;
}

void Window::show() {
    takeUpMode();
    glfwShowWindow(handle_.get());
}

void Window::hide() {
    glfwHideWindow(handle_.get());
    glfwSetWindowShouldClose(handle_.get(), GLFW_FALSE);
}

std::vector<std::filesystem::path> Window::takeDropped() {
    const std::lock_guard lock(mutex_);
    return std::exchange(dropped_, {});
}

void Window::pumpEvents() {
    glfwWaitEventsTimeout(kLongestWait);
    takeUpMode();
    const bool shown = mode_.plain() || glfwGetTime() - lastMoved_ < kCursorTime;
    if (std::exchange(cursorShown_, shown) == shown) return;
    glfwSetInputMode(handle_.get(), GLFW_CURSOR, shown ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
}

DesktopBox Window::box() const {
    DesktopBox box;
    glfwGetWindowPos(handle_.get(), &box.x, &box.y);
    glfwGetWindowSize(handle_.get(), &box.width, &box.height);
    return box;
}

void Window::takeUpMode() {
    std::unique_lock lock(mutex_);
    const WindowMode wanted = wanted_;
    lock.unlock();
    if (wanted.title != mode_.title) glfwSetWindowTitle(handle_.get(), wanted.title.c_str());
    // GLFW takes a window out of full screen when its monitor is unplugged, and leaves it wherever that may be.
    int monitors = 0;
    glfwGetMonitors(&monitors);
    const bool replugged = std::exchange(monitorCount_, monitors) != monitors && !mode_.plain();
    if (replugged || wanted.fullScreen != mode_.fullScreen || wanted.screens != mode_.screens) reshape(wanted);
    mode_ = wanted;
}

// Full screen keeps the monitor's own video mode.
void Window::reshape(const WindowMode& mode) {
    const Monitors monitors;
    if (monitors.boxes.empty()) return;
    if (mode_.plain()) plainBox_ = box();
    plainBox_ = onDesktop(plainBox_, monitors.boxes);
    const std::size_t home = monitorUnder(plainBox_, monitors.boxes).value_or(0);
    const std::optional<DesktopBox> span = mode.screens == 3 ? spanOfThree(monitors.boxes) : std::nullopt;
    const bool full = mode.fullScreen && !span;
    DesktopBox place = full ? monitors.boxes[home] : span.value_or(plainBox_);
    if (mode.screens == 3 && !full && !span) place = widened(plainBox_, monitors.boxes[home]);

    glfwSetWindowAttrib(handle_.get(), GLFW_DECORATED, span ? GLFW_FALSE : GLFW_TRUE);
    glfwSetWindowAttrib(handle_.get(), GLFW_FLOATING, span ? GLFW_TRUE : GLFW_FALSE);
    glfwSetWindowMonitor(handle_.get(), full ? monitors.handles[home] : nullptr, place.x, place.y, place.width,
                         place.height, GLFW_DONT_CARE);
}

bool Window::closeRequested() const {
    return glfwWindowShouldClose(handle_.get()) == GLFW_TRUE;
}

PixelSize Window::size() {
    const std::lock_guard lock(mutex_);
    return size_;
}

void Window::setMode(WindowMode mode) {
    const std::lock_guard lock(mutex_);
    wanted_ = std::move(mode);
}

void Window::onKey(Key key, int action, int modifiers) {
    if (key == GLFW_KEY_UNKNOWN) return;  // every key with no token, such as a media key, has this one
    if (key == GLFW_KEY_KP_ENTER) key = GLFW_KEY_ENTER;
    if (action == GLFW_PRESS) keyboard_.press(key);
    if (action == GLFW_RELEASE) return keyboard_.release(key);
    keyboard_.type("", editOf(key));
    if ((modifiers & GLFW_MOD_CONTROL) == 0 || !isLetterV(key)) return;
    if (const char* pasted = glfwGetClipboardString(nullptr)) keyboard_.type(pasted);
}

// On X11 and Windows, a window's coordinates are its framebuffer's pixels. Wayland scales them.
void Window::onCursor(double x, double y) {
    int width = 0;
    glfwGetWindowSize(handle_.get(), &width, nullptr);
    mouse_.moveTo(Vec2(x, y) * (static_cast<double>(size().width) / std::max(width, 1)));
    lastMoved_ = glfwGetTime();
}

}  // namespace berm
