// Grading to a design of any shape. Each pass is planned from the ground as it then lies. The hands take the bulk and
// the ramps, and the automatic blade has the edge wherever that is down on the design.
#include <algorithm>
#include <cmath>
#include <utility>

#include "app/operator/dozer/plan.hpp"
#include "app/operator/dozer/work.hpp"
#include "app/training/survey.hpp"
#include "physics/machine/blade_valves.hpp"

namespace berm {
namespace {

constexpr double kSheetReach = 30;       // of the work that is planned at once, from its middle, m
constexpr double kRelief = 0.12;         // how fast a labouring dozer raises its blade, m/s
constexpr double kSpoilRun = 1.2;        // in which a load is left at a lane's end, m
constexpr double kEmptyRun = 0.3;        // with no load, after which it is spent, m
constexpr double kSpent = 0.03;          // of the working load
constexpr double kDown = 0.02;           // over the design, from which the automatic blade takes over, m
constexpr double kUneven = 0.07;         // under the tracks, from which it creeps, m
constexpr double kCreep = 0.5;           // of the drive lever
constexpr double kLetDown = 0.2;         // of a pass's expected gain: with less, it has failed
constexpr double kTrue = 0.93;           // the share in the finest band at which it is content
constexpr double kWorthwhile = 2;        // the area brought into that band for which a trim was worth making, m^2
constexpr int kFruitless = 3;            // trims in a row, after which it is content
constexpr std::size_t kRemembered = 12;  // failed passes
constexpr int kMostFailures = 15;        // in a row

// The least that this step or a later one allows for the same shape, m.
double toleranceOf(const Assignment& task) {
    double least = kInfinity;
    for (std::size_t k = task.index; k < task.exercise.steps.size(); ++k) {
        const Step& step = task.exercise.steps[k];
        if (step.kind == Step::Kind::grade && step.shape == task.step().shape) least = std::min(least, step.within);
    }
    return least;
}

bool gradedAgain(const Assignment& task) {
    return std::any_of(
        task.exercise.steps.begin() + static_cast<std::ptrdiff_t>(task.index) + 1, task.exercise.steps.end(),
        [&](const Step& step) { return step.kind == Step::Kind::grade && step.shape == task.step().shape; });
}

class SurfaceGrading : public LaneWork {
public:
    SurfaceGrading(const Assignment& task, const DozerHands& hands)
        : LaneWork(task, hands),
          points_(gradePoints(task.model, task.step().shape, task.step().area)),
          tolerance_(toleranceOf(task)),
          fine_(std::min(task.exercise.rules.limits.gradeBands[0], tolerance_)),
          planner_(task, hands_, tolerance_),
          gauge_(task.model, hands),
          trims_(!gradedAgain(task)) {
        hands_.stowHigh();
        wary_ = true;
    }

private:
    Vec2 placeOf(const GradePoint& point) const { return Vec2(point.i, point.j) * task_.model.site->cell; }

    // One sheet lies along the outline, and one across its corners. On a wide job they cover the nearest work that the
    // earlier ones did not. False if there is none.
    bool layOut(const World& world) {
        const Step& step = task_.step();
        const std::vector<Vec2>& outline =
            step.area.empty() ? task_.model.worksite.design[step.shape].outline : step.area;
        const Field field = fieldOf(outline, wayOf(step, outline), hands_.position());
        const bool wide = std::max(field.lane.length, field.width) > 2 * kSheetReach;
        std::optional<Vec2> centre;
        if (!wide && covered_.empty()) centre = field.lane.at(field.lane.length / 2, field.width / 2);
        if (wide) centre = nearestWork(world);
        if (!centre) return false;
        covered_.push_back(*centre);
        sheets_.clear();
        for (const Vec2& along : {field.lane.along, glm::normalize(field.lane.along + field.lane.left())})
            sheets_.emplace_back(task_, hands_, *centre, along, kSheetReach).survey(world);
        failures_ = 0;
        return true;
    }

    std::optional<Vec2> nearestWork(const World& world) const {
        std::optional<Vec2> nearest;
        for (const GradePoint& point : points_.points) {
            const Vec2 place = placeOf(point);
            const auto near = [&](const Vec2& centre) { return glm::distance(centre, place) < 0.8 * kSheetReach; };
            if (world.sampleHeight(point.i, point.j) < point.design + tolerance_) continue;
            if (std::any_of(covered_.begin(), covered_.end(), near)) continue;
            if (!nearest || glm::distance(place, hands_.position()) < glm::distance(*nearest, hands_.position()))
                nearest = place;
        }
        return nearest;
    }

    void judgeLastPass(const World& world) {
        for (CutSheet& sheet : sheets_) sheet.survey(world);
        const bool failed = misfit_ - planner_.misfit(sheets_.front()) < kLetDown * pass_->gain;
        failures_ = failed || pass_->gain <= 0 ? failures_ + 1 : 0;
        if (failed) failed_.push_back(lane_);
        if (failed_.size() > kRemembered) failed_.erase(failed_.begin());
    }

    std::optional<Lane> nextLane(const World& world) override {
        if (pass_) judgeLastPass(world);
        pass_.reset();
        while (!givenUp_ && !pass_) {
            if (!sheets_.empty() && failures_ < kMostFailures) pass_ = planner_.choose(world, sheets_, failed_);
            givenUp_ = !pass_ && !layOut(world);
        }
        if (!pass_) return std::nullopt;
        misfit_ = planner_.misfit(sheets_.front());
        const Lane& line = pass_->course.lane;
        return Lane{line.at(pass_->start), line.along, pass_->limit - pass_->start};
    }

    bool wantsMore() const override { return trims_ && share_ < kTrue && fruitless_ < kFruitless; }

