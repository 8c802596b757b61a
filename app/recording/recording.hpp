// A recording, read as far as it is sound. docs/contributor/recording-format.md gives the format.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/hardware/wishes.hpp"
#include "app/recording/event.hpp"
#include "app/scenario/scenario.hpp"
#include "app/training/score.hpp"

namespace berm {

struct Contents;

// It never changes, so threads may share it.
class Recording {
public:
    // Throws an InputError if the file is no recording, or does not hold a whole scenario.
    static std::shared_ptr<const Recording> open(const std::filesystem::path& file);

    // For one that is to be simulated: `auto` is the back end that made it, if that can be used, and otherwise the CPU.
    // It also throws BackendUnavailable.
    static std::shared_ptr<const Recording> open(const std::filesystem::path& file, BackendWish wish);

    enum class Ending { finished, cutShort, damaged };
    static constexpr std::array<std::string_view, 3> kEndingNames{"finished", "cut_short", "damaged"};

    std::filesystem::path file;
    RecordingHeader header;
    Scenario scenario;     // read from the files inside it, with the recorded soil detail
    BackendChoice choice;  // of that scenario's back end
    std::int64_t steps = 0;
    Ending ending = Ending::cutShort;
    std::vector<Event> events;  // in order

    struct TimedHazard {
        std::int64_t step = 0;  // in which it began
        Hazard hazard;
    };
    std::vector<TimedHazard> hazards;

    // The last one that was stored: the final one, or else one of the last 10 s, with no map. None in a free scenario.
    std::optional<Score> score;

    std::shared_ptr<const Contents> contents;  // for those who play it

    double duration() const { return static_cast<double>(steps) / kStepsPerSecond; }
    bool has(Event::Kind kind, std::int64_t beforeStep) const;
    Weather weatherAt(std::int64_t step) const;
    std::size_t seatAt(std::int64_t step) const;
};

// Whether the file begins as a recording does, or is named like one.
bool isRecording(const std::filesystem::path& file);

// For `berm check`: lines of text, or one JSON document.
std::string describeRecording(const Recording& recording, bool json);

}  // namespace berm
