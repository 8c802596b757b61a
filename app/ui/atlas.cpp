#include "app/ui/atlas.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include "app/ui/scripts.hpp"
#include "render/common/picture.hpp"

namespace berm {
namespace {

// In steps, so that dragging a window's edge rebuilds the texture only now and then. Pixels.
constexpr std::array<float, 20> kPanelSizes{8,  10, 12, 14, 16, 18, 20, 22, 24, 27,
                                            30, 32, 36, 40, 44, 48, 54, 60, 72, 96};

constexpr int kTextureWidth = 4096;
constexpr double kPictureTexels = 1.2e7;  // for all of them, which keeps the texture within 4096 by 8192
constexpr float kPictureEms = 17;         // the width that a picture is stored at, in panel ems
constexpr int kLargestPicture = 8192;     // pixels a side

// Latin, Greek, Cyrillic, dashes and quotes, arrows.
constexpr std::array<ImWchar, 11> kScripts{0x20, 0x17F, 0x391, 0x3C9, 0x400, 0x45F, 0x2013, 0x2026, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 5> kCapitals{' ', ' ', 'A', 'Z', 0};

constexpr std::size_t kMostExtraLetters = 1500;
constexpr float kMostExtraTexels = 4e6F;
constexpr int kCalmFits = 120;  // before letters may be dropped, so that a crowded page does not rebuild every frame

bool isUsual(char16_t letter) {
    for (std::size_t k = 0; kScripts[k] != 0; k += 2) {
        if (letter >= kScripts[k] && letter <= kScripts[k + 1]) return true;
    }
    return letter < ' ';
}

// The first of the system's fonts that is there; empty if there is none.
std::string findFontFile(bool bold) {
    const std::string dejaVu = bold ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf";
    for (const std::string& file :
         {"/usr/share/fonts/truetype/dejavu/" + dejaVu, "/usr/share/fonts/TTF/" + dejaVu,
          "/usr/share/fonts/dejavu-sans-fonts/" + dejaVu,
          std::string(bold ? "C:/Windows/Fonts/segoeuib.ttf" : "C:/Windows/Fonts/segoeui.ttf")}) {
        std::error_code error;
        if (std::filesystem::is_regular_file(file, error)) return file;
    }
    return "";
}

ImFont* addFont(float size, bool bold, const ImWchar* glyphs) {
    ImFontConfig config;
    config.SizePixels = std::round(size);
    config.OversampleH = size < 26 ? 2 : 1;
    config.PixelSnapH = config.OversampleH == 1;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const std::string file = findFontFile(bold);
    return file.empty() ? atlas.AddFontDefault(&config)
                        : atlas.AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, glyphs);
}

// To the font that was added last.
void mergeLetters(const FontSource& source, float size, const ImWchar* glyphs) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.MergeMode = true;
    config.FontNo = source.index;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    atlas.AddFontFromFileTTF(source.file.c_str(), std::round(size) * source.scale, &config, glyphs);
}

// The size of a file's picture; none if it is not one.
std::optional<std::pair<int, int>> measure(const std::filesystem::path& file) {
    int width = 0, height = 0;
    if (stbi_info(file.string().c_str(), &width, &height, nullptr) == 0) return std::nullopt;
    if (std::min(width, height) < 16 || std::max(width, height) > kLargestPicture) return std::nullopt;
    return std::pair(width, height);
}

// Scales the middle of the file's picture into its place in the texture.
bool paste(const std::filesystem::path& file, const ImFontAtlasCustomRect& place, unsigned char* texture) {
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load(file.string().c_str(), &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels) return false;
    const int keptWidth = std::min(width, height * 16 / 9), keptHeight = std::min(height, width * 9 / 16);
    const std::ptrdiff_t first = std::ptrdiff_t{(height - keptHeight) / 2} * width + (width - keptWidth) / 2;
    return stbir_resize_uint8(pixels.get() + 4 * first, keptWidth, keptHeight, 4 * width,
                              texture + 4 * (std::ptrdiff_t{place.Y} * ImGui::GetIO().Fonts->TexWidth + place.X),
                              place.Width, place.Height, 4 * ImGui::GetIO().Fonts->TexWidth, 4) != 0;
}

// From the middles of the outer texels, so that no neighbour bleeds in.
Box cornersOf(const ImFontAtlasCustomRect& place, int width, int height) {
    const ImVec2 scale = ImGui::GetIO().Fonts->TexUvScale;
    const auto at = [&](int x, int y) {
        return ImVec2((static_cast<float>(place.X + x) + 0.5F) * scale.x,
                      (static_cast<float>(place.Y + y) + 0.5F) * scale.y);
    };
    return {at(0, 0), at(width - 1, height - 1)};
}

}  // namespace

void Atlas::setPictures(std::vector<std::filesystem::path> files) {
    if (files == files_) return;
    files_ = std::move(files);
    panelEm_ = 0;
}

