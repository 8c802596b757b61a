#include "render/common/view.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/math.hpp"

namespace berm {
namespace {

constexpr double kTurnPerHeight = 2;                     // rad, for a drag across the window's height
constexpr double kTurnRate = 1.6;                        // rad/s
constexpr double kMostPitch = 1.3;                       // rad
constexpr double kZoomPerNotch = 1.12, kNotchRate = 8;   // notches a second
constexpr double kLookBackTime = 0.35;                   // s
constexpr double kFlyingSpeed = 6, kLeaningSpeed = 0.5;  // m/s
const Vec3 kMostLean{0.25, 0.2, 0.1};                    // m

Vec3 moved(const Vec3& travel, const CameraAdjustment& adjustment, View view, const Vec3& move) {
    if (view == View::cab) return glm::clamp(travel + kLeaningSpeed * move, -kMostLean, kMostLean);
    if (view != View::free) return travel;
    const Quat sight =
        glm::angleAxis(adjustment.yaw, Vec3(0, 0, 1)) * glm::angleAxis(-kFreePitch - adjustment.pitch, Vec3(0, 1, 0));
    return travel + kFlyingSpeed * (sight * Vec3(move.x, move.y, 0) + Vec3(0, 0, move.z));
}

}  // namespace

CameraAdjustment looked(CameraAdjustment adjustment, View view, const LookInput& input, double elapsed) {
    if (input.recentre) return {.seat = adjustment.seat, .sae = adjustment.sae};

    // Through a long lens, the same turn sweeps more of the picture.
    const bool head = view == View::cab || view == View::free;
    const Vec2 turn = (kTurnPerHeight * Vec2(input.drag[0], input.drag[1]) +
                       kTurnRate * elapsed * Vec2(input.rate[0], input.rate[1])) /
                      (head ? std::max(adjustment.zoom, 1.0) : 1.0);
    adjustment.yaw -= turn.x;
    if (view == View::cab) adjustment.yaw = std::clamp(adjustment.yaw, -kPi, kPi);
    adjustment.pitch = std::clamp(adjustment.pitch + turn.y, -kMostPitch, kMostPitch);

    const double notches = input.notches + kNotchRate * elapsed * input.zoomRate;
    adjustment.zoom = std::clamp(adjustment.zoom * std::pow(kZoomPerNotch, notches), head ? 0.6 : 0.1, 10.0);
    adjustment.back = std::clamp(adjustment.back + (input.back ? elapsed : -elapsed) / kLookBackTime, 0.0, 1.0);

    const auto [ahead, left, up] = adjustment.travel;
    const Vec3 move = elapsed * Vec3(input.move[0], -input.move[1], input.move[2]);
    const Vec3 travel = moved({ahead, left, up}, adjustment, view, move);
    adjustment.travel = {travel.x, travel.y, travel.z};
    return adjustment;
}

}  // namespace berm
