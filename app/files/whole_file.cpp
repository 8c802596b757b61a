#include "app/files/whole_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "app/files/disk.hpp"
#include "app/files/partial_file.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

void writeThrough(const fs::path& device, const std::string& failure,
                  const std::function<void(const PutBytes&)>& write) {
    std::ofstream stream(device, std::ios::binary);
    const PutBytes put = [&](std::string_view part) {
        if (!stream.write(part.data(), std::ssize(part)).flush())
            throw std::system_error(errno, std::generic_category(), failure);
    };
    put("");
    write(put);
}

}  // namespace

void writeInParts(const fs::path& file, const std::function<void(const PutBytes&)>& write) {
    const std::string failure = file.string() + " cannot be written";
    std::error_code error, ignored;
    if (fs::is_other(fs::status(file, ignored))) return writeThrough(file, failure, write);
    const fs::path linked = fs::is_symlink(file, ignored) ? fs::canonical(file, ignored) : fs::path();
    const fs::path& target = linked.empty() ? file : linked;
    if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
    if (error) throw std::system_error(error, failure);

    PartialFile draft(target, failure);
    write([&](std::string_view part) { draft.write(part); });
    draft.close();
    draft.rename(target);
    syncFolderOf(target);
}

}  // namespace berm
