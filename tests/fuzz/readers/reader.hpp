// Each reader of the product, with what it takes to fuzz it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/scenario/json_tree.hpp"

namespace berm::fuzz {

using Texts = std::vector<std::string>;

struct Reader {
    enum class Form { json, text, recording };

    std::string_view name;
    Form form = Form::json;
    Texts (*seeds)() = nullptr;  // it accepts them all
    // Reads the input, and uses what it read. It may throw an InputError, and anything else is a fault.
    void (*read)(const std::string& input) = nullptr;
    std::string_view words;  // for the dictionary, each after a bar
};

const std::vector<Reader>& allReaders();
const Reader& readerNamed(std::string_view name);

// The message with which it is refused; empty if it is accepted. It moves into a scratch folder.
std::string refusalOf(const Reader& reader, const std::string& input);
Texts seedsOf(const Reader& reader);

// The rest is for the harnesses, which run in that folder.

std::vector<Reader> scenarioReaders();
std::vector<Reader> surveyReaders();
std::vector<Reader> sessionReaders();
std::vector<Reader> smallReaders();

// Throws std::logic_error unless it holds.
void require(bool holds, std::string_view what);
void requireUtf8(std::string_view text);
JsonNode requireJson(const std::string& text);

std::filesystem::path written(const std::filesystem::path& file, std::string_view bytes);
// As "input.json". Throws an InputError if any text in it, taken as a path, would lead out of the folder.
std::filesystem::path writtenAsJson(const std::string& input);

// Of the data folder: one file, or the JSON files in a folder.
std::string shipped(const std::filesystem::path& file);
Texts shippedIn(const std::filesystem::path& folder);

// The small surveys, machines and other files that seeds name.
void writeSurveys();
void writeEquipment();

}  // namespace berm::fuzz
