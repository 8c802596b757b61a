#include "physics/device/queue.hpp"

#include <chrono>
#include <cstdlib>

#include "physics/device/cuda_driver.hpp"
#include "physics/device/gpus.hpp"

namespace berm::device {
namespace {

constexpr std::size_t kGraphsKept = 32;
constexpr std::size_t kAlignment = 64;
constexpr std::size_t kLeastStaging = std::size_t{1} << 16U;

std::unique_ptr<Driver> driverFor(Backend backend) {
    if (backend == Backend::cuda) {
        const GpuSurvey& survey = surveyGpus();
        if (!survey.chosen) throw DeviceError(survey.whyNone);
        return makeCudaDriver(*survey.chosen);
    }
    const char* failAt = std::getenv("BERM_DEVICE_FAILS_AT");
    return makeHostDriver(failAt != nullptr ? std::strtoll(failAt, nullptr, 10) : 0);
}

bool same(const Command& a, const Command& b) {
    return a.kind == b.kind && a.count.now == b.count.now && a.count.most == b.count.most && a.entry == b.entry &&
           a.run == b.run && a.items == b.items && a.scratch.data() == b.scratch.data() &&
           a.scratch.size() == b.scratch.size() && a.size == b.size &&
           std::memcmp(a.argument.data(), b.argument.data(), a.size) == 0;
}

// Any word of its argument may be a pointer.
bool pointsInto(const Command& command, const void* memory, std::size_t bytes) {
    const auto inside = [&](const void* pointer) {
        return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(memory) < bytes;
    };
    const auto words = command.read<std::array<const void*, sizeof command.argument / sizeof(void*)>>();
    return inside(command.count.now) || inside(command.scratch.data()) ||
           std::any_of(words.begin(), words.begin() + command.size / sizeof(void*), inside);
}

}  // namespace

Queue::Queue(Backend backend) : Queue(driverFor(backend)) {}

Queue::Queue(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}

Queue::~Queue() {
    recorded_.clear();
    retire(scratch_.data(), scratch_.size());
    retire(outward_.memory, outward_.size, Place::pinned);
    retire(inward_.memory, inward_.size, Place::pinned);
    release(retired_);
    release(oldInward_);
}

void* Queue::allocate(std::size_t bytes, Place place) {
    // There is always room to list every block, so that retire() cannot fail.
    if (retired_.capacity() <= blocksHeld_) retired_.reserve(2 * blocksHeld_ + 2);
    void* memory = driver_->allocate(bytes, place);
    ++blocksHeld_;
    ++traffic_.allocations;
    if (place == Place::device) traffic_.bytesHeld += static_cast<std::int64_t>(bytes);
    return memory;
}

void Queue::retire(void* memory, std::size_t bytes, Place place) noexcept {
    if (memory == nullptr) return;
    retired_.push_back({memory, place, bytes});
    if (place == Place::device) traffic_.bytesHeld -= static_cast<std::int64_t>(bytes);
}

void Queue::release(std::vector<Block>& blocks) noexcept {
    for (const Block& block : blocks) driver_->release(block.memory, block.place);
    blocksHeld_ -= blocks.size();
    blocks.clear();
}

Command& Queue::add(Command::Kind kind, Count count, const void* argument, std::size_t size) {
    if (count.most > kMostItems) throw DeviceError("the scene is too large for one launch on the GPU");
    Command& command = pending_.emplace_back();
    command.kind = kind;
    command.count = count;
    command.size = size;
    std::memcpy(command.argument.data(), argument, size);
    return command;
}

// The pending sorts and scans take turns with one scratch. It is sized once for all, so the next step's graph is the
// same.
void Queue::shareScratch() {
    const auto needsSome = [](const Command& command) {
        return command.kind == Command::Kind::sort || command.kind == Command::Kind::scan;
    };
    std::size_t bytes = 0;
    for (const Command& command : pending_) {
        if (needsSome(command)) bytes = std::max(bytes, driver_->scratchFor(command.kind, command.count.most));
    }
    if (bytes > scratch_.size()) {
        auto* memory = static_cast<std::byte*>(allocate(bytes));
        retire(scratch_.data(), scratch_.size());
        scratch_ = {memory, bytes};
    }
    for (Command& command : pending_) {
        if (needsSome(command)) command.scratch = scratch_;
    }
}

void Queue::sort(Count count, const Sort& arrays) {
    if (count.most > 0) add(Command::Kind::sort, count, &arrays, sizeof arrays);
}

void Queue::scan(Count count, const Scan& arrays) {
    if (count.most == 0) return clear(arrays.starts);
    add(Command::Kind::scan, count, &arrays, sizeof arrays);
}

void Queue::clearBytes(void* memory, std::size_t bytes) {
    for (auto* at = static_cast<std::byte*>(memory); bytes > 0;) {
        const auto part = static_cast<Index>(std::min<std::size_t>(bytes, kMostItems));
        add(Command::Kind::clear, {nullptr, part}, &at, sizeof at);
        at += part;
        bytes -= part;
    }
}

// Copies may be on their way to or from the old memory, so it is only put aside.
void Queue::widen(Staging& staging, std::size_t size, std::vector<Block>& old) {
    if (size <= staging.size) return;
    old.reserve(old.size() + 1);
    auto* memory = static_cast<std::byte*>(allocate(size, Place::pinned));
    if (staging.memory != nullptr) old.push_back({staging.memory, Place::pinned});
    staging = {memory, size};
}

std::byte* Queue::stage(Staging& staging, std::size_t bytes, std::vector<Block>& old) {
    const std::size_t padded = (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (const std::size_t needed = staging.used + padded; needed > staging.size)
        widen(staging, std::max({needed + needed / 4, 2 * staging.size, kLeastStaging}), old);
    return staging.memory + std::exchange(staging.used, staging.used + padded);
}

void Queue::expectTraffic(std::size_t bytesSent, std::size_t bytesFetched) {
    widen(outward_, bytesSent, retired_);
    widen(inward_, bytesFetched, oldInward_);
}

void Queue::sendBytes(void* to, const void* from, std::size_t bytes) {
    if (bytes == 0) return;
    flush();
    std::byte* pinned = stage(outward_, bytes, retired_);
    std::memcpy(pinned, from, bytes);
    driver_->copy(to, Place::device, pinned, Place::pinned, bytes);
    traffic_.bytesSent += static_cast<std::int64_t>(bytes);
}

const void* Queue::fetchBytes(const void* from, std::size_t bytes) {
    if (bytes == 0) return nullptr;
    flush();
    if (std::exchange(inwardDelivered_, false)) {
        release(oldInward_);
        inward_.used = 0;
    }
    std::byte* pinned = stage(inward_, bytes, oldInward_);
    driver_->copy(pinned, Place::pinned, from, Place::device, bytes);
    traffic_.bytesFetched += static_cast<std::int64_t>(bytes);
    return pinned;
}

void Queue::copyWithin(void* to, const void* from, std::size_t bytes) {
    if (bytes == 0) return;
    flush();
    driver_->copy(to, Place::device, from, Place::device, bytes);
}

void Queue::flush() {
    if (pending_.empty()) return;
    shareScratch();
    auto found = std::find_if(recorded_.begin(), recorded_.end(), [&](const Recorded& recorded) {
        return std::equal(pending_.begin(), pending_.end(), recorded.commands.begin(), recorded.commands.end(), same);
    });
    if (found == recorded_.end()) {
        if (recorded_.size() == kGraphsKept) recorded_.pop_back();
        recorded_.push_back({pending_, driver_->record(pending_)});
        found = recorded_.end() - 1;
        ++traffic_.graphsMade;
    }
    std::rotate(recorded_.begin(), found, found + 1);
    pending_.clear();
    driver_->launch(*recorded_.front().graph);
    ++traffic_.launches;
}

void Queue::wait(Workers* workers) {
    flush();
    const auto start = std::chrono::steady_clock::now();
    driver_->wait(workers);
    traffic_.secondsWaited += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    ++traffic_.waits;
    outward_.used = 0;
    inwardDelivered_ = true;
    // A graph must not outlive its memory, even though new memory may come to have the same address.
    for (const Block& block : retired_) {
        std::erase_if(recorded_, [&](const Recorded& recorded) {
            return std::any_of(recorded.commands.begin(), recorded.commands.end(),
                               [&](const Command& command) { return pointsInto(command, block.memory, block.bytes); });
        });
    }
    release(retired_);
}

}  // namespace berm::device
