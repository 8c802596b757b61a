// The exercise editor: a plan of the site, and a sheet beside it. It needs no window, and covers the whole screen.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "app/scenario/scenario.hpp"
#include "app/ui/widgets.hpp"

namespace berm {

struct EditorOrders {
    bool close = false;
    bool saved = false;  // the course has changed

    // Play it as it stands, and then come back. Such a trial is no attempt of any trainee's.
    std::optional<Scenario> trial;
    bool demonstrate = false;  // by the demo operator
};

class Editor {
public:
    // Exercises are saved in the user's data folder. With none, they can only be tried.
    explicit Editor(std::filesystem::path dataFolder);
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    // Between Ui::begin and Ui::end. It shows its own messages, and does not throw.
    EditorOrders layOut(Ui& ui);

    // Where the plan last showed a place of the site, in pixels.
    Vec2 pixelOf(const Vec2& place) const;

private:
    class Desk;
    std::unique_ptr<Desk> desk_;
};

}  // namespace berm
