// The particles, and the dust that they raise.
#include <cmath>

#include "physics/shaped/grain_shape.hpp"
#include "physics/world/grain_image.hpp"
#include "physics/world/grain_plan.hpp"
#include "render/common/daylight.hpp"
#include "render/common/overlay_colours.hpp"
#include "render/loose/clod_meshes.hpp"
#include "render/loose/clods.hpp"
#include "render/loose/dust.hpp"
#include "render/loose/grain_mesh.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr Technique kClods{.vertex = "clod.vert", .fragment = "clod.frag", .order = 10};
constexpr Technique kGrains{.vertex = "grain.vert", .fragment = "clod.frag", .order = 10};
constexpr Technique kBalls{.vertex = "ball.vert", .fragment = "ball.frag", .order = 10};

constexpr float kFacingAway = 0.55F;  // a cosine
constexpr float kSpeckPixels = 5;     // of radius

// See shaders/clod.vert.
Instance instanceOf(const Clod& clod, double rewind) {
    const TrackedClod& tracked = *clod.tracked;
    Dice dice(tracked.particle.id);
    const glm::quat start = glm::normalize(glm::quat{dice(-1, 1), dice(-1, 1), dice(-1, 1), dice(-1, 1) + 1e-4F});
    const glm::vec3 axis = start * glm::vec3(1, 0, 0);
    const glm::quat turn = glm::angleAxis(tracked.turned - tracked.spin * static_cast<float>(rewind), axis) * start;
    return {.rotation = {turn.x, turn.y, turn.z, turn.w},
            .position = {clod.position, clod.radius},
            .a = {clod.outward, tracked.particle.id % 1000003U},
            .b = {tracked.particle.kind, clod.packing, tracked.fall, 0}};
}

// A particle as the physics has it, of unit radius.
Mesh bodyOf(const Model& model, int level) {
    if (model.grains && model.grains->shape()) return grainMesh(model.grains->shape()->solid, level);
    Mesh ball = particleBall(level);
    for (Vertex& vertex : ball.vertices) vertex.normal = vertex.position;
    return ball;
}

glm::vec4 rotationOf(const ParticleImage& particle) {
    const Quat turn = turnOf(particle);
    return {turn.x, turn.y, turn.z, turn.w};
}

class LooseSoil : public Element {
public:
    explicit LooseSoil(const Setting& setting)
        : ground_(setting.ground),
          dust_(setting),
          rich_(setting.settings.rich),
          grains_(setting.model->grains != nullptr),
          body_(std::make_shared<const Mesh>(bodyOf(*setting.model, setting.settings.level))) {
        const Palette& palette = setting.ground.palette();
        for (int kind = 0; kind < palette.kinds(); ++kind) {
            const SoilGrain grain = palette.look(kind).grain;
            meshes_.push_back({std::make_shared<const Mesh>(clodMesh(grain, setting.settings.level)),
                               std::make_shared<const Mesh>(clodMesh(grain, kSpeck))});
        }
    }

    void accept(const Snapshot& snapshot, std::span<const SampleRange> /*changed*/) override {
        tracker_.accept(snapshot);
        if (!grains_) dust_.accept(snapshot, tracker_);
    }

    void plan(const Moment& moment, FramePlan& plan) override {
        const Overlays& overlays = moment.shot.overlays;
        const double time = tracker_.time() - moment.rewind;
        if (overlays.has(Overlay::speed) || overlays.has(Overlay::size)) {
            planBalls(moment, plan, time);
            return;
        }
        if (grains_) return planGrains(plan, time);
        planClods(moment, plan, time);
        dust_.plan(moment, plan);
    }

private:
    struct Meshes {
        std::shared_ptr<const Mesh> near, speck;
    };

