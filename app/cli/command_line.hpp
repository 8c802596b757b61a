// Lets a command describe its own options from its own file, without the parser's heavy header.
#pragma once

#include <functional>
#include <string>

#include "app/cli/option_values.hpp"

namespace berm {

class CommandLine {
public:
    using Take = std::function<void(const OptionValue&)>;

    virtual ~CommandLine() = default;

    // A command below this one. `run` is called if it is the last one named, and returns the exit status. With no
    // `run`, one of its own commands must be named. `run` must own what the options' functions refer to.
    // Each command needs an example in examples.cpp.
    virtual CommandLine& command(const std::string& name, const std::string& help, std::function<int()> run) = 0;

    // A name with no dashes, such as "FILE", is given by its place. If `valueName` ends in "...", it may be given many
    // times. The shells complete a value by these names; see offers.cpp.
    virtual void option(const std::string& name, const std::string& valueName, const std::string& help,
                        const Take& take, bool required) = 0;
    virtual void flag(const std::string& name, const std::string& help, bool& given) = 0;
    virtual void flag(const std::string& name, const std::string& help, std::function<void()> whenGiven) = 0;

    // Of options that have been added.
    virtual void needs(const std::string& name, const std::string& other) = 0;
    virtual void excludes(const std::string& name, const std::string& other) = 0;
};

// One of these at file scope adds a file's commands to the program: `const MoreCommands kCommands(addReport);`
struct MoreCommands {
    explicit MoreCommands(void (*add)(CommandLine& program)) noexcept;

    void (*add)(CommandLine& program);
    const MoreCommands* next;
};

}  // namespace berm
