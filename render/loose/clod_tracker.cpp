#include "render/loose/clod_tracker.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "render/common/rising_order.hpp"

namespace berm::render {
namespace {

constexpr double kLongestGap = 1;     // between snapshots: after a longer one, nothing is eased, s
constexpr float kFalling = 4;         // a clod that gains speed downward this fast is in the air, m/s^2
constexpr float kLandingSpeed = 1.2;  // m/s
constexpr float kFastestSpin = 7;     // rad/s

void follow(TrackedClod& clod, const ParticleImage& now, float elapsed) {
    const float before = clod.particle.velocity[2], gain = before - now.velocity[2];
    const bool airborne = gain > kFalling * elapsed && now.velocity[2] < 0;
    clod.fall = airborne ? clod.fall + elapsed : std::max(0.0F, clod.fall - 4 * elapsed);
    clod.landing = before < -kLandingSpeed && gain < -kLandingSpeed / 2 ? -gain : 0;
    clod.spin = std::min(kFastestSpin, 20 * clod.fall);
    clod.turned += clod.spin * elapsed;
    clod.particle = now;
}

}  // namespace

float TrackedClod::presence(double time) const {
    return static_cast<float>(
        glm::smoothstep(0.0, 1.0, std::min(1.0, (time - born) / ClodTracker::kSwelling)) *
        glm::smoothstep(0.0, 1.0, std::min(1.0, 1.6 * (1 - (time - died) / ClodTracker::kSinking))));
}

glm::vec3 TrackedClod::positionAt(double time, double lastSnapshot) const {
    const glm::vec3 position = glm::make_vec3(particle.position.data());
    if (died == kInfinity)
        return position - glm::make_vec3(particle.velocity.data()) * static_cast<float>(lastSnapshot - time);
    const auto sunk = static_cast<float>(std::max(0.0, time - died) / ClodTracker::kSinking);
    return position - glm::vec3(0, 0, particle.radius * sunk);
}

void ClodTracker::accept(const Snapshot& snapshot) {
    const double now = snapshot.readings.time(), elapsed = now - time_;
    const bool eased = elapsed > 0 && elapsed < kLongestGap;
    if (!eased) clods_.clear();
    const std::vector<ParticleImage>& particles = snapshot.particles;

    // Each came or went after the snapshot before, and no frame shows an instant more than a step ago.
    const double changed = now - kStep;
    const glm::vec3 shift(origin_ - snapshot.particleOrigin);
    std::vector<TrackedClod> next;
    next.reserve(particles.size() + clods_.size() / 4);
    auto old = clods_.begin();
    const auto leaveUpTo = [&](std::uint64_t id) {
        for (; old != clods_.end() && old->particle.id < id; ++old) {
            const float speed = -old->particle.velocity[2];
            old->landing = old->died == kInfinity && speed > kLandingSpeed ? speed : 0;
            old->died = std::min(old->died, changed);
            old->spin = old->fall = 0;
            for (int axis = 0; axis < 3; ++axis) old->particle.position.at(axis) += shift[axis];
            if (changed - old->died < kSinking) next.push_back(*old);
        }
    };
    for (const std::uint32_t k : risingOrder(particles, [](const ParticleImage& one) { return one.id; })) {
        const ParticleImage& particle = particles[k];
        leaveUpTo(particle.id);
        if (old != clods_.end() && old->particle.id == particle.id) {
            follow(next.emplace_back(*old++), particle, static_cast<float>(elapsed));
        } else {
            next.push_back({particle, eased ? changed - (elapsed - kStep) / 2 : -kInfinity});
        }
    }
    leaveUpTo(UINT64_MAX);
    clods_ = std::move(next);
    origin_ = snapshot.particleOrigin;
    time_ = now;
}

}  // namespace berm::render
