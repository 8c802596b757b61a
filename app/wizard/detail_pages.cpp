// The pages for one axis, one function and one device.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/wizard/controls_pages.hpp"
#include "app/wizard/device_report.hpp"
#include "app/wizard/diagram.hpp"

namespace berm {
namespace {

using Use = DeviceReading::Use;

constexpr std::array<const char*, kPadAxisNames.size()> kPadAxisLabels{"Pad, left sideways",  "Pad, left forward",
                                                                       "Pad, right sideways", "Pad, right forward",
                                                                       "Pad, left trigger",   "Pad, right trigger"};

// An axis whose response can be set, in a copy of the profile.
struct Tunable {
    std::string label;
    AxisResponse response;
    double travel = 0;  // before inversion
    bool bothWays = true, invertible = true;
    std::optional<std::size_t> device;  // none for a gamepad's
    std::size_t index = 0;              // among that device's setups, or in kPadAxisNames
};

std::string axisLabel(const ControlProfile& profile, std::size_t device, int axis) {
    for (const WizardStep& step : wizardSteps()) {
        const std::optional<Source>& source = profile.sourceOf(step.control);
        if (!source || source->device != device || source->kind != Source::Kind::axis || source->index != axis)
            continue;
        if (!onStick(step.control)) return std::string(step.part);
        return fmt::format("{}, {}", step.part, indexOf(step.control) % 4 == 0 ? "forward" : "sideways");
    }
    return fmt::format("Axis {}, {}", axis + 1, profile.nameOf(device));
}

// Forward and right count up on the graph, whichever way the device has them.
int upward(const ControlProfile& profile, std::size_t device, int axis) {
    using enum RigControl;
    for (const RigControl part : {leftForward, leftRight, rightForward, rightRight, wheelRight}) {
        if (profile.sourceOf(part) == Source{device, Source::Kind::axis, axis, -1}) return -1;
    }
    return 1;
}

std::vector<Tunable> tunablesOf(const ControlProfile& profile, const PadState& pad, double padDeadZone) {
    std::vector<Tunable> list;
    for (std::size_t place = 0; place < profile.devices.size(); ++place) {
        for (std::size_t k = 0; k < profile.devices[place].axes.size(); ++k) {
            AxisSetup setup = profile.devices[place].axes[k];
            list.push_back(
                {axisLabel(profile, place, setup.axis), setup.response, 0, setup.onlyWay() == 0, true, place, k});
            setup.response.inverted = false;
            for (const DeviceReading& device : pad.devices) {
                if (device.use != Use::rig || device.place != place || setup.axis >= std::ssize(device.axes)) continue;
                const double travel = device.unread[setup.axis] ? 0 : setup.travel(device.axes[setup.axis]);
                list.back().travel =
                    setup.onlyWay() == 0 ? upward(profile, place, setup.axis) * travel : std::abs(travel);
            }
        }
    }
    const auto isGamepad = [](const DeviceReading& device) { return device.use == Use::gamepad; };
    if (!list.empty() && std::none_of(pad.devices.begin(), pad.devices.end(), isGamepad)) return list;
    const std::size_t first = list.size();
    for (std::size_t k = 0; k < kPadAxisNames.size(); ++k) {
        const AxisResponse response = profile.padAxes[k].value_or(AxisResponse{.deadZone = padDeadZone});
        list.push_back({kPadAxisLabels[k], response, 0, k < 4, k < 4, std::nullopt, k});
    }
    constexpr std::array<double, 10> kSigns{1, -1, -1, 1, 1, -1, -1, 1, 1, 1};  // forward and right count up
    for (std::size_t k = 0; k < kSigns.size(); ++k) {
        list[first + padAxisOf(static_cast<PadControl>(k)).value_or(0)].travel += kSigns[k] * pad.travel[k];
    }
    return list;
}

// Whether a page can still be worked while one stick is being tried.
bool hasOtherMeans(const PadState& pad) {
    const bool twoSticks = pad.profile && pad.profile->sourceOf(RigControl::leftForward) &&
                           pad.profile->sourceOf(RigControl::rightForward);
    return twoSticks || std::any_of(pad.devices.begin(), pad.devices.end(), [](const DeviceReading& device) {
               return device.use == Use::gamepad || !device.hats.empty();
           });
}

std::string controlsOf(const Binding& binding) {
    const std::string key = binding.keys.empty() ? "" : nameOf(binding.keys.front()), pad = padLabel(binding);
    if (key.empty() || pad.empty()) return binding.bound() ? key + pad : "none";
    return key + ", " + pad;
}

// Every axis as a bar, and every button and hat as a lamp.
void drawRaw(const Ui& ui, const Box& box, const DeviceReading& device, const PadState& pad) {
    const Canvas text = ui.canvas(), small = text.in(*ui.fonts().panel);
    text.rounded(box, IM_COL32(33, 39, 48, 240), 0.35F);
    const Box room = box.grown(-0.9F);
    const float middle = room.from.x + 3.4F + 0.17F * room.width(), half = 0.17F * room.width();
    text.text(room.from, text.shortened(device.name, room.width()));
    float y = room.from.y + 1.9F;
    for (int k = 0; k < std::ssize(device.axes) && y + 1 < room.to.y; ++k, y += 1.3F) {
        const float start = middle + half + 0.7F;
        small.text({room.from.x, y}, fmt::format("Axis {}", k + 1), ink::kDim);
        text.box({middle - half, y + 0.2F}, {middle + half, y + 0.65F}, ink::kFaint);
        text.box({middle, y + 0.2F}, {middle + half * static_cast<float>(device.axes[k]), y + 0.65F}, ink::kPad);
        small.text({start, y}, small.shortened(usesOf(device, Source::Kind::axis, k, pad), room.to.x - start));
    }
    ImVec2 at{room.from.x, y + 0.6F};
    const auto lamp = [&](const std::string& name, bool lit) {
        const float width = std::max(1.7F, small.width(name) + 0.8F);
        if (at.x + width > room.to.x) at = {room.from.x, at.y + 1.7F};
        if (at.y + 1.4F > room.to.y) return;
        text.rounded({at, {at.x + width, at.y + 1.4F}}, lit ? ink::kPad : ink::kFaint, 0.3F);
        small.text({at.x + width / 2, at.y + 0.3F}, name, lit ? ink::kOnKey : ink::kText, kCentre);
        at.x += width + 0.3F;
    };
    for (std::size_t k = 0; k < device.buttons.size(); ++k) lamp(std::to_string(k + 1), device.buttons[k] != 0);
    for (std::size_t k = 0; k < device.hats.size(); ++k) lamp(fmt::format("Hat {}", k + 1), device.hats[k] != 0);
}

}  // namespace

void ControlsPages::drawResponsePage(const Frame& frame) {
    Ui& ui = frame.ui;
    std::vector<Tunable> list = tunablesOf(*profile_, frame.pad, bindings_.deadZone);
    axis_ = std::min(axis_, list.size() - 1);
    if (std::abs(list[axis_].travel) > 0.5 && list[axis_].bothWays && hasOtherMeans(frame.pad) &&
        frame.pad.pressed.empty()) {
        muteDevices(ui);
    }
    const Box picture =
        split(ui, ui.page("controls/response", "Dead zones and curves", "Move the axis to see what the machine gets."));
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const Tunable& tunable : list) names.push_back(tunable.label);
    ui.choice("Axis", axis_, names);
    const Tunable& axis = list[axis_];
    AxisResponse response = axis.response;
    ui.slider("Dead zone", response.deadZone, 0, 0.5, 0.01, fmt::format("{:.0f} %", 100 * response.deadZone));
    ui.slider("Curve", response.curve, -1, 1, 0.1, fmt::format("{:+.0f} %", 100 * response.curve));
    if (axis.invertible) ui.toggle("Inverted", response.inverted);
    if (ui.button("Reset this axis"))
        response = axis.device ? AxisResponse{} : AxisResponse{.deadZone = bindings_.deadZone};
    if (ui.button("Done")) page_ = Page::main;
    ui.space(0.6F);
    ui.paragraph("Widen the dead zone if a worn stick creeps. A curve above 0 gives finer control near rest.");
    drawResponse(ui, picture, response, axis.travel, axis.bothWays);
    leaveOnBack(ui);
    if (response == axis.response) return;
    ControlProfile profile = *profile_;
    if (axis.device) {
        profile.devices[*axis.device].axes[axis.index].response = response;
    } else {
        profile.padAxes[axis.index] = response;
    }
    change(std::move(profile));
}

