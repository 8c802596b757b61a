#include "render/worksite/ribbon_drawing.hpp"

#include "render/plan/decals.hpp"
#include "render/worksite/fill_net.hpp"

namespace berm::render {
namespace {

constexpr glm::vec3 kInk{1, 0.45, 1};
constexpr glm::vec4 kSheetInk{kInk, 0.22};
constexpr double kRail = 0.004, kRung = 0.002;  // of the picture's height
constexpr double kStub = 0.15;                  // of a rung
constexpr double kShallow = 0.03;               // soil that does not hide it, m

// Soil that is to be cut stands through it.
std::shared_ptr<const Mesh> sheetOf(const PassRibbon& ribbon, const Vec3& origin) {
    auto mesh = std::make_shared<Mesh>();
    for (const PassRibbon::Rung& rung : ribbon.rungs) {
        const std::uint32_t right = mesh->add({.position = rung.right - origin, .surface = kSheetInk});
        mesh->add({.position = rung.left - origin, .surface = kSheetInk});
        if (right > 0) mesh->addQuad(right - 2, right, right + 1, right - 1);
    }
    return mesh;
}

// Under the soil a line is broken.
void drawLine(Pen& pen, const GroundImage& ground, const Vec3& from, const Vec3& to, double width, float opacity) {
    constexpr double kDash = 0.15;  // m
    const int pieces = 2 * static_cast<int>(glm::distance(from, to) / (2 * kDash) + 1);
    const auto at = [&](double piece) { return glm::mix(from, to, piece / pieces); };
    for (int k = 0, begun = 0; k <= pieces; ++k) {
        const Vec3 middle = at(k + 0.5);
        const bool gap = k % 2 == 1 && ground.heightSeen(Vec2(middle), Vec2(pen.camera().eye)) > middle.z + kShallow;
        if (!gap && k < pieces) continue;
        if (k > begun) lineAhead(pen, at(begun), at(k), width, {kInk, opacity});
        begun = k + 1;
    }
}

}  // namespace

void planRibbon(const PassRibbon& ribbon, const Moment& moment, const GroundImage& ground, FramePlan& plan) {
    const std::vector<PassRibbon::Rung>& rungs = ribbon.rungs;
    if (rungs.size() < 2) return;
    addDecal(plan, kAid, sheetOf(ribbon, plan.origin), plan.origin, kShallow);

    Pen pen(moment.camera, moment.size.height);
    // From the cab it lies over the monitor, so there the rungs are only stubs, and the advice is to one side.
    const bool inCab = moment.shot.view == View::cab;
    const auto drawRung = [&](const PassRibbon::Rung& rung, double width, float opacity) {
        if (!inCab) return drawLine(pen, ground, rung.left, rung.right, width, opacity);
        drawLine(pen, ground, rung.left, glm::mix(rung.left, rung.right, kStub), width, opacity);
        drawLine(pen, ground, rung.right, glm::mix(rung.right, rung.left, kStub), width, opacity);
    };
    drawRung(rungs[0], 1.5 * kRail, 1);
    for (std::size_t k = 1; k < rungs.size(); ++k) {
        drawLine(pen, ground, rungs[k - 1].left, rungs[k].left, kRail, 1);
        drawLine(pen, ground, rungs[k - 1].right, rungs[k].right, kRail, 1);
        // Counted from the far end, so that they stay where they are.
        if ((rungs.size() - k) % 2 == 1) drawRung(rungs[k], kRung, 0.9F);
    }
    pen.sign(inCab ? rungs[0].right : rungs[0].middle(), ribbon.advice, {kInk, 1}, 1.25);
    addPenned(plan, kPenOver, pen.finish());
}

}  // namespace berm::render
