#include "app/training/cycles.hpp"

#include <algorithm>
#include <utility>

namespace berm {
namespace {

enum Phase { kDig, kCarry, kDump, kReturn, kIdle };

constexpr int kEvery = 6;        // steps
constexpr double kEmpty = 0.25;  // of the cycle's load

}  // namespace

void CycleClock::watch(const Scrutiny& now) {
    constexpr double kTick = kEvery * kStep;
    if (now.tool == nullptr || !now.every(kEvery)) return;
    const double load = now.tool->load, least = 0.005 * now.model.mass();
    falling_ += 0.4 * ((std::exchange(load_, load) - load) / kTick - falling_);

    const bool inGround = now.toolHeight < 0.05;
    const bool digging = now.working && inGround && glm::length(Vec2(now.tool->force)) > least * kGravity &&
                         (load > least || falling_ < -0.2 * least);
    if (digging && (!open_ || (emptied_ && falling_ < 0))) {
        if (open_) done_.push_back(*open_);
        open_ = Cycle{.start = now.readings.time()};
        emptied_ = false;
        held_ = pending_ = 0;
    }
    if (!open_) return;

    // A bucket's load is what it lifts out. A blade's never leaves the ground.
    const bool bucket = now.model.tools[0].shape.sides;
    if (!emptied_ && (!bucket || !inGround)) open_->load = held_ = std::max(held_, load);
    const bool pouring = held_ > least && falling_ > 0.15 * held_ && !(bucket && inGround);
    emptied_ = emptied_ || (held_ > 2 * least && load < kEmpty * held_);
    if (!now.working && !pouring) {
        pending_ += kTick;
        return;
    }
    open_->phases[kIdle] += std::exchange(pending_, 0);
    open_->phases[pouring ? kDump : emptied_ ? kReturn : digging ? kDig : kCarry] += kTick;
}

std::vector<Cycle> CycleClock::cycles() const {
    std::vector<Cycle> all = done_;
    if (!open_ || !emptied_) return all;

    // What follows the last load is other work, such as parking.
    Cycle& last = all.emplace_back(*open_);
    if (!done_.empty()) last.phases[kReturn] = std::min(last.phases[kReturn], done_.back().phases[kReturn]);
    return all;
}

double CycleClock::delivered() const {
    double sum = 0;
    for (const Cycle& cycle : cycles()) sum += cycle.load;
    return sum;
}

}  // namespace berm
