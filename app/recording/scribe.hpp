// The thread that packs a recording and keeps it on the disk.
#pragma once

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

#include "app/recording/chunks.hpp"

namespace berm::rec {

class Scribe {
public:
    // It runs on the scribe's thread, and returns the next bytes of the file.
    using Job = std::function<std::string(ChunkPacker&)>;

    Scribe(std::filesystem::path file, bool waitForDisk);
    ~Scribe();
    Scribe(const Scribe&) = delete;
    Scribe& operator=(const Scribe&) = delete;

    void post(Job job);

    // Returns when all that was posted is on the disk, or has failed to get there.
    void close();

    std::string problem() const;
    bool opened() const { return opened_; }  // at the start

private:
    void run();
    void carryOut(const Job& job);
    void giveUp(const std::string& reason);
    bool open();
    void write();
    void sync();
    void report(const std::string& reason);

    std::filesystem::path file_;
    bool waitForDisk_, opened_ = false;

    // The thread's.
    std::FILE* stream_ = nullptr;
    ChunkPacker packer_;
    std::string unwritten_;
    bool unsynced_ = false;

    mutable std::mutex mutex_;  // over all below
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    std::string problem_;
    bool closing_ = false, givenUp_ = false;

    std::thread thread_;
};

}  // namespace berm::rec
