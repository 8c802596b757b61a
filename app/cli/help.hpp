#pragma once

#include "app/cli/command_tree.hpp"

namespace berm {

// "berm 1.2.3".
std::string versionLine();

// What --help prints.
std::string helpText(const CommandFacts& command);

// berm(1), in roff.
std::string manPage(const CommandFacts& tree);

}  // namespace berm
