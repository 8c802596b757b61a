#include "app/play/snapshot_queue.hpp"

#include <gtest/gtest.h>

#include <random>

namespace berm {
namespace {

// A step that changed one tile, whose first height is the step's number.
Snapshot stepThatDug(int step, int x, int y) {
    Snapshot snapshot;
    snapshot.readings.steps = step;
    auto tile = std::make_shared<TileImage>(TileImage{.x = x, .y = y});
    tile->height[0] = static_cast<float>(step);
    snapshot.tiles.push_back(tile);
    return snapshot;
}

TEST(SnapshotQueue, AWindowThatSkipsStepsSeesTheSameGround) {
    std::mt19937 random(1);
    SnapshotQueue queue;
    std::map<std::pair<int, int>, float> ground, seen;
    int step = 0;
    for (int frame = 0; frame < 200; ++frame) {
        const std::size_t steps = random() % 12;
        for (std::size_t k = 0; k < steps; ++k) {
            const int x = static_cast<int>(random() % 3), y = static_cast<int>(random() % 3);
            ground[{x, y}] = static_cast<float>(++step);
            queue.push(stepThatDug(step, x, y));
        }
        const std::vector<Snapshot> taken = queue.take();
        ASSERT_EQ(taken.size(), std::min<std::size_t>(steps, 2));
        int expected = step - static_cast<int>(taken.size());
        for (const Snapshot& snapshot : taken) {
            EXPECT_EQ(snapshot.readings.steps, ++expected);
            for (const auto& tile : snapshot.tiles) seen[{tile->x, tile->y}] = tile->height[0];
        }
        ASSERT_EQ(seen, ground);
    }
}

TEST(SnapshotQueue, TheBacklogOfAMinimisedWindowDoesNotGrow) {
    SnapshotQueue queue;
    std::vector<std::weak_ptr<const TileImage>> images;
    for (int step = 1; step <= 1000; ++step) {
        Snapshot snapshot = stepThatDug(step, step % 5, 0);
        images.push_back(snapshot.tiles.front());
        queue.push(std::move(snapshot));
    }
    const auto kept = std::count_if(images.begin(), images.end(), [](const auto& image) { return !image.expired(); });
    EXPECT_EQ(kept, 5 + 2);  // one for each tile, and the last two steps' own
}

}  // namespace
}  // namespace berm
