// A card of lines that is as high as they need.
#pragma once

#include <functional>

#include "app/ui/widgets.hpp"

namespace berm {

// What to press, and what that does.
struct Cue {
    std::string label;
    std::vector<std::string> keys, pads;
    bool done = false;
};

// Lengths are in the ems of panels.
class Sheet {
public:
    Sheet(const Ui& ui, float width) : canvas_(ui.panelCanvas()), width_(width) {}

    void heading(const std::string& left, const std::string& right, ImU32 colour = ink::kAccent);
    void text(const std::string& words, ImU32 colour = ink::kText, ImFont* font = nullptr);
    void cues(const std::vector<Cue>& list);

    // Cells side by side, each filled so far.
    struct Cell {
        float share = 0;
        ImU32 colour = ink::kAccent;
    };
    void bar(std::vector<Cell> cells);

    float height() const { return y_ - kGap + 2 * Canvas::kPadding; }

    // With a stripe of that colour down its left, unless it is 0.
    void draw(float middle, float top, ImU32 stripe = 0) const;

private:
    static constexpr float kGap = 0.35F;

    Canvas canvas_;
    float width_, y_ = 0;
    std::vector<std::function<void(const Canvas&)>> pieces_;
};

// The width of the cards in the middle of the screen.
float middleWidth(const Ui& ui);

}  // namespace berm
