// Grading to a design: the bulk in overlapping lanes and then trims, with the edge held to the design's floor and not
// to the tracks.
#include <algorithm>
#include <cmath>

#include "app/operator/dozer/work.hpp"
#include "app/training/survey.hpp"

namespace berm {
namespace {

constexpr double kOverlap = 0.5;    // of lanes, at the least, m
constexpr double kOverhang = 0.35;  // of the blade past the floor's sides, so that its windrows lie outside, m
constexpr double kLeadIn = 0.4, kLeadOut = 1;  // that are graded beyond the floor's ends, m
constexpr double kRamp = 0.12;                 // into a cut, m/m
constexpr double kDive = 0.15, kClimb = 0.25;  // the steepest that the edge nears the design and leaves it, m/m
constexpr double kFillOver = 2;                // the run in which a cut may fill what room the blade has, m
constexpr double kRelief = 0.12;               // how fast a labouring dozer raises its blade, m/s
constexpr double kSpoilRun = 1.2;              // in which the load is left, m
constexpr double kStock = 3;                   // of soil before the step's `from`, m
constexpr double kUneven = 0.06;               // under the tracks, from which it creeps, m
constexpr double kCreep = 0.45;                // of the drive lever
constexpr double kTrue = 0.93;                 // the share in the finest band at which it is content
constexpr double kWorthwhile = 0.015;          // the gain in that share for which a trim was worth making
constexpr int kMostPassesInALane = 8, kMostTrims = 40;
constexpr int kFruitless = 2;  // trims in a row, after which it is content

class Grading : public LaneWork {
public:
    Grading(const Assignment& task, const DozerHands& hands)
        : LaneWork(task, hands),
          shape_(task.model.worksite.design[task.step().shape]),
          points_(gradePoints(task.model, task.step().shape, task.step().area)),
          fine_(std::min(task.exercise.rules.limits.gradeBands[0], task.step().within)),
          gauge_(task.model, hands) {}

private:
    // What the ground under a lane needs.
    struct Need {
        double surplus = 0, deficit = 0;              // m^3
        double mendable = 0;                          // the share that is high, or low with soil behind it to fill it
        double first = kInfinity, last = -kInfinity;  // the stations of the high ground, m
        double from = kInfinity, to = -kInfinity;     // the floor's ends
    };

    double width() const { return hands_.bladeShape().width; }
    Vec2 placeOf(const GradePoint& point) const { return Vec2(point.i, point.j) * task_.model.site->cell; }

    Need needOf(const World& world, const Lane& lane) const {
        Need need;
        double all = 0, high = 0, low = 0;
        for (const GradePoint& point : points_.points) {
            const Vec2 place = lane.place(placeOf(point));
            if (std::abs(place.y) > width() / 2 - 0.1) continue;
            const double above = world.sampleHeight(point.i, point.j) - point.design;
            ++all;
            need.from = std::min(need.from, place.x);
            need.to = std::max(need.to, place.x);
            if (std::abs(above) < fine_ || std::abs(point.design - shape_.floorAt(placeOf(point))) > fine_) continue;
            (above > 0 ? need.surplus : need.deficit) += std::abs(above) * points_.each;
            // What lies near the blade's ends only spills round them.
            (above > 0 ? high : low) += 1 - 0.5 * square(2 * place.y / width());
            if (above < 0) continue;
            need.first = std::min(need.first, place.x);
            need.last = std::max(need.last, place.x);
        }
        const double supply = need.surplus + stockOf(world, lane);
        need.mendable = (high + low * std::min(supply / std::max(need.deficit, 1e-9), 1.0)) / std::max(all, 1.0);
        return need;
    }

    // The station from which a lane takes in the soil at the step's `from`, if that is before the floor.
    double stockStation() const {
        return task_.step().from ? std::min(field_.lane.place(*task_.step().from).x - kStock, 0.0) : 0;
    }

