#include "app/ui/controls_key.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace berm {
namespace {

constexpr float kHandWidth = 15.5F, kStickHeight = 8.8F, kLeverHeight = 2.9F, kSpace = 0.35F;

struct Hand {
    const char* name;
    std::array<PadControl, 4> stick;  // forward, back, left, right
    float side;                       // kLeft or kRight
};

constexpr std::array<Hand, 2> kHands{
    {{"Left hand", {PadControl::leftForward, PadControl::leftBack, PadControl::leftLeft, PadControl::leftRight}, kLeft},
     {"Right hand",
      {PadControl::rightForward, PadControl::rightBack, PadControl::rightLeft, PadControl::rightRight},
      kRight}}};

// One way of pushing a stick.
struct Push {
    const Binding* binding = nullptr;
    double travel = 0;  // 0..1
};

bool onStick(const AxisBinding& axis, const Hand& hand) {
    return std::find(hand.stick.begin(), hand.stick.end(), axis.plus.pad) != hand.stick.end();
}

// The axes that are on neither stick, shared between the hands as the shoulder buttons are.
std::vector<std::size_t> leversOf(const Hand& hand, const Bindings& bindings) {
    std::vector<std::size_t> levers;
    for (std::size_t k = 0; k < bindings.axes.size(); ++k) {
        const AxisBinding& axis = bindings.axes[k];
        if (onStick(axis, kHands[0]) || onStick(axis, kHands[1])) continue;
        const bool left = axis.plus.pad == PadControl::leftTrigger || axis.plus.pad == PadControl::leftBumper;
        if (left == (hand.side == kLeft)) levers.push_back(k);
    }
    return levers;
}

Push pushOf(const ControlsKey& key, PadControl control) {
    for (std::size_t k = 0; k < key.bindings.axes.size(); ++k) {
        const AxisBinding& axis = key.bindings.axes[k];
        if (axis.plus.pad == control) return {&axis.plus, std::max(0.0, key.status.levers[k])};
        if (axis.minus.pad == control) return {&axis.minus, std::max(0.0, -key.status.levers[k])};
    }
    return {};
}

void drawTitle(const Canvas& card, const Hand& hand, const Bindings& bindings) {
    std::string works;
    for (const AxisBinding& axis : bindings.axes) {
        if (onStick(axis, hand)) works += (works.empty() ? "" : ", ") + axis.label;
    }
    const float taken = card.text({0, 0}, hand.name + (bindings.pattern.empty() ? "" : ", " + bindings.pattern));
    card.text({kHandWidth, 0}, card.shortened(works, kHandWidth - taken - 1), ink::kDim, kRight);
}

void drawStick(const Canvas& card, const Hand& hand, const ControlsKey& key) {
    const ImVec2 centre{kHandWidth / 2, 4.95F};
    constexpr float kRadius = 1.6F, kThrow = 1.05F;
    card.disc(centre, kRadius, ink::kFaint);
    card.line({centre.x - kRadius, centre.y}, {centre.x + kRadius, centre.y}, ink::kFaint);
    card.line({centre.x, centre.y - kRadius}, {centre.x, centre.y + kRadius}, ink::kFaint);

    const std::array<ImVec2, 4> ways{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    ImVec2 knob{0, 0};
    for (std::size_t k = 0; k < ways.size(); ++k) {
        const Push push = pushOf(key, hand.stick[k]);
        if (push.binding == nullptr) continue;
        const ImVec2 way = ways[k];
        const auto travel = static_cast<float>(push.travel);
        knob = {knob.x + way.x * travel * kThrow, knob.y + way.y * travel * kThrow};

        const bool lit = push.travel > 0.02;
        const ImU32 colour = lit ? ink::kAccent : ink::kText;
        const ImVec2 at{centre.x + way.x * (kRadius + 0.95F), centre.y - 0.5F + way.y * (kRadius + 0.9F)};
        const float half = card.key(at, key.keyCap(*push.binding), kCentre, lit) / 2;
        if (way.x == 0) {
            card.text({at.x + half + kSpace, at.y}, push.binding->label, colour);
        } else {
            card.text({at.x - way.x * half, at.y + Canvas::kLine}, push.binding->label, colour,
                      way.x < 0 ? kRight : kLeft);
        }
    }
    card.disc({centre.x + knob.x, centre.y + knob.y}, 0.5F, ink::kAccent);
}

void drawLever(const Canvas& card, float y, std::size_t k, const ControlsKey& key) {
    const AxisBinding& axis = key.bindings.axes[k];
    const auto lever = static_cast<float>(key.status.levers[k]);
    constexpr float kHalfBar = 4.4F, kMiddle = kHandWidth - kHalfBar;
    card.text({0, y}, card.shortened(axis.label, kMiddle - kHalfBar - kSpace), ink::kDim);
    card.box({kMiddle - kHalfBar, y + 0.35F}, {kMiddle + kHalfBar, y + 0.7F}, ink::kFaint);
    card.box({kMiddle, y + 0.35F}, {kMiddle + kHalfBar * lever, y + 0.7F}, ink::kAccent);
    card.box({kMiddle - 0.06F, y + 0.15F}, {kMiddle + 0.06F, y + 0.9F}, ink::kDim);

    y += 1.45F;
    for (const float side : {kLeft, kRight}) {
        const Binding& binding = side == kLeft ? axis.minus : axis.plus;
        const float inward = side == kLeft ? 1 : -1;
        const bool lit = -inward * lever > 0.02F;
        float x = side * kHandWidth;
        x += inward * (card.key({x, y}, key.keyCap(binding), side, lit) + kSpace);
        x += inward * (card.padButton({x, y}, padLabel(binding), side) + kSpace);
        card.text({x, y}, binding.label, lit ? ink::kAccent : ink::kText, side);
    }
}

}  // namespace

std::string ControlsKey::keyCap(const Binding& binding) const {
    return binding.keys.empty() ? "" : keyCaps.at(binding.keys.front());
}

std::string ControlsKey::howTo(Action action) const {
    const Binding& binding = bindings.of(action);
    if (binding.keys.empty()) return padLabel(binding);
    if (status.padName.empty() || !binding.pad) return keyCap(binding);
    return fmt::format("{} or {}", keyCap(binding), padLabel(binding));
}

void ControlsKey::drawHands(const Canvas& screen, ImVec2 size) const {
    for (const Hand& hand : kHands) {
        const std::vector<std::size_t> levers = leversOf(hand, bindings);
        const float height = kStickHeight + kLeverHeight * static_cast<float>(levers.size()) - 0.4F;
        const float left = Canvas::kPadding + hand.side * (size.x - kHandWidth - 4 * Canvas::kPadding);
        const Canvas card = screen.card({left, size.y - height - 3 * Canvas::kPadding}, {kHandWidth, height});
        drawTitle(card, hand, bindings);
        drawStick(card, hand, *this);
        for (std::size_t row = 0; row < levers.size(); ++row) {
            drawLever(card, kStickHeight + kLeverHeight * static_cast<float>(row), levers[row], *this);
        }
    }
}

void ControlsKey::drawActions(const Canvas& screen, ImVec2 size) const {
    constexpr float kWidth = 12.5F, kRow = 1.45F, kKeyColumn = 7.6F, kPadColumn = 11;
    const float height = kRow * (kActionNames.size() + 4) + (bindings.hint.empty() ? 0 : kRow) - 0.1F;
    const Canvas card = screen.card({size.x - kWidth - 3 * Canvas::kPadding, Canvas::kPadding}, {kWidth, height});

    card.text({0, 0}, "Controls");
    card.text({kKeyColumn, 0}, "Key", ink::kDim, kCentre);
    card.text({kPadColumn, 0}, "Pad", ink::kDim, kCentre);
    float y = kRow + 0.2F;
    const auto row = [&](const Binding& binding, const std::string& label) {
        card.text({0, y}, card.shortened(label, kKeyColumn - 1.3F), ink::kDim);
        card.key({kKeyColumn, y}, keyCap(binding), kCentre);
        card.padButton({kPadColumn, y}, padLabel(binding), kCentre);
        y += kRow;
    };
    for (std::size_t k = 0; k < bindings.actions.size(); ++k) {
        const Binding& binding = bindings.actions[k];
        const bool isView = static_cast<Action>(k) == Action::view;
        row(binding, isView ? fmt::format("{}: {}", binding.label, viewName(status.view)) : binding.label);
    }
    row(bindings.gentle, bindings.gentle.label);
    if (!bindings.hint.empty()) {
        card.text({0, y}, card.shortened(bindings.hint, kWidth), ink::kDim);
        y += kRow;
    }
    card.text({0, y}, "Drag to look, wheel to zoom", ink::kDim);
    const bool plugged = !status.padName.empty();
    card.text({0, y + kRow}, plugged ? card.shortened(status.padName, kWidth) : "No gamepad",
              plugged ? ink::kPad : ink::kDim);
}

}  // namespace berm
