// ImGui's one texture: the fonts, rasterised for the size of the window since stretched text blurs, and the pictures.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "app/ui/canvas.hpp"

namespace berm {

struct Picture;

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

    // The same for the one picture that is made as the program runs, such as a map, of kLiveSide pixels a side or
    // fewer. It takes the last one's place. The first call gives nothing: room is made at the next fit().
    static constexpr int kLiveSide = 1024;
    std::optional<Box> showLive(const std::shared_ptr<const Picture>& picture);

private:
    void addFonts();
    void buildWithPictures();

    std::vector<std::filesystem::path> files_;
    std::map<std::filesystem::path, Box> pictures_;
    std::vector<ImWchar> extra_;                // letters beyond the usual scripts, in order
    std::vector<std::vector<ImWchar>> ranges_;  // which ImGui points into
    bool liveWanted_ = false;
    int livePlace_ = -1;                   // among ImGui's custom rectangles
    std::shared_ptr<const Picture> live_;  // that is there
    Fonts fonts_;
    float panelEm_ = 0;
    int revision_ = 0;
    int calm_ = 0;  // fits since a letter was added
};

}  // namespace berm
