#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace berm {

// A file that appears whole or not at all. It is written under another name, and takes its own in publish().
// Failures throw std::runtime_error, and leave an earlier file of that name as it was.
class OutputFile {
public:
    // Makes the folder if need be. Throws an InputError if no file can be made there.
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view text);

    // A full disk shows here at the latest, so close all files of a set before publishing any.
    void close();
    void publish();

    // Once closed, a library that wants a file's name may write here.
    const std::filesystem::path& draft() const { return draft_; }

private:
    void checkStream() const;

    std::filesystem::path path_, draft_;
    std::ofstream stream_;
};

}  // namespace berm
