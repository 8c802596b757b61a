// Turns a command line into the work that it asks for.
#pragma once

#include <functional>

#include "app/cli/command_tree.hpp"

namespace berm {

struct CommandCall {
    std::string path;          // "berm lab level"
    std::function<int()> run;  // returns the exit status
};

// `words` follow the program's name. It does none of the work, and throws an InputError for a mistake.
CommandCall parseCommandLine(std::vector<std::string> words);

CommandFacts commandTree();

}  // namespace berm
