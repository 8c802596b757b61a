// One view of the display: a box on a card, into which the world is drawn flat. It clips all drawing while it lasts.
#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "app/ui/canvas.hpp"
#include "physics/worksite/bulk.hpp"

namespace berm {

ImU32 inkOf(const glm::vec3& colour, float opacity = 1);

class DiagramPane {
public:
    // `centre` is in the middle of the box. A step along `right` or `up`, dotted with it, gives ems.
    DiagramPane(const Canvas& canvas, const Box& box, const Vec3& centre, const Vec3& right, const Vec3& up);
    ~DiagramPane();
    DiagramPane(const DiagramPane&) = delete;
    DiagramPane& operator=(const DiagramPane&) = delete;

    ImVec2 place(const Vec3& point) const;  // on the canvas

    void line(const Vec3& from, const Vec3& to, ImU32 colour, float thickness) const;
    void path(std::span<const Vec3> points, ImU32 colour, float thickness) const;

    // With hard edges, so that neighbours meet with no seam.
    void quad(const std::array<Vec3, 4>& corners, ImU32 colour) const;

    // Fills the convex hull of the points, and outlines it.
    void hull(std::span<const Vec3> points, ImU32 fill, ImU32 outline) const;

    // All but its tools, from the ground up.
    void machine(const MachineModel& model, const Bulk& bulk, const MachineReading& reading, float opacity) const;

    // On a dark ground. `at` is on the canvas.
    void caption(ImVec2 at, const std::string& text, ImU32 colour, float align = kLeft) const;

    // In the bottom left corner, a round number of units long.
    void scaleBar(double unit, const std::string& unitName) const;

private:
    Canvas canvas_;
    Box box_;
    Vec3 centre_, right_, up_;
};

}  // namespace berm
