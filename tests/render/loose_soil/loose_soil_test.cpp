#include <gtest/gtest.h>

#include <algorithm>

#include "render/loose/clod_meshes.hpp"
#include "render/loose/clods.hpp"
#include "render/loose/dust.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

double drawnVolume(const ClodTracker& tracker, double time) {
    double sum = 0;
    for (const Clod& clod : arrangeClods(tracker, Vec3(0), time, true)) sum += std::pow(clod.radius / 0.05, 3);
    return sum;
}

TEST(Clods, EveryPieceOfEachMeshIsClosedAndFacesOut) {
    for (const SoilGrain grain :
         {SoilGrain::sand, SoilGrain::gravel, SoilGrain::crushed, SoilGrain::clay, SoilGrain::loam}) {
        for (int level = 0; level < 4; ++level) {
            const Mesh mesh = clodMesh(grain, level);
            Vec3 area(0);
            for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
                const auto at = [&](std::size_t n) { return Vec3(mesh.vertices[mesh.indices[k + n]].position); };
                const Vec3 normal = glm::cross(at(1) - at(0), at(2) - at(0));
                ASSERT_GT(glm::dot(normal, at(0)), 0);
                area += normal;
            }
            EXPECT_LT(glm::length(area), 1e-4);
            // Euler's formula, for each piece.
            EXPECT_EQ(mesh.vertices.size() - mesh.indices.size() / 6, 2 * (mesh.vertices.back().cover.x + 1));
        }
    }
}

TEST(Clods, ThoseOnAFaceLookOutAndTheBuriedAreLeftOut) {
    Snapshot snapshot;
    const Vec3 centre(1e6, 5, 2);
    sets::addParticles(snapshot, centre, 11);
    for (ParticleImage& particle : snapshot.particles) particle.radius = 0.053F;  // a solid fraction of 0.62
    ClodTracker tracker;
    tracker.accept(snapshot);
    const std::vector<Clod> clods = arrangeClods(tracker, centre, 0);
    int onTop = 0;
    for (const Clod& clod : clods) {
        const glm::vec3 far = glm::abs(clod.position);
        EXPECT_GT(std::max({far.x, far.y, far.z}), 0.25);
        if (clod.position.z < 0.49 || std::max(far.x, far.y) > 0.31) continue;
        ++onTop;
        EXPECT_GT(clod.outward.z, 0.5);
        EXPECT_LT(glm::length(glm::vec2(clod.outward)), 0.01);
    }
    EXPECT_EQ(onTop, 49);
    EXPECT_GE(clods.size(), 11 * 11 * 11 - 9 * 9 * 9);
}

TEST(Clods, OfVeryManyAllTheOuterAreKeptAndTheNearestComeFirst) {
    constexpr int kSide = 36;
    Snapshot snapshot;
    sets::addParticles(snapshot, Vec3(0), kSide);
    for (ParticleImage& particle : snapshot.particles) {
        particle.radius = 0.053F;
        particle.id *= 2654435761U;  // in no order, and with all its bits
    }
    ClodTracker tracker;
    tracker.accept(snapshot);
    ASSERT_GT(tracker.clods().size(), kManyClods);
    EXPECT_TRUE(std::ranges::is_sorted(tracker.clods(), {}, [](const TrackedClod& clod) { return clod.particle.id; }));

    const std::vector<Clod> clods = arrangeClods(tracker, Vec3(0), 0);
    const auto outermost = [](const Clod& clod) {
        const glm::vec3 far = glm::abs(clod.position);
        return std::max({far.x, far.y, far.z}) > 0.05 * (kSide - 2);
    };
    EXPECT_EQ(std::ranges::count_if(clods, outermost), std::pow(kSide, 3) - std::pow(kSide - 2, 3));
    EXPECT_LT(clods.size(), tracker.clods().size() / 3);
    EXPECT_TRUE(std::ranges::is_sorted(clods, {}, [](const Clod& c) { return glm::dot(c.position, c.position); }));
}

