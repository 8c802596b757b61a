#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

#include "app/files/partial_file.hpp"

namespace berm {

// A command's result, which appears whole or not at all, even by a power cut. Failures throw std::runtime_error, and
// leave an earlier file of that name as it was.
class OutputFile {
public:
    // Makes the folder if need be. Throws an InputError if no file can be made there, unless that is for want of room.
    explicit OutputFile(const std::filesystem::path& path);

    void write(std::string_view text) { draft_.write(text); }

    // A full disk shows here at the latest, so close all files of a set before publishing any.
    void close() { draft_.close(); }
    void publish() { publishAs(draft_.target()); }
    void publishAs(const std::filesystem::path& name);  // in the same folder

    // Files of one folder. None replaces an earlier one until all are whole.
    static void publishTogether(std::initializer_list<OutputFile*> files);

    // Once closed, a library that wants a file's name may write here.
    const std::filesystem::path& draft() const { return draft_.path(); }

private:
    PartialFile draft_;
};

}  // namespace berm
