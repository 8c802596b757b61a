#include "render/worksite/people_figures.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/decals.hpp"
#include "render/plan/solids.hpp"
#include "render/worksite/site_shapes.hpp"

namespace berm::render {
namespace {

// A person faces x. Each limb hangs from its own joint. m
constexpr double kThigh = 0.43, kShin = 0.49, kShoulder = 0.5, kUpperArm = 0.28;
constexpr double kPace = 1.45;  // covered in two steps, m

constexpr Coat kOveralls{{0.16, 0.23, 0.38}, Finish::fabric}, kBand{{0.9, 0.9, 0.88}, Finish::fabric};
constexpr Coat kBoot{{0.3, 0.2, 0.11}, Finish::rubber}, kGlove{{0.75, 0.68, 0.5}, Finish::fabric};
constexpr Coat kDark{{0.06, 0.06, 0.07}, Finish::plastic};

struct Outfit {
    Vec3 vest, hat, skin;
};
constexpr std::array<Outfit, PeopleFigures::kOutfits> kWorn{{{{1, 0.45, 0.04}, {0.95, 0.95, 0.93}, {0.8, 0.6, 0.48}},
                                                             {{0.85, 1, 0.08}, {0.95, 0.95, 0.93}, {0.55, 0.38, 0.27}},
                                                             {{1, 0.45, 0.04}, {1, 0.82, 0.08}, {0.86, 0.67, 0.55}},
                                                             {{0.85, 1, 0.08}, {0.1, 0.4, 0.9}, {0.72, 0.53, 0.38}}}};

// An upright lathe, with its depth from back to front scaled.
void addOval(Mesh& mesh, const Coat& coat, Outline outline, double depth, Detail detail, double ahead = 0) {
    const std::size_t first = mesh.vertices.size();
    addShape(mesh, coat.lathe(std::move(outline), upright(), 0.03), detail);
    const glm::vec3 scale(depth, 1, 1);
    for (std::size_t k = first; k < mesh.vertices.size(); ++k) {
        Vertex& vertex = mesh.vertices[k];
        vertex.position = vertex.position * scale + glm::vec3(ahead, 0, 0);
        vertex.normal = glm::normalize(vertex.normal / scale);
    }
}

std::shared_ptr<const Mesh> trunk(const Outfit& outfit, Detail detail) {
    const Coat vest{outfit.vest, Finish::fabric}, skin{outfit.skin, Finish::fabric}, hat{outfit.hat, Finish::plastic};
    Mesh mesh;
    addOval(mesh, kOveralls, {{0.12, -0.11}, {0.18, -0.03}, {0.178, 0.08}}, 0.68, detail);
    addOval(mesh, vest, {{0.195, 0.03}, {0.188, 0.2}, {0.208, 0.42}, {0.19, 0.52}, {0.08, 0.575}}, 0.66, detail);
    addOval(mesh, kBand, {{0.197, 0.11}, {0.195, 0.16}}, 0.68, Detail::coarse);
    addOval(mesh, kBand, {{0.199, 0.25}, {0.204, 0.3}}, 0.68, Detail::coarse);
    addOval(mesh, skin, {{0.05, 0.55}, {0.048, 0.64}}, 1, detail);
    addOval(mesh, skin, {{0.04, 0.595}, {0.072, 0.64}, {0.08, 0.71}, {0.075, 0.77}}, 1.2, detail, 0.012);
    addOval(mesh, hat, {{0.102, 0.745}, {0.098, 0.79}, {0.07, 0.84}, {0.02, 0.858}}, 1.18, detail, 0.008);
    addOval(mesh, hat, {{0.114, 0.738}, {0.106, 0.752}}, 1.36, Detail::coarse, 0.03);
    addShape(mesh, kDark.box({0.05, 0.135, 0.028}, {{0.082, 0, 0.708}}), detail);
    addShape(mesh, skin.box({0.03, 0.024, 0.04}, {{0.105, 0, 0.678}}), detail);
    for (const double y : {-0.1, 0.1}) {
        const Outline strap{{0.124, 0.3},    {0.13, 0.42},  {0.112, 0.525}, {0, 0.578},
                            {-0.112, 0.525}, {-0.13, 0.42}, {-0.124, 0.3}};
        addShape(mesh, kBand.prism(strap, 0.045, {{0, y, 0}}), Detail::coarse);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

// Rounded at both ends, so that a joint shows no gap as it bends.
Shape limb(double length, double top, double bottom) {
    return kOveralls.lathe(
        {{0.6 * bottom, -length - 0.7 * bottom}, {bottom, -length}, {top, 0}, {0.6 * top, 0.7 * top}}, upright(), 0.03);
}

}  // namespace

PeopleFigures::PeopleFigures(Detail detail)
    : thigh_(meshOf(std::array{limb(kThigh, 0.092, 0.068)}, detail)),
      shin_(meshOf(
          std::array{limb(kShin - 0.12, 0.067, 0.056), kBand.lathe({{0.064, -0.24}, {0.066, -0.19}}, upright()),
                     kBoot.prism({{-0.07, 0}, {0.2, 0}, {0.19, 0.065}, {0.06, 0.1}, {0.055, 0.15}, {-0.065, 0.15}},
                                 0.105, {{0, 0, -kShin}}, 0.02)},
          detail)),
      upperArm_(meshOf(std::array{limb(kUpperArm, 0.06, 0.048)}, detail)),
      forearm_(meshOf(std::array{limb(0.22, 0.047, 0.039), kGlove.box({0.085, 0.045, 0.13}, {{0, 0, -0.3}})}, detail)) {
    for (std::size_t k = 0; k < kOutfits; ++k) trunks_.at(k) = trunk(kWorn.at(k), detail);
}

// A positive turn about y swings a limb back. The knee bends as its leg comes forward, and the hips ride on whichever
// leg is the longer.
void PeopleFigures::draw(const PersonReading& person, std::size_t outfit, double stride, FramePlan& plan) const {
    const double phase = 2 * kPi * person.walked / kPace;
    const auto hip = [&](double side) { return -stride * (0.1 + 0.4 * side * std::sin(phase)); };
    const auto knee = [&](double side) {
        return stride * (0.08 + 0.95 * square(std::max(side * std::cos(phase + 0.5), 0.0)));
    };
    const auto leg = [&](double side) {
        return kThigh * std::cos(hip(side)) + kShin * std::cos(hip(side) + knee(side));
    };
    const Pose hips = Pose{person.position + Vec3(0, 0, std::max(leg(1), leg(-1)))} * aboutZ(person.heading);
    const double sway = (1 - stride) * 0.05 * std::sin(0.7 * plan.time + static_cast<double>(outfit));
    const Pose chest = hips * aboutY(0.05 * stride) * aboutZ(sway + 0.08 * stride * std::sin(phase));

    const auto add = [&](const Shared& mesh, const Pose& pose) {
        plan.draws.push_back({&kSolid, mesh, plan.place(pose)});
    };
    add(trunks_.at(outfit), chest);
    for (const double side : {1.0, -1.0}) {
        const Pose thigh = hips * Pose{{0, 0.09 * side, 0}} * aboutY(hip(side));
        add(thigh_, thigh);
        add(shin_, thigh * Pose{{0, 0, -kThigh}} * aboutY(knee(side)));
        const double swing = 0.42 * stride * side * std::sin(phase);
        const Pose shoulder{{0, 0.225 * side, kShoulder - 0.02}, glm::angleAxis(0.1 * side, Vec3(1, 0, 0))};
        const Pose arm = chest * shoulder * aboutY(0.06 + swing);
        add(upperArm_, arm);
        add(forearm_, arm * Pose{{0, 0, -kUpperArm}} * aboutY(-0.28 - 0.2 * stride + 0.5 * swing));
    }
}

}  // namespace berm::render
