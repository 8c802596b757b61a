// The file that a run records to, and the recording that was there before.
#pragma once

#include <filesystem>
#include <string>

#include "app/scenario/scenario.hpp"

namespace berm {

// A recording has its name from the start, so that a kill leaves it there. The one that had that name waits as
// NAME.earlier until the new one is whole.
class RecordingPlace {
public:
    // `file` is empty if there is to be none. Throws an InputError if it is one of the scenario's.
    RecordingPlace(std::filesystem::path file, const Scenario& scenario);
    ~RecordingPlace();  // puts the earlier one back if nothing was recorded
    RecordingPlace(const RecordingPlace&) = delete;
    RecordingPlace& operator=(const RecordingPlace&) = delete;

    // Once the new one is whole.
    void dropEarlier();
    void dropEarlierIfWhole();  // reads the new one to see

    // For a run that is cut short: a sentence after a space, or nothing.
    std::string whatIsKept() const;

private:
    std::filesystem::path file_, earlier_;
};

}  // namespace berm
