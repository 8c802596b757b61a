// The snapshots that the window has yet to take.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "physics/world/snapshot.hpp"

namespace berm {

// It keeps the last two, which are all that drawing needs. A snapshot carries only the tiles that changed, so of those
// that are skipped it keeps the newest image of each tile: its size follows the ground dug, not the time gone by.
class SnapshotQueue {
public:
    void push(Snapshot snapshot);

    // None, one or two, the older first. Between them they carry every tile that changed since the last call.
    std::vector<Snapshot> take();

private:
    void keepTiles(const Snapshot& snapshot);

    std::vector<Snapshot> snapshots_;
    std::map<std::pair<int, int>, std::shared_ptr<const TileImage>> skippedTiles_;
};

// All that has been seen since the start, for a picture that must start again.
class SceneMemory {
public:
    void accept(const Snapshot& snapshot);

    // None, or the last snapshot with every tile.
    std::vector<Snapshot> whole() const;

private:
    std::vector<Snapshot> last_;
    std::map<std::pair<int, int>, std::shared_ptr<const TileImage>> tiles_;
};

}  // namespace berm
