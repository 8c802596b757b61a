#include "app/cli/parser.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <list>
#include <utility>

#include "app/cli/command_line.hpp"
#include "app/cli/examples.hpp"
#include "app/cli/help.hpp"
#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"

namespace berm {
namespace {

const MoreCommands* moreCommands = nullptr;  // the first of a chain

class Command : public CommandLine {
public:
    Command(CLI::App& app, std::string path, std::function<int()> run)
        : app_(app), own_{std::move(path), app.get_description()}, run_(std::move(run)) {
        app_.require_subcommand(0, 1);
    }

    CommandLine& command(const std::string& name, const std::string& help, std::function<int()> run) override {
        return below_.emplace_back(*app_.add_subcommand(name, help), own_.path + " " + name, std::move(run));
    }

    // Values are parsed by `take`, so that every option's mistakes are worded in the same way.
    void option(const std::string& name, const std::string& valueName, const std::string& help, const Take& take,
                bool required) override {
        const bool repeats = valueName.ends_with("...");
        own_.options.push_back({name, valueName, help, required, repeats});
        const auto one = [name, take](const std::string& text) { take({name, text}); };
        const auto each = [one](const std::vector<std::string>& texts) { std::ranges::for_each(texts, one); };
        if (repeats) {
            CLI::Option* many = app_.add_option_function<std::vector<std::string>>(name, each);
            many->allow_extra_args(!name.starts_with('-'))->required(required);
        } else {
            app_.add_option_function<std::string>(name, one)->required(required);
        }
    }

    void flag(const std::string& name, const std::string& help, bool& given) override {
        own_.options.push_back({name, "", help});
        app_.add_flag(name, given);
    }

    void flag(const std::string& name, const std::string& help, std::function<void()> whenGiven) override {
        own_.options.push_back({name, "", help});
        app_.add_flag_callback(name, std::move(whenGiven));
    }

    void needs(const std::string& name, const std::string& other) override {
        app_.get_option(name)->needs(other);
        std::ranges::find(own_.options, name, &OptionFacts::name)->help += ". Needs " + other;
    }

    void excludes(const std::string& name, const std::string& other) override {
        app_.get_option(name)->excludes(other);
        std::ranges::find(own_.options, name, &OptionFacts::name)->help += ". Not with " + other;
    }

    // The last command on the line.
    const Command& named() const {
        for (const Command& command : below_) {
            if (command.app_.parsed()) return command.named();
        }
        return *this;
    }

    CommandFacts facts() const {
        CommandFacts all = own_;
        for (const Command& command : below_) all.below.push_back(command.facts());
        // The linker orders the files that add commands, so the examples order them for the reader.
        if (own_.path == "berm") {
            std::stable_sort(all.below.begin(), all.below.end(), [](const CommandFacts& a, const CommandFacts& b) {
                return placeAmongExamples(a.path) < placeAmongExamples(b.path);
            });
        }
        return all;
    }

    const std::string& path() const { return own_.path; }
    const std::function<int()>& run() const { return run_; }

private:
    CLI::App& app_;
    CommandFacts own_;  // without those below
    std::function<int()> run_;
    std::list<Command> below_;
};

struct Parser {
    CLI::App app{"An earthmoving simulator. With no command, it opens the main menu, and takes the options of menu",
                 "berm"};
    Command top{app, "berm", {}};

    Parser() {
        top.flag("--version", "Print the version", [] { throw CLI::CallForVersion(); });
        for (const MoreCommands* more = moreCommands; more != nullptr; more = more->next) more->add(top);
    }
};

void checkCommandNames(const CommandFacts& tree, const std::vector<std::string>& words) {
    const CommandFacts* command = &tree;
    for (const std::string& word : words) {
        if (command->below.empty() || word.starts_with('-')) return;
        command = &command->commandNamed(word);
    }
}

bool startsWithMenuOption(const CommandFacts& tree, const std::vector<std::string>& words) {
    const std::vector<OptionFacts>& options = tree.commandNamed("menu").options;
    return !words.empty() &&
           std::ranges::count(options, words[0].substr(0, words[0].find('=')), &OptionFacts::name) > 0;
}

std::function<int()> printing(std::string text) {
    return [text = std::move(text)] {
        fmt::print("{}", text);
        return 0;
    };
}

}  // namespace

MoreCommands::MoreCommands(void (*addThem)(CommandLine& program)) noexcept
    : add(addThem), next(std::exchange(moreCommands, this)) {}

CommandCall parseCommandLine(std::vector<std::string> words) {
    Parser parser;
    const Command& top = parser.top;
    const CommandFacts tree = top.facts();
    checkCommandNames(tree, words);
    if (startsWithMenuOption(tree, words)) words.insert(words.begin(), "menu");
    try {
        parser.app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::CallForVersion&) {
        return {top.path(), printing(versionLine() + "\n")};
    } catch (const CLI::CallForHelp&) {
        return {top.named().path(), printing(helpText(top.named().facts()))};
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see `{} --help`", error.what(), top.named().path()));
    }

    const Command& named = top.named();
    if (&named == &top) return parseCommandLine({"menu"});
    if (!named.run()) {
        const CommandFacts facts = named.facts();
        throw InputError(fmt::format("{}: name one of {}", facts.name(), listOf(facts.namesBelow())));
    }
    return {named.path(), named.run()};
}

CommandFacts commandTree() {
    return Parser().top.facts();
}

}  // namespace berm
