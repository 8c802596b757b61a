// From cues to samples. Once it is made it allocates nothing, and the same calls always give the same samples.
#pragma once

#include <span>
#include <vector>

#include "app/audio/machine_voice.hpp"
#include "app/audio/volumes.hpp"
#include "app/audio/work_voices.hpp"

namespace berm::audio {

class Synthesiser {
public:
    Synthesiser();

    // Strikes the impacts, and holds the rest until the next call.
    void follow(const Cues& cues);
    void setVolumes(const SoundVolumes& volumes);

    // Left and right by turns, at kSampleRate.
    void render(std::span<std::int16_t> samples);

private:
    void mixBlock();
    void limit(Stereo& sample);

    Cues cues_;
    double masterGain_ = 0, alarmGain_ = 0;
    std::vector<MachineVoice> machines_;
    std::vector<WashVoice> washes_;
    ImpactVoices impacts_;
    Glide master_, peak_, squeeze_{1};
    Block block_{};
    int used_ = kBlock;  // of the block's samples
};

}  // namespace berm::audio
