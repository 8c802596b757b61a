// The dozer's skills of getting about: driving a route, and holding the blade at a place.
#include <algorithm>
#include <cmath>

#include "app/operator/dozer/work.hpp"
#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr double kLookAhead = 2.2;  // m
constexpr double kOnRoute = 1.5;    // m
constexpr double kEaseOver = 1.5;   // before a stop, m
constexpr double kCreep = 0.2;      // of the drive lever

double easedDrive(double distance) {
    return std::clamp(distance / kEaseOver, kCreep, 1.0);
}

// Follows the legs between the step's points by pure pursuit, and turns on the spot to its heading at the end.
class Travel : public DozerSkill {
public:
    using DozerSkill::DozerSkill;

    // The goal is met at the rim of its ring, and a stop belongs in the middle.
    bool busy() const override { return stops() && !settled_; }

private:
    bool stops() const { return task_.step().stop || task_.step().heading.has_value(); }

    void act(const World& /*world*/) override {
        const Step& step = task_.step();
        if (legs_.empty()) layRoute();
        const bool clear = stow();
        const double away = glm::distance(hands_.position(), step.at);
        if (arrived_ && away > 0.9 * step.within) setOff();
        settled_ = false;
        if (arrived_) {
            const double allowed = std::min(step.headingWithin / 3, radians(2));
            settled_ =
                !step.heading || std::abs(std::remainder(*step.heading - hands_.machine().heading, 2 * kPi)) < allowed;
            if (!settled_ && clear) hands_.turnTo(facing(*step.heading));
            settled_ = settled_ || headway_.stuck();
        } else if (clear) {
            follow();
        }
    }

    // Somebody who takes over on a later leg goes on from there.
    void layRoute() {
        const Step& step = task_.step();
        way_ = step.reverse ? -1 : 1;
        Vec2 last = hands_.position();
        std::vector<Vec2> points = step.via;
        points.push_back(step.at);
        for (const Vec2& point : points) {
            const double length = glm::distance(last, point);
            legs_.push_back({last, length > 1e-6 ? (point - last) / length : hands_.facing(), length});
            last = point;
        }
        for (std::size_t k = 1; k < legs_.size() && leg_ == 0; ++k) {
            const Vec2 place = legs_[k].place(hands_.position());
            if (place.x > 0 && place.x < legs_[k].length - kOnRoute && std::abs(place.y) < kOnRoute) leg_ = k;
        }
    }

    // Straight for the goal, whichever end leads.
    void setOff() {
        const Vec2 way = task_.step().at - hands_.position();
        legs_ = {{hands_.position(), glm::normalize(way), glm::length(way)}};
        leg_ = 0;
        way_ = glm::dot(way, hands_.facing()) < 0 ? -1 : 1;
        arrived_ = false;
    }

    void follow() {
        const auto along = [&] { return legs_[leg_].place(hands_.position()).x; };
        const auto passed = [&] {
            const Lane& next = legs_[leg_ + 1];
            const double left = legs_[leg_].length - along();
            return left < 0.3 || (left < kLookAhead && next.place(hands_.position()).x > left);
        };
        while (leg_ + 1 < legs_.size() && passed()) ++leg_;
        const bool last = leg_ + 1 == legs_.size();
        const double left = legs_[leg_].length - along();
        if (last && left < 0.05) {
            arrived_ = true;
            return headway_.begin();
        }
        std::size_t aimed = leg_;
        double station = along() + kLookAhead;
        for (; aimed + 1 < legs_.size() && station > legs_[aimed].length; ++aimed) {
            if (glm::dot(legs_[aimed].along, legs_[aimed + 1].along) < -0.2) {
                station = legs_[aimed].length;  // the route doubles back, so it goes right up to the corner
                break;
            }
            station -= legs_[aimed].length;
        }
        hands_.driveTo(legs_[aimed].at(station), way_ * (last && stops() ? easedDrive(left) : 1));
    }

    std::vector<Lane> legs_;
    std::size_t leg_ = 0;
    double way_ = 1;
    bool arrived_ = false, settled_ = false;
};

// Faces the place, drives until the edge is over it, and brings the edge to its height.
class Placing : public DozerSkill {
public:
    using DozerSkill::DozerSkill;

private:
    void act(const World& world) override {
        const Step& step = task_.step();
        const Vec2 way = step.at - hands_.position();
        const double ahead = glm::dot(step.at - hands_.edge(), hands_.facing());
        const double miss = glm::distance(step.at, hands_.edge());
        const double height = startingHeight(*world.model().site, step.at) + step.height;
        over_ = miss < (over_ ? 0.7 : 0.25) * step.within;
        const bool clear = stow();
        if (over_ || (miss < 3 && height > hands_.blade().pose.position.z - 0.05 && step.height > 0.2))
            hands_.holdBlade(height);
        if (over_ || !clear) return;
        if (glm::length(way) < hands_.bladeReach() / 2) {
            hands_.driveTo(hands_.position() - hands_.facing(), -1);  // it stands on the place
        } else if (hands_.turnTo(way) * glm::length(way) < std::max(0.5 * std::abs(ahead), 0.15 * step.within)) {
            const double drive = std::copysign(easedDrive(std::abs(ahead)), ahead);
            hands_.driveTo(hands_.position() + drive * way, drive);
        }
    }

    bool over_ = false;
};

}  // namespace

std::unique_ptr<Skill> makeDozerSkill(const Assignment& task) {
    const std::optional<DozerHands> hands = DozerHands::of(task.model, task.machine());
    if (!hands) return nullptr;
    switch (task.step().kind) {
        case Step::Kind::drive:
            return std::make_unique<Travel>(task, *hands);
        case Step::Kind::place:
            return std::make_unique<Placing>(task, *hands);
        case Step::Kind::moveSoil:
            return makeSlotDozing(task, *hands);
        case Step::Kind::grade:
            if (task.model.worksite.design[task.step().shape].surface) return makeSurfaceGrading(task, *hands);
            return makeGrading(task, *hands);
        case Step::Kind::rip:
            return hands->hasRipper() ? makeRipping(task, *hands) : nullptr;
        default:
            return nullptr;
    }
}

}  // namespace berm
