// All that differs between a GPU and its stand-in on the host. Queue is the way to use one.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>

#include "physics/device/kernel.hpp"

namespace berm {
class Workers;
}

namespace berm::device {

inline constexpr unsigned kThreadsPerBlock = 128;

// With at most this many, an item's number and a grid's stride cannot overflow an Index together.
inline constexpr Index kMostItems = 0x7fffffffU;

// After one of these, nothing that is on the device can be trusted. Its owner goes on from what the host has.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A stable sort by the keys' lowest `bits`. What lies past the count is lost, in all four arrays.
struct Sort {
    Key* keys;
    Index* values;
    Key* sortedKeys;
    Index* sortedValues;
    std::size_t bits;
};

// starts[k] is the sum of the sizes before k, up to and including k = the count. Both arrays have room for most + 1.
struct Scan {
    const Index* sizes;
    Index* starts;
};

struct Command {
    enum class Kind { items, phases, sort, scan, clear };  // `clear` zeroes count.most bytes at the argument

    // Item k of a run is first + (k ^ mix), for k below kRun, if that is before `end`.
    static constexpr Index kRun = 32;
    using Run = void (*)(const void* kernel, Index phase, Index first, Index end, Index mix);
    using Items = Index (*)(const void* kernel, Index phase);

    template <class T>
    T read() const {
        T value;
        std::memcpy(&value, argument.data(), sizeof value);
        return value;
    }

    Kind kind = Kind::items;
    Count count;
    const void* entry = nullptr;  // on a GPU
    Run run = nullptr;            // on the host
    Items items = nullptr;
    std::span<std::byte> scratch;
    std::size_t size = 0;  // of the argument
    alignas(16) std::array<std::byte, 1024> argument;
};

enum class Place { device, pinned };

// Copies and launches take effect in order, at some time up to the end of the next wait(). Any call but release() may
// throw DeviceError.
class Driver {
public:
    class Graph {
    public:
        virtual ~Graph() = default;
    };

    virtual ~Driver() = default;

    virtual void* allocate(std::size_t bytes, Place place) = 0;  // not zero, and aligned to 256
    virtual void release(void* memory, Place place) noexcept = 0;
    virtual void copy(void* to, Place toPlace, const void* from, Place fromPlace, std::size_t bytes) = 0;

    virtual std::size_t scratchFor(Command::Kind kind, Index most) = 0;
    virtual std::unique_ptr<Graph> record(std::span<const Command> commands) = 0;  // none of them is empty
    virtual void launch(const Graph& graph) = 0;                                   // which may then be destroyed
    virtual void wait(Workers* workers) = 0;
};

// The stand-in does its work in wait(), on the workers, with the items in a new order each time. Its call number
// `failAt`, counted from 1, fails as a GPU that is lost does; so do all later ones.
std::unique_ptr<Driver> makeHostDriver(std::int64_t failAt);

}  // namespace berm::device
