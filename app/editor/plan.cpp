// What is where on the plan, and what the mouse does there.
#include "app/editor/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/editor/stock.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/bulk.hpp"
#include "physics/world/world.hpp"

namespace berm {
namespace {

constexpr double kGrip = 0.6;  // how near the mouse must be, ems
constexpr double kSnap = 0.1;  // m

Vec2 turned(const Vec2& point, double angle) {
    return {point.x * std::cos(angle) - point.y * std::sin(angle),
            point.x * std::sin(angle) + point.y * std::cos(angle)};
}

std::vector<Vec2> rectangle(const Vec2& low, const Vec2& high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

std::vector<Vec2> circle(const Vec2& centre, double radius) {
    std::vector<Vec2> points(32);
    for (std::size_t k = 0; k < points.size(); ++k)
        points[k] = centre + turned({radius, 0}, static_cast<double>(k) * kPi / 16);
    return points;
}

std::vector<std::vector<Vec2>> partsFromAbove(const MachineModel& model, const MachineReading& reading) {
    const Bulk bulk(model);
    std::vector<std::vector<Vec2>> parts;
    for (const Bulk::Box& box : bulk.boxes()) {
        Vec2 low(kInfinity), high(-kInfinity);
        for (const Vec3& corner : box.corners(reading)) {
            const Vec2 own = turned(Vec2(corner - reading.position), -reading.heading);
            low = glm::min(low, own);
            high = glm::max(high, own);
        }
        parts.push_back(rectangle(low, high));
    }
    return parts;
}

}  // namespace

Vec2 SitePlan::middle() const {
    return glm::round(2.0 * middle_) / 2.0;
}

ImVec2 SitePlan::at(const Vec2& place) const {
    const Vec2 offset = scale_ * (place - middle_);
    return {box_.centre().x + static_cast<float>(offset.x), box_.centre().y - static_cast<float>(offset.y)};
}

Vec2 SitePlan::pixelOf(const Vec2& place) const {
    return Vec2(at(place).x, at(place).y) * static_cast<double>(em_);
}

void SitePlan::follow(const Scenario& scenario) {
    if (scenario.model == model_) return;
    const Model& model = *scenario.model;
    if (!model_ || model_->site->extent() != model.site->extent()) {
        middle_ = Vec2(model.origin) + model.site->extent() / 2.0;
        zoom_ = 1;
    }
    model_ = scenario.model;
    const World world(model_, 1);
    machines_.clear();
    for (std::size_t k = 0; k < model.machines.size(); ++k)
        machines_.push_back(partsFromAbove(*model.machines[k].model, world.readings().machines[k]));
}

bool SitePlan::layOut(Ui& ui, const Box& box, Manuscript& file, std::string& chosen) {
    const Canvas canvas = ui.canvas();
    follow(file.scenario());
    box_ = box;
    em_ = canvas.em();
    const Vec2 room = Vec2(box.width() - 2, box.height() - 2) / model_->site->extent();
    scale_ = zoom_ * std::max(std::min(room.x, room.y), 1e-6);
    const bool chose = obeyMouse(ui, file, chosen);

    drawGround(canvas);
    for (const std::string& thing : thingsOf(file)) {
        if (thing != chosen) drawThing(canvas, file, thing, false);
    }
    for (std::size_t k = 0; k < file.count(kStepList); ++k)
        drawThing(canvas, file, fmt::format("{}/{}", kStepList, k), false);
    if (!chosen.empty()) drawThing(canvas, file, chosen, true);
    return chose;
}

bool SitePlan::obeyMouse(const Ui& ui, Manuscript& file, std::string& chosen) {
    const UiInput& input = ui.input();
    if (!input.mouse) return false;
    const ImVec2 mouse(static_cast<float>(input.mouse->x) / em_, static_cast<float>(input.mouse->y) / em_);
    const Vec2 offset = Vec2(mouse.x - box_.centre().x, box_.centre().y - mouse.y) / scale_, place = middle_ + offset;
    const Vec2 low(model_->origin), high = low + model_->site->extent();
    if (box_.holds(mouse) && input.wheel != 0) {
        const double before = zoom_;
        zoom_ = std::clamp(zoom_ * std::pow(1.25, input.wheel), 1.0, std::max(glm::length(high - low) / 5, 1.0));
        middle_ = glm::clamp(place - offset * before / zoom_, low, high);
    }
    if (box_.holds(mouse) && input.mousePressed) {
        const std::string before = chosen;
        grab(file, place, chosen);
        return chosen != before;
    }
    if (!drag_) return false;

    const Vec2 shift = place - drag_->from;
    drag_->moved = drag_->moved || glm::length(shift) * scale_ > 0.25;
    if (drag_->points.empty()) middle_ = glm::clamp(middle_ - shift, low, high);
    for (std::size_t k = 0; drag_->moved && k < drag_->points.size(); ++k) {
        if (file.has(drag_->points[k]))
            file.setPoint(drag_->points[k], drag_->places[k] + kSnap * glm::round(shift / kSnap));
    }
    if (!input.mouseDown) drag_.reset();
    return false;
}

// A point of the chosen thing comes first, then any thing's point, then the body of the uppermost.
void SitePlan::grab(const Manuscript& file, const Vec2& place, std::string& chosen) {
    std::vector<std::string> things = thingsOf(file);
    for (std::size_t k = 0; k < file.count(kStepList); ++k) things.push_back(fmt::format("{}/{}", kStepList, k));
    if (!chosen.empty()) things.push_back(chosen);
    std::reverse(things.begin(), things.end());
    const double grip = kGrip / scale_;
    drag_ = Drag{place};
    const auto take = [&](const std::string& thing, std::vector<std::string> points) {
        chosen = thing;
        drag_->points = std::move(points);
        for (const std::string& point : drag_->points) drag_->places.push_back(file.point(point));
    };
    for (const std::string& thing : things) {
        for (const std::string& point : pointsOf(file, thing)) {
            if (glm::distance(file.point(point), place) < grip) return take(thing, {point});
        }
    }
    for (const std::string& thing : things) {
        for (const Outline& outline : thing.starts_with(kStepList) ? std::vector<Outline>() : bodyOf(file, thing)) {
            if (distanceOutside(outline, place) < grip / 2) return take(thing, pointsOf(file, thing));
        }
    }
}

// Polygons, and lines of two points.
std::vector<SitePlan::Outline> SitePlan::bodyOf(const Manuscript& file, const std::string& thing) const {
    std::vector<Outline> body;
    const std::string list = listOfThing(thing);
    const auto pointsIn = [&](const char* key) {
        Outline points(file.count(thing + key));
        for (std::size_t k = 0; k < points.size(); ++k) points[k] = file.point(fmt::format("{}{}/{}", thing, key, k));
        return points;
    };
    const Vec2 place = file.point(thing + "/at"), from = file.point(thing + "/from"), to = file.point(thing + "/to");
    const std::size_t number = std::stoul(thing.substr(list.size() + 1));
    if (list == "/machines" && number < machines_.size()) body = machines_[number];
    if (list == "/props" && file.has(thing + "/at")) {
        const double rock = file.number(thing + "/rock", 1);
        const Vec2 size(file.number(thing + "/pipe/length", file.number(thing + "/barrier", rock)),
                        file.number(thing + "/pipe/diameter", file.has(thing + "/barrier") ? 0.6 : 0.8 * rock));
        body = {rectangle(-size / 2.0, size / 2.0)};
    }
    for (Outline& part : body) {
        for (Vec2& corner : part) corner = place + turned(corner, radians(file.number(thing + "/heading_deg")));
    }

    if (list == "/design" && file.has(thing + "/file") && !file.has(thing + "/outline") &&
        number < model_->worksite.design.size()) {
        body.push_back(model_->worksite.design[number].outline);
        for (Vec2& corner : body.back()) corner += Vec2(model_->origin);
    }
    if (file.has(thing + "/width") && from != to) {
        const Vec2 side = turned(glm::normalize(to - from), kPi / 2) * file.number(thing + "/width") / 2.0;
        body.push_back({from - side, to - side, to + side, from + side});
    }
    if (list == "/worksite/lines") body.push_back({from, to});
    if (file.has(thing + "/radius")) body.push_back(circle(place, file.number(thing + "/radius")));
    if (list == kStepList && file.has(thing + "/at"))
        body.push_back(circle(place, file.number(thing + "/within", 0.5)));
    if (file.has(thing + "/volume")) body.push_back(circle(to, file.number(thing + "/within", 3)));
    for (const char* key : {"/outline", "/area"}) {
        if (file.count(thing + key) > 0) body.push_back(pointsIn(key));
    }
    for (const char* key : {"/route", "/path", "/line", "/via"}) {
        const Outline points = pointsIn(key);
        for (std::size_t k = 1; k < points.size(); ++k) body.push_back({points[k - 1], points[k]});
    }
    return body;
}

}  // namespace berm
