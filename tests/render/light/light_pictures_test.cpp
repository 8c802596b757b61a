// The light as it comes out in pictures, against the laws that it is meant to follow.
#include <cmath>

#include "physics/machine/appearance.hpp"
#include "render/common/daylight.hpp"
#include "render/scene.hpp"
#include "tests/render/pictures.hpp"

namespace berm {
namespace {

// The middle of a site so large that nothing stands in sight.
const Vec3 kMiddle(1500, 1500, 0);

// The light behind a pixel's value, by bisection on the curve that docs/contributor/scene.md gives.
double lightOf(double value) {
    double low = 0, high = 8;
    for (int k = 0; k < 30; ++k) {
        const double x = (low + high) / 2, toned = 1.06 * x * (x + 0.06) / (x * (x + 0.55) + 0.2);
        (255 * (1.138 * std::sqrt(toned) - 0.138 * toned) < value ? low : high) = x;
    }
    return low;
}

std::shared_ptr<Model> siteWith(const std::vector<Shape>& shapes, const std::vector<Light>& lights = {}) {
    std::shared_ptr<Model> model = sets::siteWithMachine(2 * kMiddle.x);
    MachineModel machine = *model->machines[0].model;
    machine.parts[0].shapes = shapes;
    machine.appearance =
        std::make_shared<const Appearance>(Appearance{.bodies = {{}}, .tools = {{}}, .lights = lights});
    model->machines[0].model = std::make_shared<const MachineModel>(machine);
    return model;
}

class LightPictures : public Pictures {
protected:
    Photographer& show(const std::shared_ptr<Model>& model) {
        if (photographer_ == nullptr) photographer_ = &open(model);
        photographer_->restart(model);
        photographer_->accept(sets::machineAt(kMiddle));
        return *photographer_;
    }

    const render::Camera& camera() const { return photographer_->scene().camera(); }

    // The green light from a point, measured from the machine, in the last picture that was taken.
    double lightAt(const Picture& picture, const Vec3& point) const {
        const Vec3 line = kMiddle + point - camera().eye;
        const double scale = kSize.height / (2 * camera().halfHeight * glm::dot(line, camera().forward));
        const Vec2 offset(glm::dot(line, camera().right()), -glm::dot(line, camera().up));
        return lightOf(colourAt(picture, Vec2(kSize.width, kSize.height) / 2.0 + scale * offset).g);
    }

private:
    Photographer* photographer_ = nullptr;
};

TEST_P(LightPictures, ABlackBoardInFogFadesByKoschmiedersLaw) {
    const Shot shot{.view = View::cab, .adjustment = {.pitch = 0.3}, .weather = {.hour = 12, .cloud = 1, .fog = 1}};
    for (const double share : {0.25, 0.5, 1.0}) {
        const double range = share * render::visibility(shot.weather);
        const Vec3 middle(1.1 + range, 0, 2.6 + 0.1 * range);
        const Shape board{
            .pose = {middle}, .size = {0.01, range / 8, range / 8}, .colour = Vec3(0), .finish = Finish::glow};
        const Picture picture = show(siteWith({board})).take(shot);
        const double contrast = 1 - lightAt(picture, middle) / lightAt(picture, middle + Vec3(0, range / 6, 0));
        EXPECT_NEAR(contrast, std::pow(0.05, share), 0.03) << range;  // one step of a byte is 0.015
    }
}

TEST_P(LightPictures, APostsShadowPointsFromTheSunAndLengthensAsItSinks) {
    const Vec3 foot(0, -2, 0);
    const double height = 2.5;
    Photographer& photographer =
        show(siteWith({{.pose = {foot + Vec3(0, 0, height / 2)}, .size = {0.9, 0.9, height}}}));
    for (const double hour : {12.0, 7.5}) {
        const Vec3 sun = render::towardSun(hour), away(-glm::normalize(Vec2(sun)), 0);
        const double length = 0.45 + height / std::tan(std::asin(sun.z));
        const Vec3 inside = foot + (length - 0.45) * away, beyond = foot + (length + 0.7) * away;

        // Against an overcast picture, so that the ground's own pattern cancels.
        const Picture dull = photographer.take(Shot{.view = View::top, .weather = {.hour = hour, .cloud = 1}});
        const Picture sunny = photographer.take(Shot{.view = View::top, .weather = {.hour = hour, .cloud = 0}});
        const auto gain = [&](const Vec3& point) { return lightAt(sunny, point) / lightAt(dull, point); };
        EXPECT_LT(gain(inside), 0.5 * gain(beyond)) << hour;
    }
}

TEST_P(LightPictures, ALampLightsWhereItPointsByTheInverseSquare) {
    const Shot night{.view = View::chase, .weather = {.hour = 0, .cloud = 1}};
    const Shape body{.pose = {{0, 0, 3}}, .size = Vec3(0.5)};
    const Vec3 spot(3, -3, 0), aside(-4, 4, 0);
    const auto lit = [&](const std::vector<Light>& lights) { return show(siteWith({body}, lights)).take(night); };
    const auto lamp = [&](double height, double pitch) {
        return Light{.pose = {spot + Vec3(0, 0, height), glm::angleAxis(pitch, Vec3(0, 1, 0))}};
    };

    // Pointing up, it gives the ground only what comes back from all round.
    const auto gain = [&](double height, const Vec3& point) {
        const double down = lightAt(lit({lamp(height, kPi / 2)}), point);
        return down - lightAt(lit({lamp(height, -kPi / 2)}), point);
    };
    EXPECT_NEAR(gain(9, spot) / gain(18, spot), 4, 0.4);  // bytes, and a little lit dust in the air
    EXPECT_LT(gain(5, aside), 0.02 * gain(5, spot));
}

TEST_P(LightPictures, RainFallsWithTheSimulatedTimeAndNoneIsInTheCab) {
    const Shot shot{.view = View::cab, .adjustment = {.pitch = 0.9}, .weather = {.rain = 1}};
    const auto moved = [&](const Vec3& roof) {
        Photographer& photographer = show(siteWith({{.pose = {roof}, .size = {12, 12, 0.05}}}));
        const Picture first = photographer.take(shot);
        EXPECT_EQ(difference(photographer.take(shot), first), 0);
        photographer.accept(sets::machineAt(kMiddle, 0, 0, 4));
        return difference(photographer.take(shot), first);
    };
    const double outside = moved({-20, 0, 3.1});
    EXPECT_GT(outside, 0.1);
    EXPECT_LT(moved({1.1, 0, 2.75}), 0.1 * outside);
}

INSTANTIATE_TEST_SUITE_P(Presets, LightPictures, testing::Values(Quality::light, Quality::medium));

}  // namespace
}  // namespace berm
