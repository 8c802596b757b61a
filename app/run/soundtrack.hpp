// The sound of a run, as a WAV file.
#pragma once

#include <exception>
#include <fstream>

#include "app/audio/recorder.hpp"
#include "app/files/output_file.hpp"
#include "render/common/shot.hpp"

namespace berm {

// It is heard in the cab of the shot's machine, in the shot's weather.
class Soundtrack {
public:
    Soundtrack(const std::filesystem::path& file, std::shared_ptr<const Model> model, const Shot& shot)
        : file_(file), recorder_(std::move(model), shot.weather), seat_(shot.adjustment.seat.value_or(0)) {
        file_.write(recorder_.header());
    }

    // Call it after each step. A full disk must not cost the run its results, so finish() throws that.
    void hear(const Snapshot& snapshot) {
        if (failure_) return;
        recorder_.hear(snapshot, seat_);
        try {
            file_.write(recorder_.takeSamples());
        } catch (const std::runtime_error&) {
            failure_ = std::current_exception();
        }
    }

    void finish() {
        if (failure_) std::rethrow_exception(failure_);
        file_.close();
        std::ofstream start(file_.draft(), std::ios::in | std::ios::binary);
        if (!(start << recorder_.header()).flush())
            throw std::runtime_error(file_.draft().string() + ": cannot be written");
        start.close();
        file_.publish();
    }

private:
    OutputFile file_;
    SoundRecorder recorder_;
    std::size_t seat_;
    std::exception_ptr failure_;
};

}  // namespace berm
