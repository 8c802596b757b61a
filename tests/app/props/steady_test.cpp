// Steps with props allocate nothing, and do not depend on the threads.
#include <gtest/gtest.h>

#include "physics/world/world.hpp"
#include "tests/allocations.hpp"
#include "tests/app/props/trial.hpp"

namespace berm {
namespace {

TEST(Steady, PropsThatFallAgainAllocateNothing) {
    Trial trial(
        modelWith(R"("props": [{"rock": 0.8, "at": [5, 5], "depth": 0.1}, {"barrier": 3, "at": [12, 5], "drop": 0.2},
        {"rock": 0.5, "seed": 3, "at": [5.2, 5], "drop": 1}, {"pipe": {"length": 2, "diameter": 0.8}, "at": [12, 5], "drop": 1.5}])"));
    const std::vector<Body> start = trial.state.bodies;
    long before = 0;
    for (int round = 0; round < 3; ++round) {
        trial.state.bodies = start;
        for (int k = 0; k < 4; ++k) trial.state.props.wake(k, trial.state.bodies);
        before = allocations;
        trial.runUntil(trial.time() + 2);
    }
    ASSERT_GT(before, 0);
    EXPECT_EQ(allocations, before);
}

TEST(Steady, RocksInABladesPileAreTheSameOnOneThreadAndTwo) {
    const auto model = modelWith(R"("rigs": [{"tool": {"width": 3, "profile": [[0, 0], [1.3, 0]]},
        "path": [{"t": 0, "at": [2, 5, 0], "rake_deg": 65}, {"t": 1, "at": [2.6, 5, -0.2]}, {"t": 5, "at": [6.6, 5, -0.2]}]}],
        "props": [{"rock": 0.4, "scatter": {"count": 6, "region": [3, 4, 6, 6], "depth": [0, 0.2]}}])");
    World one(model, 1), two(model, 2);
    const Vec3 start = one.readings().props[0].pose.position;
    for (int k = 0; k < 5 * kStepsPerSecond; ++k) {
        one.step({});
        two.step({});
    }
    EXPECT_GT(glm::distance(one.readings().props[0].pose.position, start), 0.2);
    EXPECT_EQ(one.stateHash(), two.stateHash());
}

}  // namespace
}  // namespace berm
