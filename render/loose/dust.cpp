#include "render/loose/dust.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include <bit>
#include "physics/machine/appearance.hpp"
#include "physics/machine/machine_model.hpp"
#include "render/common/daylight.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr Technique kDust{
    .vertex = "dust.vert", .fragment = "dust.frag", .layer = Layer::blended, .order = 10, .twoSided = true};

constexpr std::size_t kMostPuffs = 360, kMostStreaks = 10'000;
constexpr double kLongestGap = 1;                 // between snapshots that raise dust, s
constexpr float kDragTime = 0.6F;                 // in which the air slows a puff, s
constexpr glm::vec3 kBreeze{0.35F, 0.2F, 0.12F};  // m/s
constexpr double kPuffsInFall = 140;              // for each cubic metre of dry soil, and each second that it falls
constexpr double kPuffsOnLanding = 38;            // for each cubic metre, and each m/s that it loses
constexpr double kPuffsInTravel = 2.2;            // for each metre that a machine goes
constexpr double kPuffsOfSmoke = 12;              // each second

// Water binds the fines, and clay's stay in its lumps.
double dustiness(const SoilLook& look) {
    return (1 - look.damp) * (1 - look.damp) * (look.grain == SoilGrain::clay ? 0.4 : 1);
}

// Fines are paler than the soil that they blow from.
glm::vec3 dustColour(const glm::vec3& soil) {
    return 1.3F * soil + glm::vec3(0.2F, 0.17F, 0.125F);
}

// Red is the thickness of a ragged ball of dust. Green is that of a streak of grains, and blue their shade.
Texture makeBillow() {
    constexpr int kSide = 64;
    Texture texture({kSide, kSide}, Texture::Sampling::table);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const Vec2 at = (Vec2(x, y) + 0.5) / (kSide / 2.0) - 1.0;
            const double ball = std::max(0.0, 1 - glm::dot(at, at));
            const double ragged = 0.75 + 0.4 * groundNoise(at, 0.55, 3) + 0.22 * groundNoise(at, 0.2, 4);
            const double grains = groundNoise(at * Vec2(1, 0.6), 0.12, 5);
            const double streak = ball * std::clamp(ball + 1.2 * grains, 0.0, 1.0);
            texture.set(x, y, {ball * ball * ragged, streak, 0.5 + 0.22 * groundNoise(at * Vec2(1, 0.6), 0.1, 6), 1});
        }
    }
    texture.touchAll();
    return texture;
}

std::uint32_t mixed(std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint32_t>(a * 2654435761U + b * 40503U);
}

// A whole number whose mean is `expected`.
int count(double expected, Dice& dice) {
    return static_cast<int>(expected + dice());
}

}  // namespace

Dust::Dust(const Setting& setting)
    : setting_(setting),
      card_(std::make_shared<const Mesh>(
          Mesh{{{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}}, {0, 1, 2, 0, 2, 3}})),
      billow_(std::make_shared<const Texture>(makeBillow())),
      plenty_(std::array{0.12, 0.5, 1.0, 1.0}.at(setting.settings.level)) {}

void Dust::accept(const Snapshot& snapshot, const ClodTracker& tracker) {
    const Readings& readings = snapshot.readings;
    const double elapsed = readings.time() - std::exchange(time_, readings.time());
    std::erase_if(puffs_, [&](const Puff& puff) { return puff.born + puff.life < time_ - kStep || elapsed < 0; });
    origin_ = tracker.origin();
    pouring_.clear();
    for (const TrackedClod& clod : tracker.clods()) {
        if (setting_.settings.rich && clod.fall > 0 &&
            setting_.ground.palette().look(clod.particle.kind).grain == SoilGrain::sand) {
            pouring_.push_back(clod);
        }
    }
    // Of very many, a sample is drawn, made wider to cover as much.
    const auto stride = std::bit_ceil(static_cast<std::uint32_t>(pouring_.size() / kMostStreaks + 1));
    std::erase_if(pouring_, [&](const TrackedClod& clod) { return clod.particle.id % stride != 0; });
    for (TrackedClod& clod : pouring_) clod.particle.radius *= std::sqrt(static_cast<float>(stride));
    if (elapsed <= 0 || elapsed > kLongestGap) return;
    raiseFromClods(tracker, readings.steps, elapsed);
    for (std::size_t k = 0; k < readings.machines.size(); ++k) {
        raiseFromMachine(*setting_.model->machines.at(k).model, readings.machines[k], mixed(readings.steps, k),
                         elapsed);
    }
}

void Dust::add(Puff puff, std::uint32_t seed) {
    if (static_cast<double>(puffs_.size()) >= plenty_ * kMostPuffs) return;
    Dice dice(seed);
    puff.born = time_ - kStep;
    puff.velocity += 0.35F * glm::vec3{dice(-1, 1), dice(-1, 1), dice(0, 1)};
    puff.life *= dice(0.7F, 1.3F);
    puff.lastRadius *= dice(0.7F, 1.2F);
    puff.opacity = std::min(0.6F, puff.opacity / static_cast<float>(std::sqrt(plenty_)));  // fewer are thicker
    puff.seed = dice();
    puffs_.push_back(puff);
}

