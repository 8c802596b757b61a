#include "app/cli/command_tree.hpp"

#include <fmt/format.h>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"

namespace berm {

std::vector<std::string_view> CommandFacts::namesBelow() const {
    std::vector<std::string_view> names;
    names.reserve(below.size());
    for (const CommandFacts& command : below) names.push_back(std::string_view(command.path).substr(path.size() + 1));
    return names;
}

const CommandFacts& CommandFacts::commandNamed(const std::string& word) const {
    for (const CommandFacts& command : below) {
        if (command.name() == word) return command;
    }
    const std::string wrong = inQuotes(word) + " is not a command" + (path == "berm" ? "" : " of `" + path + "`");
    throw InputError(wrong + (below.empty() ? ", which has none" : "; " + suggest(word, namesBelow())));
}

std::string CommandFacts::usage() const {
    if (!below.empty()) return path + (path == "berm" ? " [COMMAND]" : " COMMAND") + " [OPTIONS]";
    std::string byPlace, required, optional;
    for (const OptionFacts& option : options) {
        if (option.byPlace()) {
            const std::string name = option.name + (option.repeats ? "..." : "");
            byPlace += option.required ? " " + name : " [" + name + "]";
        } else if (option.required) {
            required += fmt::format(" {} {}", option.name, option.valueName);
        } else {
            optional = " [OPTIONS]";
        }
    }
    return path + byPlace + required + optional;
}

}  // namespace berm
