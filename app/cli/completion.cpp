// berm completion: writes the tree of commands as a script for each shell.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "app/cli/command_line.hpp"
#include "app/cli/offers.hpp"
#include "app/cli/parser.hpp"

namespace berm {
namespace {

// A command's name alone, as it follows `berm help`.
CommandFacts asTopic(const CommandFacts& command) {
    CommandFacts topic{"berm help" + command.path.substr(command.path.find(' ')), command.help};
    for (const CommandFacts& below : command.below) topic.below.push_back(asTopic(below));
    return topic;
}

void flatten(const CommandFacts& command, std::vector<CommandFacts>& all) {
    all.push_back(command);
    if (!command.path.starts_with("berm help ")) all.back().options.push_back({"--help", "", "Explain it"});
    for (const CommandFacts& below : command.below) flatten(below, all);
}

// Every command as it may be typed, the program first.
std::vector<CommandFacts> allCommands() {
    CommandFacts tree = commandTree();
    std::vector<CommandFacts> topics, all;
    for (const CommandFacts& command : tree.below) topics.push_back(asTopic(command));
    for (CommandFacts& command : tree.below) {
        if (command.name() == "menu")
            tree.options.insert(tree.options.end(), command.options.begin(), command.options.end());
        if (command.name() != "help") continue;
        command.below = topics;
        std::erase_if(command.options, [](const OptionFacts& option) { return option.byPlace(); });
    }
    flatten(tree, all);
    return all;
}

std::string withBackslashBefore(std::string_view letters, std::string_view text) {
    std::string result;
    for (const char letter : text) {
        if (letters.find(letter) != std::string::npos) result += '\\';
        result += letter;
    }
    return result;
}

// The shell counts the words that are neither commands, options nor their values.
std::string placeOf(const OptionFacts& option, int& place) {
    return option.repeats ? "*" : std::to_string(++place);
}

constexpr const char* kBash = R"bash(
_berm() {
    local command=berm place=1 option='' words='' paths='' list='' current=$2 word k
    for ((k = 1; k < COMP_CWORD; k++)); do
        word=${COMP_WORDS[k]}
        if [[ $word == [=:] ]]; then # bash splits words at these
            option=${option:-more}
        elif [[ $option ]]; then
            option=
        elif [[ $word == -* ]]; then
            _berm_offer "$command:$word" && option=$word
        elif _berm_offer "$command:commands" && [[ " $words " == *" $word "* ]]; then
            command+=" $word"
        else
            ((place += 1))
        fi
    done

    words='' paths='' list=''
    if [[ $option ]]; then
        _berm_offer "$command:$option"
    elif [[ $current == -* ]]; then
        _berm_offer "$command:options"
    else
        _berm_offer "$command:commands" || _berm_offer "$command:$place" || _berm_offer "$command:options"
    fi

    local before=
    [[ $list && $current == *,* ]] && before=${current%,*},
    COMPREPLY=()
    while IFS= read -r word; do COMPREPLY+=("$before$word"); done < <(
        IFS=' ' compgen -W "$words" -- "${current#"$before"}"
        [[ -z $paths ]] || compgen "$paths" -- "${current#"$before"}"
    )
    [[ -z $paths ]] || compopt -o filenames 2>/dev/null
    return 0
}

complete -F _berm berm
)bash";

std::string bashScript() {
    std::string cases;
    for (const CommandFacts& command : allCommands()) {
        const auto add = [&](const std::string& pattern, const Offer& offer) {
            const char* paths = offer.files ? " paths=-f" : offer.folders ? " paths=-d" : "";
            cases += fmt::format("    '{}':{}) words='{}'{}{} ;;\n", command.path, pattern, offer.words, paths,
                                 offer.list ? " list=yes" : "");
        };
        if (!command.below.empty()) add("commands", {fmt::format("{}", fmt::join(command.namesBelow(), " "))});
        std::vector<std::string> names;
        int place = 0;
        for (const OptionFacts& option : command.options) {
            if (option.byPlace()) {
                add(option.repeats ? "[0-9]*" : placeOf(option, place), offerFor(command, option));
                continue;
            }
            names.push_back(option.name);
            if (!option.valueName.empty()) add(option.name, offerFor(command, option));
        }
        if (!names.empty()) add("options", {fmt::format("{}", fmt::join(names, " "))});
    }
    return "# Made by `berm completion bash`.\n\n_berm_offer() {\n    case $1 in\n" + cases +
           "    *) return 1 ;;\n    esac\n}\n" + kBash;
}

std::string zshFunctionOf(std::string path) {
    std::ranges::replace(path, ' ', '_');
    return "_" + path;
}

std::string zshQuoted(std::string_view text) {
    return '"' + withBackslashBefore("\"\\$`", text) + '"';
}

std::string zshAction(const Offer& offer) {
    const std::string names = (offer.list ? "_sequence compadd - " : "compadd - ") + offer.words;
    if (offer.files && !offer.words.empty())
        return fmt::format("_alternative 'names:name:{}' 'files:file:_files'", names);
    return offer.files ? "_files" : offer.folders ? "_files -/" : offer.empty() ? " " : names;
}

std::string zshScript() {
    std::string script = "#compdef berm\n# Made by `berm completion zsh`.\n";
    for (const CommandFacts& command : allCommands()) {
        std::string specs, names;
        int place = 0;
        for (const OptionFacts& option : command.options) {
            std::string spec = option.byPlace() ? placeOf(option, place)
                                                : fmt::format("{}{}[{}]", option.repeats ? "*" : "", option.name,
                                                              withBackslashBefore("[]:\\", option.help));
            if (option.byPlace() || !option.valueName.empty()) {
                spec +=
                    fmt::format(":{}:{}", withBackslashBefore(":", option.byPlace() ? option.name : option.valueName),
                                zshAction(offerFor(command, option)));
            }
            specs += " \\\n        " + zshQuoted(spec);
        }
        for (const CommandFacts& below : command.below)
            names += "\n        " + zshQuoted(below.name() + ":" + below.help);

        const std::string function = zshFunctionOf(command.path);
        if (command.below.empty()) {
            script +=
                fmt::format("\n{}() {{\n    {}\n}}\n", function, specs.empty() ? "_nothing" : "_arguments" + specs);
            continue;
        }
        script += fmt::format(R"(
{0}() {{
    local curcontext=$curcontext state state_descr line
    local -A opt_args
    local -a names=({1}
    )
    _arguments -C{2} '1: :->command' '*:: :->below' && return
    case $state in
    command) _describe command names ;;
    below) (($+functions[{0}_$line[1]])) && {0}_$line[1] ;;
    esac
}}
)",
                              function, names, specs);
    }
    return script + "\nif [[ $funcstack[1] == _berm ]]; then _berm \"$@\"; else compdef _berm berm; fi\n";
}

