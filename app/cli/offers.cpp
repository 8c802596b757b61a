#include "app/cli/offers.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "app/cli/commands.hpp"
#include "app/cli/option_values.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/site/georeference.hpp"

namespace berm {
namespace {

// A name that a shell would have to quote is left out.
template <class Names>
std::string joined(const Names& names) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) || letter == '-' || letter == '_' || letter == '.';
    };
    std::string text;
    for (const std::string_view name : names) {
        if (std::ranges::all_of(name, plain)) text.append(text.empty() ? "" : " ").append(name);
    }
    return text;
}

std::string scenarios() {
    return joined(shippedNames("scenarios")) + " " + joined(shippedNames("scenarios/exercises"));
}

std::string machines() {
    return joined(shippedNames("assets/machines"));
}

std::string soils() {
    std::vector<std::string> names;
    for (const auto& entry : shippedSoils()) names.push_back(entry.first);
    return joined(names);
}

std::string details() {
    std::string text = "auto";
    for (const NamedDetail& detail : kNamedDetails) text.append(" ").append(detail.name);
    return text;
}

// "FILE.png", "DIR", "on|off" and "FILE|shipped" say what they take.
Offer offerIn(const std::string& valueName) {
    Offer offer{.files = valueName.starts_with("FILE") || valueName == "GROUND" || valueName == "DESIGN",
                .folders = valueName == "DIR"};
    if (valueName.find('|') == std::string::npos) return offer;
    std::vector<std::string> words;
    std::istringstream parts(valueName);
    for (std::string part; std::getline(parts, part, '|');) {
        if (part == lowerCase(part)) words.push_back(part);
    }
    offer.words = joined(words);
    return offer;
}

}  // namespace

Offer offerFor(const CommandFacts& command, const OptionFacts& option) {
    const std::string& name = option.name;
    const std::string& value = option.valueName.empty() ? name : option.valueName;
    if (Offer plain = offerIn(value); !plain.words.empty()) return plain;

    if (value == "SCENARIO" || name == "SCENARIOS") return {scenarios(), true, false, option.repeats};
    if (command.path == "berm check" && option.byPlace()) return {scenarios() + " " + machines(), true};
    if (command.path == "berm bench" && option.byPlace()) return {joined(benchmarkNames())};
    if (name == "--machine") return {machines(), true};
    if (name == "--soil" || value == "SOIL,SOIL") return {.words = soils(), .list = name != "--soil"};
    if (name == "--view") return {joined(viewNames())};
    if (name == "--overlay") return {.words = joined(overlayNames()), .list = true};
    if (name == "--weather") return {joined(weatherNames())};
    if (name == "--quality") return {joined(kQualityNames)};
    if (name == "--backend") return {joined(backendWishNames())};
    if (name == "--soil-detail") return {details()};
    if (name.ends_with("-height-unit")) return {"m ft us-ft"};
    if (name.ends_with("-unit")) return {joined(kUnitNames)};
    if (name.ends_with("-axes")) return {"ne en"};
    return offerIn(value);
}

}  // namespace berm
