// The places that a scene can be seen from.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace berm {

enum class View {
    cab,    // from a machine's seat
    chase,  // from outside, with the machine and its work in the frame
    top,    // from above, north up
    zones,  // close on the tool, with its wedges, aggregates and forces
};

inline constexpr std::array<View, 4> kViews{View::cab, View::chase, View::top, View::zones};

constexpr std::string_view viewName(View view) {
    constexpr std::array<std::string_view, kViews.size()> kNames{"cab", "chase", "top", "zones"};
    return kNames[static_cast<std::size_t>(view)];
}

constexpr std::optional<View> viewNamed(std::string_view name) {
    for (const View view : kViews) {
        if (viewName(view) == name) return view;
    }
    return std::nullopt;
}

// What the user has done to a view's camera. In the cab it turns the head; elsewhere it orbits the subject.
// Either way, the direction of sight turns by these angles. The camera limits what would turn it over.
struct CameraAdjustment {
    double yaw = 0;    // rad, positive to the left
    double pitch = 0;  // rad, positive up
    double zoom = 1;   // 2 makes the subject twice as large; held to 0.1..10

    // The machine to follow. With none, the chase and top views take in all that work near the first.
    std::optional<std::size_t> seat;
};

}  // namespace berm
