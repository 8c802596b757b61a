// State as bytes, for checkpoints. They hold for one build: whoever stores them gives them a version and a checksum.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace berm::dem {

// Feed it only types with no padding, so that one state always gives the same bytes.
class ArchiveWriter {
public:
    template <class T>
    void write(const T& value) {
        append(&value, 1);
    }
    template <class T>
    void write(const std::vector<T>& values) {
        write<std::uint64_t>(values.size());
        append(values.data(), values.size());
    }

    const std::string& bytes() const { return bytes_; }

private:
    template <class T>
    void append(const T* values, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (count > 0) bytes_.append(reinterpret_cast<const char*>(values), count * sizeof(T));
    }

    std::string bytes_;
};

// Throws std::runtime_error where the bytes run out.
class ArchiveReader {
public:
    explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

    template <class T>
    void read(T& value) {
        need<T>(1);
        take(&value, 1);
    }
    template <class T>
    void read(std::vector<T>& values) {
        std::uint64_t count = 0;
        read(count);
        need<T>(count);
        values.resize(count);
        take(values.data(), values.size());
    }

    bool done() const { return rest_.empty(); }

private:
    template <class T>
    void need(std::uint64_t count) const {
        if (count > rest_.size() / sizeof(T)) throw std::runtime_error("the saved state is cut short");
    }
    template <class T>
    void take(T* values, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (count > 0) std::memcpy(static_cast<void*>(values), rest_.data(), count * sizeof(T));
        rest_.remove_prefix(count * sizeof(T));
    }

    std::string_view rest_;
};

}  // namespace berm::dem
