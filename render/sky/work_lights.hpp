// The lamps of a frame: which of them light it, their glare, and their beams in fog and rain.
#pragma once

#include <memory>

#include "render/plan/element.hpp"
#include "render/sky/light_uniforms.hpp"

namespace berm::render {

// What a Lamp of colour 1 gives at night on its axis, 1 m away, in exposed light.
inline constexpr float kWorkLight = 72;

class WorkLights {
public:
    explicit WorkLights(const Settings& settings);

    // Puts the plan's lamps that matter most in the uniforms, and adds the draws.
    void plan(const Moment& moment, LightUniforms& uniforms, FramePlan& plan) const;

private:
    Settings settings_;
    std::shared_ptr<const Mesh> square_;
};

}  // namespace berm::render
