// How the plan looks.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/editor/plan.hpp"
#include "app/editor/stock.hpp"

namespace berm {
namespace {

struct Look {
    ImU32 colour = ink::kText;
    bool filled = false;
    float line = 0.08F;  // ems
    float dot = 0;       // the radius of its points, ems
    std::string label;
};

ImU32 colourNamed(const std::string& name) {
    if (name == "power" || name == "red") return IM_COL32(240, 70, 60, 255);
    if (name == "gas" || name == "yellow") return IM_COL32(255, 220, 40, 255);
    if (name == "water" || name == "blue") return IM_COL32(70, 140, 255, 255);
    if (name == "telecom" || name == "orange") return IM_COL32(255, 135, 30, 255);
    if (name == "sewer" || name == "green") return IM_COL32(60, 200, 90, 255);
    if (name == "purple") return IM_COL32(170, 100, 225, 255);
    return name == "pink" ? IM_COL32(255, 110, 180, 255) : ink::kText;
}

Look lookOf(const Manuscript& file, const std::string& thing) {
    const std::string list = listOfThing(thing);
    if (list == "/machines") return {IM_COL32(240, 180, 30, 150), true};
    if (list == "/props") return {IM_COL32(200, 200, 196, 220), true};
    if (list == "/design" && file.has(thing + "/file")) return {ink::kPad, false, 0.12F, 0, file.text(thing + "/name")};
    if (list == "/design")
        return {ink::kPad, false, 0.12F, 0,
                fmt::format("{}, {:g} m", file.text(thing + "/name"), file.number(thing + "/level"))};
    if (list == "/terrain/shapes") return {IM_COL32(255, 255, 255, 70)};
    if (list == "/worksite/services")
        return {colourNamed(file.text(thing + "/kind")), false, 0.2F, 0, file.text(thing + "/kind")};
    if (list == "/worksite/paint") return {colourNamed(file.text(thing + "/colour"))};
    if (list == "/worksite/lines")
        return {ink::kWarning, false, 0.08F, 0.25F, fmt::format("{:g} kV", file.number(thing + "/kilovolts", 20))};
    if (list == "/worksite/cones") return {colourNamed("orange"), false, 0, 0.2F};
    if (list == "/worksite/stakes") return {colourNamed("pink"), false, 0, 0.15F};
    if (list == "/worksite/people") return {IM_COL32(215, 255, 60, 255), false, 0.05F, 0.25F};
    return {ink::kGood, false, 0.07F, 0.15F, std::to_string(std::stoi(thing.substr(list.size() + 1)) + 1)};
}

glm::ivec2 sampleAt(const Site& site, const Vec2& at) {
    return {glm::round(glm::clamp(at, Vec2(0), site.extent()) / site.cell)};
}

// Nothing of wide ground is fetched for it.
double heightOnPlan(const Site& site, const Vec2& at) {
    const glm::ivec2 sample = sampleAt(site, at);
    return site.wide ? site.roughHeight(sample.x, sample.y) : startingHeight(site, at);
}

// Lit from the north-west, and paler as it rises above `base`.
Vec3 groundColour(const Site& site, const Vec2& at, double span, double base) {
    const double facing =
        (heightOnPlan(site, at + Vec2(span, -span) / 2.0) - heightOnPlan(site, at + Vec2(-span, span) / 2.0)) / span;
    return Vec3(92, 78, 60) * (1 + 0.3 * std::tanh(facing) + 0.3 * std::tanh((heightOnPlan(site, at) - base) / 2));
}

// Grey in the survey's gaps. A design from a file is red where it cuts, blue where it fills, and else green.
Vec3 tinted(const Vec3& colour, const Model& model, const Vec2& at) {
    const Site& site = *model.site;
    const glm::ivec2 sample = sampleAt(site, at);
    if (site.gaps && site.gaps->roughlyMissing(sample.x, sample.y)) return glm::mix(colour, Vec3(62, 66, 72), 0.7);
    Vec3 tint = colour;
    for (const Earthwork& work : model.worksite.design) {
        const std::optional<double> height = work.surface ? work.heightAt(at, 0) : std::nullopt;
        if (!height) continue;
        const double above = heightOnPlan(site, at) - *height;
        tint = glm::mix(Vec3(90, 170, 100), above > 0 ? Vec3(235, 80, 50) : Vec3(60, 120, 240),
                        std::min(std::abs(above) / 0.2, 1.0));
    }
    return glm::mix(colour, tint, 0.45);
}

ImU32 inkOf(const Vec3& colour) {
    const glm::ivec3 whole(colour);
    return IM_COL32(whole.r, whole.g, whole.b, 255);
}

}  // namespace

void SitePlan::drawGround(const Canvas& canvas) const {
    constexpr int kAcross = 90;
    const Site& site = *model_->site;
    const Vec2 origin(model_->origin), half = Vec2(box_.width(), box_.height()) / (2 * scale_);
    const Vec2 low = glm::max(middle_ - half, origin), high = glm::min(middle_ + half, origin + site.extent());
    const auto fill = [&](const Vec2& from, const Vec2& to, ImU32 colour) {
        canvas.box(at({from.x, to.y}), at({to.x, from.y}), colour);
    };
    canvas.box(box_.from, box_.to, IM_COL32(24, 28, 34, 255));
    const ImU32 level = inkOf(groundColour(Site(), Vec2(0), 1, 0));
    fill(low, high, level);
    const double span = std::max(high.x - low.x, high.y - low.y) / kAcross;
    const double base = heightOnPlan(site, Vec2(0));
    for (int k = 0; k < kAcross * kAcross; ++k) {
        const Vec2 corner = low + span * Vec2(glm::ivec2(k % kAcross, k / kAcross));
        if (corner.x >= high.x || corner.y >= high.y) continue;
        const Vec2 place = corner + span / 2 - origin;
        const ImU32 colour = inkOf(tinted(groundColour(site, place, span, base), *model_, place));
        if (colour != level) fill(corner, glm::min(corner + span, high), colour);
    }

    // The finest of 1, 5, 10, 50 m and so on that leaves room for its figures.
    double pitch = 1;
    const double figures = std::max(3.0, 0.7 * std::log10(std::abs(high.x) + 1));  // ems
    for (int k = 0; pitch * scale_ < figures; ++k) pitch *= k % 2 == 0 ? 5 : 2;
    const glm::ivec2 first(glm::ceil(low / pitch)), last(glm::floor(high / pitch));
    for (int k = first.x; k <= last.x; ++k) {
        const ImVec2 foot = at({k * pitch, low.y});
        canvas.line(foot, at({k * pitch, high.y}), IM_COL32(255, 255, 255, 22), 0.05F);
        if (k * pitch < high.x - pitch / 2)
            canvas.text({foot.x + 0.15F, foot.y - 1.1F}, fmt::format("{:.0f}", k * pitch),
                        IM_COL32(255, 255, 255, 110));
    }
    for (int k = first.y; k <= last.y; ++k) {
        const ImVec2 foot = at({low.x, k * pitch});
        canvas.line(foot, at({high.x, k * pitch}), IM_COL32(255, 255, 255, 22), 0.05F);
        if (k * pitch > low.y + pitch / 2)
            canvas.text({foot.x + 0.15F, foot.y}, fmt::format("{:.0f}", k * pitch), IM_COL32(255, 255, 255, 110));
    }
}

void SitePlan::drawThing(const Canvas& canvas, const Manuscript& file, const std::string& thing, bool chosen) const {
    const Look look = lookOf(file, thing);
    for (const Outline& outline : bodyOf(file, thing)) {
        std::vector<ImVec2> corners(outline.size());
        std::transform(outline.rbegin(), outline.rend(), corners.begin(), [&](const Vec2& point) { return at(point); });
        if (look.filled) canvas.polygon(corners, look.colour);
        for (std::size_t k = 0; !look.filled && k < (corners.size() == 2 ? 1 : corners.size()); ++k)
            canvas.line(corners[k], corners[(k + 1) % corners.size()], look.colour, look.line + (chosen ? 0.06F : 0));
    }
    const std::vector<std::string> points = pointsOf(file, thing);
    for (const std::string& point : points) {
        const ImVec2 place = at(file.point(point));
        if (look.dot > 0) canvas.disc(place, look.dot, look.colour);
        if (!chosen) continue;
        canvas.disc(place, 0.36F, ink::kOnKey);
        canvas.disc(place, 0.26F, ink::kAccent);
        const std::string key = point.substr(std::min(thing.size() + 1, point.size()));
        if (key.ends_with("from") || key.ends_with("to"))
            canvas.text({place.x, place.y + 0.4F}, key, ink::kAccent, kCentre);
    }
    if (points.empty() || (!chosen && !thing.starts_with("/worksite"))) return;
    const ImVec2 first = at(file.point(points.front()));
    canvas.text({first.x + 0.5F, first.y - 1.3F}, look.label, look.colour);
}

}  // namespace berm
