// The GPU's stand-in. It is as unkind as a GPU may be: new memory is rubbish, nothing happens before wait(), and items
// run on several threads in an order that differs from launch to launch, and with the number of threads.
#include <algorithm>
#include <new>
#include <numeric>
#include <optional>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/core/workers.hpp"
#include "physics/device/driver.hpp"
#include "physics/device/host_library.hpp"

namespace berm::device {
namespace {

constexpr std::align_val_t kAlignment{256};
constexpr int kRubbish = 0xff;  // a float of these is not a number, and an index is far out of range
constexpr Index kRunsPerTask = 4;
constexpr Index kSpoiled = 1024;

using Commands = std::shared_ptr<const std::vector<Command>>;

struct HostGraph final : Driver::Graph {
    Commands commands;
};

class HostDriver final : public Driver {
public:
    explicit HostDriver(std::int64_t failAt) : failAt_(failAt) {}

    void* allocate(std::size_t bytes, Place /*place*/) override {
        count();
        void* memory = ::operator new(bytes, kAlignment, std::nothrow);
        if (memory == nullptr) throw DeviceError("the device is out of memory");
        return std::memset(memory, kRubbish, bytes);
    }

    void release(void* memory, Place /*place*/) noexcept override { ::operator delete(memory, kAlignment); }

    // A GPU may begin to write the host's memory at once.
    void copy(void* to, Place toPlace, const void* from, Place /*fromPlace*/, std::size_t bytes) override {
        count();
        if (toPlace == Place::pinned) std::memset(to, kRubbish, bytes);
        jobs_.push_back({nullptr, to, from, bytes});
    }

    // About what CUB asks for, so that the memory and the graphs of a run are as on a GPU.
    std::size_t scratchFor(Command::Kind kind, Index most) override {
        return 1024 + most / 4 + (kind == Command::Kind::sort ? most * (sizeof(Key) + sizeof(Index)) : 0);
    }

    std::unique_ptr<Graph> record(std::span<const Command> commands) override {
        count();
        auto graph = std::make_unique<HostGraph>();
        graph->commands = std::make_shared<std::vector<Command>>(commands.begin(), commands.end());
        return graph;
    }

    void launch(const Graph& graph) override {
        count();
        jobs_.push_back({static_cast<const HostGraph&>(graph).commands});
    }

    void wait(Workers* workers) override {
        count();
        workers_ = workers;
        std::optional<Workers::Hold> hold;
        if (workers != nullptr) hold.emplace(*workers, workers->count());
        for (const Job& job : jobs_) {
            if (!job.commands) {
                std::memcpy(job.to, job.from, job.bytes);
                continue;
            }
            for (const Command& command : *job.commands) perform(command);
        }
        jobs_.clear();
    }

private:
    // A launch, or else a copy.
    struct Job {
        Commands commands;
        void* to = nullptr;
        const void* from = nullptr;
        std::size_t bytes = 0;
    };

    void count() {
        if (++calls_ >= failAt_ && failAt_ > 0)
            throw DeviceError("the device was made to fail by BERM_DEVICE_FAILS_AT");
    }

    void perform(const Command& command) {
        switch (command.kind) {
            case Command::Kind::items:
                return performItems(command);
            case Command::Kind::phases:
                return performPhases(command);
            case Command::Kind::sort:
                return sort(command.count.get(), command.count.most, command.read<Sort>());
            case Command::Kind::scan:
                return scan(command.count.get(), command.count.most, command.read<Scan>());
            case Command::Kind::clear:
                std::memset(command.read<void*>(), 0, command.count.most);
        }
    }

    // A GPU sorts and scans all `most` items.
    static void sort(Index count, Index most, const Sort& arrays) {
        sortOnHost(count, arrays);
        spoil(arrays.keys, count, most);
        spoil(arrays.sortedKeys, count, most);
        spoil(arrays.sortedValues, count, most);
    }

    static void scan(Index count, Index most, const Scan& arrays) {
        scanOnHost(count, arrays);
        spoil(arrays.starts + 1, count, most);
    }

    // The first of them are enough to show a read past the count.
    template <class T>
    static void spoil(T* items, Index first, Index end) {
        std::memset(items + first, kRubbish, std::min(end - first, kSpoiled) * sizeof(T));
    }

    // On a GPU, each thread reads the count as it starts.
    void performItems(const Command& command) {
        const Index items = command.count.get();
        shuffle(command, 0, items);
        if (command.count.most > 1 && command.count.get() != items)
            throw std::logic_error("a kernel changed its own number of items");
    }

    void performPhases(const Command& command) {
        for (Index phase = 0;; ++phase) {
            const Index items = command.items(command.argument.data(), phase);
            if (items == kNoMorePhases) return;
            shuffle(command, phase, items);
            // On a GPU, threads that disagreed on this would wait for each other for ever.
            if (command.items(command.argument.data(), phase) != items)
                throw std::logic_error("a phase changed its own number of items");
        }
    }

    // Strides through the runs, and mixes the items of each. A stride with no factor in common visits them all.
    void shuffle(const Command& command, Index phase, Index items) {
        if (items == 0) return;
        const std::uint64_t runs = (items - 1) / Command::kRun + 1;
        const std::uint64_t threads = workers_ != nullptr ? workers_->count() : 0;
        const auto seed = static_cast<std::uint64_t>(0x1p53 * scatter(++shuffles_ << 8U | threads));
        std::uint64_t stride = seed % runs + 1;
        while (std::gcd(stride, runs) != 1) ++stride;

        const auto task = [&](std::size_t number) {
            for (std::uint64_t k = number * kRunsPerTask; k < std::min(runs, (number + 1) * kRunsPerTask); ++k) {
                const std::uint64_t run = (k * stride + (seed >> 16U)) % runs;
                command.run(command.argument.data(), phase, static_cast<Index>(run * Command::kRun), items,
                            static_cast<Index>(((seed >> 40U) + run) % Command::kRun));
            }
        };
        const std::size_t tasks = (runs - 1) / kRunsPerTask + 1;
        if (workers_ != nullptr) return workers_->forEach(tasks, task);
        for (std::size_t number = 0; number < tasks; ++number) task(number);
    }

    std::int64_t failAt_, calls_ = 0;
    std::uint64_t shuffles_ = 0;
    std::vector<Job> jobs_;
    Workers* workers_ = nullptr;
};

}  // namespace

std::unique_ptr<Driver> makeHostDriver(std::int64_t failAt) {
    return std::make_unique<HostDriver>(failAt);
}

}  // namespace berm::device
