#include "app/job/job_choice.hpp"

#include <algorithm>
#include <cmath>

#include "app/training/survey.hpp"

namespace berm {
namespace {

constexpr double kSitting = 1200, kLongSitting = 2000;  // at par, of a part and of a whole job, s
constexpr double kFinest = 0.2;                         // between samples, m
constexpr double kLongestSide = 64, kShortestSide = 5;  // of a part, m

Lattice latticeOver(const SiteBox& box, double across) {
    const double spacing = std::max(std::sqrt(box.size().x * box.size().y) / across, kFinest);
    const Vec2 counts = glm::clamp(glm::ceil(box.size() / spacing), Vec2(2), Vec2(16 * across));
    const Vec2 each = box.size() / counts;
    return {static_cast<int>(counts.x), static_cast<int>(counts.y), box.low + each / 2.0, each};
}

// 0 along a way in which it has no neighbour.
double slopeAt(const HeightGrid& grid, int i, int j) {
    Vec2 slope(0);
    for (int k = 0; k < 4; ++k) {
        glm::ivec2 other(i, j);
        other[k % 2] += k < 2 ? 1 : -1;
        if (other.x < 0 || other.y < 0 || other.x >= grid.columns || other.y >= grid.rows) continue;
        slope[k % 2] =
            std::fmax(slope[k % 2], std::abs(grid.at(other.x, other.y) - grid.at(i, j)) / grid.spacing[k % 2]);
    }
    return glm::length(slope);
}

// Sums over any block of samples, each in four look-ups.
class BlockSums {
public:
    template <class Value>
    BlockSums(const Lattice& lattice, const Value& value)
        : pitch_(lattice.columns + 1), sums_(pitch_ * (lattice.rows + 1)) {
        for (int j = 0; j < lattice.rows; ++j) {
            double row = 0;
            for (int i = 0; i < lattice.columns; ++i) {
                row += value(i, j);
                sums_[(j + 1) * pitch_ + i + 1] = sums_[j * pitch_ + i + 1] + row;
            }
        }
    }

    double over(int i, int j, int columns, int rows) const {
        const double *south = &sums_[j * pitch_ + i], *north = south + rows * pitch_;
        return north[columns] - north[0] - south[columns] + south[0];
    }

private:
    std::size_t pitch_;
    std::vector<double> sums_;
};

// The ground and the design, sampled over a box.
class WorkMap {
public:
    WorkMap(const Landform& ground, const Landform& design, const SiteBox& box, double tolerance, double across = 300)
        : lattice_(latticeOver(box, across)),
          ground_(ground.sample(lattice_)),
          design_(design.sample(lattice_)),
          tolerance_(tolerance),
          each_(lattice_.spacing.x * lattice_.spacing.y) {}

    double spacing() const { return std::max(lattice_.spacing.x, lattice_.spacing.y); }

    // Round the work that is in a box.
    SiteBox workIn(const SiteBox& box) const {
        SiteBox found;
        visitWork([&](int i, int j, double) {
            if (box.holds(lattice_.place(i, j))) found.add(lattice_.place(i, j));
        });
        return found.grown(spacing() + 0.5).within(box);
    }

    WorkFacts facts() const {
        constexpr double kForDozer = 0.33, kLoose = 0.85;  // m/m
        WorkFacts facts;
        std::vector<double> depths;
        visitWork([&](int i, int j, double above) {
            const double slope = slopeAt(design_, i, j);
            facts.area += each_;
            (above > 0 ? facts.cut : facts.fill) += std::abs(above) * each_;
            facts.steepDesign += slope > kSteepestFloor ? each_ : 0;
            facts.steepGround += slopeAt(ground_, i, j) > kForDozer ? each_ : 0;
            facts.walls += above > 0 && slope > kLoose ? each_ : 0;
            depths.push_back(std::abs(above));
        });
        if (depths.empty()) return facts;
        for (double* share : {&facts.steepDesign, &facts.steepGround, &facts.walls}) *share /= facts.area;
        const auto ninth = depths.begin() + 9 * std::ssize(depths) / 10;
        std::nth_element(depths.begin(), ninth, depths.end());
        facts.depth = *ninth;
        facts.width = widest();
        return facts;
    }

