#include "app/files/utf8.hpp"

namespace berm {
namespace {

// Of the letter that starts the bytes; 0 if none does. The second byte's range rules out long forms of short letters,
// the halves of UTF-16, and what lies past U+10FFFF.
std::size_t letterLength(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead < 0x80) return 1;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return 0;
    const unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (std::size_t k = 1; k < length; ++k) {
        const auto byte = static_cast<unsigned char>(bytes[k]);
        if (byte < (k == 1 ? low : 0x80) || byte > (k == 1 ? high : 0xBF)) return 0;
    }
    return length;
}

std::size_t soundUpTo(std::string_view bytes, std::size_t at) {
    while (at < bytes.size()) {
        const std::size_t length = letterLength({bytes.data() + at, bytes.size() - at});
        if (length == 0) break;
        at += length;
    }
    return at;
}

}  // namespace

bool isUtf8(std::string_view bytes) {
    return soundUpTo(bytes, 0) == bytes.size();
}

std::string mendedUtf8(std::string bytes) {
    for (std::size_t at = 0; (at = soundUpTo(bytes, at)) < bytes.size();) bytes[at] = '?';
    return bytes;
}

}  // namespace berm
