#include "app/guidance/diagram_pane.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "physics/core/plane.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr ImU32 kBackdrop = IM_COL32(12, 15, 20, 255);

bool isRunningGear(const Bulk::Box& box, const MachineModel& model) {
    const auto fits = [&](const auto& gear) { return box.half.y == gear.width / 2 && box.half.z == gear.radius; };
    return std::any_of(model.tracks.begin(), model.tracks.end(), fits) ||
           std::any_of(model.tyres.begin(), model.tyres.end(), fits);
}

}  // namespace

ImU32 inkOf(const glm::vec3& colour, float opacity) {
    return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, opacity});
}

DiagramPane::DiagramPane(const Canvas& canvas, const Box& box, const Vec3& centre, const Vec3& right, const Vec3& up)
    : canvas_(canvas), box_(box), centre_(centre), right_(right), up_(up) {
    canvas.box(box.from, box.to, kBackdrop);
    canvas.list().PushClipRect(canvas.wholePixel(box.from), canvas.wholePixel(box.to), true);
}

DiagramPane::~DiagramPane() {
    canvas_.list().PopClipRect();
}

ImVec2 DiagramPane::place(const Vec3& point) const {
    return {box_.centre().x + static_cast<float>(glm::dot(point - centre_, right_)),
            box_.centre().y - static_cast<float>(glm::dot(point - centre_, up_))};
}

void DiagramPane::line(const Vec3& from, const Vec3& to, ImU32 colour, float thickness) const {
    path(std::array{from, to}, colour, thickness);
}

void DiagramPane::path(std::span<const Vec3> points, ImU32 colour, float thickness) const {
    for (const Vec3& point : points) canvas_.list().PathLineToMergeDuplicate(canvas_.pixel(place(point)));
    canvas_.list().PathStroke(colour, 0, std::max(1.0F, thickness * canvas_.em()));
}

void DiagramPane::quad(const std::array<Vec3, 4>& corners, ImU32 colour) const {
    const auto at = [&](std::size_t k) { return canvas_.pixel(place(corners[k])); };
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    canvas_.list().PrimReserve(6, 4);
    canvas_.list().PrimQuadUV(at(0), at(1), at(2), at(3), white, white, white, white, colour);
}

void DiagramPane::hull(std::span<const Vec3> points, ImU32 fill, ImU32 outline) const {
    std::vector<Vec2> pixels;
    pixels.reserve(points.size());
    for (const Vec3& point : points) {
        const ImVec2 pixel = canvas_.pixel(place(point));
        pixels.emplace_back(std::round(4 * pixel.x) / 4, std::round(4 * pixel.y) / 4);  // so that twins are one
    }
    std::vector<ImVec2> corners;  // clockwise, since y runs down
    for (const Vec2& corner : planeHull(std::move(pixels)))
        corners.emplace_back(static_cast<float>(corner.x), static_cast<float>(corner.y));
    canvas_.list().AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), fill);
    canvas_.list().AddPolyline(corners.data(), static_cast<int>(corners.size()), outline, ImDrawFlags_Closed, 1);
}

// Each body is one shape, and so is each track or tyre.
void DiagramPane::machine(const MachineModel& model, const Bulk& bulk, const MachineReading& reading,
                          float opacity) const {
    constexpr glm::vec3 kPaint{0.98, 0.78, 0.2}, kGear{0.12, 0.13, 0.14}, kGlass{0.3, 0.4, 0.48};
    std::vector<std::vector<Vec3>> bodies(reading.parts.size());
    const ImU32 outline = inkOf({0.05, 0.05, 0.05}, opacity);
    for (const Bulk::Box& box : bulk.boxes()) {
        const std::array<Vec3, 8> corners = box.corners(reading);
        if (isRunningGear(box, model)) {
            hull(corners, inkOf(kGear, opacity), inkOf({0.7, 0.72, 0.75}, opacity));
        } else if (!box.tool && box.half != bulk.cab().half) {
            bodies[box.body].insert(bodies[box.body].end(), corners.begin(), corners.end());
        }
    }
    for (const std::vector<Vec3>& body : bodies) {
        if (!body.empty()) hull(body, inkOf(kPaint, opacity), outline);
    }
    hull(bulk.cab().corners(reading), inkOf(kGlass, opacity), outline);
}

void DiagramPane::caption(ImVec2 at, const std::string& text, ImU32 colour, float align) const {
    const float width = canvas_.width(text), left = at.x - align * width;
    canvas_.rounded(Box{{left, at.y}, {left + width, at.y + 1}}.grown(0.15F), IM_COL32(12, 15, 20, 190), 0.2F);
    canvas_.text({left, at.y}, text, colour);
}

void DiagramPane::scaleBar(double unit, const std::string& unitName) const {
    constexpr double kLongest = 3.6;  // ems
    const double ems = unit * glm::length(right_), most = kLongest / ems;
    const double power = std::pow(10, std::floor(std::log10(most)));
    const double count = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    const std::string label = fmt::format("{:g} {}", count, unitName);
    const float left = box_.from.x + 0.4F, right = left + static_cast<float>(count * ems), y = box_.to.y - 0.5F;
    canvas_.box({left, y - 0.12F}, {right, y}, ink::kText);
    for (const float x : {left, right - 0.1F}) canvas_.box({x, y - 0.45F}, {x + 0.1F, y}, ink::kText);
    caption({right + 0.4F, y - 0.75F}, label, ink::kText);
}

}  // namespace berm
