// The outer form of a recording: a signature, then chunks that are each packed and checked by themselves.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct ZSTD_CCtx_s;

namespace berm::rec {

inline constexpr std::string_view kSignature = "BERMREC\x1a";
inline constexpr std::uint32_t kFormat = 1;

inline constexpr std::string_view kHead = "HEAD", kFile = "FILE", kSteps = "STEP", kView = "VIEW", kGround = "GRND",
                                  kNote = "NOTE", kScore = "SCOR", kDone = "DONE", kPiece = "PIEC";

// It points into the file's bytes.
struct Chunk {
    std::string_view tag;
    std::int64_t step = 0;  // the last that it tells of
    std::string_view packed, whole;

    // Both throw Unsound. The first unpacks nothing.
    std::size_t unpackedSize() const;
    std::string unpack() const;
};

struct ChunkList {
    std::vector<Chunk> sound;
    bool damaged = false;  // what follows them is neither nothing nor the mere start of a chunk
};

// `bytes` follow the signature and the format.
ChunkList findChunks(std::string_view bytes);

std::string fileStart();

class ChunkPacker {
public:
    ChunkPacker();
    std::string pack(std::string_view tag, std::int64_t step, std::string_view contents);

private:
    std::shared_ptr<ZSTD_CCtx_s> context_;
};

}  // namespace berm::rec
