#include "physics/core/hash.hpp"

#include <xxhash.h>

namespace berm {

void Hasher::addBytes(const void* data, std::size_t size) {
    digest_ = XXH3_64bits_withSeed(data, size, digest_);
}

}  // namespace berm
