#include "render/ground/mark_map.hpp"

#include <algorithm>
#include <cmath>

#include "render/ground/mark_patterns.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr double kAcrossSpan = 1.6;       // the most that a texel can hold, in half widths. See shaders/marks.glsl
constexpr double kMargin = 0.1;           // m: more than a texel's diagonal
constexpr float kWipingChange = 0.035F;   // of height, m
constexpr std::size_t kMostTiles = 1024;  // beyond this, the oldest are forgotten
constexpr Texture::Texel kBlank{128, 128, 128, 0};

// A share of a turn as a point on the square |x| + |y| = 1. Unlike an angle it has no jump, so it can be interpolated.
glm::vec2 onDiamond(double turns) {
    const auto quarters = static_cast<float>(4 * (turns - std::floor(turns)));
    const float x = std::abs(quarters - 2) - 1;
    return {x, (quarters < 2 ? 1.0F : -1.0F) * (1 - std::abs(x))};
}

double turnsOf(const Vec2& point) {
    const double x = point.x / std::max(std::abs(point.x) + std::abs(point.y), 1e-9);
    return (point.y >= 0 ? 1 - x : 3 + x) / 4;
}

Vec2 middleOf(int x, int y) {
    return (Vec2(x, y) + 0.5) * MarkMap::kTexel;
}

// Visits the tiles that hold the texels from `low` to `high`, with the first and last of those in each.
template <class Visit>
void visitTiles(const glm::ivec2& low, const glm::ivec2& high, const Visit& visit) {
    constexpr int kTile = MarkMap::kTile;
    if (high.x < low.x || high.y < low.y) return;
    for (int y = low.y / kTile; y <= high.y / kTile; ++y) {
        for (int x = low.x / kTile; x <= high.x / kTile; ++x) {
            const glm::ivec2 first = glm::ivec2(x, y) * kTile;
            visit(std::pair(x, y), glm::max(low, first), glm::min(high, first + kTile - 1));
        }
    }
}

glm::ivec2 texelOn(const Site& site, const Vec2& point) {
    return glm::clamp(point, Vec2(0), site.extent()) / MarkMap::kTexel;
}

int indexOf(int x, int y) {
    return y % MarkMap::kTile * MarkMap::kTile + x % MarkMap::kTile;
}

}  // namespace

MarkMap::MarkMap(const GroundImage& ground, int mostTexels) : ground_(ground) {
    const Vec2 extent = ground.site().extent();
    while (windowSize() < std::max(extent.x, extent.y) && tilesAcross_ * kTile < mostTexels) tilesAcross_ *= 2;
}

Texture::Texel MarkMap::shown(const Record& record) {
    return record.maker >= 0 && std::abs(record.ground - record.face) <= record.fit ? record.code : kBlank;
}

MarkMap::Tile& MarkMap::tileAt(const Key& key) {
    if (tiles_.size() >= kMostTiles && !tiles_.contains(key)) {
        const auto oldest = std::min_element(tiles_.begin(), tiles_.end(), [](const auto& a, const auto& b) {
            return a.second.lastPressed < b.second.lastPressed;
        });
        changed_.insert(oldest->first);
        tiles_.erase(oldest);
    }
    Tile& tile = tiles_[key];
    tile.records.resize(static_cast<std::size_t>(kTile) * kTile);
    return tile;
}

bool MarkMap::press(const Stamp& stamp, double time) {
    const Vec2 centre(stamp.centre), left(-stamp.ahead.y, stamp.ahead.x);
    const double widest = std::min(stamp.half.y + kMargin, kAcrossSpan * stamp.half.y);
    const Vec2 reach = glm::abs(stamp.ahead) * stamp.half.x + glm::abs(left) * widest;
    const auto kind = static_cast<std::uint8_t>(16 * stamp.pattern + std::lround(16 * turnsOf(stamp.ahead)) % 16);
    bool marked = false;
    const auto pressTile = [&](const Key& key, const glm::ivec2& low, const glm::ivec2& high) {
        Tile* tile = nullptr;
        bool differs = false;
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Vec2 point = middleOf(x, y), offset = point - centre;
                const double along = offset.x * stamp.ahead.x + offset.y * stamp.ahead.y;
                const double across = offset.x * left.x + offset.y * left.y;
                if (std::abs(along) > stamp.half.x || std::abs(across) > widest) continue;
                const double face = stamp.centre.z + along * stamp.slope.x + across * stamp.slope.y;
                const double ground = ground_.height(point);
                if (ground < face - stamp.slack) continue;
                if (tile == nullptr) tile = &tileAt(key);
                Record& record = tile->records[indexOf(x, y)];
                // A track that slews would wipe out its own print with its margin.
                const bool margin = std::abs(across) > stamp.half.y;
                if (margin && record.maker == stamp.maker && !record.margin && time < record.settled + 1) continue;
                const glm::vec2 phase = 0.5F + 0.5F * onDiamond((stamp.phase + along / stamp.pitch) / kPatternRepeats);
                const auto side = static_cast<float>(0.5 + 0.5 * across / (kAcrossSpan * stamp.half.y));
                const Texture::Texel before = shown(record);
                record = {{toByte(phase.x), toByte(phase.y), toByte(side), kind},
                          static_cast<float>(face),
                          static_cast<float>(ground),
                          static_cast<float>(stamp.fit),
                          static_cast<float>(time + stamp.settling),
                          static_cast<std::int16_t>(stamp.maker),
                          margin};
                differs = differs || shown(record) != before;
            }
        }
        if (tile != nullptr) tile->lastPressed = time;
        if (differs) changed_.insert(key);
        marked = marked || tile != nullptr;
    };
    visitTiles(texelOn(ground_.site(), centre - reach), texelOn(ground_.site(), centre + reach), pressTile);
    return marked;
}

