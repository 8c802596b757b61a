#include "app/files/sources.hpp"

#include <utility>

#include "app/files/data_folder.hpp"
#include "app/files/pieces.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

// Each thread has its own, so that two scenarios can be read at once.
thread_local Sources* watching = nullptr;
thread_local const SourcesGiven* given = nullptr;

}  // namespace

const std::string* Sources::find(const fs::path& file) const {
    const auto found = files.find(nameOf(file));
    return found == files.end() ? nullptr : &found->second;
}

void Sources::check() const {
    if (pieces) pieces->check();
}

SourceWatch::SourceWatch(const fs::path& top, const std::string& text)
    : kept_(std::make_shared<Sources>(
          Sources{top, dataFolder(), {{Sources::nameOf(top), text}}, std::make_shared<Pieces>()})),
      outer_(std::exchange(watching, kept_.get())) {}

SourceWatch::~SourceWatch() {
    watching = outer_;
}

std::shared_ptr<const Sources> SourceWatch::sources() const {
    return given != nullptr ? given->sources() : kept_;
}

SourcesUnwatched::SourcesUnwatched() : outer_(std::exchange(watching, nullptr)) {}

SourcesUnwatched::~SourcesUnwatched() {
    watching = outer_;
}

SourcesGiven::SourcesGiven(std::shared_ptr<const Sources> sources)
    : sources_(std::move(sources)), outer_(std::exchange(given, this)) {}

SourcesGiven::~SourcesGiven() {
    given = outer_;
}

const Sources* givenSources() {
    return given != nullptr ? given->sources().get() : nullptr;
}

std::shared_ptr<Pieces> sourcePieces() {
    const Sources* sources = given != nullptr ? givenSources() : watching;
    return sources != nullptr && sources->pieces ? sources->pieces : std::make_shared<Pieces>();
}

void noteSource(const fs::path& file, const std::string& bytes) {
    if (watching != nullptr) watching->files.try_emplace(Sources::nameOf(file), bytes);
}

bool isSourceFile(const fs::path& file) {
    std::error_code error;
    return given != nullptr ? givenSources()->find(file) != nullptr : fs::is_regular_file(file, error);
}

std::vector<fs::path> sourceFilesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    if (given == nullptr) {
        std::error_code error;
        for (const auto& entry : fs::directory_iterator(folder, error)) files.push_back(entry.path());
        return files;
    }
    for (const auto& [name, bytes] : givenSources()->files) {
        if (fs::path(name).parent_path() == Sources::nameOf(folder)) files.emplace_back(name);
    }
    return files;
}

}  // namespace berm
