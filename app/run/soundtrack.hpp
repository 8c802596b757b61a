// The sound of a run, as a WAV file.
#pragma once

#include "app/audio/recorder.hpp"
#include "app/files/output_file.hpp"
#include "render/shot.hpp"

namespace berm {

// It is heard in the cab of the shot's machine, in the shot's weather.
class Soundtrack {
public:
    Soundtrack(const std::filesystem::path& file, std::shared_ptr<const Model> model, const Shot& shot)
        : file_(file), recorder_(std::move(model), shot.weather), seat_(shot.adjustment.seat.value_or(0)) {}

    // Call it after each step.
    void hear(const Snapshot& snapshot) { recorder_.hear(snapshot, seat_); }

    void finish() {
        file_.write(recorder_.wav());
        file_.publish();
    }

private:
    OutputFile file_;
    SoundRecorder recorder_;
    std::size_t seat_;
};

}  // namespace berm
