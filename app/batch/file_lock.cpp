#include "app/batch/file_lock.hpp"

#include <cerrno>
#include <system_error>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace berm::batch {

#ifdef _WIN32

FileLock::FileLock(const std::filesystem::path& /*file*/, Wait /*wait*/) {}
FileLock::~FileLock() = default;

#else

// These are the locks that NFS carries, and a child process does not inherit them.
FileLock::FileLock(const std::filesystem::path& file, Wait wait) {
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        throw std::system_error(error ? error : std::error_code(errno, std::generic_category()),
                                file.parent_path().string() + ": cannot be written");
    }
    struct flock whole {};
    whole.l_type = F_WRLCK;
    bool held = false;
    do {
        held = fcntl(descriptor_, wait == Wait::yes ? F_SETLKW : F_SETLK, &whole) == 0;
    } while (!held && errno == EINTR);
    anothers_ = !held && (errno == EAGAIN || errno == EACCES);
}

FileLock::~FileLock() {
    close(descriptor_);
}

#endif

}  // namespace berm::batch
