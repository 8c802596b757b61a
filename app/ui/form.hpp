// Rows of small widgets, denser than a page's, that share the Ui's focus. Lengths are in the ems of its panels.
#pragma once

#include <map>
#include <span>
#include <string>

#include "app/ui/widgets.hpp"

namespace berm {

// What a form keeps from one layout to the next.
struct FormMemory {
    std::string dragged;               // the slider that the mouse holds
    std::map<std::string, Box> boxes;  // of each widget by its words, in pixels; a slider's is its track
};

class Form {
public:
    // A slider moves among these values, which rise.
    struct Slider {
        std::string text, shown;
        std::span<const double> stops;
        double value = 0;
        double start = 0;  // it is marked on the track
    };

    // It fills `room` from the top. Rows are closer together if it is low.
    Form(Ui& ui, FormMemory& memory, const Box& room);

    // The widgets that follow stand this many to a row.
    void across(int count);
    void gap();

    bool button(const std::string& text, bool lit = false);
    bool tick(const std::string& text, bool on);
    std::optional<double> slider(const Slider& slider);  // the new value, if it was moved
    void figure(const std::string& text, const std::string& value, ImU32 colour = ink::kText);
    void note(const std::string& text);

    const Canvas& canvas() const { return canvas_; }
    Box next(float height);  // the room for a piece that the caller draws

private:
    Ui::Spot spot(const std::string& text, const Box& box);
    void write(const Box& box, float x, const std::string& text, ImU32 colour, float align) const;

    Ui& ui_;
    FormMemory& memory_;
    Canvas canvas_;
    Box room_;
    float row_, y_;
    int across_ = 1, filled_ = 0;
};

}  // namespace berm
