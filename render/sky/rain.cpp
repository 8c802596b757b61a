#include "render/sky/rain.hpp"

#include "render/sky/sky_textures.hpp"

namespace berm::render {
namespace {

constexpr Technique kRain{
    .vertex = "rain.vert", .fragment = "rain.frag", .layer = Layer::blended, .order = -5, .twoSided = true};

const Vec3 kFall(1.3, 0.6, -7.5);  // of a 2.5 mm drop (Gunn and Kinzer 1949) in a light wind, m/s

// Each drop is a square at a point of the unit cube. The normal holds its corner, and a number that ranks it.
std::shared_ptr<const Mesh> makeDrops(int count) {
    Mesh mesh;
    Chance chance(11);
    for (int k = 0; k < count; ++k) {
        const glm::vec3 at{chance(), chance(), chance()};
        const float rank = chance();
        const std::uint32_t first = mesh.add({at, {-1, -1, rank}});
        mesh.add({at, {1, -1, rank}});
        mesh.add({at, {1, 1, rank}});
        mesh.add({at, {-1, 1, rank}});
        mesh.addQuad(first, first + 1, first + 2, first + 3);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

void Rain::plan(const Moment& moment, FramePlan& plan) {
    const double rain = moment.shot.weather.rain;
    if (rain <= 0) return;
    if (!drops_) drops_ = makeDrops(settings_.rich ? 14000 : 1800);
    Draw draw{.technique = &kRain, .mesh = drops_, .shown = kOnScreens};
    for (const double side : {13.0, 34.0}) {
        const Vec3 shift = glm::fract((kFall * plan.time - plan.origin) / side);
        draw.instances.push_back({.position = {shift, side}, .a = {kFall, rain}});
    }
    plan.draws.push_back(std::move(draw));
}

}  // namespace berm::render
