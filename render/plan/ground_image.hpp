// The renderer's own copy of the ground: the site, with the tiles that have changed laid over it.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "physics/world/snapshot.hpp"
#include "render/plan/palette.hpp"

namespace berm::render {

inline constexpr double kDryingTime = 180;  // s: in this, soil that has been laid open loses 63 % of its dampness

// What stands or is drawn on wide ground goes over to its rough copy between these distances from the eye, m.
inline constexpr double kExactWithin = 60, kRoughBeyond = 90;

struct GroundSample {
    double start = 0;  // height before anything was dug, m
    float rise = 0;    // since then, m
    float loose = 0;   // depth of loosened soil, m
};

// What lies on top.
struct GroundCover {
    glm::vec3 colour{0};  // linear: of the loose soil, or where there is none, of the bank
    bool loose = false;
    float pressed = 0;  // 0 as it lay or fell, to 1 when packed hard
    float damp = 0;     // 1 when just dug or dumped, falling to 0 as it dries
    float compaction = 1;
};

// Both corners are included.
struct SampleRange {
    glm::ivec2 low, high;
};

// Where the starting heights of wide ground come from. Other ground has only the one copy.
enum class HeightSource { exact, rough };

class GroundImage {
public:
    explicit GroundImage(std::shared_ptr<const Site> site, Palette palette = Palette());

    // Returns the samples that it changed. `time` is the simulated one, s.
    std::optional<SampleRange> accept(std::shared_ptr<const TileImage> tile, double time = 0);
    double time() const { return time_; }  // of the last tile

    // Defined everywhere: beyond the rim, the ground eases to the rim's mean height.
    GroundSample sample(int i, int j, HeightSource source = HeightSource::exact) const;
    GroundCover cover(int i, int j) const;
    float crack(int i, int j) const;  // 0 to 1, at which the wall falls
    double height(const Vec2& point) const;
    double startHeight(const Vec2& point) const;
    double heightAt(const Vec2& point, double shareOfRise, HeightSource source = HeightSource::exact) const;

    // For what may be far off. Wide ground goes over to its rough copy with distance, and is not fetched.
    double heightSeen(const Vec2& point, const Vec2& eye) const;
    double startHeightSeen(const Vec2& point, const Vec2& eye) const;
    double roughStartHeight(const Vec2& point) const { return heightAt(point, 0, HeightSource::rough); }

    bool hasCracked() const { return hasCracked_; }

    // It holds every sample that has ever risen or fallen by enough to catch the eye.
    const std::optional<SampleRange>& moved() const { return moved_; }

    // The least and greatest rise that any sample has had, m.
    Vec2 riseRange() const { return riseRange_; }

    const Site& site() const { return *site_; }
    const Palette& palette() const { return palette_; }

private:
    struct Held {
        std::shared_ptr<const TileImage> image;
        std::vector<float> opened;  // when each sample was last dug or dumped on, s
    };

    // Null beyond the rim, and where the ground is as it started.
    const Held* heldAt(int i, int j) const;
    const TileImage* tileAt(int i, int j) const;
    double heightSeen(const Vec2& point, const Vec2& eye, double shareOfRise) const;

    std::shared_ptr<const Site> site_;
    Palette palette_;
    std::optional<SampleRange> moved_;
    bool hasCracked_ = false;
    double rimHeight_ = 0;
    Vec2 riseRange_{0};
    double time_ = 0;
    int pagesAcross_ = 0;
    std::vector<std::vector<Held>> pages_;  // squares of tiles, each empty until one of them comes
};

}  // namespace berm::render
