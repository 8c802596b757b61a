// The examples that end each command's help.
#pragma once

#include <string_view>
#include <vector>

#include "app/cli/command_tree.hpp"

namespace berm {

struct Example {
    std::string_view line, what;
};

std::vector<Example> examplesOf(const CommandFacts& command);

// Of the first example of a command such as "berm lab".
std::size_t placeAmongExamples(std::string_view path);

}  // namespace berm
