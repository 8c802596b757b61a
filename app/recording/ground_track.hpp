// The contents of GRND chunks: what has changed in the resting soil, tile by tile, with a key frame now and then.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "app/files/bytes.hpp"
#include "physics/world/snapshot.hpp"

namespace berm::rec {

using TilePlace = std::pair<int, int>;
using TileImages = std::vector<std::shared_ptr<const TileImage>>;

// For each sample. They are all 0 where the ground is as it started.
using TileValues = std::array<std::array<std::int32_t, 8>, kTileSize * kTileSize>;

class GroundWriter {
public:
    // Of a tile's patches, at least one in this many is a key frame.
    static constexpr int kPatchesToAKey = 50;

    explicit GroundWriter(std::shared_ptr<const Site> site) : site_(std::move(site)) {}

    // Appends a patch for each that differs from its last. They are `stepsBack` before the chunk's step.
    void add(const TileImages& tiles, std::int64_t stepsBack, ByteWriter& writer);

private:
    struct Written {
        TileValues values{};
        std::shared_ptr<const TileImage> image;  // that they are of
        int patches = 0;
    };

    std::shared_ptr<const Site> site_;
    std::map<TilePlace, Written> written_;
};

struct GroundPatch {
    std::int64_t step = 0;
    bool key = false;  // it is told against the starting ground, and not against the patch before it
    std::string bytes;
};

using GroundTrack = std::map<TilePlace, std::vector<GroundPatch>>;

// Adds a chunk's patches, or throws Unsound.
void readGround(std::string_view bytes, std::int64_t step, const Site& site, GroundTrack& track);

// Shows a track at any step.
class GroundPlayer {
public:
    GroundPlayer(const GroundTrack& track, const Site& site) : track_(track), site_(site) {}

    // The tiles that differ from those of the last call. A tile that goes back to how it started is among them.
    TileImages moveTo(std::int64_t step);

    // The next call gives every tile that has been touched by its step.
    void forget() { shown_.clear(); }

    std::int64_t patchesApplied() const { return applied_; }

private:
    struct Shown {
        TileValues values{};
        std::size_t patches = 0;
    };

    const GroundTrack& track_;
    const Site& site_;
    std::map<TilePlace, Shown> shown_;
    std::int64_t applied_ = 0;
};

}  // namespace berm::rec
