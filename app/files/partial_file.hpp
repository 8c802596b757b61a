// A file that is written under another name, and takes its own once it is whole.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace berm {

// It is NAME.partial, or NAME.2.partial and so on while others write that. A lock shows that a draft is in use, so one
// that a kill left is taken over by the next writer. Failures throw std::system_error, with `failure` and the reason.
class PartialFile {
public:
    // The folder must be there.
    PartialFile(std::filesystem::path target, std::string failure);
    ~PartialFile();  // removes it, unless it has been renamed
    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    const std::filesystem::path& target() const { return target_; }

    // Before the first write: finds a disk that is full already.
    void tryRoom();

    void write(std::string_view bytes);

    // Returns when it is all on the disk, with whatever was written to path() by other means.
    void close();

    // After close(). It replaces any file of that name, whose permissions it takes.
    void rename(const std::filesystem::path& name);

private:
    bool claim();
    void release();
    [[noreturn]] void fail() const;

    std::filesystem::path target_, path_;
    std::string failure_;
    std::FILE* stream_ = nullptr;
    int lock_ = -1;   // a descriptor, which outlasts the stream
    int entry_ = -1;  // among the unfinished drafts
    int error_ = 0;   // the errno of a write that failed
    bool renamed_ = false;
};

// Those of this file that no program is writing.
void removeDraftsOf(const std::filesystem::path& file);

// All that this program is writing. It is safe in a signal handler, for a program that is about to end.
void removeUnfinishedDrafts();

}  // namespace berm
