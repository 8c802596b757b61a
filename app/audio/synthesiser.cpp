#include "app/audio/synthesiser.hpp"

namespace berm::audio {
namespace {

constexpr double kKnee = 0.75, kCeiling = 0.97;  // of full scale

// The lowest mode of the steel in each Wash: a bucket, a bucket, a truck's body, none, a tooth, a cab's roof. Hz.
constexpr std::array<double, kWashes> kPlatePitches{240, 310, 78, 100, 520, 190};

double gainOf(double slider) {
    return slider > 0 ? square(std::min(slider, 1.0)) : 0;
}

// Straight up to the knee, and from there it bends toward the ceiling.
double rounded(double sample) {
    const double over = std::abs(sample) - kKnee, room = kCeiling - kKnee;
    return over > 0 ? std::copysign(kKnee + room * std::tanh(over / room), sample) : sample;
}

std::int16_t quantised(double sample) {
    return static_cast<std::int16_t>(std::lround(32767 * sample));
}

}  // namespace

Synthesiser::Synthesiser() {
    for (std::size_t k = 0; k < kMostMachines; ++k) machines_.emplace_back(100 + k);
    for (std::size_t k = 0; k < kWashes; ++k) washes_.emplace_back(k + 1, kPlatePitches[k]);
    setVolumes({});
}

void Synthesiser::follow(const Cues& cues) {
    cues_ = cues;
    for (const Impact& impact : cues.impacts) {
        if (impact.path.left + impact.path.right > 0) impacts_.strike(impact);
    }
}

void Synthesiser::setVolumes(const SoundVolumes& volumes) {
    masterGain_ = gainOf(volumes.master);
    alarmGain_ = gainOf(volumes.alarms);
}

// A loud spell turns everything down, and what gets through before that has acted is rounded off.
void Synthesiser::limit(Stereo& sample) {
    const double master = master_.toward(masterGain_, 0.02);
    const double loudest = master * std::max(std::abs(sample.left), std::abs(sample.right));
    peak_.value = std::max(peak_.toward(0, 0.25), loudest);
    const double gain = master * squeeze_.toward(kKnee / std::max(peak_.value, kKnee), 0.002);
    sample = {rounded(gain * sample.left), rounded(gain * sample.right)};
}

void Synthesiser::mixBlock() {
    block_.fill({});
    used_ = 0;
    for (std::size_t k = 0; k < machines_.size(); ++k) machines_[k].addTo(block_, cues_.machines[k], alarmGain_);
    for (std::size_t k = 0; k < washes_.size(); ++k) washes_[k].addTo(block_, cues_.washes[k]);
    impacts_.addTo(block_);
    for (Stereo& sample : block_) limit(sample);
}

void Synthesiser::render(std::span<std::int16_t> samples) {
    for (std::size_t k = 0; k + 1 < samples.size(); k += 2) {
        if (used_ == kBlock) mixBlock();
        samples[k] = quantised(block_[used_].left);
        samples[k + 1] = quantised(block_[used_].right);
        ++used_;
    }
}

}  // namespace berm::audio
