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
    orbit,  // circling the machine slowly
    free,   // flown by hand
};

inline constexpr std::array<View, 6> kViews{View::cab, View::chase, View::top, View::zones, View::orbit, View::free};

constexpr std::string_view viewName(View view) {
    constexpr std::array<std::string_view, kViews.size()> kNames{"cab", "chase", "top", "zones", "orbit", "free"};
    return kNames[static_cast<std::size_t>(view)];
}

// What the user has done to a view's camera. In the cab and the free view it turns the head; elsewhere it orbits the
// subject. Either way, the direction of sight turns by these angles. The camera limits what would turn it over.
struct CameraAdjustment {
    double yaw = 0;    // rad, positive to the left
    double pitch = 0;  // rad, positive up
    double zoom = 1;   // 2 makes the subject twice as large; held to 0.1..10

    // The machine to follow. With none, the chase and top views take in all that work near the first.
    std::optional<std::size_t> seat;

    // How far the eye has moved: ahead, left and up, in the level axes that it began with, m. It flies the free camera,
    // and leans the head a little in the cab.
    std::array<double, 3> travel{};

    double back = 0;   // 1 while looking behind
    bool sae = false;  // the joysticks in an excavator's cab are drawn working in the SAE pattern, not the ISO
};

// What the hands ask of the camera in one frame. Each pair is (right, up).
struct LookInput {
    std::array<double, 2> drag{};  // of the mouse, in heights of the window
    std::array<double, 2> rate{};  // of a hat, a stick or keys, -1..1
    std::array<double, 3> move{};  // ahead, right and up, -1..1; more than 1 is faster
    double notches = 0;            // of the wheel, positive to zoom in
    double zoomRate = 0;           // of keys or buttons, -1..1
    bool back = false;             // held to look behind
    bool recentre = false;
};

// The adjustment after `elapsed` seconds of that input. Keep one adjustment for each view.
CameraAdjustment looked(CameraAdjustment adjustment, View view, const LookInput& input, double elapsed);

// The free camera begins looking this far up, rad.
inline constexpr double kFreePitch = -0.26;

}  // namespace berm
