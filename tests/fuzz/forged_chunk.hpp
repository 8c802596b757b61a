// Parts of a recording that no recorder would write.
#pragma once

#include <xxhash.h>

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

}  // namespace berm::fuzz
