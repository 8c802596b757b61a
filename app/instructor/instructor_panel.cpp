#include "app/instructor/instructor_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/files/wording.hpp"
#include "app/instructor/score_card.hpp"
#include "app/scenario/weather_reader.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr float kWidth = 19, kEdge = 0.5F;  // in the ems of panels
constexpr std::size_t kLongestComment = 500, kDeedsShown = 3;

std::vector<int> leversWithHoses(const MachineModel& machine) {
    std::vector<int> levers;
    for (const Actuator& actuator : machine.actuators) {
        if (actuator.kind == Actuator::Kind::cylinder && !actuator.twin) levers.push_back(actuator.lever);
    }
    return levers;
}

void heading(Form& form, const std::string& text) {
    form.across(1);
    form.gap();
    form.canvas().text(form.next(Canvas::kLine).from, text, ink::kAccent);
}

}  // namespace

InstructorOrders InstructorPanel::layOut(Ui& ui, const InstructorNews& news) {
    InstructorOrders orders;
    if (std::exchange(lastTime_, news.status.gauges.time) > news.status.gauges.time) deeds_.clear();  // a new attempt
    if (prompt_.isOpen()) {
        if (prompt_.draw(ui) && prompt_.text().find_first_not_of(' ') != std::string::npos) {
            orders.comment = prompt_.text();
            remember(news, ui.atlas().legible('"' + prompt_.text() + '"'));
        }
        return orders;
    }

    ui.barePage("instructor");
    const ImVec2 size = ui.panelSize();
    const float width = std::min(kWidth, size.x / 2 - 2 * kEdge), scale = ui.size().x / size.x;
    const Box controls{{size.x - kEdge - width, kEdge}, {size.x - kEdge, size.y - kEdge}};
    ui.cover({{controls.from.x * scale, 0}, ui.size()});
    if (news.status.score)
        drawScoreCard(ui, {{kEdge, kEdge}, {kEdge + width, size.y - kEdge}}, *news.status.score, news.over);

    ui.panelCanvas().rounded(controls, IM_COL32(13, 16, 21, 228), 0.4F);
    Form form(ui, memory_, controls.grown(-Canvas::kPadding));
    const std::string title = news.trainee.empty() ? "Instructor" : "Instructor: " + ui.atlas().legible(news.trainee);
    form.canvas().text(form.next(Canvas::kLine).from, form.canvas().shortened(title, width - 2), ink::kText);
    layOutControls(form, news, orders);
    layOutHazards(form, news, orders);
    form.across(1);
    form.gap();
    for (const std::string& deed : deeds_) {
        const Box line = form.next(Canvas::kLine);
        if (line.to.y < controls.to.y)
            form.canvas().text(line.from, form.canvas().shortened(deed, line.width()), ink::kDim);
    }
    orders.close = orders.close || (!news.ownWindow && ui.back());
    return orders;
}

void InstructorPanel::layOutControls(Form& form, const InstructorNews& news, InstructorOrders& orders) {
    form.across(2);
    if (form.button(news.status.paused ? "Resume" : "Pause", news.status.paused)) orders.paused = !news.status.paused;
    if (form.button("Comment")) {
        prompt_.open("Comment", "", "It is kept with the attempt, and marked on its timeline.", kLongestComment);
    }
    orders.moveWindow = form.button(news.ownWindow ? "Main window" : "Own window");
    orders.close = form.button("Close");

    heading(form, "View");
    form.across(3);
    for (const View view : kViews) {
        if (form.button(capitalised(viewName(view)), view == news.view)) orders.view = view;
    }
    heading(form, "Weather");
    form.across(3);
    for (const NamedWeather& named : namedWeathers()) {
        if (!form.button(capitalised(named.name), named.weather == news.weather)) continue;
        orders.weather = named.weather;
        remember(news, "Weather: " + std::string(named.name));
    }
}

void InstructorPanel::layOutHazards(Form& form, const InstructorNews& news, InstructorOrders& orders) {
    const std::size_t seat = news.status.seat;
    if (news.over || seat >= news.model.machines.size()) return;
    const auto offer = [&](const std::string& text, Hazard::Kind kind, int lever) {
        if (!form.button(text)) return;
        orders.hazard = {kind, seat, lever};
        remember(news, text);
    };
    heading(form, "Hazards");
    offer("Somebody walks in", Hazard::Kind::person, 0);
    offer("A wall gives way", Hazard::Kind::wall, 0);
    const MachineModel& machine = *news.model.machines[seat].model;
    form.across(2);
    for (const int lever : leversWithHoses(machine))
        offer(capitalised(machine.levers[lever]) + " hose fails", Hazard::Kind::hose, lever);
}

void InstructorPanel::remember(const InstructorNews& news, std::string deed) {
    deeds_.push_back(clockText(news.status.gauges.time) + "  " + std::move(deed));
    if (deeds_.size() > kDeedsShown) deeds_.erase(deeds_.begin());
}

}  // namespace berm