    void beginPass(const World& world) override {
        survey_.take(world, lane_, planner_.rule().width);
        gauge_.empty();
        lastStation_ = lane_.place(hands_.edge()).x;
        above_ = std::max(survey_.height(lastStation_) - floorAt(lastStation_).height, 0.0);
        moving_ = 0;
        handedOver_ = false;
    }

    void endPass(const World& world) {
        const double before = std::exchange(share_, shareOnGrade(world, points_, fine_));
        const double gained = (share_ - before) * static_cast<double>(points_.points.size()) * points_.each;
        fruitless_ = gained < kWorthwhile ? fruitless_ + 1 : 0;
        trims_ = trims_ && world.readings().time() < 0.8 * task_.exercise.timeLimit;
    }

    EdgeLine floorAt(double station) const { return pass_->course.floorAt(pass_->start + station); }

    // Whether the tracks are about to pitch faster than the blade can make up for.
    bool uneven(const World& world) const {
        double least = kInfinity, most = -kInfinity;
        const double middle = lane_.place(hands_.position()).x;
        for (const double ahead : {-0.25, 0.0, 0.25, 0.5, 0.7}) {
            const double station = middle + ahead * hands_.bladeReach(), side = 0.27 * planner_.rule().width;
            const double above =
                (world.groundHeight(lane_.at(station, side)) + world.groundHeight(lane_.at(station, -side))) / 2 -
                floorAt(station).height;
            least = std::min(least, above);
            most = std::max(most, above);
        }
        return most - least > kUneven;
    }

    // Returns the height at which it holds the edge.
    double workByHand(const Vec2& place, double advance, double load) {
        const EdgeLine floor = floorAt(place.x);
        const double wanted = place.x > lane_.length - kSpoilRun
                                  ? kInfinity
                                  : planner_.rule().wantedAbove(survey_.height(place.x) - floor.height, load);
        const double change =
            hands_.labouring(moving_ > 2 * kStepsPerSecond)
                ? kRelief * kStep
                : std::clamp(wanted - above_, -CuttingRule::kDive * advance, CuttingRule::kClimb * advance);
        above_ += change;
        const double across = 2 * floor.rise / planner_.rule().width;
        const double along = (floorAt(place.x + 0.4).height - floorAt(place.x - 0.2).height) / 0.6;
        const double height = floor.height + across * place.y + above_;
        hands_.gradeBlade(height, along * lane_.along + across * lane_.left(), change / kStep);
        return height;
    }

    // It keeps the blade until the design ends, or the load has made it rise.
    bool leavesToAutomatic(const Vec2& place) {
        const EdgeCourse& course = pass_->course;
        const bool exact = course.nearest(pass_->start + place.x - course.spacing / 2).exact &&
                           course.nearest(pass_->start + place.x + course.spacing).exact;
        if (handedOver_) above_ = std::max(hands_.blade().pose.position.z - floorAt(place.x).height, 0.0);
        const bool able =
            autoBlade_ && exact && place.x < lane_.length - kSpoilRun && (!handedOver_ || hands_.machine().onAuto);
        handedOver_ = able && above_ < (handedOver_ ? 4 * kDown : kDown);
        return handedOver_;
    }

    // It gives the valves time wherever the edge is near the design, and most where that has sunk under it.
    double pace(const World& world, const Vec2& place) const {
        if (!pass_->course.nearest(pass_->start + place.x + 0.5).onDesign) return 1;
        const double over = hands_.blade().pose.position.z - floorAt(place.x).height;
        if (over < -tolerance_ && hands_.blade().velocity.z < 0) return kCreep / 2;
        return over < 2 * tolerance_ && uneven(world) ? kCreep : 1;
    }

    bool pass(const World& world) override {
        const Vec2 place = lane_.place(hands_.edge());
        const double advance = std::max(place.x - lastStation_, 0.0), load = gauge_.watch(hands_);
        lastStation_ = std::max(lastStation_, place.x);
        emptyFor_ = hands_.blade().load < kSpent * gauge_.full() ? emptyFor_ + advance : 0;
        if (place.x >= lane_.length || (emptyFor_ > kEmptyRun && place.x > pass_->lastCut - pass_->start + 0.5)) {
            endPass(world);
            return true;
        }
        autoBlade_ = hasAutoBlade(*task_.model.machines[task_.machine()].model);
        hands_.stow();
        double height = floorAt(place.x).height;
        if (leavesToAutomatic(place)) {
            hands_.letGoOfBlade();
        } else {
            height = workByHand(place, advance, load);
        }

        // It sets off once the edge is all but down.
        if (moving_ > 0 || hands_.blade().pose.position.z < height + 0.15 || headway_.underWay()) ++moving_;
        if (moving_ > 0) hands_.follow(lane_, pace(world, place));
        return false;
    }

    GradePoints points_;
    double tolerance_, fine_;  // m
    PassPlanner planner_;
    std::vector<CutSheet> sheets_;
    std::vector<Vec2> covered_;  // the middles of all the sheets so far
    std::optional<PlannedPass> pass_;
    double misfit_ = 0;  // before that pass, m^3
    std::vector<Lane> failed_;
    int failures_ = 0;
    bool givenUp_ = false;

    LaneSurvey survey_;
    LoadGauge gauge_;
    double lastStation_ = 0;
    double above_ = 0;     // the edge, over its floor, m
    double emptyFor_ = 0;  // the run for which the blade has had no load, m
    int moving_ = 0;       // steps
    bool handedOver_ = false;

    bool trims_;        // it may go on once the goal is met
    double share_ = 0;  // in the finest band
    int fruitless_ = 0;
};

}  // namespace

std::unique_ptr<Skill> makeSurfaceGrading(const Assignment& task, const DozerHands& hands) {
    return std::make_unique<SurfaceGrading>(task, hands);
}

}  // namespace berm
