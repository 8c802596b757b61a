// An X server and a working folder for one test, and the programs that run there.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "render/common/picture.hpp"

namespace berm {

// Polls. The limit is only there to turn a hang into a failure, so it is minutes long.
bool eventually(const std::function<bool()>& condition);

// A child process, which does not outlive this object or this program.
class Process {
public:
    Process(const std::vector<std::string>& command, const std::filesystem::path& folder);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    // Of stdout and stderr together; empty at the end.
    std::string readLine() const;

    void signal(int number) const;

    struct Result {
        int status = 0;  // or minus the signal that ended it
        std::string output;
    };
    Result wait();

private:
    pid_t id_ = 0;
    int output_ = -1;
};

class Desktop {
public:
    // Points DISPLAY at a new server, which has no window manager.
    Desktop();
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    const std::filesystem::path& folder() const { return folder_; }

    // Throws if it fails.
    std::string xdotool(std::vector<std::string> arguments) const;

    // Waits for Berm's window, gives it the focus and returns its id.
    std::string focusBerm() const;

private:
    std::filesystem::path folder_;
    std::unique_ptr<Process> server_;
};

// From the file's header; zero if there is none yet.
PixelSize pngSize(const std::filesystem::path& file);

}  // namespace berm
