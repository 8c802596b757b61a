#include "app/files/partial_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "app/files/disk.hpp"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr int kMostWriters = 1000;  // of one file at once

// A signal handler can reach nothing but a global, and nothing that may be freed.
struct Unfinished {
    std::atomic<bool> taken, named;
    std::array<char, 1024> name;
};
std::array<Unfinished, 64> unfinished;

// Returns its place, or -1 if there is none for it.
int enter(const std::string& name) {
    for (Unfinished& entry : unfinished) {
        if (name.size() >= entry.name.size() || entry.taken.exchange(true)) continue;
        entry.name[name.copy(entry.name.data(), name.size())] = '\0';
        entry.named = true;
        return static_cast<int>(&entry - unfinished.data());
    }
    return -1;
}

void leave(int place) {
    if (place < 0) return;
    unfinished[place].named = false;
    unfinished[place].taken = false;
}

fs::path draftOf(const fs::path& file, int number) {
    return fs::path(file) += number == 1 ? ".partial" : fmt::format(".{}.partial", number);
}

// Returns a descriptor, or -1 with errno set: EAGAIN if another has the file, and ENOLCK if its disk has no locks.
int openLocked([[maybe_unused]] const fs::path& file, [[maybe_unused]] bool make) {
#ifdef F_OFD_SETLK
    const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | (make ? O_CREAT : 0), 0666);
    struct stat named {};
    if (descriptor < 0) {
        // It may be another user's.
        if (const int error = errno; make) errno = lstat(file.c_str(), &named) == 0 ? EAGAIN : error;
        return -1;
    }
    // The byte is far past the end, since on a Windows share a lock bars other writes.
    struct flock byte {};
    byte.l_type = F_WRLCK;
    byte.l_start = off_t{1} << (8 * sizeof(off_t) - 2);
    byte.l_len = 1;
    int error = EAGAIN;
    if (fcntl(descriptor, F_OFD_SETLK, &byte) == 0) {
        // Its last writer may have renamed it since it was opened.
        struct stat held {};
        if (fstat(descriptor, &held) == 0 && lstat(file.c_str(), &named) == 0 && held.st_ino == named.st_ino)
            return descriptor;
    } else if (errno != EAGAIN && errno != EACCES) {
        error = ENOLCK;
        if (make) unlink(file.c_str());
    }
    close(descriptor);
    errno = error;
#else
    errno = ENOLCK;
#endif
    return -1;
}

void removeDraftsFrom(const fs::path& file, int first) {
    std::error_code ignored;
    for (int number = first; number == 1 || fs::exists(draftOf(file, number), ignored); ++number) {
        const int descriptor = openLocked(draftOf(file, number), false);
        if (descriptor < 0) continue;
        fs::remove(draftOf(file, number), ignored);
        close(descriptor);
    }
}

}  // namespace

PartialFile::PartialFile(fs::path target, std::string failure)
    : target_(std::move(target)), failure_(std::move(failure)) {
    if (claim()) stream_ = std::fopen(path_.string().c_str(), "wb");
    if (stream_ == nullptr) {
        const int error = errno;
        if (std::error_code ignored; lock_ >= 0) fs::remove(path_, ignored);
        release();
        throw std::system_error(error, std::generic_category(), failure_);
    }
    entry_ = enter(path_.string());
}

bool PartialFile::claim() {
    for (int number = 1; number <= kMostWriters; ++number) {
        path_ = draftOf(target_, number);
        lock_ = openLocked(path_, true);
        if (lock_ >= 0) {
            removeDraftsFrom(target_, number + 1);
            return true;
        }
        if (errno == ENOLCK) {
            path_ = draftOf(target_, kMostWriters + getpid());
            return true;
        }
        if (errno != EAGAIN) break;
    }
    return false;
}

PartialFile::~PartialFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    leave(entry_);
    if (std::error_code ignored; !renamed_) fs::remove(path_, ignored);
    release();
}

void PartialFile::release() {
    if (lock_ >= 0) ::close(std::exchange(lock_, -1));
}

void PartialFile::fail() const {
    throw std::system_error(error_, std::generic_category(), failure_);
}

void PartialFile::tryRoom() {
#ifdef __linux__
    if (fallocate(fileno(stream_), FALLOC_FL_KEEP_SIZE, 0, 1) == 0 || (errno != ENOSPC && errno != EDQUOT)) return;
    error_ = errno;
    fail();
#endif
}

void PartialFile::write(std::string_view bytes) {
    if (stream_ == nullptr && error_ == 0) error_ = EBADF;
    if (error_ == 0 && !bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size())
        error_ = errno;
    if (error_ != 0) fail();
}

void PartialFile::close() {
    const auto check = [&](bool done) {
        if (!done && error_ == 0) error_ = errno;
    };
    if (stream_ == nullptr) stream_ = std::fopen(path_.string().c_str(), "r+b");
    check(stream_ != nullptr);
    if (stream_ != nullptr) {
        check(std::fflush(stream_) == 0 && reachesTheDisk(fileno(stream_)));
        check(std::fclose(std::exchange(stream_, nullptr)) == 0);
    }
    if (error_ != 0) fail();
}

void PartialFile::rename(const fs::path& name) {
    std::error_code error;
    if (const fs::file_status earlier = fs::status(name, error); fs::is_regular_file(earlier))
        fs::permissions(path_, earlier.permissions(), error);
    leave(std::exchange(entry_, -1));
    fs::rename(path_, name, error);
    if (error) throw std::system_error(error, failure_);
    renamed_ = true;
    release();
}

void removeDraftsOf(const fs::path& file) {
    removeDraftsFrom(file, 1);
}

void removeUnfinishedDrafts() {
    for (const Unfinished& entry : unfinished) {
        if (entry.named) unlink(entry.name.data());
    }
}

}  // namespace berm
