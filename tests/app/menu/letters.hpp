// What a page puts on the screen, read back from its triangles.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "app/ui/canvas.hpp"

namespace berm {

struct Letter {
    Box box;  // pixels
    const ImFont* font;
    unsigned code;
    bool stretched;
};

// A letter is four corners in a row, the first of which is at a glyph's corner in the atlas.
inline std::vector<Letter> lettersIn(const ImDrawList& list) {
    std::map<std::pair<float, float>, std::pair<const ImFont*, const ImFontGlyph*>> glyphs;
    for (const ImFont* font : ImGui::GetIO().Fonts->Fonts) {
        for (const ImFontGlyph& glyph : font->Glyphs) glyphs[{glyph.U0, glyph.V0}] = {font, &glyph};
    }
    std::vector<Letter> letters;
    for (int k = 0; k + 3 < list.VtxBuffer.Size; ++k) {
        const ImDrawVert &first = list.VtxBuffer[k], &third = list.VtxBuffer[k + 2];
        const auto found = glyphs.find({first.uv.x, first.uv.y});
        if (found == glyphs.end()) continue;
        const auto& [font, glyph] = found->second;
        const Box box{first.pos, third.pos};
        letters.push_back({box, font, glyph->Codepoint, std::abs(box.height() - (glyph->Y1 - glyph->Y0)) > 0.01F});
    }
    return letters;
}

// Neighbours in a word may kern into each other.
inline void expectLegible(const std::vector<Letter>& letters, const Box& screen, float leastSize) {
    for (std::size_t a = 0; a < letters.size(); ++a) {
        const Box& box = letters[a].box;
        ASSERT_TRUE(screen.holds(box.from) && screen.holds(box.to)) << box.from.x << ", " << box.from.y;
        ASSERT_GE(letters[a].font->FontSize, leastSize);
        ASSERT_FALSE(letters[a].stretched);
        for (std::size_t b = 0; b + 1 < a; ++b) {
            const Box other = letters[b].box.grown(-1);
            ASSERT_FALSE(box.from.x < other.to.x && other.from.x < box.to.x && box.from.y < other.to.y &&
                         other.from.y < box.to.y)
                << static_cast<char>(letters[a].code) << " lies on " << static_cast<char>(letters[b].code) << " at "
                << box.from.x << ", " << box.from.y;
        }
    }
}

}  // namespace berm
