// Where the window goes among the monitors.
#pragma once

#include <optional>
#include <vector>

namespace berm {

// In the desktop's coordinates.
struct DesktopBox {
    int x = 0, y = 0, width = 0, height = 0;

    bool operator==(const DesktopBox&) const = default;
};

// The one that has the window's middle, if any has.
std::optional<std::size_t> monitorUnder(const DesktopBox& window, const std::vector<DesktopBox>& monitors);

// The same window, or if its monitor has gone, one that fits in the middle of the first. There must be a monitor.
DesktopBox onDesktop(const DesktopBox& window, const std::vector<DesktopBox>& monitors);

// Round three monitors of one size that stand edge to edge in a row, if there are any. The first monitor is the
// primary one, and is put in the middle if it can be.
std::optional<DesktopBox> spanOfThree(const std::vector<DesktopBox>& monitors);

// A window for three views on one monitor: the same if it is wide enough already, or else as wide as can be.
DesktopBox widened(const DesktopBox& window, const DesktopBox& monitor);

}  // namespace berm
