// Tells from a picture's pixels which of two places a lever is in.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "physics/core/math.hpp"
#include "render/common/picture.hpp"
#include "render/common/view.hpp"

namespace berm {

// From an excavator's seat, at the right one.
inline constexpr CameraAdjustment kLookAtJoystick{.yaw = radians(-35), .pitch = radians(-20), .zoom = 2.5};

// It looks only where the two pictures plainly differ, and goes by the majority. So clouds and smoke do not count.
class LeverWatch {
public:
    LeverWatch(const Picture& atRest, const Picture& over) {
        for (std::size_t k = 0; atRest.size == over.size && k < over.rgb.size(); ++k) {
            if (std::abs(over.rgb[k] - atRest.rgb[k]) >= kPlainly) spots_.push_back({k, atRest.rgb[k], over.rgb[k]});
        }
    }

    bool seesLever() const { return spots_.size() >= kFewestSpots; }

    // The picture must be of the same size.
    bool showsOver(const Picture& picture) const {
        std::size_t over = 0;
        for (const Spot& spot : spots_) {
            const int now = picture.rgb[spot.place];
            if (std::abs(now - spot.over) < std::abs(now - spot.atRest)) ++over;
        }
        return 2 * over > spots_.size();
    }

private:
    static constexpr int kPlainly = 16;  // of 255
    static constexpr std::size_t kFewestSpots = 12;

    struct Spot {
        std::size_t place;
        std::uint8_t atRest, over;
    };
    std::vector<Spot> spots_;
};

}  // namespace berm
