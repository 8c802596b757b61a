#include "app/job/job_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/site/height_grid.hpp"
#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr double kHeapSide = radians(30), kRampSide = radians(21);  // the last is for a machine to drive over
constexpr double kSteepestStart = 0.2, kSteepestAcross = 0.23;      // m/m
constexpr double kRim = 9;  // that a machine of 21 t keeps from the site's edge, m

glm::ivec2 sampleAt(const Site& site, const Vec2& at) {
    return {glm::round(glm::clamp(at, Vec2(0), site.extent()) / site.cell)};
}

double groundAt(const Site& site, const Vec2& at) {
    const glm::ivec2 sample = sampleAt(site, at);
    return site.roughHeight(sample.x, sample.y);
}

bool measuredAt(const Site& site, const Vec2& at) {
    const glm::ivec2 sample = sampleAt(site, at);
    return !site.gaps || !site.gaps->roughlyMissing(sample.x, sample.y);
}

bool inside(const Site& site, const Vec2& at, double margin) {
    return SiteBox{Vec2(0), site.extent()}.grown(-margin).holds(at);
}

// The steepest rise or fall from a place to the ground round it, m/m.
double unevenness(const Site& site, const Vec2& at, double radius) {
    const double here = groundAt(site, at);
    double most = 0;
    for (int k = 0; k < 16; ++k) {
        const double away = k % 2 == 0 ? radius : radius / 2;
        most = std::max(most, std::abs(groundAt(site, at + away * facing(k * kPi / 8)) - here) / away);
    }
    return most;
}

// The steepest 2 m of the straight way between two places, m/m.
double steepestOnWay(const Site& site, const Vec2& from, const Vec2& to) {
    const int parts = std::clamp(static_cast<int>(glm::distance(from, to) / 2), 1, 20);
    double most = 0;
    for (int k = 0; k < parts; ++k) {
        const Vec2 a = glm::mix(from, to, 1.0 * k / parts), b = glm::mix(from, to, (k + 1.0) / parts);
        most = std::max(most, std::abs(groundAt(site, a) - groundAt(site, b)) / std::max(glm::distance(a, b), 1.0));
    }
    return most;
}

// How much of the straight way between two places would lean a machine too far to the side, m.
double leaningOnWay(const Site& site, const Vec2& from, const Vec2& to) {
    constexpr int kParts = 12;
    const double length = glm::distance(from, to);
    const Vec2 left = Vec2(from.y - to.y, to.x - from.x) / std::max(length, 0.1);
    int leaning = 0;
    for (int k = 0; k < kParts; ++k) {
        const Vec2 at = glm::mix(from, to, (k + 0.5) / kParts);
        leaning += std::abs(groundAt(site, at + left) - groundAt(site, at - left)) / 2 > kSteepestAcross ? 1 : 0;
    }
    return length * leaning / kParts;
}

// The place of least cost, on a lattice round another.
template <class Cost>
Vec2 cheapestNear(const Vec2& wanted, double reach, const Cost& costOf) {
    constexpr int kSteps = 24;
    Vec2 best = wanted;
    double least = kInfinity;
    for (int j = -kSteps; j <= kSteps; ++j) {
        for (int i = -kSteps; i <= kSteps; ++i) {
            const Vec2 at = wanted + Vec2(i, j) * reach / (1.0 * kSteps);
            const double cost = costOf(at);
            if (cost < least) best = at;
            least = std::min(least, cost);
        }
    }
    return best;
}

// In metres of driving that are worth being spared it.
double costOfStanding(const Site& site, const Vec2& at, double scale) {
    if (!inside(site, at, kRim * std::max(scale, 0.6))) return kInfinity;
    const double slope = unevenness(site, at, 3.5 * scale);
    return 60 * std::max(slope - 0.06, 0.0) + (slope > kSteepestStart ? 25 : 0);
}

std::optional<Earthwork> benchAt(const Site& site, const Vec2& at, double scale) {
    if (unevenness(site, at, 3.5 * scale) <= kSteepestStart) return std::nullopt;
    Earthwork bench{.level = groundAt(site, at), .side = radians(38)};
    for (int k = 0; k < 8; ++k) bench.outline.push_back(at + 4.5 * scale * facing(k * kPi / 4));
    return bench;
}

// Axes along one way over the work, and to the left of it.
struct WorkAxes {
    Vec2 along{1, 0};
    SiteBox box;  // round the outline

