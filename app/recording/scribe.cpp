#include "app/recording/scribe.hpp"

#include <cerrno>
#include <chrono>
#include <system_error>
#include <utility>

#include "app/files/disk.hpp"

namespace berm::rec {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBetweenSyncs{500};
constexpr std::size_t kJobsBeforeWaiting = 120;
constexpr std::size_t kMostJobs = 1200;                          // each holds a second, in up to a megabyte
constexpr std::size_t kMostUnwritten = std::size_t{256} << 20U;  // bytes that wait for room: hours of work

std::string lastError() {
    return std::generic_category().message(errno);
}

}  // namespace

Scribe::Scribe(std::filesystem::path file, bool waitForDisk) : file_(std::move(file)), waitForDisk_(waitForDisk) {
    opened_ = open();
    thread_ = std::thread([this] { run(); });
}

Scribe::~Scribe() {
    close();
}

void Scribe::post(Job job) {
    std::unique_lock lock(mutex_);
    if (waitForDisk_) changed_.wait(lock, [&] { return jobs_.size() < kJobsBeforeWaiting; });
    if (jobs_.size() >= kMostJobs && !std::exchange(givenUp_, true))
        problem_ = file_.string() + ": the disk has stopped answering, so the recording ends here";
    if (givenUp_ || closing_) return;
    jobs_.push_back(std::move(job));
    lock.unlock();
    changed_.notify_all();
}

void Scribe::close() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) thread_.join();
}

std::string Scribe::problem() const {
    const std::lock_guard lock(mutex_);
    return problem_;
}

void Scribe::report(const std::string& reason) {
    const std::lock_guard lock(mutex_);
    if (!givenUp_) problem_ = reason.empty() ? "" : file_.string() + ": the recording cannot be written: " + reason;
}

void Scribe::run() {
    syncFolderOf(file_);
    for (Clock::time_point synced;;) {
        std::unique_lock lock(mutex_);
        const auto wanted = [&] { return closing_ || !jobs_.empty(); };
        if (unsynced_) {
            changed_.wait_until(lock, synced + kBetweenSyncs, wanted);
        } else {
            changed_.wait(lock, wanted);
        }
        if (closing_ && jobs_.empty()) break;
        Job job;
        if (!jobs_.empty()) {
            job = std::move(jobs_.front());
            jobs_.pop_front();
        }
        lock.unlock();
        changed_.notify_all();

        if (job) carryOut(job);
        if (unsynced_ && Clock::now() >= synced + kBetweenSyncs) {
            sync();
            synced = Clock::now();
        }
    }
    write();
    if (unsynced_) sync();
    if (stream_ != nullptr && std::fclose(stream_) != 0) report(lastError());
}

void Scribe::carryOut(const Job& job) {
    try {
        unwritten_ += job(packer_);
        write();
        if (unwritten_.size() > kMostUnwritten) giveUp("there has been no room for too long, so it ends here");
    } catch (const std::exception& error) {
        giveUp(error.what());
    }
}

// Nothing may follow a gap.
void Scribe::giveUp(const std::string& reason) {
    report(reason);
    const std::lock_guard lock(mutex_);
    givenUp_ = true;
    jobs_.clear();
    changed_.notify_all();
}

bool Scribe::open() {
    std::error_code error;
    if (file_.has_parent_path()) std::filesystem::create_directories(file_.parent_path(), error);
    stream_ = error ? nullptr : std::fopen(file_.string().c_str(), "wb");
    if (stream_ == nullptr) {
        report(error ? error.message() : lastError());
        return false;
    }
    std::setvbuf(stream_, nullptr, _IONBF, 0);
    return true;
}

void Scribe::write() {
    if (unwritten_.empty() || (stream_ == nullptr && !open())) return;
    std::clearerr(stream_);
    const std::size_t written = std::fwrite(unwritten_.data(), 1, unwritten_.size(), stream_);
    report(written == unwritten_.size() ? "" : lastError());
    unwritten_.erase(0, written);
    unsynced_ = unsynced_ || written > 0;
}

void Scribe::sync() {
    unsynced_ = false;
    // The system then forgets what it could not write, and a later success would hide the gap.
    if (!reachesTheDisk(fileno(stream_))) giveUp(lastError());
}

}  // namespace berm::rec
