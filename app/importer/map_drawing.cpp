// How the map, and what lies on it, look.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/importer/map_pane.hpp"
#include "app/site/site_map.hpp"

namespace berm {
namespace {

constexpr ImU32 kBeyond = IM_COL32(24, 28, 34, 255), kShadow = IM_COL32(10, 12, 16, 255);

// All that is drawn while one lives is kept inside the box.
class Clipping {
public:
    Clipping(const Ui& ui, const Box& box) {
        const float em = ui.canvas().em();
        ImGui::GetBackgroundDrawList()->PushClipRect({box.from.x * em, box.from.y * em},
                                                     {box.to.x * em, box.to.y * em});
    }
    ~Clipping() { ImGui::GetBackgroundDrawList()->PopClipRect(); }
    Clipping(const Clipping&) = delete;
    Clipping& operator=(const Clipping&) = delete;
};

}  // namespace

// While a new picture is being made, the last one stands in at its own place and scale.
void MapPane::drawMap(Ui& ui, const DraftMap& map) const {
    ui.canvas().box(frame_.from, frame_.to, kBeyond);
    const std::optional<Box> inAtlas = ui.atlas().showLive(map.picture);
    if (!inAtlas) return;
    const Clipping clipping(ui, frame_);
    ui.canvas().picture(boxOf(map.box), *inAtlas);
}

void MapPane::drawCrop(const Ui& ui, const SiteBox& crop) const {
    const Canvas screen = ui.canvas();
    const Clipping clipping(ui, frame_);
    const Box box = boxOf(crop.within(seen().grown(2 * scale_)));
    if (box.width() <= 0 || box.height() <= 0) return;
    screen.outline(box, kShadow, 0, 0.25F);
    screen.outline(box, ink::kAccent, 0, 0.12F);
    if (std::max(box.width(), box.height()) < 1) return screen.ring(box.centre(), 1.2F, ink::kAccent, 0.12F);
    const float reach = keys_ == Keys::size ? 0.4F : 0.2F;
    for (const ImVec2 corner : {box.from, box.to, ImVec2(box.from.x, box.to.y), ImVec2(box.to.x, box.from.y)}) {
        screen.rounded(Box{corner, corner}.grown(reach + 0.07F), kShadow, 0);
        screen.rounded(Box{corner, corner}.grown(reach), ink::kAccent, 0);
    }
    if (keys_ != Keys::move) return;
    screen.disc(box.centre(), 0.45F, kShadow);
    screen.disc(box.centre(), 0.35F, ink::kAccent);
}

// The scale bar and north.
void MapPane::drawBearings(const Ui& ui) const {
    const Canvas small = ui.canvas().in(*ui.fonts().panel);
    const double length = roundBelow(scale_ * frame_.width() / 4);
    const std::string words = length < 1000 ? fmt::format("{:g} m", length) : fmt::format("{:g} km", length / 1000);
    const float left = frame_.from.x + 0.8F, right = left + static_cast<float>(length / scale_), y = frame_.to.y - 0.9F;
    small.rounded({{left - 0.4F, y - 0.6F}, {right + small.width(words) + 0.8F, y + 0.6F}}, ink::kCard, 0.2F);
    small.box({left, y}, {right, y + 0.12F}, ink::kText);
    for (const float x : {left, right - 0.1F}) small.box({x, y - 0.3F}, {x + 0.1F, y}, ink::kText);
    small.text({right + 0.4F, y - small.textHeight() / 2}, words);

    const ImVec2 tip{frame_.to.x - 1.1F, frame_.from.y + 0.65F};
    small.rounded({{tip.x - 0.7F, tip.y - 0.25F}, {tip.x + 0.7F, tip.y + 2.05F}}, ink::kCard, 0.2F);
    small.polygon(std::array<ImVec2, 3>{{tip, {tip.x + 0.35F, tip.y + 0.95F}, {tip.x - 0.35F, tip.y + 0.95F}}},
                  ink::kText);
    small.text({tip.x, tip.y + 1.05F}, "N", ink::kText, kCentre);
}

void MapPane::drawLegend(const Ui& ui, const Box& strip, const DraftMap& map) {
    constexpr int kBands = 16;
    const bool cutFill = map.range > 0;
    if (!cutFill && map.heights.x >= map.heights.y) return;
    const auto inkAt = [&](int band) {
        const double share = static_cast<double>(band) / kBands;
        const auto [red, green, blue] = cutFill ? cutFillColour(1 - 2 * share) : landColour(share);
        return IM_COL32(red, green, blue, 255);
    };
    const Canvas small = ui.canvas().in(*ui.fonts().panel);
    const float words = strip.from.y + 0.75F, pitch = strip.width() / kBands;
    for (int k = 0; k < kBands; ++k) {
        const float x = strip.from.x + pitch * static_cast<float>(k);
        small.fade({{x, strip.from.y}, {x + pitch, strip.from.y + 0.55F}}, inkAt(k), inkAt(k + 1), false);
    }
    const std::string left = cutFill ? fmt::format("Cut {:g} m", map.range) : fmt::format("{:.1f} m", map.heights.x);
    const std::string right = cutFill ? fmt::format("Fill {:g} m", map.range) : fmt::format("{:.1f} m", map.heights.y);
    const float taken =
        std::max(small.text({strip.from.x, words}, left), small.text({strip.to.x, words}, right, ink::kText, kRight));
    const std::string gaps = "Hatched: no data";
    if (small.width(gaps) + 2 * taken + 1 < strip.width())
        small.text({strip.centre().x, words}, gaps, ink::kDim, kCentre);
}

}  // namespace berm