void ControlsPages::drawFunctions(const Frame& frame) {
    if (rebinder_) return drawRebinder(frame, *rebinder_);
    Ui& ui = frame.ui;
    const Box picture =
        split(ui, ui.page("controls/functions", "Change one control",
                          "Choose a function, then press the key or button, or move the axis, for it."));
    chooseMachine(ui);
    if (ui.button("Undo all such changes", std::to_string(profile_->rebindings.size())) &&
        !profile_->rebindings.empty()) {
        Draft draft(*profile_, frame.pad.devices);
        draft.profile.rebindings.clear();
        draft.tidy();
        change(draft);
    }
    Layout layout = applyProfile(bindings_.layouts[machine_], bindings_, *profile_);
    std::optional<Function::Kind> kind;
    for (const Function& function : functionsOf(layout)) {
        constexpr std::array<const char*, 3> kHeads{"This machine's levers", "Switches, on every machine", "Berm"};
        if (std::exchange(kind, function.kind) != function.kind)
            ui.label(kHeads[static_cast<std::size_t>(function.kind)]);
        if (ui.button(function.label, controlsOf(*function.binding))) rebinder_ = std::make_unique<Rebinder>(function);
    }
    drawDiagram(frame, frame.pad, picture, std::nullopt);
    leaveOnBack(ui);
}

