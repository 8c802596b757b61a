#include "app/files/output_file.hpp"

#include <system_error>

#include "app/files/disk.hpp"
#include "app/files/input_error.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

PartialFile draftFor(const fs::path& path) {
    const std::string failure = path.string() + ": cannot be written";
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error))
        throw InputError(failure + ": a folder or a device has that name");
    try {
        if (path.has_parent_path() && !fs::create_directories(path.parent_path(), error) && error)
            throw std::system_error(error, path.parent_path().string() + ": the folder cannot be made");
        return {path, failure};
    } catch (const std::system_error& problem) {
        if (isOutOfRoom(problem.code())) throw;
        throw InputError(problem.what());
    }
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : draft_(draftFor(path)) {
    draft_.tryRoom();
}

void OutputFile::publishAs(const fs::path& name) {
    draft_.close();
    draft_.rename(name);
    syncFolderOf(name);
}

void OutputFile::publishTogether(std::initializer_list<OutputFile*> files) {
    for (OutputFile* file : files) file->draft_.close();
    for (OutputFile* file : files) file->draft_.rename(file->draft_.target());
    if (!std::empty(files)) syncFolderOf((*files.begin())->draft_.target());
}

}  // namespace berm