void Dust::raiseFromClods(const ClodTracker& tracker, std::int64_t step, double elapsed) {
    const Palette& palette = setting_.ground.palette();
    for (const TrackedClod& clod : tracker.clods()) {
        if (clod.fall < 0.1F && clod.landing == 0) continue;
        const ParticleImage& particle = clod.particle;
        const double volume = 4.19 * std::pow(particle.radius, 3) * dustiness(palette.look(particle.kind)) * plenty_;
        Dice dice(mixed(particle.id, step));
        if (count(volume * (clod.landing > 0 ? kPuffsOnLanding * clod.landing : kPuffsInFall * elapsed), dice) == 0)
            continue;

        // What lands squeezes the air out sideways.
        const float turn = dice(0, 6.283F);
        const glm::vec3 velocity = clod.landing > 0
                                       ? 0.45F * clod.landing * glm::vec3(std::cos(turn), std::sin(turn), 0.15F)
                                       : 0.35F * glm::make_vec3(particle.velocity.data());
        add({.origin = tracker.origin() + Vec3(glm::make_vec3(particle.position.data())) + Vec3(0, 0, 0.1),
             .velocity = velocity,
             .colour = dustColour(palette.ofKind(particle.kind)),
             .life = 2.8F,
             .firstRadius = 0.2F,
             .lastRadius = clod.landing > 0 ? 1.2F : 0.8F,
             .opacity = 0.36F},
            mixed(step, particle.id));
    }
}

void Dust::raiseFromMachine(const MachineModel& model, const MachineReading& machine, std::uint32_t seed,
                            double elapsed) {
    Dice dice(seed);
    const Palette& palette = setting_.ground.palette();
    const std::size_t feet = model.tracks.size() + model.tyres.size();
    const double speed = std::abs(machine.speed);
    const double travel = speed > 0.4 && feet > 0 ? speed * elapsed * dustiness(palette.lookAtDepth(0)) : 0;
    for (int k = count(kPuffsInTravel * plenty_ * travel * static_cast<double>(feet), dice); k > 0; --k) {
        const auto foot = static_cast<std::size_t>(dice() * static_cast<float>(feet));
        const int body =
            foot < model.tracks.size() ? model.tracks[foot].sprocket : model.tyres[foot - model.tracks.size()].wheel;
        const Vec2 at(machine.parts.at(body).position);
        add({.origin = {at, setting_.ground.height(at) + 0.15},
             .colour = dustColour(palette.atDepth(0)),
             .life = 2.2F,
             .firstRadius = 0.25F,
             .lastRadius = 0.9F,
             .opacity = static_cast<float>(std::min(0.25, 0.1 * speed))},
            seed + k);
    }

    if (!setting_.settings.rich || !model.appearance || !model.appearance->exhaust || machine.revs < 10) return;
    const Mount& pipe = *model.appearance->exhaust;
    const double load = std::clamp(machine.power / model.powertrain.engine.power, 0.0, 1.0);
    for (int k = count(kPuffsOfSmoke * plenty_ * elapsed, dice); k > 0; --k) {
        add({.origin = machine.parts.at(pipe.body).toParent(pipe.point),
             .velocity = {0, 0, 1.2 + 1.2 * load},
             .colour = glm::vec3(0.07F),
             .life = 1.1F,
             .firstRadius = 0.07F,
             .lastRadius = 0.45F,
             .opacity = static_cast<float>(0.03 + 0.2 * load * load),
             .smoke = true},
            ~seed + k);
    }
}

// Each takes over from its clod, which shaders/clod.vert shrinks away, and is drawn out by its speed.
void Dust::addStreaks(const FramePlan& plan, std::vector<Instance>& cards) const {
    for (const TrackedClod& clod : pouring_) {
        const ParticleImage& particle = clod.particle;
        Dice dice(particle.id);
        const glm::vec3 colour = dice(0.8F, 1.15F) * setting_.ground.palette().ofKind(particle.kind);
        cards.push_back({.position = {glm::vec3(origin_ - plan.origin) + clod.positionAt(plan.time, time_),
                                      particle.radius * (1.7F + std::min(clod.fall, 1.0F))},
                         .a = {colour, 0.9F * glm::smoothstep(0.0F, 0.12F, clod.fall)},
                         .b = {dice() < 0.5F ? 1 : -1, 0, std::min(3.0F, 0.45F * std::abs(particle.velocity[2])), 1}});
    }
}

void Dust::plan(const Moment& moment, FramePlan& plan) const {
    const bool diagram = moment.shot.overlays.in(moment.shot.view).any();  // which dust would hide
    const auto dry = static_cast<float>(std::max(0.0, 1 - 2 * wetness(moment.shot.weather)));
    Draw draw{.technique = &kDust, .mesh = card_, .shown = kOnScreens, .texture = billow_};
    addStreaks(plan, draw.instances);
    for (const Puff& puff : puffs_) {
        const auto age = static_cast<float>(plan.time - puff.born), share = age / puff.life;
        if (diagram || share <= 0 || share >= 1) continue;
        const glm::vec3 position = glm::vec3(puff.origin - plan.origin) +
                                   puff.velocity * kDragTime * (1 - std::exp(-age / kDragTime)) + kBreeze * age;
        const float radius = glm::mix(puff.firstRadius, puff.lastRadius, std::sqrt(share));

        // It fades before it reaches the eye, where it would fill the screen.
        const float opacity = puff.opacity * (puff.smoke ? 1 : dry) * std::min(1.0F, 12 * share) * (1 - share) *
                              (1 - share) * glm::smoothstep(1.5F, 4.0F, glm::length(position) / radius);
        const float turn = 6.283F * puff.seed + (puff.seed - 0.5F) * age;
        if (opacity > 0.004F) {
            draw.instances.push_back({.position = {position, radius},
                                      .a = {puff.colour, opacity},
                                      .b = {std::cos(turn), std::sin(turn), 0, 0}});
        }
    }
    const auto range = [](const Instance& puff) { return glm::length(glm::vec3(puff.position)); };
    std::sort(draw.instances.begin(), draw.instances.end(),
              [&](const auto& a, const auto& b) { return range(a) > range(b); });
    if (!draw.instances.empty()) plan.draws.push_back(std::move(draw));
}

}  // namespace berm::render
