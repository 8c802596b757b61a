// People in hard hats and high-visibility vests, standing or walking.
#pragma once

#include <array>

#include "physics/worksite/worksite_reading.hpp"
#include "render/plan/frame_plan.hpp"

namespace berm::render {

class PeopleFigures {
public:
    static constexpr std::size_t kOutfits = 4;  // the first is an operator's, as in the cab

    explicit PeopleFigures(Detail detail);

    // `stride` runs from 0, standing, to 1 at a walk.
    void draw(const PersonReading& person, std::size_t outfit, double stride, FramePlan& plan) const;

private:
    using Shared = std::shared_ptr<const Mesh>;

    std::array<Shared, kOutfits> trunks_;  // with the head; about the hips
    Shared thigh_, shin_, upperArm_, forearm_;
};

}  // namespace berm::render
