#include "app/audio/recorder.hpp"

#include <stdexcept>
#include <utility>

#include "app/audio/hearing.hpp"
#include "app/audio/synthesiser.hpp"

namespace berm {
namespace {

constexpr std::size_t kHeaderBytes = 44, kFrameBytes = 4;
static_assert(audio::kSampleRate % kStepsPerSecond == 0);

// The least byte comes first.
void append(std::string& bytes, std::size_t value, int count) {
    for (int k = 0; k < count; ++k) bytes.push_back(static_cast<char>((value >> (8 * k)) & 0xff));
}

std::string wavHeader(std::size_t dataBytes) {
    std::string header = "RIFF";
    append(header, kHeaderBytes - 8 + dataBytes, 4);
    header += "WAVEfmt ";
    append(header, 16, 4);  // the bytes up to "data"
    append(header, 1, 2);   // whole numbers, not compressed
    append(header, 2, 2);   // channels
    append(header, audio::kSampleRate, 4);
    append(header, audio::kSampleRate * kFrameBytes, 4);
    append(header, kFrameBytes, 2);
    append(header, 16, 2);  // bits in a sample
    header += "data";
    append(header, dataBytes, 4);
    return header;
}

}  // namespace

struct SoundRecorder::Inside {
    explicit Inside(std::shared_ptr<const Model> model) : site(std::move(model)) {}

    audio::Acoustics site;
    double rain = 0;
    audio::Past past;
    audio::Synthesiser synthesiser;
    std::string bytes;      // not yet taken
    std::size_t heard = 0;  // bytes
};

SoundRecorder::SoundRecorder(std::shared_ptr<const Model> model, const Weather& weather, SoundVolumes volumes)
    : inside_(std::make_unique<Inside>(std::move(model))) {
    inside_->rain = weather.rain;
    inside_->synthesiser.setVolumes(volumes);
}

SoundRecorder::~SoundRecorder() = default;

void SoundRecorder::hear(const Snapshot& snapshot, std::size_t seat, const Ear& ear) {
    if (static_cast<double>(inside_->heard) >= kLongest * audio::kSampleRate * kFrameBytes) {
        throw std::length_error("a sound file holds 6 hours at the most");
    }
    std::array<std::int16_t, 2 * audio::kSampleRate / kStepsPerSecond> samples{};
    inside_->synthesiser.follow(audio::hear(inside_->site, snapshot, {seat, ear, inside_->rain}, inside_->past));
    inside_->synthesiser.render(samples);
    for (const std::int16_t sample : samples) append(inside_->bytes, static_cast<std::uint16_t>(sample), 2);
    inside_->heard += sizeof samples;
}

std::string SoundRecorder::header() const {
    return wavHeader(inside_->heard);
}

std::string SoundRecorder::takeSamples() {
    return std::exchange(inside_->bytes, {});
}

}  // namespace berm
