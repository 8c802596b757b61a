// Makes a run's sound with no device and no clock. The same run always gives the same bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "app/audio/ear.hpp"
#include "app/audio/volumes.hpp"
#include "physics/world/weather.hpp"

namespace berm {

struct Model;
struct Snapshot;

class SoundRecorder {
public:
    // A WAV file holds 4 GiB at the most, at 192 kB for each second.
    static constexpr double kLongest = 6 * 3600;  // s

    SoundRecorder(std::shared_ptr<const Model> model, const Weather& weather, SoundVolumes volumes = {});
    ~SoundRecorder();
    SoundRecorder(const SoundRecorder&) = delete;
    SoundRecorder& operator=(const SoundRecorder&) = delete;

    // Adds 1/60 s. Call it after every step. Throws std::length_error past kLongest.
    void hear(const Snapshot& snapshot, std::size_t seat = 0, const Ear& ear = {});

    // A WAV file is the header, which counts all that has been heard, and then the samples: 16-bit stereo at 48 kHz.
    std::string header() const;
    std::string takeSamples();  // those since the last call

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
