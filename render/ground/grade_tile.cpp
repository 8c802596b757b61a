#include "render/ground/grade_tile.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/cut_fill_colours.hpp"

namespace berm::render {
namespace {

constexpr Texture::Texel kBlank{128, 0, 0, 0};
constexpr double kSteps = 20.5;  // so that the edge of the green falls between two values of a byte

// The places in a texel at which the design's edge is looked for, in eighths of its side, the nearest the middle first.
constexpr std::array<glm::ivec2, 8> kSpots{{{1, -1}, {-1, 1}, {3, 1}, {-3, -1}, {1, 3}, {-1, -3}, {3, -3}, {-3, 3}}};

bool onSite(const Site& site, const Vec2& point) {
    return point == glm::clamp(point, Vec2(-1e-6), site.extent() + 1e-6);
}

bool inGap(const Site& site, const Vec2& point, HeightSource source) {
    if (!site.gaps) return false;
    const glm::ivec2 at = glm::min(glm::ivec2(point / site.cell + 0.5), {site.columns - 1, site.rows - 1});
    return source == HeightSource::exact ? site.gaps->missing(at.x, at.y) : site.gaps->roughlyMissing(at.x, at.y);
}

// The design within one square. It gives what designHeight() does, without going round every outline for every point.
class DesignPart {
public:
    DesignPart(const GroundImage& ground, HeightSource source, std::span<const Footprint> footprints, const Vec2& low,
               const Vec2& high)
        : ground_(ground), source_(source) {
        const double radius = glm::distance(low, high) / 2;
        for (const Footprint& footprint : footprints) {
            if (!footprint.touches(low, high)) continue;
            const double outside = distanceOutside(footprint.work->outline, (low + high) / 2.0);
            if (outside <= radius + footprint.margin) works_.emplace_back(footprint.work, outside < -radius);
        }
        std::reverse(works_.begin(), works_.end());
    }

    bool empty() const { return works_.empty(); }

    // Nothing in a survey's gaps either.
    std::optional<double> heightAt(const Vec2& point) const {
        if (!onSite(ground_.site(), point)) return std::nullopt;
        for (const auto& [work, surrounds] : works_) {
            const std::optional<double> height = heightOf(*work, surrounds, point);
            if (height) return inGap(ground_.site(), point, source_) ? std::nullopt : height;
        }
        return std::nullopt;
    }

private:
    std::optional<double> heightOf(const Earthwork& work, bool surrounds, const Vec2& point) const {
        if (!work.surface)
            return surrounds ? work.floorAt(point) : work.heightAt(point, ground_.heightAt(point, 0, source_));
        const std::optional<double> height = work.surface->heightAt(point);
        return surrounds || !height ? height : work.heightAt(point, *height);
    }

    const GroundImage& ground_;
    HeightSource source_;
    std::vector<std::pair<const Earthwork*, bool>> works_;  // the last first, and whether each surrounds the square
};

double codeOf(double above) {
    const double grades = std::abs(above) / kOnGrade;
    return std::copysign(grades <= 1 ? grades : std::min(1 + std::log(grades), 6.0), above);
}

}  // namespace

std::vector<Footprint> footprintsOf(const Design& design, const GroundImage& ground) {
    std::vector<Footprint> footprints;
    for (const Earthwork& work : design) {
        if (work.outline.empty()) continue;
        Footprint& footprint = footprints.emplace_back(Footprint{&work});
        if (!work.surface) {
            double depth = 0;
            for (const Vec2& corner : work.outline)
                depth = std::max(depth, std::abs(work.floorAt(corner) - ground.roughStartHeight(corner)));
            const double doubt = ground.site().flat() ? 0.2 : 3;  // the ground may rise or fall between the corners, m
            footprint.margin = std::min((1.3 * depth + doubt) / std::tan(work.side), 50.0);
        }
        for (const Vec2& corner : work.outline) {
            footprint.low = glm::min(footprint.low, corner - footprint.margin);
            footprint.high = glm::max(footprint.high, corner + footprint.margin);
        }
    }
    return footprints;
}

GradeTile::GradeTile(const GroundImage& ground, std::span<const Footprint> footprints, const Vec2& first,
                     double spacing, HeightSource source)
    : source_(source) {
    if (ground.site().gaps) findGaps(ground.site(), first, spacing);
    findDesign(ground, footprints, first, spacing);
}

Texture::Texel& GradeTile::texel(int k) {
    texels_.resize(std::size_t{kSide} * kSide, kBlank);
    return texels_[k];
}

void GradeTile::findGaps(const Site& site, const Vec2& first, double spacing) {
    for (int k = 0; k < kSide * kSide; ++k) {
        const Vec2 at = first + spacing * Vec2(glm::ivec2(k % kSide, k / kSide));
        if (onSite(site, at) && inGap(site, at, source_)) texel(k)[2] = 255;
    }
}

// A texel on the design's edge is given the share of it that is covered, so that the edge is not drawn as a staircase.
void GradeTile::findDesign(const GroundImage& ground, std::span<const Footprint> footprints, const Vec2& first,
                           double spacing) {
    const DesignPart design(ground, source_, footprints, first - spacing, first + spacing * kSide);
    if (design.empty()) return;
    constexpr int kWide = kSide + 2;  // with a texel all round
    std::vector<std::optional<double>> heights(std::size_t{kWide} * kWide);
    for (int k = 0; k < kWide * kWide; ++k)
        heights[k] = design.heightAt(first + spacing * Vec2(glm::ivec2(k % kWide, k / kWide) - 1));

    for (int k = 0; k < kSide * kSide; ++k) {
        const int place = (k / kSide + 1) * kWide + k % kSide + 1;
        const Vec2 middle = first + spacing * Vec2(glm::ivec2(k % kSide, k / kSide));
        std::optional<Probe> probe;
        if (const std::optional<double>& height = heights[place]) probe = Probe{middle, static_cast<float>(*height), k};
        const auto differs = [&](int step) { return heights[place + step].has_value() != probe.has_value(); };
        std::size_t covered = kSpots.size();
        if (differs(1) || differs(-1) || differs(kWide) || differs(-kWide)) {
            for (const glm::ivec2& spot : kSpots) {
                const Vec2 at = middle + spacing / 8 * Vec2(spot);
                const std::optional<double> height = design.heightAt(at);
                if (!height) --covered;
                if (height && !probe) probe = Probe{at, static_cast<float>(*height), k};
            }
        }
        if (!probe) continue;
        probes_.push_back(*probe);
        texel(k)[1] = static_cast<std::uint8_t>(255 * covered / kSpots.size());
    }
}

void GradeTile::measure(const GroundImage& ground, double offset) {
    for (const Probe& probe : probes_) {
        Texture::Texel& texel = texels_[probe.texel];
        const double code = codeOf(ground.heightAt(probe.at, 1, source_) - probe.wanted - offset);
        texel[0] = static_cast<std::uint8_t>(128 + std::lround(kSteps * code * texel[1] / 255));
    }
}

void GradeTile::copyTo(Texture& texture, const glm::ivec2& corner) const {
    for (int y = 0; y < kSide; ++y) {
        Texture::Texel* row = &texture.at(corner.x, corner.y + y);
        if (texels_.empty()) std::fill_n(row, kSide, kBlank);
        if (!texels_.empty()) std::copy_n(texels_.begin() + std::ptrdiff_t{y} * kSide, kSide, row);
    }
    texture.touch(corner, corner + kSide);
}

}  // namespace berm::render