void MarkMap::follow(const SampleRange& changed, double time) {
    const auto followTile = [&](const Key& key, const glm::ivec2& low, const glm::ivec2& high) {
        const auto found = tiles_.find(key);
        if (found == tiles_.end()) return;
        bool differs = false;
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                Record& record = found->second.records[indexOf(x, y)];
                if (record.maker < 0) continue;
                const Texture::Texel before = shown(record);
                const auto ground = static_cast<float>(ground_.height(middleOf(x, y)));
                if (time <= record.settled) record.ground = ground;
                if (std::abs(ground - record.ground) > kWipingChange) record = {};
                differs = differs || shown(record) != before;
            }
        }
        if (differs) changed_.insert(key);
    };
    const Site& site = ground_.site();
    visitTiles(texelOn(site, Vec2(changed.low - 1) * site.cell), texelOn(site, Vec2(changed.high + 1) * site.cell),
               followTile);
}

std::optional<Mark> MarkMap::at(const Vec2& point) const {
    const auto texel = [&](const glm::ivec2& place) {
        const auto found = tiles_.find({place.x / kTile, place.y / kTile});
        const bool held = std::min(place.x, place.y) >= 0 && found != tiles_.end();
        return held ? shown(found->second.records[indexOf(place.x, place.y)]) : kBlank;
    };
    const int kind = texel(glm::floor(point / kTexel))[3], pattern = kind / 16;
    if (pattern == kNoPattern) return std::nullopt;
    const Vec2 corner = glm::floor(point / kTexel - 0.5), share = point / kTexel - 0.5 - corner;
    Vec3 code(-1);
    double marked = 0;
    for (int k = 0; k < 4; ++k) {
        const Texture::Texel bytes = texel(glm::ivec2(corner) + glm::ivec2(k % 2, k / 2));
        const double weight = (k % 2 == 1 ? share.x : 1 - share.x) * (k / 2 == 1 ? share.y : 1 - share.y);
        code += weight / 127.5 * Vec3(bytes[0], bytes[1], bytes[2]);
        marked += weight * bytes[3] / kind;
    }
    return Mark{pattern, kPatternRepeats * turnsOf(code), kAcrossSpan * code.z / std::clamp(marked, 0.25, 1.0)};
}

void MarkMap::copy(const Key& key) {
    const glm::ivec2 first = glm::ivec2(key.first, key.second) % tilesAcross_ * kTile;
    const auto found = tiles_.find(key);
    bool differs = false;
    for (int y = 0; y < kTile; ++y) {
        Texture::Texel* row = &window_->at(first.x, first.y + y);
        for (int x = 0; x < kTile; ++x) {
            const Texture::Texel texel = found != tiles_.end() ? shown(found->second.records[indexOf(x, y)]) : kBlank;
            differs = differs || row[x] != texel;
            row[x] = texel;
        }
    }
    if (differs) window_->touch(first, first + kTile);
}

std::shared_ptr<const Texture> MarkMap::window(const Vec2& centre) {
    if (!window_) {
        if (tiles_.empty()) return nullptr;
        const int side = tilesAcross_ * kTile;
        window_ = std::make_shared<Texture>(PixelSize{side, side}, Texture::Sampling::table);
        std::fill_n(&window_->at(0, 0), side * side, kBlank);
        window_->touchAll();
    }
    const Vec2 farthest = glm::max(glm::ceil((ground_.site().extent() - windowSize()) / (kTile * kTexel)), 0.0);
    const glm::ivec2 corner(glm::clamp(glm::round((centre - windowSize() / 2) / (kTile * kTexel)), Vec2(0), farthest));
    if (corner != corner_) {
        // Each marked tile may have come in, or have given up its place to another.
        for (const auto& [key, tile] : tiles_) {
            const glm::ivec2 place(key.first, key.second);
            const auto holder = [&](const glm::ivec2& from) {
                return from + ((place - from) % tilesAcross_ + tilesAcross_) % tilesAcross_;
            };
            if (holder(corner) != holder(corner_)) changed_.emplace(holder(corner).x, holder(corner).y);
        }
        corner_ = corner;
    }
    for (const Key& key : changed_) {
        const glm::ivec2 place = glm::ivec2(key.first, key.second) - corner_;
        if (std::min(place.x, place.y) >= 0 && std::max(place.x, place.y) < tilesAcross_) copy(key);
    }
    changed_.clear();
    return window_;
}

}  // namespace berm::render
