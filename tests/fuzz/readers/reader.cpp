#include "tests/fuzz/readers/reader.hpp"

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "app/files/data_folder.hpp"
#include "app/files/input_error.hpp"
#include "app/files/json_files.hpp"
#include "app/files/text_file.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm::fuzz {
namespace {

namespace fs = std::filesystem;

// While one lives, the scratch folder is the current one.
class InScratch {
public:
    InScratch() {
        static const ScratchFolder folder;
        fs::current_path(folder.path());
        if (!fs::is_empty(".")) return;
        writeSurveys();
        writeEquipment();
    }
    ~InScratch() {
        std::error_code ignored;
        fs::current_path(outside_, ignored);
    }
    InScratch(const InScratch&) = delete;
    InScratch& operator=(const InScratch&) = delete;

private:
    fs::path outside_ = fs::current_path();
};

bool leadsOut(const JsonNode& node) {
    const std::string& text = node.text;
    return text.starts_with('/') || text.starts_with('\\') || text.find("..") != std::string::npos ||
           std::any_of(node.children.begin(), node.children.end(), leadsOut);
}

}  // namespace

const std::vector<Reader>& allReaders() {
    static const std::vector<Reader> all = [] {
        std::vector<Reader> readers;
        for (const auto& some : {scenarioReaders(), surveyReaders(), sessionReaders(), smallReaders()})
            readers.insert(readers.end(), some.begin(), some.end());
        return readers;
    }();
    return all;
}

const Reader& readerNamed(std::string_view name) {
    for (const Reader& reader : allReaders()) {
        if (reader.name == name) return reader;
    }
    throw std::invalid_argument("there is no reader called " + std::string(name));
}

std::string refusalOf(const Reader& reader, const std::string& input) {
    const InScratch inScratch;
    try {
        reader.read(input);
    } catch (const InputError& error) {
        require(*error.what() != '\0', "a refusal has a message");
        requireUtf8(error.what());
        return error.what();
    }
    return "";
}

Texts seedsOf(const Reader& reader) {
    const InScratch inScratch;
    return reader.seeds();
}

void require(bool holds, std::string_view what) {
    if (!holds) throw std::logic_error("it is not so that " + std::string(what));
}

// The JSON parser is the judge, so that the product's own test of UTF-8 is not.
void requireUtf8(std::string_view text) {
    std::string letters(text);
    std::replace_if(
        letters.begin(), letters.end(), [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }, ' ');
    requireJson('"' + letters + '"');
}

JsonNode requireJson(const std::string& text) {
    try {
        return parseJsonTree(text, "output");
    } catch (const InputError& error) {
        throw std::logic_error(std::string(error.what()) + ", in " + text.substr(0, 2000));
    }
}

fs::path written(const fs::path& file, std::string_view bytes) {
    std::ofstream stream(file, std::ios::binary);
    require((stream << bytes).flush().good(), "the scratch folder can be written to");
    return file;
}

fs::path writtenAsJson(const std::string& input) {
    fs::path file = written("input.json", input);
    if (leadsOut(parseJsonTree(readTextFile(file, 64), file.string())))
        throw InputError("it may name a file outside the scratch folder");
    return file;
}

std::string shipped(const fs::path& file) {
    return readBytes(dataFolder() / file, 64);
}

Texts shippedIn(const fs::path& folder) {
    Texts texts;
    for (const fs::path& file : jsonFilesIn(dataFolder() / folder)) texts.push_back(readBytes(file, 64));
    return texts;
}

}  // namespace berm::fuzz