TEST(Clods, NoneAppearsOrVanishesAtOnce) {
    ClodTracker tracker;
    double before = 0, most = 0, lowest = 1;
    for (int step = 0; step < 120; ++step) {
        Snapshot snapshot{.readings = {.steps = step}};
        if (step >= 10 && step < 40) sets::addParticles(snapshot, {5, 5, 1}, 1);
        tracker.accept(snapshot);
        for (const double back : {0.75, 0.5, 0.25, 0.0}) {
            const double time = (step - back) * kStep, volume = drawnVolume(tracker, time);
            EXPECT_LT(std::abs(volume - before), 0.07) << time;
            most = std::max(most, before = volume);
            for (const Clod& clod : arrangeClods(tracker, Vec3(0), time))
                lowest = std::min<double>(lowest, clod.position.z);
        }
    }
    EXPECT_NEAR(most, 1, 1e-5);
    EXPECT_NEAR(lowest, 0.95, 0.002) << "it sinks by its radius, where it lay, though the particles' origin has moved";
    EXPECT_TRUE(tracker.clods().empty());
}

TEST(Clods, TheyTumbleOnlyInTheAir) {
    const auto turned = [](float acceleration) {
        ClodTracker tracker;
        for (int step = 0; step <= 30; step += 3) {
            const float speed = 1 + acceleration * static_cast<float>(step) / 60;
            tracker.accept({.readings = {.steps = step}, .particles = {{.radius = 0.05F, .velocity = {0, 0, -speed}}}});
        }
        return tracker.clods()[0].turned;
    };
    EXPECT_GT(turned(9.81F), 1);
    EXPECT_EQ(turned(0), 0) << "as in a bucket that is being lowered";
}

// Drops half a cubic metre from `height`, with snapshots `apart` steps from each other.
class Pour {
public:
    Pour(double damp, double height, int apart = 2) : model_(sets::bareSite()) {
        model_->soil.look = {.grain = SoilGrain::sand, .damp = damp};
        ground_.emplace(model_->site, Palette(model_->soil));
        setting_.emplace(Setting{model_, {}, *ground_});
        dust_.emplace(*setting_);
        ClodTracker tracker;
        for (int step = 0; step <= 66; step += apart) {
            const double time = step * kStep, left = height - kGravity * time * time / 2;
            last_ = {.readings = {.steps = step}};
            sets::addParticles(last_, {10, 10, 0.5 + std::max(left, 0.0)}, 10);
            for (ParticleImage& particle : last_.particles)
                particle.velocity[2] = static_cast<float>(left > 0 ? -kGravity * time : 0);
            tracker.accept(last_);
            dust_->accept(last_, tracker);
        }
    }

    double puffs() const { return static_cast<double>(dust_->puffs().size()); }

    std::vector<Draw> draws(const Weather& weather, double later) const {
        FramePlan plan{.time = last_.readings.time() + later};
        dust_->plan({Shot{.weather = weather}, last_, last_.readings, 0, Camera(), {}}, plan);
        return plan.draws;
    }

private:
    std::shared_ptr<Model> model_;
    std::optional<GroundImage> ground_;
    std::optional<Setting> setting_;
    std::optional<Dust> dust_;
    Snapshot last_;
};

TEST(Dust, RisesWithTheDropAndTheDrynessWhateverTheFrameRate) {
    const double high = Pour(0, 3).puffs();
    EXPECT_GT(high, 100);
    EXPECT_NEAR(Pour(0, 0.75).puffs() / high, 0.5, 0.15) << "half the time in the air, and half the speed";
    EXPECT_NEAR(Pour(0, 3, 6).puffs() / high, 1, 0.25);
    EXPECT_EQ(Pour(0, 0).puffs(), 0);
    EXPECT_EQ(Pour(1, 3).puffs(), 0);
}

TEST(Dust, HangsWhereTheSoilFellThenClearsAndRainLaysIt) {
    const Pour pour(0, 3);
    const std::vector<Draw> draws = pour.draws({}, 0.2);
    ASSERT_EQ(draws.size(), 1);
    glm::vec3 middle(0);
    for (const Instance& puff : draws[0].instances)
        middle += glm::vec3(puff.position) / static_cast<float>(draws[0].instances.size());
    EXPECT_LT(glm::distance(glm::vec2(middle), glm::vec2(10)), 0.5);
    EXPECT_TRUE(pour.draws({}, 5).empty());
    EXPECT_TRUE(pour.draws({.rain = 1}, 0.2).empty());
}

}  // namespace
}  // namespace berm::render
