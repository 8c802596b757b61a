#include "render/worksite/site_paint.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/plan/solids.hpp"
#include "render/worksite/site_shapes.hpp"

namespace berm::render {
namespace {

constexpr double kWidth = 0.12, kDab = 0.2, kFlagSpacing = 2.5;  // m
constexpr int kDabsInDash = 3, kDabsInGap = 2;
constexpr std::size_t kDabsInStretch = 40;
constexpr double kMostDabs = 5000;  // in a line; on a longer one they are longer
constexpr float kCovered = 0.03F;   // by this depth of loose soil, m
constexpr float kDug = 0.08F;       // a shallower hollow is a rut, which takes the paint down with it, m

}  // namespace

SitePaint::SitePaint(const Worksite& site, const GroundImage& ground) : ground_(ground) {
    for (const PaintMark& mark : site.paint) addLine(mark);
    for (const Service& service : site.services) {
        if (service.marked) addService(service);
    }
}

void SitePaint::addLine(const PaintMark& mark) {
    double whole = 0;
    for (std::size_t k = 1; k < mark.line.size(); ++k) whole += glm::distance(mark.line[k - 1], mark.line[k]);
    const double dab = std::max(kDab, whole / kMostDabs);
    const std::size_t first = stretches_.size();
    for (std::size_t k = 1; k < mark.line.size(); ++k) {
        const Vec2 &from = mark.line[k - 1], run = mark.line[k] - from;
        const int dabs = static_cast<int>(std::ceil(glm::length(run) / dab));
        for (int n = 0; n < dabs; ++n) {
            const Dab piece{from + 1.0 * n / dabs * run, from + (n + 1.0) / dabs * run};
            if ((mark.dashed && n % (kDabsInDash + kDabsInGap) >= kDabsInDash) || !onSite(piece.to)) continue;
            if (stretches_.size() == first || stretches_.back().dabs.size() == kDabsInStretch)
                stretches_.push_back({.colour = linearInk(0.9 * mark.colour)});
            Stretch& stretch = stretches_.back();
            stretch.dabs.push_back(piece);
            stretch.low = glm::min(stretch.low, glm::min(piece.from, piece.to) - kWidth);
            stretch.high = glm::max(stretch.high, glm::max(piece.from, piece.to) + kWidth);
        }
    }
}

void SitePaint::addService(const Service& service) {
    const std::vector<Vec2> line(service.path.begin(), service.path.end());
    addLine({line, colourOf(service.kind), true});
    Flags& flags = flags_.at(static_cast<std::size_t>(service.kind));
    if (!flags.mesh) flags.mesh = meshOf(flagShapes(colourOf(service.kind)), Detail::coarse);
    for (std::size_t k = 1; k < line.size(); ++k) {
        const int count = static_cast<int>(std::clamp(glm::distance(line[k - 1], line[k]) / kFlagSpacing, 1.0, 100.0));
        for (int n = 0; n < count; ++n) {
            const Vec2 place = glm::mix(line[k - 1], line[k], (n + 0.5) / count);
            if (onSite(place)) flags.places.push_back(place);
        }
    }
}

bool SitePaint::onSite(const Vec2& point) const {
    return glm::distance(point, glm::clamp(point, Vec2(0), ground_.site().extent())) < kWidth;
}

bool SitePaint::intact(const Vec2& point) const {
    const glm::ivec2 at(glm::round(point / ground_.site().cell));
    const GroundSample sample = ground_.sample(at.x, at.y);
    return sample.loose < kCovered && sample.rise > -kDug;
}

void SitePaint::noteChanges(std::span<const SampleRange> changed) {
    for (Stretch& stretch : stretches_)
        stretch.stale = stretch.stale || touches(changed, stretch.low, stretch.high, ground_.site().cell);
}

void SitePaint::plan(FramePlan& plan) {
    for (Stretch& stretch : stretches_) {
        const Vec3 origin(stretch.low, 0);
        if (std::exchange(stretch.stale, false)) {
            Drape drape(ground_, origin);
            for (const auto& [from, to] : stretch.dabs) {
                if (intact(from) && intact(to)) drape.strip(from, to, kWidth, stretch.colour);
            }
            stretch.mesh = drape.finish();
        }
        addDecal(plan, kPaint, stretch.mesh, origin, 0.025);
    }
    for (const Flags& flags : flags_) {
        std::vector<Instance> standing;
        for (const Vec2& place : flags.places) {
            const double flutter =
                0.7 + 0.6 * std::sin(3.1 * place.x + place.y) + 0.2 * std::sin(5 * plan.time + place.x);
            if (intact(place)) standing.push_back(plan.place(Pose{{place, ground_.height(place)}} * aboutZ(flutter)));
        }
        if (!standing.empty())
            plan.draws.push_back({.technique = &kSolid, .mesh = flags.mesh, .instances = std::move(standing)});
    }
}

}  // namespace berm::render