    // Of the soil there that stands over the floor, m^3.
    double stockOf(const World& world, const Lane& lane) const {
        constexpr double kGrid = 0.5;  // m
        double volume = 0;
        for (int k = 1; - k * kGrid > stockStation(); ++k) {
            for (const double share : {-0.4, -0.2, 0.0, 0.2, 0.4}) {
                const Vec2 point = lane.at(-k * kGrid, share * width());
                volume += std::max(world.groundHeight(point) - shape_.floorAt(point), 0.0) * kGrid * width() / 5;
            }
        }
        return volume;
    }

    // Of a lane from the field's right side, m. The first is at a share of 0, and the last at 1.
    double offsetAt(double share) const {
        const double span = std::max(field_.width + 2 * kOverhang - width(), 0.0);
        return field_.width / 2 + span * (share - 0.5);
    }

    void layOut() {
        const Step& step = task_.step();
        const std::vector<Vec2>& outline = step.area.empty() ? shape_.outline : step.area;
        field_ = fieldOf(outline, wayOf(step, outline), hands_.position());
        const int gaps = static_cast<int>(std::ceil((offsetAt(1) - offsetAt(0)) / (width() - kOverlap) - 0.05));
        for (int k = 0; k <= gaps; ++k) bulk_.push_back(offsetAt(gaps == 0 ? 0.5 : static_cast<double>(k) / gaps));
        if (field_.lane.place(hands_.position()).y < field_.width / 2) std::reverse(bulk_.begin(), bulk_.end());
    }

    // It goes across the field from the nearer side, and stays in each lane for as long as there is bulk to move.
    std::optional<Lane> bulkLane(const World& world) {
        for (; !bulk_.empty(); bulk_.pop_back(), passes_ = 0) {
            const Lane line = field_.lane.shifted(bulk_.back());
            const Need need = needOf(world, line);
            const double volume = need.surplus + std::min(need.deficit, stockOf(world, line));
            if (volume > 0.4 * hands_.workingLoad() && passes_++ < kMostPassesInALane) return line;
        }
        return std::nullopt;
    }

    // Where there is most to mend, which is often along a windrow. A lane that did no good counts for less.
    std::optional<Lane> trimLane(const World& world) {
        if (trims_ > 0 && share_ < shareBefore_ + kWorthwhile) tried_.push_back(lastOffset_);
        fruitless_ = trims_ > 0 && share_ < shareBefore_ + kWorthwhile ? fruitless_ + 1 : 0;
        shareBefore_ = share_;
        const int choices = static_cast<int>((offsetAt(1) - offsetAt(0)) / 0.5) + 1;
        double best = 0;
        for (int k = 0; k <= choices; ++k) {
            const double offset = offsetAt(static_cast<double>(k) / choices);
            double merit = needOf(world, field_.lane.shifted(offset)).mendable;
            for (const double tried : tried_) merit *= std::clamp(std::abs(offset - tried) / width() + 0.3, 0.0, 1.0);
            if (merit <= best) continue;
            best = merit;
            lastOffset_ = offset;
        }
        if (best < 0.005 || ++trims_ > kMostTrims) return std::nullopt;
        return field_.lane.shifted(lastOffset_);
    }

    std::optional<Lane> nextLane(const World& world) override {
        if (field_.width == 0) layOut();
        share_ = shareOnGrade(world, points_, fine_);
        std::optional<Lane> line = bulkLane(world);
        if (!line) line = trimLane(world);
        if (!line) return std::nullopt;
        need_ = needOf(world, *line);
        return laneAlong(world, *line);
    }

    Lane laneAlong(const World& world, const Lane& line) {
        const bool fetches = need_.deficit > need_.surplus && stockOf(world, line) > 0.1;
        entry_ = fetches ? stockStation() : std::max(need_.from, need_.first - 1) - kLeadIn;
        if (fetches) need_.last = std::max(need_.last, 0.0);
        const Vec2 entry = line.at(entry_ - 1);
        const double ramp = std::clamp((world.groundHeight(entry) - shape_.floorAt(entry)) / kRamp, 0.0, 4.0);
        const double spoil = task_.step().to ? line.place(*task_.step().to).x : 0;
        const double start = entry_ - ramp, end = std::max(need_.to + kLeadOut + kSpoilRun, spoil);
        return clearOfRim({line.at(start), line.along, end - start});
    }

