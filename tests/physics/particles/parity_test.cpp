// The same bits from the scalar reference, from any number of threads, and from any vector instructions.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include "tests/physics/particles/reference_solver.hpp"
#include "tests/physics/particles/scene.hpp"

namespace berm {
namespace {

// Removes, adds and resizes particles as their owner would, by id and not by place.
void churn(Scene& scene, std::uint32_t step) {
    Particles& particles = scene.particles;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        if (particles.id[i] % 211 == step) particles.mass[i] = 0;
        if (particles.id[i] % 7 == step % 7) particles.radius[i] *= 1.002F;
    }
    particles.removeEmpty();
    scene.add({-0.5 + 0.01 * step, 0, 0.4}, 0.03);
}

// Each runs with one kind and with several, which take different paths through the solver.
class Parity : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(OneKindAndMixed, Parity, testing::Bool());

Scene sceneOf(const glm::ivec3& counts) {
    Scene scene = busyScene(counts);
    if (Parity::GetParam()) mixKinds(scene);
    return scene;
}

TEST_P(Parity, WithTheScalarReference) {
    Scene fast = sceneOf({8, 8, 9});  // one block
    Scene plain = fast;
    ReferenceSolver reference;
    std::size_t contacts = 0;
    for (std::uint32_t step = 0; step < 100; ++step) {
        churn(fast, step);
        churn(plain, step);
        fast.run(1);
        reference.step(plain.particles, fast.particles.id, plain.surroundings(), plain.settings);
        plain.movePlates();
        ASSERT_EQ(fast.solver.contactCount(), reference.contactCount()) << "step " << step;
        for (const std::uint32_t id : fast.particles.id) {
            ASSERT_TRUE(fast.position(id) == plain.position(id) && fast.velocity(id) == plain.velocity(id) &&
                        fast.spin(id) == plain.spin(id))
                << "step " << step << ", particle " << id;
        }
        contacts += reference.contactCount();
    }
    EXPECT_GT(contacts, 100 * 500);
}

TEST_P(Parity, ManyBlocksFindEveryContactThatTryingAllPairsDoes) {
    Scene scene = sceneOf({24, 12, 10});
    scene.addLattice({900, -2000, 0}, {3, 40, 5}, 0.06);
    for (int round = 0; round < 3; ++round) {
        scene.run(20);
        Particles copy = scene.particles;
        ReferenceSolver reference;
        reference.step(copy, scene.particles.id, scene.surroundings(), scene.settings);
        scene.run(1);
        EXPECT_EQ(scene.solver.contactCount(), reference.contactCount());
        EXPECT_GT(reference.contactCount(), 3000);
    }
}

std::uint64_t hashAfterARun(const glm::ivec3& counts, int threads) {
    Scene scene = sceneOf(counts);
    Workers workers(threads);
    for (std::uint32_t step = 0; step < 50; ++step) {
        churn(scene, step);
        scene.step(workers);
    }
    return scene.hash();
}

TEST_P(Parity, BetweenThreadCounts) {
    const glm::ivec3 counts(50, 20, 10);  // enough to call up every thread
    const std::uint64_t one = hashAfterARun(counts, 1);
    for (const int threads : {2, 3, 6}) EXPECT_EQ(hashAfterARun(counts, threads), one) << threads << " threads";
    EXPECT_NE(hashAfterARun({50, 20, 9}, 1), one);
}

// Threads take the blocks in waves only if each has 24 or more.
TEST_P(Parity, BetweenOneWaveAndSeveral) {
    const auto hashOn = [](int threads) {
        Scene scene = sceneOf({1000, 10, 5});
        for (int step = 0; step < 12; ++step)
            scene.run(1, threads);  // new workers, which a busy machine has not thinned
        EXPECT_GT(scene.solver.contactCount(), 10000);
        return scene.hash();
    };
    const std::uint64_t one = hashOn(1);
    for (const int threads : {2, 3}) EXPECT_EQ(hashOn(threads), one) << threads << " threads";
}

TEST_P(Parity, BetweenVectorInstructions) {
    const glm::ivec3 counts(20, 12, 10);
    const std::uint64_t best = hashAfterARun(counts, 1);
    std::set<std::string> tried;
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left);  // the best of those left that was compiled
        hwy::GetChosenTarget().Update(left);
        if (!tried.insert(vectorInstructions()).second) continue;
        EXPECT_EQ(hashAfterARun(counts, 1), best) << vectorInstructions();
    }
    hwy::SetSupportedTargetsForTest(0);
    RecordProperty("tried", testing::PrintToString(tried));
    if (tried.size() < 2) GTEST_SKIP() << "this build runs only " << *tried.begin() << " here";
}

TEST_P(Parity, ACopyCarriesOnAsTheOriginalDoes) {
    Scene scene = sceneOf({10, 10, 10});
    scene.run(30);
    Scene copy = scene;
    Scene cold = scene;
    cold.solver = {};
    for (Scene* each : {&scene, &copy, &cold}) each->run(5);
    EXPECT_EQ(copy.hash(), scene.hash());
    EXPECT_NE(cold.hash(), scene.hash());
}

}  // namespace
}  // namespace berm
