#include "app/recording/chunks.hpp"

#include <xxhash.h>
#include <zstd.h>

#include "app/files/bytes.hpp"

namespace berm::rec {
namespace {

constexpr std::size_t kHeadBytes = 12, kCheckBytes = 8;
constexpr std::size_t kLargestFile = std::size_t{1} << 30U, kLargestOther = std::size_t{64} << 20U;
constexpr std::size_t kBestRatio = 32768;  // of zstd, whose shortest block has 4 bytes and longest gives 128 KB
constexpr int kLevel = 1;                  // of zstd: higher ones take twice the time to save a fiftieth

std::uint64_t checksum(std::string_view bytes) {
    return XXH64(bytes.data(), bytes.size(), 0);
}

}  // namespace

std::size_t Chunk::unpackedSize() const {
    // zstd's codes for errors are too large as well.
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > (tag == kFile || tag == kPiece ? kLargestFile : kLargestOther) || size > kBestRatio * packed.size())
        throw Unsound();
    return size;
}

std::string Chunk::unpack() const {
    const std::size_t size = unpackedSize();
    std::string contents(size, '\0');
    if (ZSTD_decompress(contents.data(), contents.size(), packed.data(), packed.size()) != size) throw Unsound();
    return contents;
}

ChunkList findChunks(std::string_view bytes) {
    ChunkList list;
    while (bytes.size() >= kHeadBytes + kCheckBytes) {
        ByteReader reader(bytes);
        Chunk chunk{.tag = reader.take(4), .step = static_cast<std::int64_t>(reader.fixed(4))};
        const std::size_t size = reader.fixed(4);
        if (size + kCheckBytes > reader.left()) break;
        chunk.packed = reader.take(size);
        if (reader.fixed(kCheckBytes) != checksum(bytes.substr(0, kHeadBytes + size))) {
            // After a power cut, a file may end in blocks that were never filled.
            list.damaged = bytes.find_first_not_of('\0', kHeadBytes + size + kCheckBytes - 1) != std::string::npos;
            break;
        }
        chunk.whole = bytes.substr(0, kHeadBytes + size + kCheckBytes);
        list.sound.push_back(chunk);
        bytes = reader.rest();
    }
    return list;
}

std::string fileStart() {
    ByteWriter start{std::string(kSignature)};
    start.fixed(kFormat, 4);
    return start.bytes;
}

ChunkPacker::ChunkPacker() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
}

std::string ChunkPacker::pack(std::string_view tag, std::int64_t step, std::string_view contents) {
    std::string packed(ZSTD_compressBound(contents.size()), '\0');
    const std::size_t size =
        ZSTD_compressCCtx(context_.get(), packed.data(), packed.size(), contents.data(), contents.size(), kLevel);
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    ByteWriter chunk{std::string(tag)};
    chunk.fixed(step, 4);
    chunk.fixed(size, 4);
    chunk.bytes.append(packed, 0, size);
    chunk.fixed(checksum(chunk.bytes), kCheckBytes);
    return chunk.bytes;
}

}  // namespace berm::rec
