#pragma once

#include <string>
#include <string_view>

namespace berm {

// As RFC 4180. Every likely separator is quoted, since a spreadsheet may split at any of them.
inline std::string csvCell(std::string_view text) {
    if (text.find_first_of("\",;\t\r\n") == std::string_view::npos) return std::string(text);
    std::string cell = "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

}  // namespace berm