void Atlas::fit(float panelEm) {
    const auto above = std::upper_bound(kPanelSizes.begin() + 1, kPanelSizes.end(), panelEm + 0.01F);
    calm_ = std::min(calm_ + 1, kCalmFits);
    if (*(above - 1) == panelEm_) return;
    panelEm_ = *(above - 1);
    addFonts();
    buildWithPictures();
    ++revision_;
}

std::string Atlas::legible(const std::string& text) {
    if (std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; })) return text;
    const VisualText visual = inVisualOrder(text);
    // A letter covers about 6 square ems in the four fonts together.
    const float em = 1.25F * std::max(fonts_.panel != nullptr ? fonts_.panel->FontSize : 0, kPanelSizes[0]);
    const std::size_t most = std::min(kMostExtraLetters, static_cast<std::size_t>(kMostExtraTexels / (6 * em * em)));
    for (const char16_t letter : visual.letters) {
        if (isUsual(letter) || std::binary_search(extra_.begin(), extra_.end(), letter)) continue;
        if (extra_.size() >= most) {
            if (calm_ < kCalmFits) continue;
            extra_.clear();  // those still on the screen are asked for again
        }
        extra_.insert(std::upper_bound(extra_.begin(), extra_.end(), letter), letter);
        panelEm_ = 0;
        calm_ = 0;
    }
    return visual.text;
}

void Atlas::addFonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImTextureID texture = atlas.TexID;
    atlas.Clear();
    atlas.TexID = texture;
    atlas.Flags = ImFontAtlasFlags_NoPowerOfTwoHeight | ImFontAtlasFlags_NoMouseCursors;
    atlas.TexDesiredWidth = panelEm_ > 24 ? kTextureWidth : kTextureWidth / 2;
    const float em = std::floor(1.25F * panelEm_);
    const std::vector<FontSource> sources = fontsFor({extra_.begin(), extra_.end()});
    ranges_.clear();
    for (const FontSource& source : sources) {
        std::vector<ImWchar>& range = ranges_.emplace_back();
        for (const char16_t letter : source.letters) range.insert(range.end(), 2, letter);
        range.push_back(0);
    }
    const auto add = [&](float size, bool bold) {
        ImFont* font = addFont(size, bold, kScripts.data());
        for (std::size_t k = 0; k < sources.size(); ++k) mergeLetters(sources[k], size, ranges_[k].data());
        return font;
    };
    fonts_.panel = add(panelEm_, false);
    fonts_.text = add(em, false);
    fonts_.bold = add(em, true);
    fonts_.heading = add(1.7F * em, true);
    fonts_.wordmark = addFont(4.6F * em, true, kCapitals.data());
}

void Atlas::buildWithPictures() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const double share =
        kPictureTexels * atlas.TexDesiredWidth / kTextureWidth / static_cast<double>(files_.size() + 1);
    const int widest = static_cast<int>(std::min<double>(kPictureEms * panelEm_, std::sqrt(share * 16 / 9)));
    std::map<std::filesystem::path, int> places;
    for (const std::filesystem::path& file : files_) {
        const auto size = places.contains(file) ? std::nullopt : measure(file);
        if (!size) continue;
        const int width = std::min(widest, size->first);
        places[file] = atlas.AddCustomRectRegular(width, width * 9 / 16);
    }
    livePlace_ = liveWanted_ ? atlas.AddCustomRectRegular(kLiveSide, kLiveSide) : -1;
    live_.reset();
    unsigned char* texture = nullptr;
    atlas.GetTexDataAsRGBA32(&texture, nullptr, nullptr);

    pictures_.clear();
    for (const auto& [file, index] : places) {
        const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(index);
        if (!place.IsPacked() || !paste(file, place, texture)) continue;
        pictures_[file] = cornersOf(place, place.Width, place.Height);
    }
}

std::optional<Box> Atlas::showLive(const std::shared_ptr<const Picture>& picture) {
    if (!std::exchange(liveWanted_, true)) panelEm_ = 0;
    if (livePlace_ < 0 || !picture) return std::nullopt;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(livePlace_);
    const auto [width, height] = picture->size;
    if (!place.IsPacked() || std::max(width, height) > kLiveSide) return std::nullopt;
    if (std::exchange(live_, picture) != picture) {
        const std::uint8_t* rgb = picture->rgb.data();
        for (int y = 0; y < height; ++y) {
            unsigned* row = atlas.TexPixelsRGBA32 + std::ptrdiff_t{place.Y + y} * atlas.TexWidth + place.X;
            for (int x = 0; x < width; ++x, rgb += 3) row[x] = IM_COL32(rgb[0], rgb[1], rgb[2], 255);
        }
        ++revision_;
    }
    return cornersOf(place, width, height);
}

std::optional<Box> Atlas::find(const std::filesystem::path& file) const {
    const auto found = pictures_.find(file);
    return found == pictures_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace berm
