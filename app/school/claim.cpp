#include "app/school/claim.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace berm {

RecordingClaim::RecordingClaim(const std::filesystem::path& recording) : file_(recording.string() + ".open") {
#ifndef _WIN32
    handle_ = open(file_.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    held_ = handle_ >= 0 && flock(handle_, LOCK_EX | LOCK_NB) == 0;
#endif
}

RecordingClaim::~RecordingClaim() {
#ifndef _WIN32
    if (held_) unlink(file_.c_str());
    if (handle_ >= 0) close(handle_);
#endif
}

}  // namespace berm
