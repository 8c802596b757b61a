#include "app/play/snapshot_queue.hpp"

namespace berm {

void SnapshotQueue::keepTiles(const Snapshot& snapshot) {
    for (const auto& tile : snapshot.tiles) skippedTiles_[{tile->x, tile->y}] = tile;
}

void SnapshotQueue::push(Snapshot snapshot) {
    if (snapshots_.size() == 2) {
        keepTiles(snapshots_.front());
        snapshots_.erase(snapshots_.begin());
    }
    snapshots_.push_back(std::move(snapshot));
}

std::vector<Snapshot> SnapshotQueue::take() {
    if (!skippedTiles_.empty()) {
        Snapshot& older = snapshots_.front();
        keepTiles(older);
        older.tiles.clear();
        for (auto& entry : skippedTiles_) older.tiles.push_back(std::move(entry.second));
        skippedTiles_.clear();
    }
    return std::exchange(snapshots_, {});
}

void SceneMemory::accept(const Snapshot& snapshot) {
    for (const auto& tile : snapshot.tiles) tiles_[{tile->x, tile->y}] = tile;
    last_.assign(1, snapshot);
}

std::vector<Snapshot> SceneMemory::whole() const {
    std::vector<Snapshot> all = last_;
    for (Snapshot& snapshot : all) {
        snapshot.tiles.clear();
        for (const auto& entry : tiles_) snapshot.tiles.push_back(entry.second);
    }
    return all;
}

}  // namespace berm
