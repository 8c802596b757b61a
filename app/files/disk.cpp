#include "app/files/disk.hpp"

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace berm {

bool reachesTheDisk(int descriptor) {
#ifdef _WIN32
    return _commit(descriptor) == 0;
#else
    // A pipe has no disk, and some file systems cannot be asked.
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
#endif
}

void syncFolderOf([[maybe_unused]] const std::filesystem::path& file) {
#ifndef _WIN32
    const int folder = open(file.has_parent_path() ? file.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
#endif
}

bool isOutOfRoom(const std::error_code& error) {
#ifdef EDQUOT
    if (error.value() == EDQUOT) return true;
#endif
    return error == std::errc::no_space_on_device || error == std::errc::file_too_large;
}

}  // namespace berm
