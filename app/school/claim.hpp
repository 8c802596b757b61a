#pragma once

#include <filesystem>

namespace berm {

// Shows other seats on this PC that a recording is still being made. The system lets go of it if the process dies.
class RecordingClaim {
public:
    explicit RecordingClaim(const std::filesystem::path& recording);
    ~RecordingClaim();
    RecordingClaim(const RecordingClaim&) = delete;
    RecordingClaim& operator=(const RecordingClaim&) = delete;

    // False if another has it, or if that cannot be told.
    bool held() const { return held_; }

private:
    std::filesystem::path file_;
    int handle_ = -1;
    bool held_ = false;
};

}  // namespace berm