    WorkAxes(const std::vector<Vec2>& outline, const Vec2& way) : along(way) {
        for (const Vec2& corner : outline) box.add(own(corner));
    }
    Vec2 left() const { return {-along.y, along.x}; }
    Vec2 own(const Vec2& at) const { return {glm::dot(at, along), glm::dot(at, left())}; }
    Vec2 place(double x, double y) const { return x * along + y * left(); }
};

class Setter {
public:
    Setter(const Model& model, const JobMachine& machine, bool borrows)
        : site_(*model.site),
          work_(model.worksite.design.front()),
          scale_(machine.scale),
          swings_(machine.kind == JobMachine::Kind::excavator),
          axes_(chooseAxes(borrows)) {}

    JobLayout layOut(double borrow, double spoil, double heightUnit) {
        if (borrow > 0) placeHeap(borrow);
        placeMachine();
        placeSpoil(spoil);
        markEdge();
        placeStakes(heightUnit);
        return layout_;
    }

private:
    // The ground above the design; nothing where either is missing.
    std::optional<double> aboveAt(const Vec2& at) const {
        const std::optional<double> height = work_.heightAt(at, 0);
        if (!height || !measuredAt(site_, at)) return std::nullopt;
        return groundAt(site_, at) - *height;
    }

    // Along a long edge, from the end with the easier way in. A blade goes downhill, and from cut to fill; it
    // brings fill in at the wider end.
    WorkAxes chooseAxes(bool borrows) const {
        const std::vector<Vec2>& outline = work_.outline;
        WorkAxes best(outline, {1, 0});
        double least = kInfinity;
        for (std::size_t k = 0; k < 2 * outline.size(); ++k) {
            const Vec2 edge = outline[(k / 2 + 1) % outline.size()] - outline[k / 2];
            const WorkAxes axes(outline, glm::normalize(k % 2 == 0 ? edge : -edge));
            const Vec2 size = axes.box.size(), middle = axes.box.middle();
            const auto at = [&](double x) { return axes.place(x, middle.y); };
            const Vec2 before = at(axes.box.low.x - 6 * scale_);
            double cost = 20 * size.y / std::max(glm::length(edge), 0.1) + costOfStanding(site_, before, scale_) +
                          20 * steepestOnWay(site_, before, at(axes.box.low.x));
            const double near = aboveAt(at(middle.x - size.x / 3)).value_or(0),
                         far = aboveAt(at(middle.x + size.x / 3)).value_or(0);
            if (!swings_) cost += 4 * std::tanh(far - near) + 20 * glm::dot(work_.gradient, axes.along);
            if (const Vec2 mouth = mouthOf(axes); !swings_ && borrows) cost += 20 * size.x / (mouth.y - mouth.x + 1);
            if (cost < least) best = axes;
            least = std::min(least, cost);
        }
        return best;
    }

    double heapSide() const { return swings_ ? kHeapSide : kRampSide; }

    // A ridge round a line, with its top this high above the ground and this wide.
    Earthwork ridge(const Vec2& from, const Vec2& to, double height, double width) const {
        const Vec2 along = glm::normalize(to - from), right = Vec2(along.y, -along.x) * width / 2.0;
        const double rise = (groundAt(site_, to) - groundAt(site_, from)) / glm::distance(from, to);
        return {.outline = {from + right, to + right, to - right, from - right},
                .level = groundAt(site_, from) + height,
                .gradient = std::clamp(rise, -0.3, 0.3) * along,
                .side = heapSide()};
    }

    double volumeOf(const Earthwork& heap, double height) const {
        SiteBox box;
        for (const Vec2& corner : heap.outline) box.add(corner);
        box = box.grown(2 * height / std::tan(heapSide()));
        constexpr int kAcross = 40;
        double sum = 0;
        for (int k = 0; k < kAcross * kAcross; ++k) {
            const Vec2 at = box.low + box.size() * (Vec2(glm::ivec2(k % kAcross, k / kAcross)) + 0.5) / (1.0 * kAcross);
            const double ground = groundAt(site_, at);
            sum += heap.heightAt(at, ground).value_or(ground) - ground;
        }
        return sum * box.size().x * box.size().y / square(kAcross);
    }

