// The numbers and texts that a recording is made of. They are the same on every processor.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace berm::rec {

// Bytes that no recorder wrote.
struct Unsound : std::runtime_error {
    Unsound() : std::runtime_error("the recording is damaged") {}
};

struct ByteWriter {
    std::string bytes;

    // Low byte first.
    void fixed(std::uint64_t value, int size) {
        std::array<char, 8> all{};
        for (std::size_t k = 0; k < all.size(); ++k) all[k] = static_cast<char>(value >> (8 * k) & 0xFFU);
        bytes.append(all.data(), size);
    }

    // Seven bits to a byte, low bits first.
    void count(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>((value & 0x7FU) | 0x80U);
        bytes += static_cast<char>(value);
    }

    // As the count 0, 1, 2, 3... for 0, -1, 1, -2...
    void integer(std::int64_t value) {
        const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
        count(value < 0 ? ~doubled : doubled);
    }

    void real(double value) { fixed(std::bit_cast<std::uint64_t>(value), 8); }

    void text(std::string_view value) {
        count(value.size());
        bytes += value;
    }
};

// Each getter throws Unsound at the end of the bytes, or for a value beyond its bounds.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::size_t left() const { return rest_.size(); }
    std::string_view rest() const { return rest_; }

    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw Unsound();
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::uint64_t fixed(int size) {
        const std::string_view taken = take(size);
        std::uint64_t value = 0;
        for (int k = size; k-- > 0;) value = value << 8U | static_cast<unsigned char>(taken[k]);
        return value;
    }

    std::uint64_t count(std::uint64_t most = ~std::uint64_t{0}) {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            if (rest_.empty() || shift > 63) throw Unsound();
            const std::uint64_t byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            value |= (byte & 0x7FU) << shift;
            if (byte < 0x80) break;
        }
        if (value > most) throw Unsound();
        return value;
    }

    // Of things that each take a byte or more.
    std::size_t length() { return count(left()); }

    // Sums of millions of them cannot overflow.
    std::int64_t integer() {
        const std::uint64_t value = count(std::uint64_t{1} << 40U);
        return static_cast<std::int64_t>((value & 1U) != 0 ? ~(value >> 1U) : value >> 1U);
    }

    double real(double low, double high) {
        const auto value = std::bit_cast<double>(fixed(8));
        if (value >= low && value <= high) return value;
        throw Unsound();
    }

    std::string text() { return std::string(take(count())); }

private:
    std::string_view rest_;
};

// The nearest number of units, within what ByteReader::integer() takes as a difference. NaN gives 0.
inline std::int64_t inUnits(double value, double unit) {
    const double units = value / unit;
    return units > -1e11 && units < 1e11 ? static_cast<std::int64_t>(units + (units < 0 ? -0.5 : 0.5)) : 0;
}

}  // namespace berm::rec
