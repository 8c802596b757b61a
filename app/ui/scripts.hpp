// What ImGui does not do for the world's scripts: their direction, Arabic's joining, and finding a font.
#pragma once

#include <string>
#include <vector>

namespace berm {

struct VisualText {
    std::string text;        // UTF-8
    std::u16string letters;  // the same. ImGui has none past U+FFFF, so those have become U+FFFD
};

VisualText inVisualOrder(const std::string& line);

struct FontSource {
    std::string file;
    int index = 0;    // in a collection
    float scale = 1;  // at which its em is the usual font's, since ImGui sizes a font by its line
    std::u16string letters;
};

// Installed fonts that have these letters. One that is in none is left out.
std::vector<FontSource> fontsFor(std::u16string letters);

}  // namespace berm
