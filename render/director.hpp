// Places the camera for each view.
#pragma once

#include <memory>

#include "physics/world/model.hpp"
#include "render/camera.hpp"
#include "render/framing.hpp"
#include "render/ground_image.hpp"
#include "render/view.hpp"

namespace berm::render {

// The subject is the first machine; or failing that the rigs, beds and blocks; or the ground that is moving or
// steepest; or the whole site. The outside views follow it with a lag in simulated time, so that a picture does not
// depend on the clock.
class Director {
public:
    explicit Director(std::shared_ptr<const Model> model);

    void follow(const Readings& readings, const GroundImage& ground);

    // `shown` is `share` of the way from the readings followed before last to those followed last.
    Camera camera(View view, const CameraAdjustment& adjustment, const Readings& shown, double share,
                  const GroundImage& ground) const;

private:
    struct Mark {
        Vec3 position{0};
        double heading = 0;  // rad, not wrapped
    };
    struct Marks {
        Mark machine, tool;
        std::optional<Framing> framing;  // only with no machine
    };

    std::size_t subjectTool() const {
        return model_->machines.empty() ? 0 : model_->toolOf(0).value_or(model_->toolCount());
    }

    std::shared_ptr<const Model> model_;
    std::optional<Framing> steepest_;  // only with no tools or beds
    Marks before_, now_;
    double workSwing_ = 0;  // the swing at which the machine is taken to be digging, rad
    double time_ = -kInfinity;
};

}  // namespace berm::render
