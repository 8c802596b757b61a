// Files for tests.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>

namespace berm {

// A new, empty folder that goes when the test ends.
class ScratchFolder {
public:
    ScratchFolder() {
        std::random_device random;
        do {
            path_ = std::filesystem::temp_directory_path() / ("berm-test-" + std::to_string(random()));
        } while (!std::filesystem::create_directory(path_));
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

    std::filesystem::path write(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

    std::string read(const std::string& name) const {
        const std::ifstream stream(path_ / name, std::ios::binary);
        if (!stream) throw std::runtime_error(name + " was not written");
        std::ostringstream bytes;
        bytes << stream.rdbuf();
        return bytes.str();
    }

private:
    std::filesystem::path path_;
};

// `text` with one piece changed. The piece must be there, or the test would try the sound file again.
inline std::string replaced(std::string text, const std::string& piece, const std::string& with) {
    const std::size_t at = text.find(piece);
    if (at == std::string::npos) throw std::logic_error("the text has no " + piece);
    return text.replace(at, piece.size(), with);
}

}  // namespace berm
