// An experiment of `berm lab`. To add one, give it a file of its own, and a line in experiments.hpp and .cpp.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "app/lab/placement.hpp"
#include "app/lab/progress.hpp"
#include "app/lab/result.hpp"
#include "app/lab/trials.hpp"
#include "physics/soil/soil.hpp"

namespace berm::lab {

// One of an experiment's own options. The command line holds it to its range or its choices.
struct Option {
    enum class Kind { number, integer, numbers, choice, text, flag };  // `numbers` have commas between them

    std::string name, valueName, help;  // "--grains", "N", "Grains in the sample (default: 1000)"
    Kind kind = Kind::number;
    double low = 0, high = 0;
    std::vector<std::string> choices;
};

enum class Size { quick, paper };

struct Request {
    Size size = Size::quick;
    Soil soil;                  // the one that was named, or else the experiment's own
    std::vector<Soil> library;  // the shipped soils and the user's, by name
    std::uint64_t seed = 0;
    int threads = 1;  // 1 or more. No result depends on it

    // The options that were given, by their names with the dashes. A flag's word is empty.
    std::map<std::string, std::vector<double>> numbers;
    std::map<std::string, std::string> words;

    std::shared_ptr<Placement> placement = std::make_shared<Placement>();

    // Writes a file at once, so that later work cannot lose it. Empty if there is no folder.
    std::function<void(const Attachment&)> keepNow;

    template <class Value>
    Value bySize(Value quick, Value paper) const {
        return size == Size::quick ? quick : paper;
    }

    bool has(const std::string& option) const { return numbers.contains(option) || words.contains(option); }
    double number(const std::string& option, double otherwise) const { return list(option, {otherwise}).front(); }
    std::vector<double> list(const std::string& option, const std::vector<double>& otherwise) const {
        return numbers.contains(option) ? numbers.at(option) : otherwise;
    }
    std::string word(const std::string& option, const std::string& otherwise) const {
        return words.contains(option) ? words.at(option) : otherwise;
    }
};

struct Experiment {
    std::string name, help;
    std::string soil;  // unless another is named; empty if it takes none
    std::vector<Option> options;

    // It calls requireMemory() and Placement::choose() before it makes any grains, and throws an InputError for options
    // that do not agree.
    Result (*run)(const Request& request, Progress& progress) = nullptr;
};

// In the order of the help.
std::vector<Experiment> experiments();

}  // namespace berm::lab
