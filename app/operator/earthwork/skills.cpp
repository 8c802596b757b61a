// Carries out an earthwork job's orders. Each ends on what has happened, or when it has plainly failed to.
#include <cmath>

#include "app/operator/earthwork/jobs.hpp"
#include "app/operator/machine_sense.hpp"

namespace berm {
namespace {

constexpr double kPatience = 14;      // s, for any one motion of the arm
constexpr double kCarryReach = 0.62;  // of the arm's, which keeps the boom low
constexpr double kCarryRake = radians(-35);
constexpr double kToLand = 0.8;           // s
constexpr double kDrivingPatience = 120;  // s

class EarthworkSkill : public Skill {
public:
    EarthworkSkill(const Assignment& task, Arm arm) : hands_(task, std::move(arm)) {}

    void work(const World& world, Controls& controls) override {
        hands_.look(world);
        if (!job_) {
            job_ = makeEarthworkJob(hands_);
            takeOrder();
        }
        age_ += kStep;
        if (std::visit([this](auto& order) { return carryOut(order); }, order_)) takeOrder();
        if (!hasOverturned(hands_.machine())) controls.machines[hands_.task().machine()] = hands_.arm().levers();
    }

    bool busy() const override {
        const Step::Kind kind = hands_.task().step().kind;
        if (kind == Step::Kind::grade) return !std::holds_alternative<HoldOrder>(order_);
        return kind == Step::Kind::moveSoil ? std::holds_alternative<TipOrder>(order_) : begun_;
    }

private:
    void takeOrder() {
        order_ = job_->next();
        begun_ = leaving_ = false;
        age_ = 0;
        crawler_.reset();
    }

    // The bucket is in place for the second part of an order.
    void begin() {
        begun_ = true;
        age_ = poured_ = 0;
    }

    // With the bucket just clear of the ground. Now and then it looks again for work.
    bool carryOut(const HoldOrder& /*order*/) {
        const Arm& arm = hands_.arm();
        const Posture over = hands_.over(hands_.planPoint(arm.bearing(), arm.wrist().x - 0.2 * arm.tipRadius()));
        const bool low = arm.wrist().y < over.wrist.y - 0.4 * arm.tipRadius();
        hands_.arm().moveWrist({0, low ? 0.5 : 0}, 0);
        return age_ > 3 && hands_.task().step().kind != Step::Kind::grade;
    }

    bool carryOut(BiteOrder& order) {
        const Arm& arm = hands_.arm();
        if (!begun_) {
            const EdgePoint& entry = order.stroke.path.front();
            const double off = hands_.travel({entry.edge - arm.tipAt(entry.rake), entry.rake, order.stroke.bearing});
            const bool linedUp = std::abs(hands_.turnTo(order.stroke.bearing)) < radians(0.3);
            const bool raked = arm.rake() > hands_.range().rakeWithin(arm.wrist(), entry.rake) - radians(8);
            if (off > 0.1 * arm.tipRadius() || !linedUp || !raked) return age_ > kPatience;
            begin();
            hands_.beginStroke();
        }
        if (!leaving_ && (hands_.fill() > order.enough || hands_.stalled())) {
            leaving_ = true;
            order.stroke = order.lane.wayOut(order.stroke.speed);
            hands_.beginStroke();
        }
        return hands_.follow(order.stroke) || age_ > 2 * kPatience || (leaving_ && hands_.stalled());
    }

    bool carryOut(const TipOrder& order) {
        const Posture place = hands_.over(order.at);
        if (begun_) {
            // Fill cannot be judged until it has landed.
            if (!hands_.dump(place)) poured_ = age_;
            return age_ - poured_ > (order.fills ? kToLand : 0) || age_ > kPatience / 2;
        }
        if (hands_.travel(place) < (order.fills ? 0.3 : 0.8) * hands_.arm().tipRadius() || age_ > kPatience) begin();
        return false;
    }

    bool carryOut(const CrawlerCourse& course) {
        const Assignment& task = hands_.task();
        if (!crawler_) crawler_.emplace(*task.model.machines[task.machine()].model, hands_.machine(), course);

        // The cab goes on facing the work, and the bucket stays low.
        const MachineReading& machine = hands_.machine();
        const Carry carry{.reach = kCarryReach, .swing = std::cos(machine.swing) > -0.7 ? 0 : kPi};
        if (!begun_) {
            const Arm& arm = hands_.arm();
            const double bearing = machine.heading + carry.swing, reach = carry.reach * arm.longestReach();
            const double ground =
                std::max(machine.position.z, hands_.world().groundHeight(hands_.planPoint(bearing, reach)));
            const Vec2 wrist(reach, ground + hands_.hanging(kCarryRake) + 2 * carry.height);
            hands_.travel({wrist, kCarryRake, bearing});
            const bool near = std::abs(hands_.turnTo(bearing)) < radians(3) &&
                              std::abs(arm.wrist().x - reach) < 0.3 * arm.tipRadius();
            if (!near && age_ < kPatience) return false;
            begin();
        }
        const double pace = carryBucket(hands_.world(), task.machine(), hands_.arm(), carry);
        return crawler_->steer(machine, hands_.arm(), pace) || age_ > kDrivingPatience;
    }

    EarthworkHands hands_;
    std::unique_ptr<EarthworkJob> job_;
    EarthworkOrder order_;
    bool begun_ = false, leaving_ = false;
    double age_ = 0;     // of this part of the order, s
    double poured_ = 0;  // the age at which soil last left the bucket, s
    std::optional<Crawler> crawler_;
};

}  // namespace

std::unique_ptr<Skill> makeEarthworkSkill(const Assignment& task) {
    const Step::Kind kind = task.step().kind;
    if (kind != Step::Kind::grade && kind != Step::Kind::fill && kind != Step::Kind::moveSoil) return nullptr;
    std::optional<Arm> arm = Arm::of(*task.model.machines[task.machine()].model);
    if (!arm) return nullptr;
    return std::make_unique<EarthworkSkill>(task, std::move(*arm));
}

}  // namespace berm
