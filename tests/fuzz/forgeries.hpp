// Small files that claim to be large.
#pragma once

#include <xxhash.h>

#include <array>

#include "app/files/bytes.hpp"
#include "app/recording/chunks.hpp"
#include "app/recording/notes.hpp"

namespace berm::fuzz {

// Of a scenario with no name, which so many files follow.
inline std::string headOf(int files) {
    Sources sources;
    for (int k = 0; k < files; ++k) sources.files[std::to_string(k)];
    return rec::ChunkPacker().pack(rec::kHead, 0, rec::writeHead({}, sources, 0));
}

// Its checksum is right, and its Zstandard frame is only a header that claims a size, and zeros.
inline std::string forgedChunk(std::string_view tag, std::uint32_t claimed, std::size_t size) {
    rec::ByteWriter chunk{std::string(tag)};
    chunk.fixed(0, 4);
    chunk.fixed(size, 4);
    chunk.bytes += "\x28\xB5\x2F\xFD\xA0";
    chunk.fixed(claimed, 4);
    chunk.bytes.resize(12 + size);
    chunk.fixed(XXH64(chunk.bytes.data(), chunk.bytes.size(), 0), 8);
    return chunk.bytes;
}

// Grey, and in one packed strip that was never written.
inline std::string tiffOf(std::uint32_t width, std::uint32_t height, std::uint32_t bits) {
    const std::array<std::array<std::uint32_t, 2>, 8> tags{
        {{256, width}, {257, height}, {258, bits}, {259, 8}, {262, 1}, {273, 0}, {278, height}, {279, 0}}};
    rec::ByteWriter tiff{"II"};
    tiff.fixed(42, 2);
    tiff.fixed(8, 4);
    tiff.fixed(tags.size(), 2);
    for (const auto& [tag, value] : tags) {
        tiff.fixed(tag, 2);
        tiff.fixed(4, 2);  // it is a list of 32-bit numbers,
        tiff.fixed(1, 4);  // with one item
        tiff.fixed(value, 4);
    }
    tiff.fixed(0, 4);
    return tiff.bytes;
}

// In 16-bit grey, with no pixels.
inline std::string pngOf(std::uint32_t width, std::uint32_t height) {
    const auto number = [](std::size_t value) {
        rec::ByteWriter writer;
        writer.fixed(value, 4);
        return std::string(writer.bytes.rbegin(), writer.bytes.rend());
    };
    const auto chunk = [&](const std::string& tagged) {
        std::uint32_t crc = ~0U;
        for (const unsigned char byte : tagged) {
            crc ^= byte;
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
        }
        return number(tagged.size() - 4) + tagged + number(~crc);
    };
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR" + number(width) + number(height) + '\x10' + number(0)) + chunk("IDAT") +
           chunk("IEND");
}

}  // namespace berm::fuzz
