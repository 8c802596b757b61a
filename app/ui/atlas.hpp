// ImGui's one texture: the fonts, rasterised for the size of the window since stretched text blurs, and the pictures.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "app/ui/canvas.hpp"

namespace berm {

struct Fonts {
    ImFont* panel = nullptr;  // for what lies over the scene in play: 45 lines fill the screen at the usual text size
    ImFont* text = nullptr;   // for pages: 36 lines do
    ImFont* bold = nullptr;
    ImFont* heading = nullptr;
    ImFont* wordmark = nullptr;  // it has only capitals
};

// It fills the atlas of the current ImGui context.
class Atlas {
public:
    // JPEG or PNG files. One that is missing or damaged is left out.
    void setPictures(std::vector<std::filesystem::path> files);

    // Rebuilds it if need be, for panel text of about this height in pixels. Call it between frames.
    void fit(float panelEm);

    // A user's text, such as a name, as it must be drawn: from left to right, and with Arabic letters joined. Letters
    // that the fonts lack are taken from the system's other fonts at the next fit().
    std::string legible(const std::string& text);

    // It rises each time that the texture changes.
    int revision() const { return revision_; }
    const Fonts& fonts() const { return fonts_; }

    // The picture's corners in the texture. It has been cropped to 16:9.
    std::optional<Box> find(const std::filesystem::path& file) const;

private:
    void addFonts();
    void buildWithPictures();

    std::vector<std::filesystem::path> files_;
    std::map<std::filesystem::path, Box> pictures_;
    std::vector<ImWchar> extra_;                // letters beyond the usual scripts, in order
    std::vector<std::vector<ImWchar>> ranges_;  // which ImGui points into
    Fonts fonts_;
    float panelEm_ = 0;
    int revision_ = 0;
    int calm_ = 0;  // fits since a letter was added
};

}  // namespace berm
