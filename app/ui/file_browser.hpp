// A page on which a file is chosen, with any device.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "app/ui/text_field.hpp"

namespace berm {

class FileBrowser {
public:
    using Likely = bool (*)(const std::filesystem::path& file);

    // The likely files are listed before the others, and the advice above all.
    explicit FileBrowser(Likely likely, std::string advice = "") : likely_(likely), advice_(std::move(advice)) {}

    // With an empty folder, it opens where it was last, or at first in the working folder.
    void open(std::string title, const std::filesystem::path& folder = {});
    void enter(const std::filesystem::path& folder);
    void close() { open_ = false; }
    bool isOpen() const { return open_; }

    // Gives the file once it is chosen. That closes it, and so does going back.
    std::optional<std::filesystem::path> layOut(Ui& ui);

private:
    struct Entry {
        std::filesystem::path path;
        std::string name, detail;
        int rank = 0;  // folders, then likely files, then others
    };

    void layOutPlaces(Ui& ui);
    std::optional<std::filesystem::path> layOutEntries(Ui& ui, const Box& room);
    std::optional<std::filesystem::path> follow(const std::filesystem::path& path);

    Likely likely_;
    std::string advice_, title_, problem_, filter_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::vector<Entry> places_;
    TextPrompt prompt_;
    bool open_ = false, entered_ = false;
};

}  // namespace berm
