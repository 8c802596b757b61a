#include "app/operator/dozer/operator.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/dozer/cut.hpp"
#include "app/operator/machine_sense.hpp"

namespace berm {
namespace {

constexpr double kUsualPush = 22;    // with no job, m
constexpr double kShortestLane = 3;  // m
constexpr double kRib = 0.5;         // that is left between slots to keep the load on the blade, m
constexpr int kPassesInASlot = 3, kSlotsEachSide = 2;

constexpr double kRelief = 0.12;  // how fast a labouring dozer raises its shanks, m/s

constexpr double kHardGround = 60e3;  // the push for each m^2 of the cut from which ripping pays, Pa
constexpr double kRipDepth = 0.45;    // m
constexpr double kStowed = -0.5;      // m

class DozerOperator : public Operator {
public:
    DozerOperator(const Model& model, std::size_t machine, const DozerHands& hands)
        : hands_(hands), machine_(machine), job_(model.machines[machine].job), cut_(model, hands) {}

    void work(const World& world, Controls& controls) override {
        hands_.look(world);
        if (!planned_) plan(world);
        headway_.watch(hands_);
        switch (phase_) {
            case Phase::approach:
                approach();
                break;
            case Phase::lineUp:
                lineUp(world);
                break;
            case Phase::push:
                push(world);
                break;
            case Phase::rip:
                rip();
                break;
            case Phase::reverse:
                reverse();
                break;
            case Phase::idle:
                break;
        }
        controls.machines.resize(std::max(controls.machines.size(), machine_ + 1));
        controls.machines[machine_] = hasOverturned(hands_.machine()) ? Levers{} : hands_.levers();
        for (std::size_t k = controls.switches.size(); k <= machine_; ++k)
            controls.switches.push_back(world.model().machines[k].switches);
        controls.switches[machine_] = {.gear = phase_ == Phase::reverse && station() > 4 ? 2 : 1};
    }

private:
    enum class Phase { approach, lineUp, push, rip, reverse, idle };

    double station() const { return lane_.place(Vec2(hands_.blade().pose.position)).x; }  // of the edge
    bool stuck() const { return headway_.stuck(); }

    void begin(Phase phase) {
        phase_ = phase;
        headway_.begin();
    }

    Lane slot(const World& world, int number) const {
        const double width = hands_.bladeShape().width, reach = hands_.bladeReach();
        return middle_.shifted(number * (width + kRib))
            .within(*world.model().site, 2 * reach + 1.5, SlotCut::kOverrun + 2, width / 2 + 0.3);
    }

    void plan(const World& world) {
        planned_ = true;
        middle_ = {Vec2(hands_.blade().pose.position), hands_.facing(), kUsualPush};
        if (job_ && glm::distance(job_->from, job_->to) > kShortestLane)
            middle_ = {job_->from, glm::normalize(job_->to - job_->from), glm::distance(job_->from, job_->to)};
        lane_ = slot(world, 0);
        if (lane_.length < kShortestLane && !job_) {
            // It faces the rim, so it works toward the middle of the site.
            middle_.along = glm::normalize(world.model().site->extent() / 2.0 - hands_.position() + Vec2(1e-6, 0));
            middle_.start = hands_.position() + hands_.bladeReach() * middle_.along;
            lane_ = slot(world, 0);
        }
        begin(lane_.length < kShortestLane ? Phase::idle : Phase::approach);
    }

    void nextSlot(const World& world) {
        passes_ = 0;
        ripped_ = hard_ = false;
        for (const int way : {way_, -way_}) {
            const Lane next = slot(world, slot_ + way);
            if (std::abs(slot_ + way) > kSlotsEachSide || next.length < std::max(lane_.length / 2, kShortestLane))
                continue;
            lane_ = next;
            way_ = way;
            slot_ += way;
            return;
        }
    }

    void stow() {
        hands_.carryBlade();
        hands_.holdRipper(kStowed);
    }

    // Goes to the lane's start from anywhere, backward if it is behind.
    void approach() {
        stow();
        const Vec2 goal = lane_.at(-hands_.bladeReach());
        if (glm::distance(hands_.position(), goal) < 1 || stuck()) return begin(Phase::lineUp);
        const bool behind = glm::dot(goal - hands_.position(), hands_.facing()) < 0;
        if (!hands_.hasRipper() || hands_.overGround(hands_.ripper()) > 0) hands_.driveTo(goal, behind ? -1 : 1);
    }

    void lineUp(const World& world) {
        stow();
        const bool facing = hands_.turnTo(lane_.along) < radians(6);
        if ((!facing || hands_.machine().speed < -0.1) && !stuck()) return;
        cut_.begin(world, hands_, lane_);
        ripDepth_ = kRipDepth;
        begin(hard_ && !ripped_ && hands_.hasRipper() ? Phase::rip : Phase::push);
    }

    void push(const World& world) {
        const bool over = cut_.work(hands_, headway_);
        hands_.holdRipper(kStowed);
        if (!over && !stuck()) return;
        hard_ = cut_.tookOver(kHardGround);
        if (++passes_ >= kPassesInASlot) nextSlot(world);
        begin(Phase::reverse);
    }

    // Rips the part of the slot in which the blade fills, as deep as the tracks can pull.
    void rip() {
        const double points = lane_.place(Vec2(hands_.ripper().pose.position)).x;
        const bool done = points > std::min(lane_.length / 2, lane_.length - 2 * hands_.bladeReach()) || stuck();
        if (points > 0)
            ripDepth_ = std::clamp(ripDepth_ + (hands_.labouring(headway_.underWay()) ? -2 : 0.5) * kRelief * kStep,
                                   0.0, kRipDepth);
        hands_.carryBlade();
        hands_.holdRipper(points > -0.5 ? ripDepth_ : -0.15);
        hands_.follow(lane_, 1);
        if (!done) return;
        ripped_ = true;
        begin(Phase::reverse);
    }

    void reverse() {
        stow();
        // It moves off once the shanks are out of the ground.
        if (!hands_.hasRipper() || hands_.overGround(hands_.ripper()) > 0 || headway_.elapsed() > 3)
            hands_.follow(lane_, -1);
        const Vec2 place = lane_.place(hands_.position());
        if (place.x > -hands_.bladeReach() && !stuck()) return;
        begin(std::abs(place.y) < 1.2 || stuck() ? Phase::lineUp : Phase::approach);
    }

    DozerHands hands_;
    std::size_t machine_;
    std::optional<Job> job_;

    bool planned_ = false;
    Lane middle_, lane_;
    int slot_ = 0, way_ = 1, passes_ = 0;
    bool hard_ = false, ripped_ = false;

    Phase phase_ = Phase::idle;
    Headway headway_;
    SlotCut cut_;
    double ripDepth_ = 0;  // m
};

}  // namespace

std::unique_ptr<Operator> makeDozerOperator(const Model& model, std::size_t machine) {
    const std::optional<DozerHands> hands = DozerHands::of(model, machine);
    return hands ? std::make_unique<DozerOperator>(model, machine, *hands) : nullptr;
}

}  // namespace berm
