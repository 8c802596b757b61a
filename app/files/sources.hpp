// The files that a scenario was read from, so that a recording can hold them and read them again.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace berm {

class Pieces;

struct Sources {
    std::filesystem::path top;                 // the scenario's own file
    std::filesystem::path dataFolder;          // where the shipped files were
    std::map<std::string, std::string> files;  // their bytes, by nameOf()
    std::shared_ptr<Pieces> pieces;            // of surveys and photos, which are among the files with no bytes

    static std::string nameOf(const std::filesystem::path& file) { return file.lexically_normal().generic_string(); }
    const std::string* find(const std::filesystem::path& file) const;

    // Throws an InputError if a survey has proved damaged since the scenario was read.
    void check() const;
};

// While one lives, it keeps each file that this thread reads with readBytes().
class SourceWatch {
public:
    SourceWatch(const std::filesystem::path& top, const std::string& text);  // of the scenario itself
    ~SourceWatch();
    SourceWatch(const SourceWatch&) = delete;
    SourceWatch& operator=(const SourceWatch&) = delete;

    std::shared_ptr<const Sources> sources() const;

private:
    std::shared_ptr<Sources> kept_;
    Sources* outer_;
};

// While one lives, what this thread reads is not kept.
class SourcesUnwatched {
public:
    SourcesUnwatched();
    ~SourcesUnwatched();
    SourcesUnwatched(const SourcesUnwatched&) = delete;
    SourcesUnwatched& operator=(const SourcesUnwatched&) = delete;

private:
    Sources* outer_;
};

// While one lives, this thread's readers see these files, and nothing on the disk.
class SourcesGiven {
public:
    explicit SourcesGiven(std::shared_ptr<const Sources> sources);
    ~SourcesGiven();
    SourcesGiven(const SourcesGiven&) = delete;
    SourcesGiven& operator=(const SourcesGiven&) = delete;

    const std::shared_ptr<const Sources>& sources() const { return sources_; }

private:
    std::shared_ptr<const Sources> sources_;
    const SourcesGiven* outer_;
};

// For the readers of files.
const Sources* givenSources();           // null if they are to read the disk
std::shared_ptr<Pieces> sourcePieces();  // those given or being kept, or else new ones
void noteSource(const std::filesystem::path& file, const std::string& bytes);
bool isSourceFile(const std::filesystem::path& file);
std::vector<std::filesystem::path> sourceFilesIn(const std::filesystem::path& folder);

}  // namespace berm
