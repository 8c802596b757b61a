// The site from above, north up, on which things are picked and dragged.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/manuscript.hpp"
#include "app/ui/widgets.hpp"

namespace berm {

class SitePlan {
public:
    // Obeys the mouse, and draws. `chosen` is a thing's pointer, or empty. Returns whether the mouse chose anew.
    bool layOut(Ui& ui, const Box& box, Manuscript& file, std::string& chosen);

    Vec2 middle() const;  // in the scenario's coordinates, to the nearest half metre
    Vec2 pixelOf(const Vec2& place) const;

private:
    using Outline = std::vector<Vec2>;

    struct Drag {
        Vec2 from{0};                     // where it began
        std::vector<std::string> points;  // none for the plan itself
        std::vector<Vec2> places;         // where they were
        bool moved = false;
    };

    void follow(const Scenario& scenario);
    bool obeyMouse(const Ui& ui, Manuscript& file, std::string& chosen);
    void grab(const Manuscript& file, const Vec2& place, std::string& chosen);
    std::vector<Outline> bodyOf(const Manuscript& file, const std::string& thing) const;

    void drawGround(const Canvas& canvas) const;
    void drawThing(const Canvas& canvas, const Manuscript& file, const std::string& thing, bool chosen) const;
    ImVec2 at(const Vec2& place) const;

    std::shared_ptr<const Model> model_;
    std::vector<std::vector<Outline>> machines_;  // each one's parts from above, in its own axes
    Box box_;
    float em_ = 1;  // pixels
    Vec2 middle_{0};
    double zoom_ = 1;   // 1 fits the site
    double scale_ = 1;  // ems to a metre
    std::optional<Drag> drag_;
};

}  // namespace berm
