// The instructor's panel: the live score, and the means to step in. It needs no window.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/ui/form.hpp"
#include "app/ui/status.hpp"
#include "app/ui/text_field.hpp"
#include "physics/world/model.hpp"
#include "physics/world/weather.hpp"

namespace berm {

struct InstructorNews {
    const PlayStatus& status;  // it has no score outside an exercise
    const Model& model;
    std::string trainee;
    View view = View::chase;  // of the picture behind the panel
    Weather weather;
    bool ownWindow = false;
    bool over = false;  // the attempt has ended, or nobody is in the seat
};

struct InstructorOrders {
    bool close = false;
    bool moveWindow = false;  // into one of its own, or back
    std::optional<bool> paused;
    std::optional<View> view;
    std::optional<Weather> weather;
    std::optional<Hazard> hazard;
    std::optional<std::string> comment;
};

class InstructorPanel {
public:
    // Between Ui::begin and Ui::end. It covers the two sides of the screen, and leaves the work in view between them.
    InstructorOrders layOut(Ui& ui, const InstructorNews& news);

    // Text is being typed, so letters, Space and Backspace should work nothing else.
    bool typing() const { return prompt_.isOpen(); }

    const FormMemory& memory() const { return memory_; }

private:
    void layOutControls(Form& form, const InstructorNews& news, InstructorOrders& orders);
    void layOutHazards(Form& form, const InstructorNews& news, InstructorOrders& orders);
    void remember(const InstructorNews& news, std::string deed);

    FormMemory memory_;
    TextPrompt prompt_;
    std::vector<std::string> deeds_;  // what the instructor has done, the newest last
    double lastTime_ = 0;             // s
};

}  // namespace berm
