// Where the editor's files are kept.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace berm {

inline constexpr std::size_t kMostExerciseMegabytes = 16;

class ExerciseShelf {
public:
    explicit ExerciseShelf(std::filesystem::path dataFolder) : data_(std::move(dataFolder)) {}

    std::vector<std::filesystem::path> own() const;
    static std::vector<std::filesystem::path> shipped();

    // A file among the user's own that does not exist yet, named after a title.
    std::filesystem::path newFile(const std::string& title) const;

    // The user's file that would take a shipped exercise's place in the course. Empty for any other exercise.
    std::filesystem::path standInFor(const std::filesystem::path& file) const;

    // What it replaces is kept beside it, as NAME.json.bak. Throws std::runtime_error.
    void save(const std::filesystem::path& file, const std::string& text) const;

    // The work in hand, so that it outlasts a closed window. Keeping it throws as saving does.
    std::filesystem::path draft() const { return data_.empty() ? data_ : data_ / "unsaved-exercise.json"; }
    void keepDraft(const std::string& text) const;
    void dropDraft() const;
    bool setDraftAside() const;  // as NAME.json.bak; returns whether it could

private:
    std::filesystem::path data_;
};

}  // namespace berm