void ControlsPages::drawRebinder(const Frame& frame, Rebinder& rebinder) {
    Ui& ui = frame.ui;
    muteDevices(ui);
    const Box picture = split(ui, ui.page("controls/rebind", rebinder.label(), "Whatever had that control loses it."));
    const Catcher::Phase phase = rebinder.catcher().phase();
    ui.paragraph(phase == Catcher::Phase::waiting ? "Press the key or button, or move the axis all the way."
                 : phase == Catcher::Phase::again ? "Once more."
                                                  : "Now let it go.",
                 ink::kAccent);
    const std::optional<Draft> draft = rebinder.update(*profile_, frame.pad, frame.keys, frame.elapsed);
    const bool cancel = ui.button("Cancel", fmt::format("by itself in {:.0f} s", std::max(0.0, rebinder.timeLeft())));
    drawDiagram(frame, frame.pad, picture, std::nullopt);
    ui.hints({{"Esc", "", "Cancel"}});
    if (draft) change(*draft);
    if (ui.back() || cancel || draft || rebinder.timeLeft() <= 0) rebinder_.reset();
}

void ControlsPages::drawDevices(const Frame& frame) {
    Ui& ui = frame.ui;
    const std::vector<DeviceReading>& all = frame.pad.devices;
    const Box picture =
        split(ui, ui.page("controls/devices", "Devices", "Every axis and button, as the device gives it."));
    device_ = std::min(device_, std::max<std::size_t>(all.size(), 1) - 1);
    for (std::size_t k = 0; k < all.size(); ++k) {
        ui.button(all[k].name, useOf(all[k], frame.pad));
        if (ui.focused()) device_ = k;
        bool raw = all[k].use == Use::rig;
        if (!all[k].gamepad || all[k].use == Use::waiting) continue;
        const bool changed = ui.toggle("It is not a gamepad", raw);
        if (ui.focused()) device_ = k;
        if (!changed) continue;
        Draft draft(*profile_, all);
        const std::size_t place = draft.claim(all[k]);
        if (!raw) draft.release(place);
        change(draft);
    }
    if (all.empty()) ui.paragraph("No controller is plugged in. The keyboard works every lever.");
    ui.space(0.6F);
    if (profile_->devices.size() > 1 && ui.button("The hands are swapped: ask again")) devices_.askAgain();
    if (ui.button("Done")) page_ = Page::main;
    if (!all.empty()) drawRaw(ui, picture, all[device_], frame.pad);
    leaveOnBack(ui);
}

}  // namespace berm
