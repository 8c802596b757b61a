#include "app/editor/shelf.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "app/files/data_folder.hpp"
#include "app/files/json_files.hpp"
#include "app/files/text_file.hpp"
#include "app/scenario/user_files.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

// Lower-case letters, digits and hyphens, which any file system takes.
std::string stemFor(const std::string& title) {
    constexpr std::size_t kLongest = 40;
    std::string stem;
    for (const char letter : title.substr(0, kLongest)) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 128 && std::isalnum(code) != 0) {
            stem += static_cast<char>(std::tolower(code));
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() ? "exercise" : stem;
}

}  // namespace

std::vector<fs::path> ExerciseShelf::own() const {
    return data_.empty() ? std::vector<fs::path>() : jsonFilesIn(exercisesFolder(data_));
}

std::vector<fs::path> ExerciseShelf::shipped() {
    return jsonFilesIn(dataFolder() / "scenarios" / "exercises");
}

fs::path ExerciseShelf::newFile(const std::string& title) const {
    // Records know an exercise by its file's name, so a shipped one's is not taken either.
    const std::vector<std::string> taken = shippedNames("scenarios/exercises");
    for (int copy = 1;; ++copy) {
        const std::string stem = stemFor(title) + (copy > 1 ? "-" + std::to_string(copy) : "");
        fs::path file = exercisesFolder(data_) / (stem + ".json");
        std::error_code error;
        if (!fs::exists(file, error) && std::find(taken.begin(), taken.end(), stem) == taken.end()) return file;
    }
}

fs::path ExerciseShelf::standInFor(const fs::path& file) const {
    const std::vector<fs::path> course = shipped();
    if (std::find(course.begin(), course.end(), file) == course.end()) return {};
    return exercisesFolder(data_) / file.filename();
}

void ExerciseShelf::save(const fs::path& file, const std::string& text) const {
    if (data_.empty()) throw std::runtime_error("There is no data folder to save in. Set BERM_DATA_DIR.");
    std::error_code error;
    if (fs::exists(file, error)) writeWhole(fs::path(file) += ".bak", readBytes(file, kMostExerciseMegabytes));
    writeWhole(file, text);
}

void ExerciseShelf::keepDraft(const std::string& text) const {
    if (!data_.empty()) writeWhole(draft(), text);
}

bool ExerciseShelf::setDraftAside() const {
    std::error_code error;
    fs::rename(draft(), draft() += ".bak", error);
    return !error;
}

void ExerciseShelf::dropDraft() const {
    std::error_code error;
    fs::remove(draft(), error);
}

}  // namespace berm
