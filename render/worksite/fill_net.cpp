#include "render/worksite/fill_net.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/common/cut_fill_colours.hpp"

namespace berm::render {
namespace {

constexpr double kReach = 14;  // from the camera's subject, m
constexpr int kMesh = 2;       // knots are 1 m apart, and a thread runs through every second
constexpr int kStep = 4;       // by which the square of knots moves
constexpr int kHalf = 16, kAcross = 2 * kHalf + 1;

}  // namespace

void lineAhead(Pen& pen, Vec3 from, Vec3 to, double width, const glm::vec4& colour) {
    const Camera& camera = pen.camera();
    const double a = glm::dot(from - camera.eye, camera.forward) - 1, b = glm::dot(to - camera.eye, camera.forward) - 1;
    if (a <= 0 && b <= 0) return;
    if (a * b < 0) (a < 0 ? from : to) = glm::mix(from, to, a / (a - b));
    pen.line(from, to, width, colour);
}

void FillNet::centreOn(const glm::ivec2& knot) {
    if (std::exchange(middle_, knot) == knot) return;
    const Site& site = ground_.site();
    knots_.assign(std::size_t{kAcross} * kAcross, std::nullopt);
    for (int k = 0; k < kAcross * kAcross; ++k) {
        const glm::ivec2 place(k % kAcross, k / kAcross);
        const Vec2 at(knot + place - kHalf);
        if ((place.x % kMesh != 0 && place.y % kMesh != 0) || at != glm::clamp(at, Vec2(0), site.extent())) continue;
        const glm::ivec2 sample(at / site.cell + 0.5);
        const std::optional<double> height = designHeight(design_, site, at);
        if (height && site.measured(sample.x, sample.y)) knots_[k] = Vec3(at, *height);
    }
}

void FillNet::draw(double offset, Pen& pen) {
    const Vec2 subject = glm::clamp(Vec2(pen.camera().subject), Vec2(0), ground_.site().extent());
    centreOn(kStep * glm::ivec2(glm::round(subject / double{kStep})));
    const Vec3 lift(0, 0, offset);
    const auto thread = [&](const std::optional<Vec3>& from, const std::optional<Vec3>& to) {
        if (!from || !to) return;
        const Vec3 middle = (*from + *to) / 2.0 + lift;
        const double near = 1 - glm::smoothstep(0.5 * kReach, kReach, glm::distance(Vec2(middle), subject));
        if (near <= 0) return;
        // A thin layer is told by its colour alone.
        const double opacity = near * glm::smoothstep(2 * kOnGrade, 5 * kOnGrade, middle.z - ground_.height(middle));
        if (opacity > 0.02) lineAhead(pen, *from + lift, *to + lift, 0.002, {0.85, 0.95, 1, 0.6 * opacity});
    };
    for (int k = 0; k < kAcross * kAcross; ++k) {
        if (k % kAcross + 1 < kAcross) thread(knots_[k], knots_[k + 1]);
        if (k / kAcross + 1 < kAcross) thread(knots_[k], knots_[k + kAcross]);
    }
}

}  // namespace berm::render
