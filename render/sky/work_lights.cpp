#include "render/sky/work_lights.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/daylight.hpp"
#include "render/sky/sky_textures.hpp"

namespace berm::render {
namespace {

constexpr Technique kGlare{.vertex = "glare.vert", .fragment = "glare.frag", .layer = Layer::glow, .twoSided = true};
constexpr Technique kBeams{.vertex = "beams.vert", .fragment = "beams.frag", .layer = Layer::glow, .twoSided = true};

constexpr std::size_t kMostAtLightLevel = 3;
constexpr float kByDay = 0.16F;     // how strong a lamp looks, against how it does at night
constexpr float kBounce = 2.5e-4F;  // the share of a lamp's light that comes back from the ground to all round it

float strength(const Lamp& lamp) {
    return std::max({lamp.colour.r, lamp.colour.g, lamp.colour.b});
}

// `spread` is where the light is down to about a quarter. It fades out at half as wide again.
LampUniforms uniformsOf(const Lamp& lamp, float gain) {
    constexpr float kHalfTurn = kPi;
    const float edge = lamp.spread < 2 ? std::cos(std::min(1.45F * lamp.spread, kHalfTurn)) : -3.0F;
    const float full = lamp.spread < 2 ? 1.0F : -1.0F;
    return {{lamp.position, edge},
            {glm::normalize(lamp.direction), 1 / std::max(full - edge, 1e-4F)},
            {gain * kWorkLight * lamp.colour, 0}};
}

}  // namespace

WorkLights::WorkLights(const Settings& settings) : settings_(settings), square_(squareMesh()) {}

void WorkLights::plan(const Moment& moment, LightUniforms& uniforms, FramePlan& plan) const {
    if (plan.lamps.empty()) return;
    const auto dark = static_cast<float>(darkness(moment.shot.weather));
    const float gain = std::lerp(kByDay, 1.0F, dark * dark);

    // The root keeps a machine's own lamps ahead of a tower's, which is far stronger.
    const glm::vec3 subject(moment.camera.subject - plan.origin);
    const auto worth = [&](const Lamp& lamp) {
        return std::sqrt(strength(lamp)) / (25 + glm::dot(lamp.position - subject, lamp.position - subject));
    };
    std::vector<Lamp> lamps = plan.lamps;
    std::stable_sort(lamps.begin(), lamps.end(), [&](const Lamp& a, const Lamp& b) { return worth(a) > worth(b); });

    const std::size_t count = std::min(lamps.size(), settings_.rich ? uniforms.lamps.size() : kMostAtLightLevel);
    glm::vec3 bounce(0);
    for (std::size_t k = 0; k < count; ++k) {
        uniforms.lamps.at(k) = uniformsOf(lamps[k], gain);
        bounce += kBounce * 25 * worth(lamps[k]) / std::sqrt(strength(lamps[k]) + 1e-6F) *
                  glm::vec3(uniforms.lamps.at(k).colour);
    }
    uniforms.ambient += glm::vec4(glm::min(bounce, 0.1F), 0);
    uniforms.ambientUp -= glm::vec4(0.6F * glm::min(bounce, 0.1F), 0);

    // Those that are left out add what they would give the subject to the ambient light.
    glm::vec3 rest(0);
    for (std::size_t k = count; k < lamps.size(); ++k) {
        const glm::vec3 offset = subject - lamps[k].position;
        if (glm::dot(offset, lamps[k].direction) <= 0) continue;
        rest += 0.1F * gain * kWorkLight * lamps[k].colour / (100 + glm::dot(offset, offset));
    }
    uniforms.ambient += glm::vec4(glm::min(rest, 0.2F), 0);

    // There is always a little dust over a site.
    const auto scattering = static_cast<float>(0.001 + 1.1 / visibility(moment.shot.weather));
    uniforms.lampState = {count, scattering, 0, 0};
    if (settings_.rich) plan.draws.push_back({.technique = &kBeams, .mesh = square_, .shown = kOnScreens});

    Draw glare{.technique = &kGlare, .mesh = square_, .shown = kSeen};
    for (const Lamp& lamp : lamps) {
        const LampUniforms light = uniformsOf(lamp, std::sqrt(gain) / kWorkLight);
        glare.instances.push_back({.position = light.position, .a = light.direction, .b = light.colour});
    }
    plan.draws.push_back(std::move(glare));
}

}  // namespace berm::render