    // Across the near end for a machine that pushes, and along the higher side for one that swings. It grows up, and
    // then out, until it holds enough.
    void placeHeap(double volume) {
        const SiteBox& box = axes_.box;
        const Vec2 middle = box.middle();
        const double tallest = std::max((swings_ ? 2.2 : 1) * scale_, std::cbrt(volume) / 5);
        const auto beside = [&](double y) { return groundAt(site_, axes_.place(middle.x, y)); };
        const bool onLeft = beside(box.high.y + 3) >= beside(box.low.y - 3);
        const Vec2 mouth = mouthOf(axes_);
        const double half = std::max(swings_ ? 0.3 * box.size().x : (mouth.y - mouth.x) / 2, 2 * scale_);
        for (int k = 0; layout_.heapVolume < volume && k < 80; ++k) {
            const double size = 0.4 * std::pow(1.07, k), height = std::min(size, tallest),
                         width = 0.4 + 3 * (size - height);
            const double away = width / 2 + height / std::tan(heapSide()) + (swings_ ? 1.2 : 0.6);
            const Vec2 at = swings_ ? axes_.place(middle.x, onLeft ? box.high.y + away : box.low.y - away)
                                    : axes_.place(box.low.x - away, (mouth.x + mouth.y) / 2);
            const Vec2 line = half * (swings_ ? axes_.along : axes_.left());
            const Earthwork heap = ridge(at - line, at + line, height, width);
            const auto fits = [&](const Vec2& corner) { return inside(site_, corner, 1); };
            if (!std::all_of(heap.outline.begin(), heap.outline.end(), fits)) break;
            layout_.heap = heap;
            layout_.heapVolume = volumeOf(heap, height);
            layout_.from = at;
            heapToe_ = height / std::tan(heapSide());
            layout_.heapReach = std::hypot(half, width / 2) + heapToe_;
            if (!swings_) heapDepth_ = 2 * away;
        }
    }

    // From the work, and from the heap's toe, m.
    double clearance(const Vec2& at) const {
        const double fromHeap = layout_.heap ? distanceOutside(layout_.heap->outline, at) - heapToe_ : kInfinity;
        return std::min(distanceOutside(work_.outline, at), fromHeap);
    }

    void placeMachine() {
        const double length = (swings_ ? 5 : 6) * scale_;
        const Vec2 entry = axes_.place(axes_.box.low.x - heapDepth_, axes_.box.middle().y);
        const Vec2 wanted = entry - (length + 0.5) * axes_.along;
        const Vec2 middle = axes_.place(axes_.box.middle().x, axes_.box.middle().y);
        layout_.start = cheapestNear(wanted, 24, [&](const Vec2& at) {
            if (clearance(at) < length) return kInfinity;
            const Vec2 edge = nearestOnOutline(work_.outline, at);
            const double steep = std::max(steepestOnWay(site_, at, edge) - 0.25, 0.0);
            return glm::distance(at, wanted) + costOfStanding(site_, at, scale_) + 80 * steep +
                   5 * leaningOnWay(site_, at,
                                    glm::mix(at, middle, glm::distance(at, edge) / glm::distance(at, middle)));
        });
        const Vec2 way = middle - layout_.start;
        layout_.heading = std::atan2(way.y, way.x);
        layout_.bench = benchAt(site_, layout_.start, scale_);
    }

    void placeSpoil(double volume) {
        const double radius = std::clamp(std::cbrt(1.5 * volume), 1.5 * scale_, 12.0),
                     away = (swings_ ? 0.7 * radius : 2) + 2;
        const SiteBox& box = axes_.box;
        const bool heapOnLeft = layout_.from && axes_.own(*layout_.from).y > box.high.y;
        const Vec2 wanted = swings_ ? axes_.place(box.middle().x, heapOnLeft ? box.low.y - away : box.high.y + away)
                                    : axes_.place(box.high.x + away, box.middle().y);
        layout_.to = cheapestNear(wanted, 16, [&](const Vec2& at) {
            if (!inside(site_, at, 5) || clearance(at) < away - 0.1 ||
                glm::distance(at, layout_.start) < radius + 3 * scale_)
                return kInfinity;
            const double climb = groundAt(site_, at) - groundAt(site_, layout_.start) -
                                 kSteepestStart * glm::distance(at, layout_.start);
            return glm::distance(at, wanted) + 80 * std::max(unevenness(site_, at, 2.5) - 0.3, 0.0) +
                   20 * std::max(climb, 0.0);
        });
    }