    // The box with the most to learn from that takes a sitting: much surface, of a fair depth, on easy ground.
    SiteBox bestPart(const JobMachine& machine) const {
        const BlockSums cuts(lattice_, [&](int i, int j) { return std::max(workAt(i, j), 0.0) * each_; });
        const BlockSums fills(lattice_, [&](int i, int j) { return std::max(-workAt(i, j), 0.0) * each_; });
        const BlockSums areas(lattice_, [&](int i, int j) { return workAt(i, j) != 0 ? each_ : 0; });
        const BlockSums worths(lattice_, [&](int i, int j) { return worthAt(i, j); });
        SiteBox best;
        double most = 0;
        for (const glm::ivec2& size : blockSizes()) {
            const int stride = std::min(size.x, size.y) / 12 + 1;
            for (int j = 0; j + size.y <= lattice_.rows; j += stride) {
                for (int i = 0; i + size.x <= lattice_.columns; i += stride) {
                    const auto sum = [&](const BlockSums& sums) { return sums.over(i, j, size.x, size.y); };
                    const double area = sum(areas), time = machine.timeFor(sum(cuts), sum(fills), area);
                    if (area < each_ / 2) continue;
                    const double compact = std::pow(area / (size.x * size.y * each_), 0.2) *
                                           std::pow(std::min(size.x, size.y) / (1.0 * std::max(size.x, size.y)), 0.1);
                    const double merit = sum(worths) * compact / std::pow(std::max(time / kSitting, 1.0), 2);
                    if (merit <= most) continue;
                    most = merit;
                    best = {lattice_.place(i, j) - lattice_.spacing / 2.0,
                            lattice_.place(i + size.x, j + size.y) - lattice_.spacing / 2.0};
                }
            }
        }
        return best;
    }

private:
    // The ground above the design; 0 where it is within the tolerance, or either is missing.
    double workAt(int i, int j) const {
        const double above = ground_.at(i, j) - design_.at(i, j);
        return std::abs(above) > tolerance_ ? above : 0;
    }

    double worthAt(int i, int j) const {
        const double above = workAt(i, j), depth = std::abs(above);
        if (above == 0) return 0;
        const double ease = 1 / ((1 + square(slopeAt(ground_, i, j) / 0.3)) * (1 + square(depth / 2.5)));
        return (0.1 + std::min(depth, 0.8)) * ease * (above > 0 ? 1 : 0.7);
    }

    template <class Visit>
    void visitWork(const Visit& visit) const {
        for (int j = 0; j < lattice_.rows; ++j) {
            for (int i = 0; i < lattice_.columns; ++i) {
                if (const double above = workAt(i, j); above != 0) visit(i, j, above);
            }
        }
    }

    std::vector<glm::ivec2> blockSizes() const {
        std::vector<glm::ivec2> sizes;
        const Vec2 all(lattice_.columns, lattice_.rows);
        for (int k = 0; kShortestSide * std::pow(1.15, k) < kLongestSide; ++k) {
            for (const Vec2& shape : {Vec2(1, 1), Vec2(1.6, 1), Vec2(1, 1.6)}) {
                const Vec2 sides = glm::min(kShortestSide * std::pow(1.15, k) * shape, kLongestSide);
                const glm::ivec2 size(glm::clamp(glm::round(sides / lattice_.spacing), Vec2(1), all));
                if (std::find(sizes.begin(), sizes.end(), size) == sizes.end()) sizes.push_back(size);
            }
        }
        return sizes;
    }

    // Twice the farthest that any work lies inside the design's gentle parts, by a chamfer distance.
    double widest() const {
        const int columns = lattice_.columns, count = static_cast<int>(lattice_.count());
        std::vector<double> inside(count);
        for (int k = 0; k < count; ++k) {
            const bool gentle =
                !std::isnan(design_.heights[k]) && slopeAt(design_, k % columns, k / columns) <= kSteepestFloor;
            inside[k] = gentle ? kInfinity : 0;
        }
        for (int visit = 0; visit < 2 * count; ++visit) {
            const int k = visit < count ? visit : 2 * count - 1 - visit, way = visit < count ? -1 : 1;
            for (const glm::ivec2& step : {glm::ivec2(1, 0), {-1, 1}, {0, 1}, {1, 1}}) {
                const int i = k % columns + way * step.x, j = k / columns + way * step.y;
                const double other = i < 0 || j < 0 || i >= columns || j >= lattice_.rows ? 0 : inside[j * columns + i];
                inside[k] = std::min(inside[k], other + glm::length(Vec2(step) * lattice_.spacing));
            }
        }
        double most = 0;
        visitWork([&](int i, int j, double) { most = std::max(most, 2 * inside[j * columns + i]); });
        return most;
    }

