#include "physics/earthmoving/particle_index.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace berm {
namespace {

// Bins that follow each other along x have slots that do too, so a search reads nine runs and not 27 bins. These
// strides keep the runs apart in any table of kLeastSlots or more.
constexpr std::uint32_t kStrideY = 23, kStrideZ = 449;
constexpr std::size_t kLeastSlots = 2048;

constexpr std::size_t kMostUnsorted = 96;

glm::vec3 placeOf(const Particles& particles, std::size_t k) {
    return {particles.x[k], particles.y[k], particles.z[k]};
}

}  // namespace

std::uint32_t ParticleIndex::slot(const glm::vec3& position) const {
    // Truncation, from far enough below zero to round the same way everywhere on a site.
    const glm::uvec3 bin(Vec3(position / reach_) + 1e9);
    return (bin.x + kStrideY * bin.y + kStrideZ * bin.z) & mask_;
}

void ParticleIndex::build(const Particles& particles, double reach) {
    reach_ = static_cast<float>(reach);
    mask_ = static_cast<std::uint32_t>(std::bit_ceil(std::max(2 * particles.size(), kLeastSlots)) - 1);
    starts_.assign(mask_ + 2, 0);
    slots_.resize(particles.size());
    for (std::size_t k = 0; k < particles.size(); ++k) {
        slots_[k] = slot(placeOf(particles, k));
        if (particles.mass[k] > 0) ++starts_[slots_[k]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::size_t k = 0; k < particles.size(); ++k) {
        if (particles.mass[k] > 0)
            entries_[--starts_[slots_[k]]] = {placeOf(particles, k), static_cast<std::uint32_t>(k)};
    }
}

void ParticleIndex::addLast(const Particles& particles) {
    if (entries_.size() - starts_.back() >= kMostUnsorted) return build(particles, reach_);
    const std::size_t last = particles.size() - 1;
    entries_.push_back({placeOf(particles, last), static_cast<std::uint32_t>(last)});
}

std::span<const ParticleIndex::Neighbour> ParticleIndex::near(const Particles& particles, const Vec3& point,
                                                              std::vector<Neighbour>& memory) const {
    if (memory.size() <= entries_.size()) memory.resize(2 * entries_.size() + 1);
    const glm::vec3 at(point - particles.origin);
    const float reachSquared = reach_ * reach_;
    std::size_t count = 0;
    const auto scan = [&](std::size_t first, std::size_t end) {
        for (std::size_t k = first; k < end; ++k) {
            const glm::vec3 offset = entries_[k].offset - at;
            memory[count] = {offset, entries_[k].particle};
            count += glm::dot(offset, offset) < reachSquared ? 1 : 0;  // with no branch to guess wrong
        }
    };
    const std::uint32_t corner = slot(at) - 1 - kStrideY - kStrideZ;
    for (std::uint32_t run = 0; run < 9; ++run) {
        const std::uint32_t first = (corner + run % 3 * kStrideY + run / 3 * kStrideZ) & mask_;
        scan(starts_[first], starts_[std::min(first + 3, mask_ + 1)]);
        if (first + 2 > mask_) scan(0, starts_[first + 2 - mask_]);
    }
    scan(starts_.back(), entries_.size());
    return {memory.data(), count};
}

}  // namespace berm
