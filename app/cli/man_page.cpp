#include <fmt/format.h>

#include <algorithm>

#include "app/cli/examples.hpp"
#include "app/cli/help.hpp"

namespace berm {
namespace {

constexpr const char* kBeginning = R"(.nh
.ad l
.SH NAME
berm \- an earthmoving simulator
.SH SYNOPSIS
.B berm
.RI [ COMMAND "] [" OPTIONS ]
.br
.B berm
.RI [ COMMAND ]
.B \-\-help
.br
.B berm \-\-version
.SH DESCRIPTION
Berm lets you work an excavator, a wheel loader, a dozer or a dump truck,
in soil that pushes back, fills the bucket, spills and piles up.
It has a course of scored exercises, keeps a school's records, and makes exercises of real surveys and designs.
.PP
With no command it opens the main menu, and takes the options of
.BR "berm menu" .
A
.I SCENARIO
is a JSON file, or the name of a scenario or exercise that comes with Berm.
The commands are:
)";

constexpr const char* kEnd = R"(.SH EXIT STATUS
.TP
.B 0
Done. A failed exercise is done too.
.TP
.B 2
Bad input or usage. One line on stderr names the file, the line or key, and what is allowed.
.TP
.B 1
Anything else, such as a full disk, or no Vulkan device for a picture.
.SH ENVIRONMENT
.TP
.B BERM_CONFIG_DIR
The folder for settings. Unless BERM_DATA_DIR is set too, the records go into its folder
.IR data .
.TP
.B BERM_DATA_DIR
The folder for records, recordings, reports and your own exercises.
.TP
.B BERM_DEVICE
Draw on a Vulkan device whose name contains this text.
.TP
.B BERM_QUALITY
The preset for drawing, as
.B \-\-quality
takes it.
.SH FILES
.TP
.I \(ti/.config/berm
Settings, and profiles of controls. XDG_CONFIG_HOME moves it.
.TP
.I \(ti/.local/share/berm
Records, recordings, reports and your own exercises. XDG_DATA_HOME moves it.
.TP
.IB PREFIX /share/berm
The machines, soils, scenarios and exercises that come with Berm, and the Python client.
.I PREFIX
is
.I /usr
for the Debian package.
.SH SEE ALSO
The manual begins at
.IB PREFIX /share/doc/berm/README.md\fR.
)";

// So that what is shown can be typed.
std::string escaped(std::string_view text) {
    std::string roff = text.starts_with('.') ? "\\&" : "";
    for (const char letter : text) {
        roff += letter == '-'    ? "\\-"
                : letter == '\'' ? "\\(aq"
                : letter == '~'  ? "\\(ti"
                : letter == '\\' ? "\\e"
                : letter == '|'  ? "|\\:"
                                 : std::string(1, letter);
    }
    return roff;
}

std::string optionRoff(const OptionFacts& option) {
    std::string head = fmt::format("\\f{}{}\\fR", option.byPlace() ? 'I' : 'B', escaped(option.name));
    if (!option.byPlace() && !option.valueName.empty()) head += fmt::format(" \\fI{}\\fR", escaped(option.valueName));
    return fmt::format(".TP\n{}\n{}\n", head, escaped(option.help));
}

bool has(const std::vector<OptionFacts>& options, const OptionFacts& option) {
    return std::ranges::find(options, option) != options.end();
}

std::vector<OptionFacts> optionsOfAll(const std::vector<CommandFacts>& commands) {
    std::vector<OptionFacts> shared = commands.empty() ? std::vector<OptionFacts>() : commands[0].options;
    for (const CommandFacts& command : commands)
        std::erase_if(shared, [&](const OptionFacts& option) { return !has(command.options, option); });
    return shared;
}

// `told` are the options that the command above has listed for all of its own.
std::string commandRoff(const CommandFacts& command, const std::vector<OptionFacts>& told) {
    std::string roff = fmt::format(".SS {}\n{}.\n", escaped(command.usage()), escaped(command.help));
    for (const OptionFacts& option : command.options) {
        if (!has(told, option)) roff += optionRoff(option);
    }
    const std::vector<OptionFacts> shared = optionsOfAll(command.below);
    if (!shared.empty()) roff += ".PP\nEach of its commands takes:\n";
    for (const OptionFacts& option : shared) roff += optionRoff(option);
    for (const CommandFacts& below : command.below) roff += commandRoff(below, shared);
    if (!command.below.empty()) return roff;
    for (const Example& example : examplesOf(command))
        roff += fmt::format(".PP\n{}:\n.RS 4\n\\fB{}\\fR\n.RE\n", escaped(example.what), escaped(example.line));
    return roff;
}

}  // namespace

std::string manPage(const CommandFacts& tree) {
    std::string roff = fmt::format(".TH BERM 1 \"\" \"{}\" \"User Commands\"\n{}", versionLine(), kBeginning);
    for (const CommandFacts& command : tree.below)
        roff += fmt::format(".TP 12\n.B {}\n{}\n", escaped(command.name()), escaped(command.help));
    roff += ".SH COMMANDS\n";
    for (const CommandFacts& command : tree.below) roff += commandRoff(command, {});
    return roff + kEnd;
}

}  // namespace berm
