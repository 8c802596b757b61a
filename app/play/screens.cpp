#include "app/play/screens.hpp"

#include <algorithm>
#include <cstdlib>

namespace berm {
namespace {

DesktopBox centred(int width, int height, const DesktopBox& monitor) {
    return {monitor.x + (monitor.width - width) / 2, monitor.y + (monitor.height - height) / 2, width, height};
}

}  // namespace

std::optional<std::size_t> monitorUnder(const DesktopBox& window, const std::vector<DesktopBox>& monitors) {
    const int x = window.x + window.width / 2, y = window.y + window.height / 2;
    for (std::size_t k = 0; k < monitors.size(); ++k) {
        const DesktopBox& box = monitors[k];
        if (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height) return k;
    }
    return std::nullopt;
}

DesktopBox onDesktop(const DesktopBox& window, const std::vector<DesktopBox>& monitors) {
    if (monitorUnder(window, monitors)) return window;
    const DesktopBox& first = monitors.front();
    return centred(std::min(window.width, first.width), std::min(window.height, first.height), first);
}

std::optional<DesktopBox> spanOfThree(const std::vector<DesktopBox>& monitors) {
    for (const DesktopBox& middle : monitors) {
        // A row that was lined up by hand may be a little out of level.
        const auto beside = [&](int side) {
            return std::any_of(monitors.begin(), monitors.end(), [&](const DesktopBox& other) {
                return other.x == middle.x + side * middle.width && other.width == middle.width &&
                       other.height == middle.height && std::abs(other.y - middle.y) <= middle.height / 20;
            });
        };
        if (beside(-1) && beside(1))
            return DesktopBox{middle.x - middle.width, middle.y, 3 * middle.width, middle.height};
    }
    return std::nullopt;
}

DesktopBox widened(const DesktopBox& window, const DesktopBox& monitor) {
    if (window.width >= 3 * window.height) return window;
    const int width = std::min(3 * window.width, monitor.width) / 3 * 3;
    return centred(width, std::min(window.height, width / 4), monitor);
}

}  // namespace berm
