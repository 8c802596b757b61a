#pragma once

#include <string>
#include <string_view>

namespace berm {

// The text with zeros before each number in it, so that "Class 2" sorts before "Class 10".
std::string withNumbersPadded(std::string_view text);

}  // namespace berm
