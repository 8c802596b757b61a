#include "app/files/output_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include "app/files/input_error.hpp"

namespace berm {
namespace {

std::string cannotWrite(const std::filesystem::path& path, const std::string& reason) {
    return path.string() + ": cannot be written: " + reason;
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)), draft_(path_) {
    draft_ += ".partial";
    std::error_code error;
    if (std::filesystem::exists(path_, error) && !std::filesystem::is_regular_file(path_, error)) {
        throw InputError(cannotWrite(path_, "a folder or a device has that name"));
    }
    if (path_.has_parent_path()) {
        std::filesystem::create_directories(path_.parent_path(), error);
        if (error) throw InputError(path_.parent_path().string() + ": the folder cannot be made: " + error.message());
    }
    stream_.open(draft_, std::ios::binary);
    if (!stream_) throw InputError(cannotWrite(path_, std::generic_category().message(errno)));
}

OutputFile::~OutputFile() {
    stream_.close();
    std::error_code ignored;
    std::filesystem::remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
    stream_.write(text.data(), static_cast<std::streamsize>(text.size()));
    checkStream();
}

void OutputFile::close() {
    if (stream_.is_open()) stream_.close();
    checkStream();
}

void OutputFile::publish() {
    close();
    std::error_code error;
    std::filesystem::rename(draft_, path_, error);
    if (error) throw std::runtime_error(cannotWrite(path_, error.message()));
}

void OutputFile::checkStream() const {
    if (!stream_) throw std::runtime_error(cannotWrite(path_, std::generic_category().message(errno)));
}

}  // namespace berm