    Lattice lattice_;
    HeightGrid ground_, design_;
    double tolerance_;  // m
    double each_;       // m^2
};

bool suitsDozer(const WorkFacts& facts) {
    return facts.width >= 5 && facts.area >= 40 && facts.depth <= 1.1 && facts.steepDesign < 0.45 &&
           facts.steepGround < (facts.depth < 0.5 ? 0.45 : 0.3);
}

bool suitsMini(const WorkFacts& facts) {
    const bool narrow = facts.width < 1.1 && facts.cut > facts.fill;
    return facts.depth < 1.8 && (narrow || std::max(facts.cut, facts.fill) < 2);
}

// To a tenth of a metre, outward.
SiteBox rounded(const SiteBox& box) {
    return {glm::floor(box.low * 10.0 + 1e-4) / 10.0, glm::ceil(box.high * 10.0 - 1e-4) / 10.0};
}

class Chooser {
public:
    Chooser(const Landform& ground, const Landform& design, double tolerance)
        : ground_(ground), design_(design), tolerance_(tolerance), all_(ground.box().within(design.box())) {}

    JobChoice given(const SiteBox& crop, const JobMachine& machine) const {
        const SiteBox common = crop.within(all_);
        if (common.empty()) return {.machine = machine};
        const WorkFacts facts = mapOf(common).facts();
        return {.crop = facts.area > 0 ? crop : SiteBox(), .machine = machine, .facts = facts};
    }

    JobChoice partFor(const JobMachine& machine) {
        if (!map_) survey();
        if (work_.empty()) return {.machine = machine};
        if (std::max(work_.size().x, work_.size().y) < 2 * kLongestSide) {
            JobChoice choice = given(rounded(work_), machine);
            choice.whole = true;
            if (!choice.crop.empty() && choice.facts.timeWith(machine) <= kLongSitting) return choice;
        }
        SiteBox part = map_->bestPart(machine);
        if (part.empty()) return {.machine = machine};
        const WorkMap near = mapOf(part.grown(std::max(kLongestSide / 2, map_->spacing())).within(all_));
        if (const SiteBox finer = near.bestPart(machine); !finer.empty()) part = near.workIn(finer);
        return given(rounded(part), machine);
    }

private:
    WorkMap mapOf(const SiteBox& box) const { return {ground_, design_, box, tolerance_}; }

    // A small job may lie between the samples of a wide site.
    void survey() {
        map_ = mapOf(all_);
        work_ = map_->workIn(all_);
        if (!work_.empty() || map_->spacing() < 2 * kFinest) return;
        map_.emplace(ground_, design_, all_, tolerance_, 1500);
        work_ = map_->workIn(all_);
    }

    const Landform &ground_, &design_;
    double tolerance_;
    SiteBox all_, work_;
    std::optional<WorkMap> map_;
};

}  // namespace

JobChoice chooseJob(const Landform& ground, const Landform& design, double tolerance,
                    const std::optional<SiteBox>& crop, const std::optional<JobMachine>& machine) {
    if (ground.box().within(design.box()).empty()) return {};
    Chooser chooser(ground, design, tolerance);
    const auto with = [&](const JobMachine& one) { return crop ? chooser.given(*crop, one) : chooser.partFor(one); };
    if (machine) return with(*machine);
    if (JobChoice choice = with(jobMachine("dozer")); choice.crop.empty() || suitsDozer(choice.facts)) return choice;
    const JobChoice choice = with(jobMachine("excavator"));
    return suitsMini(choice.facts) ? with(jobMachine("mini-excavator")) : choice;
}

SiteBox chooseGround(const Landform& ground) {
    constexpr double kSide = 300;  // m
    const SiteBox all = ground.box();
    if (std::max(all.size().x, all.size().y) <= kSide) return all;
    Vec2 middle = all.middle();
    if (std::isnan(ground.heightAt(middle))) {
        const HeightGrid grid = ground.sample(latticeOver(all, 200));
        double least = kInfinity;
        for (int k = 0; k < std::ssize(grid.heights); ++k) {
            const Vec2 at = grid.lattice().place(k % grid.columns, k / grid.columns);
            if (std::isnan(grid.heights[k]) || glm::distance(at, all.middle()) >= least) continue;
            least = glm::distance(at, all.middle());
            middle = at;
        }
    }
    return SiteBox{middle, middle}.grown(kSide / 2).within(all);
}

}  // namespace berm
