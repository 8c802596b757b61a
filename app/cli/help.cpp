// --help, and berm help.
#include "app/cli/help.hpp"

#include <fmt/format.h>

#include <memory>
#include <sstream>
#include <utility>

#include "app/cli/command_line.hpp"
#include "app/cli/examples.hpp"
#include "app/cli/parser.hpp"
#include "app/files/input_error.hpp"

namespace berm {
namespace {

constexpr std::size_t kWidth = 80, kCommandColumn = 16, kOptionColumn = 28;

// `text` is wrapped into the columns from `column` on. It starts on the next line if `head` reaches them.
std::string row(const std::string& head, const std::string& text, std::size_t column) {
    std::string done, line = head;
    const auto endLine = [&] { done += std::exchange(line, "") + "\n"; };
    if (!head.empty() && head.size() + 2 > column) endLine();
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (line.size() > column && line.size() + 1 + word.size() > kWidth) endLine();
        line.resize(line.size() > column ? line.size() + 1 : column, ' ');
        line += word;
    }
    endLine();
    return done;
}

std::string section(const char* title, const std::string& rows) {
    return rows.empty() ? "" : fmt::format("\n{}:\n{}", title, rows);
}

struct HelpOptions {
    std::vector<std::string> names;
    bool man = false;
};

int help(const HelpOptions& options) {
    if (options.man && !options.names.empty()) throw InputError("help: --man covers every command, so name none");
    const CommandFacts tree = commandTree();
    const CommandFacts* command = &tree;
    for (const std::string& name : options.names) command = &command->commandNamed(name);
    fmt::print("{}", options.man ? manPage(tree) : helpText(*command));
    return 0;
}

void addHelp(CommandLine& program) {
    const auto options = std::make_shared<HelpOptions>();
    CommandLine& command =
        program.command("help", "Explain a command, as its --help does", [options] { return help(*options); });
    command.option(
        "COMMAND", "...", "Such as run, or lab level",
        [options](const OptionValue& value) { options->names.push_back(value.text); }, false);
    command.flag("--man", "Print the man page, in roff", options->man);
}

const MoreCommands kCommands(addHelp);

}  // namespace

std::string versionLine() {
    return "berm " BERM_VERSION;
}

std::string helpText(const CommandFacts& command) {
    std::string commands, byPlace, options, examples;
    for (const CommandFacts& below : command.below) commands += row("  " + below.name(), below.help, kCommandColumn);
    for (const OptionFacts& option : command.options) {
        const bool valued = !option.byPlace() && !option.valueName.empty();
        (option.byPlace() ? byPlace : options) +=
            row("  " + option.name + (valued ? " " + option.valueName : ""), option.help, kOptionColumn);
    }
    options += row("  -h,--help", command.below.empty() ? "Print this" : "Print this, or after a command its own help",
                   kOptionColumn);
    for (const Example& example : examplesOf(command))
        examples += fmt::format("{}  # {}\n  {}\n", examples.empty() ? "" : "\n", example.what, example.line);
    return fmt::format("Usage: {}\n\n", command.usage()) + row("", command.help + ".", 0) +
           section("Commands", commands) + section("Arguments", byPlace) + section("Options", options) +
           section("Examples", examples);
}

}  // namespace berm
