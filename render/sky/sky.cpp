// The sky, its light and its weather, and the scenery round the site.
#include <optional>

#include "render/common/daylight.hpp"
#include "render/plan/element.hpp"
#include "render/sky/rain.hpp"
#include "render/sky/scenery.hpp"
#include "render/sky/sky_light.hpp"
#include "render/sky/sky_textures.hpp"
#include "render/sky/work_lights.hpp"

namespace berm::render {
namespace {

constexpr Technique kSky{.vertex = "sky.vert", .fragment = "sky.frag", .layer = Layer::sky, .twoSided = true};

const Vec2 kWind(-5e-4, -2.3e-4);  // at the clouds, in widths of their texture each second
const Vec2 kFirstClouds(0.31, 0.62);

class Sky : public Element {
public:
    explicit Sky(const Setting& setting)
        : ground_(setting.ground), scenery_(setting), workLights_(setting.settings), rain_(setting.settings) {}

    void plan(const Moment& moment, FramePlan& plan) override {
        const Weather& weather = moment.shot.weather;
        if (weather_ != weather) light_ = skyLight(weather);
        weather_ = weather;

        LightUniforms uniforms = light_.uniforms;
        uniforms.haze.w =
            static_cast<float>(extinction(weather, plan.origin.z - ground_.startHeight(Vec2(plan.origin))));
        uniforms.drift += glm::vec4(glm::fract(kFirstClouds + kWind * plan.time), 0, 0);
        scenery_.plan(moment, plan);
        workLights_.plan(moment, uniforms, plan);
        rain_.plan(moment, plan);

        plan.set(Block::light, uniforms);
        plan.bind(Slot::sky, light_.table);
        plan.bind(Slot::weather, cloudTexture());
        plan.draws.push_back({.technique = &kSky, .mesh = square_});
    }

private:
    const GroundImage& ground_;
    Scenery scenery_;
    WorkLights workLights_;
    Rain rain_;
    std::shared_ptr<const Mesh> square_ = squareMesh();
    std::optional<Weather> weather_;  // that light_ is of
    SkyLight light_;
};

}  // namespace

std::unique_ptr<Element> makeSky(const Setting& setting) {
    return std::make_unique<Sky>(setting);
}

}  // namespace berm::render
