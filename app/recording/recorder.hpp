// Writes a recording as the world goes. docs/contributor/recording-format.md gives the format.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "app/recording/event.hpp"
#include "app/scenario/scenario.hpp"
#include "app/training/attempt.hpp"

namespace berm {

class SavedStates;
struct TakeOver;

struct RecorderOptions {
    std::filesystem::path file;  // its folder is made if need be
    RecordingHeader header;
    std::shared_ptr<SavedStates> states;  // if given, it is filled as the world goes, so that a take-over needs no wait
    bool waitForDisk = false;             // for a run that is faster than the clock, and must not outrun the disk
};

// One thread at a time may use it. A thread of its own packs and writes, and no trouble with the disk is ever thrown:
// see problem(). In each call, `attempt` is null in a free scenario.
class Recorder {
public:
    // `world` has taken no step. Soils that have been changed in it are noted.
    Recorder(RecorderOptions options, const Scenario& scenario, const World& world, const Attempt* attempt);

    // `world` has just been made from the take-over's checkpoint. The new file holds the earlier part too.
    Recorder(RecorderOptions options, const TakeOver& from, const World& world);

    ~Recorder();  // closes it
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    // After each step, once the attempt has observed it.
    void step(const World& world, const Controls& controls, const Attempt* attempt);

    // Between steps, as it happens.
    void note(Event event);

    // Takes what it needs of the world, and does not wait for the disk. Later steps and notes are passed over.
    void end(const World& world, const std::optional<Score>& score);

    // Returns once all is on the disk. With no end(), as after a step that threw, the recording is one that was cut
    // short after the last step that it was given.
    void close();

    void finish(const World& world, const std::optional<Score>& score);  // both

    // Why the file is not up to date, in a sentence that names it; empty if it is. What could not be written is kept,
    // and tried again. A scenario with no `sources` cannot be recorded, and this says so.
    std::string problem() const;
    bool opened() const;  // the file could be made at the start

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