    // The light preset leaves out the far side of a mass, and draws specks for shadows and for what is a few pixels
    // wide. So do the others, where the clods are very many.
    void planClods(const Moment& moment, FramePlan& plan, double time) const {
        const bool section = moment.shot.overlays.has(Overlay::section);
        const bool whole = rich_ && tracker_.clods().size() <= kManyClods;
        const auto seen = rich_ ? kSeen : kOnScreens;
        std::vector<std::array<Draw, 3>> draws;
        for (const Meshes& meshes : meshes_) {
            draws.push_back(
                {Draw{.technique = &kClods, .mesh = meshes.near, .shown = whole ? kSeen | kNearShadows : seen},
                 Draw{.technique = &kClods, .mesh = meshes.speck, .shown = seen},
                 Draw{.technique = &kClods, .mesh = meshes.speck, .shown = kNearShadows}});
        }
        const glm::vec3 sun(keyLightDirection(moment.shot.weather));
        for (Clod& clod : arrangeClods(tracker_, plan.origin, time, section)) {
            if (ground_.palette().look(clod.tracked->particle.kind).granular()) slump(clod, ground_, plan.origin);
            auto& [near, specks, casters] = draws.at(clod.tracked->particle.kind);
            const Instance instance = instanceOf(clod, moment.rewind);
            if (whole) {
                near.instances.push_back(instance);
                continue;
            }
            const float range = glm::length(clod.position);
            if (glm::dot(clod.outward, sun) < kFacingAway) casters.instances.push_back(instance);
            if (!section && !rich_ && glm::dot(clod.outward, clod.position) > kFacingAway * range) continue;
            (clod.tracked->particle.radius > kSpeckPixels * range * plan.pixel ? near : specks)
                .instances.push_back(instance);
        }
        for (std::array<Draw, 3>& ofKind : draws) {
            for (Draw& draw : ofKind) add(plan, std::move(draw));
        }
    }

    void planGrains(FramePlan& plan, double time) const {
        Draw draw{.technique = &kGrains, .mesh = body_, .shown = kSeen | kNearShadows};
        for (const TrackedClod& clod : tracker_.clods()) {
            if (clod.died < kInfinity) continue;
            Dice dice(clod.particle.id);
            const glm::vec3 position =
                glm::vec3(tracker_.origin() - plan.origin) + clod.positionAt(time, tracker_.time());
            draw.instances.push_back({.rotation = rotationOf(clod.particle),
                                      .position = {position, clod.particle.radius},
                                      .a = {dice(0, 2), dice(0, 2), dice(0, 2), dice(0, 1)},
                                      .b = {clod.particle.kind, 0, 0, 0}});
        }
        add(plan, std::move(draw));
    }

    // The particles as the physics has them.
    void planBalls(const Moment& moment, FramePlan& plan, double time) const {
        Draw draw{.technique = &kBalls, .mesh = body_, .shown = kSeen | kNearShadows};
        for (const TrackedClod& clod : tracker_.clods()) {
            const auto colour = particleColour(clod.particle, moment.shot.overlays, moment.shown.particleDiameter);
            if (clod.died < kInfinity || !colour) continue;
            const glm::vec3 position =
                glm::vec3(tracker_.origin() - plan.origin) + clod.positionAt(time, tracker_.time());
            draw.instances.push_back({.rotation = rotationOf(clod.particle),
                                      .position = {position, clod.particle.radius},
                                      .a = {*colour, 1}});
        }
        add(plan, std::move(draw));
    }

    static void add(FramePlan& plan, Draw draw) {
        if (draw.instances.empty()) return;
        glm::vec3 low(draw.instances[0].position), high = low;
        for (const Instance& instance : draw.instances) {
            low = glm::min(low, glm::vec3(instance.position) - 3 * instance.position.w);
            high = glm::max(high, glm::vec3(instance.position) + 3 * instance.position.w);
        }
        draw.bounds = Ball{(low + high) / 2.0F, glm::distance(low, high) / 2};
        plan.draws.push_back(std::move(draw));
    }

    const GroundImage& ground_;
    ClodTracker tracker_;
    Dust dust_;
    bool rich_;
    bool grains_;                 // the particles are the grain-scale engine's
    std::vector<Meshes> meshes_;  // for each kind of soil
    std::shared_ptr<const Mesh> body_;
};

}  // namespace

std::unique_ptr<Element> makeLooseSoil(const Setting& setting) {
    return std::make_unique<LooseSoil>(setting);
}

}  // namespace berm::render
