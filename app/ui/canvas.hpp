// Draws the pieces that panels are made of. Lengths are in ems, the height of ordinary text, so that panels scale
// with the window.
#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <vector>

namespace berm {

namespace ink {
inline constexpr ImU32 kText = IM_COL32(240, 240, 236, 255);
inline constexpr ImU32 kDim = IM_COL32(176, 182, 188, 255);
inline constexpr ImU32 kFaint = IM_COL32(255, 255, 255, 40);
inline constexpr ImU32 kAccent = IM_COL32(255, 190, 60, 255);
inline constexpr ImU32 kWarning = IM_COL32(255, 128, 104, 255);
inline constexpr ImU32 kGood = IM_COL32(128, 214, 140, 255);
inline constexpr ImU32 kPad = IM_COL32(130, 196, 255, 255);
inline constexpr ImU32 kCard = IM_COL32(16, 19, 24, 205);
inline constexpr ImU32 kOnKey = IM_COL32(20, 22, 26, 255);
}  // namespace ink

// The share of a piece's width that lies left of the place given for it.
inline constexpr float kLeft = 0, kCentre = 0.5F, kRight = 1;

struct Box {
    ImVec2 from, to;

    float width() const { return to.x - from.x; }
    float height() const { return to.y - from.y; }
    ImVec2 centre() const { return {(from.x + to.x) / 2, (from.y + to.y) / 2}; }
    bool holds(ImVec2 p) const { return p.x >= from.x && p.x < to.x && p.y >= from.y && p.y < to.y; }
    Box grown(float by) const { return {{from.x - by, from.y - by}, {to.x + by, to.y + by}}; }
};

class Canvas {
public:
    static constexpr float kLine = 1.3F;     // from one line of text to the next
    static constexpr float kPadding = 0.7F;  // inside a card, and between cards

    Canvas(ImDrawList& list, ImFont& font, ImVec2 origin = {0, 0})
        : list_(&list), font_(&font), em_(font.FontSize), origin_(origin) {}

    // The same canvas and the same em, writing in another font.
    Canvas in(ImFont& font) const;
    Canvas movedBy(ImVec2 offset) const;
    float textHeight() const { return font_->FontSize / em_; }
    float em() const { return em_; }  // pixels

    // Draws a card, and returns a canvas whose origin is the corner of its contents, which have this size.
    Canvas card(ImVec2 corner, ImVec2 contents) const;

    float width(const std::string& text) const;

    // Cut short with dots, if it is wider than `most`.
    std::string shortened(std::string text, float most) const;

    // Broken into lines no wider than `most`, at spaces where it can be.
    std::vector<std::string> wrapped(const std::string& text, float most) const;

    // `at` is at the top of the line. Each of these returns its width, which is 0 for an empty label.
    float text(ImVec2 at, const std::string& label, ImU32 colour = ink::kText, float align = kLeft) const;
    float key(ImVec2 at, const std::string& label, float align = kLeft, bool lit = false) const;
    float padButton(ImVec2 at, const std::string& label, float align = kLeft) const;
    float keyWidth(const std::string& label) const;

    void box(ImVec2 from, ImVec2 to, ImU32 colour) const;
    void line(ImVec2 from, ImVec2 to, ImU32 colour, float thickness = 0.07F) const;
    void disc(ImVec2 centre, float radius, ImU32 colour) const;

    void rounded(const Box& box, ImU32 colour, float radius) const;
    void outline(const Box& box, ImU32 colour, float radius, float thickness = 0.1F) const;
    void ring(ImVec2 centre, float radius, ImU32 colour, float thickness = 0.07F) const;
    void polygon(std::span<const ImVec2> clockwise, ImU32 colour) const;  // convex
    void fade(const Box& box, ImU32 first, ImU32 last, bool downward) const;
    void picture(const Box& box, const Box& inAtlas) const;

    // Values from left to right; 0 is at the bottom of the box and `top` at its top.
    void plot(ImVec2 from, ImVec2 to, std::span<const float> values, float top, ImU32 colour) const;

    // For what is drawn straight into the list.
    ImDrawList& list() const { return *list_; }
    ImVec2 pixel(ImVec2 at) const;
    ImVec2 wholePixel(ImVec2 at) const;

private:
    ImDrawList* list_;
    ImFont* font_;
    float em_;
    ImVec2 origin_;
};

}  // namespace berm
