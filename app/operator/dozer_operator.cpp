#include "app/operator/dozer_operator.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/dozer_hands.hpp"
#include "app/operator/driving.hpp"

namespace berm {
namespace {

constexpr double kUsualPush = 22;    // with no job, m
constexpr double kShortestLane = 3;  // m
constexpr double kRib = 0.5;         // that is left between slots to keep the load on the blade, m
constexpr int kPassesInASlot = 3, kSlotsEachSide = 2;

constexpr double kDeepestCut = 0.13;           // m
constexpr double kEaseFrom = 0.4;              // the share of the load that is still to come as the cut eases
constexpr double kDive = 0.06, kClimb = 0.12;  // the steepest that the cut's floor leaves the survey, m/m
constexpr double kForgetting = 0.02;           // of the load, in a second
constexpr double kMostSlip = 0.25;
constexpr double kMostPush = 0.6;                // of the machine's weight
constexpr double kSlowest = 0.3;                 // m/s
constexpr double kRelief = 0.12;                 // how fast a labouring dozer raises its blade, m/s
constexpr double kSpreadFrom = 3, kOverrun = 2;  // before and after the lane's end, m

// The load that a blade carries without spilling over its top, in m^3 for each m^3 of its width times its height
// squared. What spills there lands under the tracks.
constexpr double kWorkingLoad = 0.5;

constexpr double kHardGround = 60e3;  // the push for each m^2 of the cut from which ripping pays, Pa
constexpr double kRipDepth = 0.45;    // m
constexpr double kStowed = -0.5;      // m

constexpr double kHeadway = 0.3;  // m
constexpr double kPatience = 8;   // with no headway, before it gives a move up, s

class DozerOperator : public Operator {
public:
    DozerOperator(const Model& model, std::size_t machine, const DozerHands& hands)
        : hands_(hands), machine_(machine), job_(model.machines[machine].job) {
        double height = 0;
        for (const Vec2& point : hands_.bladeShape().profile) height = std::max(height, glm::length(point));
        const Soil& soil = model.layers.empty() ? model.soil : model.layers[0].soil;
        fullLoad_ = kWorkingLoad * hands_.bladeShape().width * square(height) * soil.looseDensity();
    }

