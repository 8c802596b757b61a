// What a shell offers for the value of an option.
#pragma once

#include "app/cli/command_tree.hpp"

namespace berm {

struct Offer {
    std::string words;  // with spaces between them
    bool files = false, folders = false;
    bool list = false;  // several may be given, with commas between them

    bool empty() const { return words.empty() && !files && !folders; }
};

Offer offerFor(const CommandFacts& command, const OptionFacts& option);

}  // namespace berm
