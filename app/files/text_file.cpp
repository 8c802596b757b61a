#include "app/files/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <string_view>
#include <system_error>
#include <vector>

#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/files/stand_in.hpp"
#include "app/files/utf8.hpp"

namespace berm {
namespace {

void checkSize(const std::filesystem::path& file, std::uintmax_t size, std::size_t mostMegabytes) {
    if (size <= mostMegabytes << 20U) return;
    throw InputError(fmt::format("{}: a file of this kind may be at most {} MB", file.string(), mostMegabytes));
}

// In pieces, because a pipe has no size to ask for.
std::string readFromDisk(const std::filesystem::path& file, std::size_t mostMegabytes) {
    std::error_code error;
    if (std::filesystem::is_directory(file, error)) throw InputError(file.string() + ": is a folder, not a file");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw InputError(
            fmt::format("{}: cannot be opened: {}", file.string(), std::generic_category().message(errno)));
    }
    std::string bytes;
    if (const std::uintmax_t size = std::filesystem::file_size(file, error); !error) {
        checkSize(file, size, mostMegabytes);
        bytes.reserve(size);
    }
    std::vector<char> piece(std::size_t{1} << 16U);
    while (stream) {
        stream.read(piece.data(), static_cast<std::streamsize>(piece.size()));
        bytes.append(piece.data(), static_cast<std::size_t>(stream.gcount()));
        checkSize(file, bytes.size(), mostMegabytes);
    }
    if (stream.bad()) throw InputError(file.string() + ": cannot be read to its end");
    return bytes;
}

void appendUtf8(char32_t code, std::string& text) {
    const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const unsigned lead = following == 0 ? 0 : 0xFF80U >> following;
    text += static_cast<char>(lead | (code >> (6 * following)));
    for (unsigned k = following; k-- > 0;) text += static_cast<char>(0x80U | ((code >> (6 * k)) & 0x3FU));
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unit = [&](std::size_t k) -> char32_t {
        const char32_t first = static_cast<unsigned char>(bytes[k]), second = static_cast<unsigned char>(bytes[k + 1]);
        return bigEndian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    for (std::size_t k = 0; k + 1 < bytes.size(); k += 2) {
        char32_t code = unit(k);
        if ((code & 0xFC00U) == 0xD800U && k + 3 < bytes.size()) {  // the first of a surrogate pair
            k += 2;
            code = 0x10000U + ((code & 0x3FFU) << 10U | (unit(k) & 0x3FFU));
        }
        appendUtf8(code, text);
    }
    return mendedUtf8(std::move(text));  // half a pair is no letter
}

// With no byte order mark, it shows by a zero in every other byte of the first letters.
bool isUtf16(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
    constexpr std::size_t kLooked = 8;
    if (bytes.size() < kLooked) return false;
    for (std::size_t k = 1; k < kLooked; ++k) {
        if ((bytes[k] == '\0') == (bytes[k - 1] == '\0')) return false;
    }
    return true;
}

std::string fromLatin1(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) appendUtf8(static_cast<unsigned char>(byte), text);
    return text;
}

}  // namespace

std::string readBytes(const std::filesystem::path& file, std::size_t mostMegabytes) {
    if (const Sources* given = givenSources()) {
        const std::string* bytes = given->find(file);
        if (bytes == nullptr) throw InputError(file.string() + ": is not among the files that were recorded");
        checkSize(file, bytes->size(), mostMegabytes);
        return *bytes;
    }
    if (const std::string* text = StandIn::textOf(file)) return *text;
    std::string bytes = readFromDisk(file, mostMegabytes);
    noteSource(file, bytes);
    return bytes;
}

std::string readTextFile(const std::filesystem::path& file, std::size_t mostMegabytes) {
    std::string text = readBytes(file, mostMegabytes);
    if (isUtf16(text)) text = fromUtf16(text, text[0] == '\xFE' || text[0] == '\0');
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\0') != std::string::npos) {
        throw InputError(file.string() + ": is not a text file; it must be plain text, saved as UTF-8");
    }
    if (!isUtf8(text)) text = fromLatin1(text);
    return text;
}

}  // namespace berm