    void work(const World& world, Controls& controls) override {
        hands_.look(world);
        if (!planned_) plan(world);
        watchHeadway();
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

    Vec2 position() const { return Vec2(hands_.machine().position); }
    double station() const { return lane_.place(Vec2(hands_.blade().pose.position)).x; }  // of the edge
    bool stuck() const { return waited_ > kPatience; }
    bool labouring() const {
        const bool underWay = elapsed_ > 2;
        return hands_.push() > kMostPush * hands_.weight() ||
               (underWay && (hands_.machine().slip > kMostSlip || hands_.machine().speed < kSlowest));
    }

    void begin(Phase phase) {
        phase_ = phase;
        elapsed_ = waited_ = 0;
    }

    void watchHeadway() {
        elapsed_ += kStep;
        waited_ += kStep;
        const Vec2 nose = position() + hands_.facing();  // so that a turn on the spot counts
        if (glm::distance(nose, lastNose_) < kHeadway) return;
        lastNose_ = nose;
        waited_ = 0;
    }

    Lane slot(const World& world, int number) const {
        const double width = hands_.bladeShape().width, reach = hands_.bladeReach();
        return middle_.shifted(number * (width + kRib))
            .within(*world.model().site, 2 * reach + 1.5, kOverrun + 2, width / 2 + 0.3);
    }

    void plan(const World& world) {
        planned_ = true;
        middle_ = {Vec2(hands_.blade().pose.position), hands_.facing(), kUsualPush};
        if (job_ && glm::distance(job_->from, job_->to) > kShortestLane)
            middle_ = {job_->from, glm::normalize(job_->to - job_->from), glm::distance(job_->from, job_->to)};
        lane_ = slot(world, 0);
        if (lane_.length < kShortestLane && !job_) {
            // It faces the rim, so it works toward the middle of the site.
            middle_.along = glm::normalize(world.model().site->extent() / 2.0 - position() + Vec2(1e-6, 0));
            middle_.start = position() + hands_.bladeReach() * middle_.along;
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
        if (glm::distance(position(), goal) < 1 || stuck()) return begin(Phase::lineUp);
        const bool behind = glm::dot(goal - position(), hands_.facing()) < 0;
        if (!hands_.hasRipper() || hands_.overGround(hands_.ripper()) > 0) hands_.driveTo(goal, behind ? -1 : 1);
    }

    void lineUp(const World& world) {
        stow();
        const bool facing = hands_.turnTo(lane_.along) < radians(6);
        if ((!facing || hands_.machine().speed < -0.1) && !stuck()) return;
        survey_.take(world, lane_, hands_.bladeShape().width);
        lastStation_ = station();
        load_ = depth_ = cutWork_ = cutVolume_ = 0;
        ripDepth_ = kRipDepth;
        begin(hard_ && !ripped_ && hands_.hasRipper() ? Phase::rip : Phase::push);
    }

    // The cut eases as the blade fills, until it only makes up for what spills. At the end the blade rises to spread.
    void push(const World& world) {
        const double here = station(), advance = std::max(here - lastStation_, 0.0);
        lastStation_ = std::max(lastStation_, here);
        // The reading dips whenever the edge rises, so the operator goes by its recent peak.
        load_ = std::max(hands_.blade().load, load_ - kForgetting * fullLoad_ * kStep);
        const double room = 1 - load_ / fullLoad_;
        double wanted = here < 0 ? 0 : kDeepestCut * std::clamp(room / kEaseFrom, 0.0, 1.0);
        const bool spreading = here > lane_.length - std::min(kSpreadFrom, lane_.length / 3);
        if (spreading) wanted = -kInfinity;
        const double change =
            labouring() ? -kRelief * kStep : std::clamp(wanted - depth_, -kClimb * advance, kDive * advance);
        depth_ += change;

        const double grade = survey_.height(here + 0.5) - survey_.height(here - 0.5);
        hands_.holdBlade(survey_.height(here) - depth_, grade * hands_.machine().speed - change / kStep);
        hands_.holdRipper(kStowed);
        if (elapsed_ > 0.5) hands_.follow(lane_, 1);
        judgeGround(advance);

        const bool spent = spreading && hands_.blade().load < 0.1 * fullLoad_;
        if (!spent && here < lane_.length + kOverrun && !stuck()) return;
        hard_ = cutWork_ > kHardGround * cutVolume_;
        if (++passes_ >= kPassesInASlot) nextSlot(world);
        begin(Phase::reverse);
    }

    // What the cut takes, beyond sliding the load along.
    void judgeGround(double advance) {
        constexpr double kSliding = 0.65;
        if (depth_ < kDeepestCut / 4) return;
        cutWork_ += (hands_.push() - kSliding * kGravity * hands_.blade().load) * advance;
        cutVolume_ += depth_ * hands_.bladeShape().width * advance;
    }

    // Rips the part of the slot in which the blade fills, as deep as the tracks can pull.
    void rip() {
        const double points = lane_.place(Vec2(hands_.ripper().pose.position)).x;
        const bool done = points > std::min(lane_.length / 2, lane_.length - 2 * hands_.bladeReach()) || stuck();
        if (points > 0) ripDepth_ = std::clamp(ripDepth_ + (labouring() ? -2 : 0.5) * kRelief * kStep, 0.0, kRipDepth);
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
        if (!hands_.hasRipper() || hands_.overGround(hands_.ripper()) > 0 || elapsed_ > 3) hands_.follow(lane_, -1);
        const Vec2 place = lane_.place(position());
        if (place.x > -hands_.bladeReach() && !stuck()) return;
        begin(std::abs(place.y) < 1.2 || stuck() ? Phase::lineUp : Phase::approach);
    }

    DozerHands hands_;
    std::size_t machine_;
    std::optional<Job> job_;
    double fullLoad_ = 0;  // kg

    bool planned_ = false;
    Lane middle_, lane_;
    int slot_ = 0, way_ = 1, passes_ = 0;
    bool hard_ = false, ripped_ = false;

    Phase phase_ = Phase::idle;
    double elapsed_ = 0, waited_ = 0;  // s
    Vec2 lastNose_{0};

    LaneSurvey survey_;
    double lastStation_ = 0;
    double load_ = 0;                     // kg
    double depth_ = 0, ripDepth_ = 0;     // under the survey, and under the ground, m
    double cutWork_ = 0, cutVolume_ = 0;  // in this pass, J and m^3
};

}  // namespace

std::unique_ptr<Operator> makeDozerOperator(const Model& model, std::size_t machine) {
    const std::optional<DozerHands> hands = DozerHands::of(model, machine);
    return hands ? std::make_unique<DozerOperator>(model, machine, *hands) : nullptr;
}

}  // namespace berm
