// UTF-8 as RFC 3629 has it, which is all that JSON and XML may hold.
#pragma once

#include <string>
#include <string_view>

namespace berm {

bool isUtf8(std::string_view bytes);

// Each byte that is no part of a letter becomes a question mark.
std::string mendedUtf8(std::string bytes);

}  // namespace berm
