#include "physics/multibody/free_motions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "physics/multibody/dense.hpp"

namespace berm {
namespace {

// A row repeats the earlier ones if less than this share of its length is new.
constexpr double kRepeated = 1e-6;

}  // namespace

double ScaledRow::dot(const double* coordinates) const {
    double sum = 0;
    for (int side = 0; side < 2; ++side) {
        if (start[side] < 0) continue;
        sum += dotProduct(entries[side].data(), coordinates + start[side], 6);
    }
    return sum;
}

void ScaledRow::addTo(double* coordinates, double factor) const {
    for (int side = 0; side < 2; ++side) {
        if (start[side] >= 0) addScaled(coordinates + start[side], entries[side].data(), factor, 6);
    }
}

double ScaledRow::squaredLength() const {
    double sum = 0;
    for (const auto& six : entries) sum += std::inner_product(six.begin(), six.end(), six.begin(), 0.0);
    return sum;
}

void FreeMotions::reset(std::span<const double> velocity) {
    size_ = static_cast<int>(velocity.size());
    count_ = used_ = 0;
    velocity_.assign(velocity.begin(), velocity.end());
    motions_.resize(velocity.size() * velocity.size());
    speeds_.resize(size_);
    admitted_.assign(size_ / 6, 0);
    taken_.clear();
}

void FreeMotions::admit(int start) {
    if (start < 0 || admitted_[start / 6] != 0) return;
    admitted_[start / 6] = 1;
    used_ = std::max(used_, start + 6);
    std::fill_n(motion(count_), 6 * size_, 0.0);
    for (int k = 0; k < 6; ++k) motion(count_++)[start + k] = 1;
}

void FreeMotions::constrain(const ScaledRow& row, double speed, int tag) {
    for (const int start : row.start) admit(start);
    project(row, speeds_);
    const double squared = std::inner_product(speeds_.begin(), speeds_.begin() + count_, speeds_.begin(), 0.0);
    if (squared <= kRepeated * kRepeated * row.squaredLength()) return;

    // Reflect the basis so that only its last motion changes the row's speed.
    const int last = count_ - 1;
    const double length = std::copysign(std::sqrt(squared), speeds_[last]);
    speeds_[last] += length;
    reflected_.clear();
    for (int k = 0; k < count_; ++k) {
        if (speeds_[k] != 0) reflected_.push_back({motion(k), speeds_[k]});
    }
    reflect(reflected_, used_, -1 / (length * speeds_[last]));

    addScaled(velocity_.data(), motion(last), (row.dot(velocity_.data()) - speed) / length, used_);
    const int shelf = size_ - 1 - static_cast<int>(taken_.size());
    if (shelf != last) std::copy_n(motion(last), size_, motion(shelf));
    taken_.push_back({row, -length, tag});
    --count_;
}

void FreeMotions::close() {
    for (int start = 0; start < size_; start += 6) admit(start);
}

void FreeMotions::project(const ScaledRow& row, std::span<double> speeds) const {
    for (int k = 0; k < count_; ++k) speeds[k] = row.dot(motion(k));
}

void FreeMotions::move(std::span<const double> amounts) {
    for (int k = 0; k < count_; ++k) addScaled(velocity_.data(), motion(k), amounts[k], size_);
}

// The motion that a row took away is square to every earlier row, so this is a back substitution.
void FreeMotions::findImpulses(std::span<double> change, std::span<double> impulses) const {
    for (int k = static_cast<int>(taken_.size()) - 1; k >= 0; --k) {
        const Taken& taken = taken_[k];
        const double impulse = dotProduct(change.data(), motion(size_ - 1 - k), size_) / taken.speed;
        taken.row.addTo(change.data(), -impulse);
        impulses[taken.tag] = impulse;
    }
}

}  // namespace berm