    bool wantsMore() const override { return share_ < kTrue && fruitless_ < kFruitless; }

    void beginPass(const World& world) override {
        survey_.take(world, lane_, width());
        gauge_.empty();
        lastStation_ = lane_.place(hands_.edge()).x;
        above_ = std::max(groundAbove(lastStation_), 0.0);
        moving_ = 0;
    }

    double groundAbove(double station) const { return survey_.height(station) - shape_.floorAt(lane_.at(station)); }

    // How far over the floor the edge should be: no deeper in the ground than the blade has room for.
    double wantedAbove(double here, double load) const {
        const double station = here + field_.lane.place(lane_.start).x;
        if (here > lane_.length - kSpoilRun) return kInfinity;
        if (station > need_.to + kLeadOut) return std::max(groundAbove(here), 0.0);
        const double depth = std::max(1 - load, 0.0) * hands_.workingLoad() / (width() * kFillOver);
        const double ramp = std::min((entry_ - station) * kRamp, groundAbove(here));
        const double beforeSpoil = here - std::max(station - (need_.to - 1.5), 0.0);
        return std::max({groundAbove(beforeSpoil) - depth, ramp, 0.0});
    }

    // Whether the tracks are about to pitch faster than the blade can make up for.
    bool uneven(const World& world) const {
        double least = kInfinity, most = -kInfinity;
        for (const double ahead : {-0.25, 0.0, 0.25, 0.5, 0.7}) {
            double above = 0;
            for (const double side : {-0.27, 0.27}) {
                const Vec2 point =
                    hands_.position() + ahead * hands_.bladeReach() * lane_.along + side * width() * lane_.left();
                above += (world.groundHeight(point) - shape_.floorAt(point)) / 2;
            }
            least = std::min(least, above);
            most = std::max(most, above);
        }
        return most - least > kUneven;
    }

    bool pass(const World& world) override {
        const double here = lane_.place(hands_.edge()).x, advance = std::max(here - lastStation_, 0.0);
        lastStation_ = std::max(lastStation_, here);
        const double load = gauge_.watch(hands_);
        const double change = hands_.labouring(moving_ > 2 * kStepsPerSecond)
                                  ? kRelief * kStep
                                  : std::clamp(wantedAbove(here, load) - above_, -kDive * advance, kClimb * advance);
        above_ += change;
        const double height = shape_.floorAt(hands_.edge()) + above_;
        hands_.stow();
        hands_.gradeBlade(height, shape_.gradient, change / kStep);
        // It sets off once the edge is all but down.
        if (moving_ > 0 || hands_.blade().pose.position.z < height + 0.15 || headway_.underWay()) ++moving_;
        if (moving_ > 0) hands_.follow(lane_, above_ < fine_ && uneven(world) ? kCreep : 1);

        const double station = here + field_.lane.place(lane_.start).x;
        const bool spent = load < 0.02 && station > need_.last + 0.5 && here > 1;
        if (!spent && here < lane_.length) return false;
        share_ = shareOnGrade(world, points_, fine_);
        return true;
    }

    const Earthwork& shape_;
    GradePoints points_;
    double fine_;  // m
    Field field_;

    std::vector<double> bulk_;   // the offsets of the lanes that are left, the next one last, m
    std::vector<double> tried_;  // those of the trims that did no good
    double lastOffset_ = 0;
    int passes_ = 0, trims_ = 0, fruitless_ = 0;
    double share_ = 0, shareBefore_ = 0;  // in the finest band, now and before the last trim

    Need need_;
    double entry_ = 0;  // the field's station from which this pass is on the design, m
    LaneSurvey survey_;
    LoadGauge gauge_;
    double lastStation_ = 0;
    double above_ = 0;  // the edge, over the floor, m
    int moving_ = 0;    // steps
};

}  // namespace

std::unique_ptr<Skill> makeGrading(const Assignment& task, const DozerHands& hands) {
    return std::make_unique<Grading>(task, hands);
}

}  // namespace berm
