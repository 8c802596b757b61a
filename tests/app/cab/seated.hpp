// A shipped machine on level ground.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/world.hpp"
#include "render/cab/cab_optics.hpp"
#include "render/director/director.hpp"

namespace berm::render {

inline constexpr double kWide = 16.0 / 9;
inline constexpr std::array kMachines{"excavator", "mini-excavator", "loader", "dozer", "truck"};

// Where a point is in a camera's picture, from -1 to 1 across it and down it.
inline Vec2 placeIn(const Camera& camera, const Vec3& point, double aspect = kWide) {
    const glm::dvec4 clip = camera.matrix(aspect) * glm::dvec4(point - camera.eye, 1);
    return clip.w > 0 ? Vec2(clip) / clip.w : Vec2(kInfinity);
}

inline bool shows(const Camera& camera, const Vec3& point, double aspect = kWide) {
    const Vec2 place = glm::abs(placeIn(camera, point, aspect));
    return std::max(place.x, place.y) < 1;
}

// It faces east. A block stands far off.
struct Seated {
    explicit Seated(const std::string& name)
        : model(readScenario(JsonValue::parse(R"({"format": 1, "terrain": {"size": [50, 30], "cell": 0.25},
                    "blocks": [{"size": [1, 1, 1.8], "mass": 900, "at": [2, 2]}],
                    "machines": [{"model": ")" + name +
                                                  R"(", "at": [25, 15]}]})",
                                              "seated.json"))
                    .model),
          machine(*model->machines[0].model),
          readings(World(model, 1).readings()),
          ground(model->site) {}

    MachineReading& reading() { return readings.machines[0]; }
    Pose eye() const { return readings.machines[0].parts[machine.cabPart] * Pose{machine.eye}; }

    double& lever(const std::string& name) {
        return reading().levers.at(std::find(machine.levers.begin(), machine.levers.end(), name) -
                                   machine.levers.begin());
    }

    Camera camera(View view = View::cab, const CameraAdjustment& adjustment = {}) const {
        Director director(model);
        director.follow(readings, ground);
        return director.camera(view, adjustment, readings, 1, ground);
    }

    std::shared_ptr<const Model> model;
    const MachineModel& machine;
    Readings readings;
    GroundImage ground;
};

}  // namespace berm::render