constexpr const char* kFish = R"fish(
# Whether the cursor is at a place that matches, such as 'berm run:1'.
function __berm_at
    set -l command berm
    set -l place 1
    set -l option
    for word in (commandline -opc)[2..]
        if test -n "$option"
            set option
        else if string match -q -- '-*' $word
            contains -- "$command $word" $__berm_valued; and set option $word
        else if contains -- "$command $word" $__berm_commands
            set command "$command $word"
        else
            set place (math $place + 1)
        end
    end
    string match -q -- $argv[1] "$command:$place"
end

# Each word, after what has been typed of a list with commas.
function __berm_list
    set -l before (commandline -ct | string replace -r -- '^--[^=]*=' '' | string replace -r -- '[^,]*$' '')
    printf '%s\n' "$before"$argv
end

complete -c berm -f
)fish";

std::string fishQuoted(std::string_view text) {
    return "'" + withBackslashBefore("'\\", text) + "'";
}

std::string fishOffer(const Offer& offer) {
    if (offer.folders) return " -f -a '(__fish_complete_directories)'";
    std::string files = offer.files ? " -F" : " -f";
    if (offer.words.empty()) return files;
    return files + " -a " + fishQuoted(offer.list ? "(__berm_list " + offer.words + ")" : offer.words);
}

std::string fishScript() {
    std::string commands, valued, lines;
    for (const CommandFacts& command : allCommands()) {
        const auto add = [&](const std::string& place, const std::string& what) {
            lines += fmt::format("complete -c berm -n \"__berm_at '{}:{}'\"{}\n", command.path, place, what);
        };
        commands += " \\\n    " + fishQuoted(command.path);
        for (const CommandFacts& below : command.below)
            add("1", fmt::format(" -a {} -d {}", below.name(), fishQuoted(below.help)));
        int place = 0;
        for (const OptionFacts& option : command.options) {
            if (option.byPlace()) {
                add(placeOf(option, place), fishOffer(offerFor(command, option)));
                continue;
            }
            const std::string value = option.valueName.empty() ? "" : " -r" + fishOffer(offerFor(command, option));
            if (!value.empty()) valued += " \\\n    " + fishQuoted(command.path + " " + option.name);
            add("*", fmt::format(" -l {}{} -d {}", option.name.substr(2), value, fishQuoted(option.help)));
        }
    }
    return fmt::format("# Made by `berm completion fish`.\n\nset -g __berm_commands{}\n\nset -g __berm_valued{}\n{}{}",
                       commands, valued, kFish, lines);
}

void addCompletion(CommandLine& program) {
    const auto shell = std::make_shared<std::size_t>();
    CommandLine& command =
        program.command("completion", "Print the script that completes these commands in a shell", [shell] {
            fmt::print("{}", std::array{bashScript, zshScript, fishScript}.at(*shell)());
            return 0;
        });
    command.option(
        "SHELL", "bash|zsh|fish", "bash, zsh or fish. An installed Berm has all three in place already",
        [shell](const OptionValue& value) {
            *shell = value.choice({"bash", "zsh", "fish"});
        },
        true);
}

const MoreCommands kCommands(addCompletion);

}  // namespace
}  // namespace berm
