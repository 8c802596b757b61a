// Typing, from the keyboard or from keys on the screen. For text in any script, see Atlas::legible.
#pragma once

#include <string>

#include "app/ui/widgets.hpp"

namespace berm {

struct FieldResult {
    bool changed = false;
    bool pressed = false;  // by Enter, A or a click: open a TextPrompt, since a gamepad cannot type
    bool focused = false;
};

// A row of the column, which takes what is typed while it has the focus.
FieldResult textField(Ui& ui, const std::string& label, std::string& text, std::size_t most = 100);

// A page that asks for one piece of text, with keys on the screen for a gamepad or a mouse.
//
//     if (ui.button("Rename")) prompt.open("Rename", name);
//     ...
//     if (prompt.isOpen()) { if (prompt.draw(ui)) name = prompt.text(); } else { /* the usual page */ }
class TextPrompt {
public:
    void open(std::string title, std::string text = "", std::string subtitle = "", std::size_t most = 100);
    bool isOpen() const { return open_; }
    const std::string& text() const { return text_; }

    // Returns true once, when the text is accepted. That closes it, and so does going back.
    bool draw(Ui& ui);

private:
    bool drawKeys(Ui& ui, const Box& room);
    void moveCaret(Ui& ui);

    std::string title_, subtitle_, text_;
    std::size_t most_ = 0, layout_ = 0;
    std::size_t caret_ = 0;  // bytes
    bool open_ = false, fresh_ = false;
    bool shifted_ = false;  // the next letter is not in the case that its place suggests
};

}  // namespace berm
