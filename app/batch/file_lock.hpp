#pragma once

#include <filesystem>

namespace berm::batch {

// Keeps other processes out, on this machine or on others that share the disk. It ends with its process, however that
// ends. On a disk that has no locks, it lets everyone in.
class FileLock {
public:
    enum class Wait { no, yes };

    // Makes the file and its folder if need be. Throws std::system_error if it cannot.
    FileLock(const std::filesystem::path& file, Wait wait);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    bool isAnothers() const { return anothers_; }

private:
    int descriptor_ = -1;
    bool anothers_ = false;
};

}  // namespace berm::batch