    // The right and left ends of the work across it at a station, or of its fill that is this deep; empty if it has
    // none there.
    std::optional<Vec2> spanAt(const WorkAxes& axes, double x, double fill = -kInfinity) const {
        const int steps = std::clamp(static_cast<int>(axes.box.size().y / 0.05), 2, 600);
        std::optional<Vec2> span;
        for (int k = 0; k <= steps; ++k) {
            const double y = std::lerp(axes.box.low.y, axes.box.high.y, 1.0 * k / steps);
            if (const std::optional<double> above = aboveAt(axes.place(x, y)); above && -*above > fill)
                span = Vec2(span ? span->x : y, y);
        }
        return span;
    }

    // The same just inside the near end, and of the fill if there is any.
    Vec2 mouthOf(const WorkAxes& axes) const {
        const double x = axes.box.low.x + std::min(axes.box.size().x / 2, 2.5);
        return spanAt(axes, x, 0.05).value_or(spanAt(axes, x).value_or(Vec2(axes.box.middle().y)));
    }

    void markEdge() {
        const int stations = std::clamp(static_cast<int>(axes_.box.size().x), 2, 60);
        std::vector<Vec2> edge;
        for (int k = 0; k <= stations; ++k) {
            const double x = std::lerp(axes_.box.low.x + 0.02, axes_.box.high.x - 0.02, 1.0 * k / stations);
            const std::optional<Vec2> span = spanAt(axes_, x);
            if (!span) continue;
            edge.insert(edge.begin(), axes_.place(x, span->y));
            edge.push_back(axes_.place(x, span->x));
        }

        // Only the corners are kept.
        std::vector<Vec2>& kept = layout_.edge;
        for (std::size_t k = 0; k < edge.size(); ++k) {
            const Vec2& next = edge[(k + 1) % edge.size()];
            if (kept.empty() || glm::distance(nearestOnOutline({kept.back(), next}, edge[k]), edge[k]) > 0.04)
                kept.push_back(edge[k]);
        }
        if (!kept.empty()) kept.push_back(kept.front());
    }

    // In pairs, out of the machine's way. Each gives the cut or fill in the middle of the work between them.
    void placeStakes(double heightUnit) {
        const SiteBox& box = axes_.box;
        const int pairs = std::clamp(static_cast<int>(box.size().x / 5) + 1, 2, 20);
        const double away = swings_ ? 9 * scale_ : 7;
        for (int k = 0; k < pairs; ++k) {
            const double x = box.low.x + box.size().x * (k + 0.5) / pairs;
            const std::optional<Vec2> span = spanAt(axes_, x);
            const std::optional<double> above = span ? aboveAt(axes_.place(x, (span->x + span->y) / 2)) : std::nullopt;
            if (!above) continue;
            const double figure = std::abs(*above) / heightUnit;
            const std::string label =
                figure < 0.005 ? "GRADE" : fmt::format("{} {:.2f}", *above > 0 ? 'C' : 'F', figure);
            for (const double y : {box.low.y - away, box.high.y + away}) {
                const Vec2 at = axes_.place(x, y);
                const double fromWay = glm::distance(
                    nearestOnOutline({layout_.start, nearestOnOutline(work_.outline, layout_.start)}, at), at);
                if (inside(site_, at, 1) && clearance(at) > 2 && fromWay > 5 * scale_ &&
                    glm::distance(at, *layout_.to) > 5 * scale_)
                    layout_.stakes.push_back({at, label});
            }
        }
    }

    const Site& site_;
    const Earthwork& work_;
    double scale_;
    bool swings_;
    WorkAxes axes_;
    double heapToe_ = 0;    // from its top's outline, m
    double heapDepth_ = 0;  // that it takes before the near end, m
    JobLayout layout_;
};

}  // namespace

JobLayout layOutJob(const Model& model, const JobMachine& machine, double borrow, double spoil, double heightUnit) {
    return Setter(model, machine, borrow > 0).layOut(borrow, spoil, heightUnit);
}

JobLayout layOutFreePlay(const Site& site, const JobMachine& machine) {
    const Vec2 middle = site.extent() / 2.0;
    const Vec2 start = cheapestNear(middle, std::min(std::max(middle.x, middle.y), 150.0), [&](const Vec2& at) {
        return 0.1 * glm::distance(at, middle) + costOfStanding(site, at, machine.scale) +
               (measuredAt(site, at) ? 0 : 100);
    });
    const Vec2 way = glm::distance(start, middle) > 5 ? middle - start : Vec2(1, 0);
    return {.start = start, .heading = std::atan2(way.y, way.x), .bench = benchAt(site, start, machine.scale)};
}

double roomRound(double borrow) {
    return 22 + std::min(3 * std::cbrt(borrow), 120.0);
}

}  // namespace berm
