#include "app/recording/ground_track.hpp"

#include <algorithm>
#include <utility>

namespace berm::rec {
namespace {

constexpr int kSamples = kTileSize * kTileSize;
constexpr double kLength = 1e-3, kCompaction = 1.0 / 200;  // the units

using Sample = TileValues::value_type;

// Calls `visit` with each sample inside the rim, and its starting height.
template <class Visit>
void forEachSample(const Site& site, TilePlace place, const Visit& visit) {
    const int west = place.first * kTileSize, south = place.second * kTileSize;
    const int columns = std::min(kTileSize, site.columns - west), rows = std::min(kTileSize, site.rows - south);
    for (int j = 0; j < rows; ++j) {
        for (int i = 0; i < columns; ++i) visit(j * kTileSize + i, site.height(west + i, south + j));
    }
}

// `values` are those of the image `last`, if there is one.
TileValues valuesOf(const TileImage& image, const Site& site, const TileImage* last, TileValues values) {
    const auto units = [](double value, double unit) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(inUnits(value, unit), -1'000'000'000, 1'000'000'000));
    };
    forEachSample(site, {image.x, image.y}, [&](int k, double start) {
        if (last != nullptr && image.height[k] == last->height[k] && image.loose[k] == last->loose[k] &&
            image.crack[k] == last->crack[k]) {
            return;
        }
        values[k] = {units(image.height[k] - start, kLength),
                     units(image.loose[k], kLength),
                     units(image.sunk[k], kLength),
                     units(image.compaction[k] - 1, kCompaction),
                     image.looseColour[k][0],
                     image.looseColour[k][1],
                     image.looseColour[k][2],
                     image.crack[k]};
    });
    return values;
}

std::shared_ptr<const TileImage> imageOf(const TileValues& values, TilePlace place, const Site& site) {
    auto image = std::make_shared<TileImage>();
    image->x = place.first;
    image->y = place.second;
    const auto byte = [](std::int32_t value) { return static_cast<std::uint8_t>(value); };
    forEachSample(site, place, [&](int k, double start) {
        const Sample& sample = values[k];
        image->height[k] = static_cast<float>(start + sample[0] * kLength);
        image->loose[k] = static_cast<float>(sample[1] * kLength);
        image->sunk[k] = static_cast<float>(sample[2] * kLength);
        image->compaction[k] = static_cast<float>(1 + sample[3] * kCompaction);
        image->looseColour[k] = {byte(sample[4]), byte(sample[5]), byte(sample[6])};
        image->crack[k] = byte(sample[7]);
    });
    return image;
}

std::string patchOf(const TileValues& from, const TileValues& to) {
    std::vector<int> changed;
    for (int k = 0; k < kSamples; ++k) {
        if (from[k] != to[k]) changed.push_back(k);
    }
    ByteWriter writer;
    writer.count(changed.size());
    for (int next = 0; const int k : changed) writer.count(k - std::exchange(next, k + 1));
    for (std::size_t channel = 0; channel < std::tuple_size_v<Sample>; ++channel) {
        for (const int k : changed) writer.integer(std::int64_t{to[k][channel]} - from[k][channel]);
    }
    return writer.bytes;
}

void applyPatch(std::string_view patch, TileValues& values) {
    ByteReader reader(patch);
    std::vector<std::size_t> changed(reader.count(kSamples));
    for (std::size_t next = 0; std::size_t & k : changed) {
        k = next + reader.count(kSamples);
        if (k >= kSamples) throw Unsound();
        next = k + 1;
    }
    for (std::size_t channel = 0; channel < std::tuple_size_v<Sample>; ++channel) {
        for (const std::size_t k : changed)
            values[k][channel] = static_cast<std::int32_t>(values[k][channel] + reader.integer());
    }
}

}  // namespace

void GroundWriter::add(const TileImages& tiles, std::int64_t stepsBack, ByteWriter& writer) {
    for (const std::shared_ptr<const TileImage>& tile : tiles) {
        Written& written = written_[{tile->x, tile->y}];
        const TileValues values = valuesOf(*tile, *site_, written.image.get(), written.values);
        written.image = tile;
        if (written.patches > 0 && values == written.values) continue;
        const bool key = written.patches++ % kPatchesToAKey == 0;
        if (key) written.values = {};
        writer.count(stepsBack);
        writer.count(tile->x);
        writer.count(tile->y);
        writer.count(key ? 1 : 0);
        writer.text(patchOf(written.values, values));
        written.values = values;
    }
}

void readGround(std::string_view bytes, std::int64_t step, const Site& site, GroundTrack& track) {
    TileValues trial{};
    for (ByteReader reader(bytes); reader.left() > 0;) {
        GroundPatch patch{step - static_cast<std::int64_t>(reader.count(step))};
        const auto x = static_cast<int>(reader.count((site.columns - 1) / kTileSize));
        const auto y = static_cast<int>(reader.count((site.rows - 1) / kTileSize));
        patch.key = reader.count(1) == 1;
        patch.bytes = reader.text();
        applyPatch(patch.bytes, trial);
        std::vector<GroundPatch>& patches = track[{x, y}];
        if (!patches.empty() && patch.step < patches.back().step) throw Unsound();
        patches.push_back(std::move(patch));
    }
}

TileImages GroundPlayer::moveTo(std::int64_t step) {
    TileImages images;
    for (const auto& [place, patches] : track_) {
        const auto end = std::partition_point(patches.begin(), patches.end(),
                                              [&](const GroundPatch& patch) { return patch.step <= step; });
        const auto wanted = static_cast<std::size_t>(end - patches.begin());
        if (wanted == 0 && !shown_.contains(place)) continue;
        Shown& shown = shown_[place];
        if (shown.patches == wanted) continue;
        if (shown.patches > wanted) shown = {};
        std::size_t first = wanted;
        while (first > shown.patches && !patches[--first].key) {
        }
        for (std::size_t k = first; k < wanted; ++k, ++applied_) {
            if (patches[k].key) shown.values = {};
            applyPatch(patches[k].bytes, shown.values);
        }
        shown.patches = wanted;
        images.push_back(imageOf(shown.values, place, site_));
    }
    return images;
}

}  // namespace berm::rec
