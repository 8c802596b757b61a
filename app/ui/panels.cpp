#include "app/ui/panels.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/ui/controls_key.hpp"
#include "app/ui/gauges_card.hpp"
#include "app/ui/zone_legend.hpp"

namespace berm {
namespace {

// Text is rasterised at each of these heights, in pixels, since stretched text blurs.
constexpr std::array<float, 9> kFontSizes{10, 12, 14, 16, 19, 22, 27, 33, 42};

// The room that the panels want, in ems, so that the middle of the window stays clear.
constexpr float kLeastWidth = 72, kLeastHeight = 45;

constexpr double kStallNoticed = 0.5;  // s; shorter stalls are part of digging

// The first of the system's fonts that is there. Without one, ImGui's own serves.
const char* findFontFile() {
    for (const char* file : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                             "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "C:/Windows/Fonts/segoeui.ttf"}) {
        std::error_code error;
        if (std::filesystem::is_regular_file(file, error)) return file;
    }
    return nullptr;
}

struct Banner {
    std::string text;
    ImU32 colour;
};

std::vector<Banner> bannersFor(const PlayStatus& status, const ControlsKey& key, const std::string& notice) {
    std::vector<Banner> banners;
    if (status.paused) {
        banners.push_back({fmt::format("Paused. Press {} to go on.", key.howTo(Action::pause)), ink::kAccent});
        banners.push_back({fmt::format("{} restarts, and {} quits. The digging is not kept.",
                                       key.howTo(Action::restart), key.howTo(Action::quit)),
                           ink::kText});
    } else if (status.speed < kSlowSpeed) {
        banners.push_back(
            {fmt::format("Slow motion: this PC is keeping {:.0f} % of real time.", 100 * status.speed), ink::kWarning});
    }
    if (status.panelsShown && !status.paused && status.driver.value_or(Driver::user) != Driver::user) {
        const char* who = status.driver == Driver::demo     ? "The demo operator is digging."
                          : status.driver == Driver::script ? "The scenario is working the levers."
                                                            : "The machine is idle.";
        banners.push_back({fmt::format("{} Move a lever to take over.", who), ink::kText});
    }
    if (!status.paused && status.driver == Driver::user && status.gauges.stalledFor > kStallNoticed) {
        banners.push_back({"Stalled: the cut is too deep. Raise the boom.", ink::kWarning});
    }
    if (!notice.empty()) banners.push_back({notice, ink::kText});
    return banners;
}

void drawBanners(const Canvas& screen, ImVec2 size, const std::vector<Banner>& banners) {
    float y = Canvas::kPadding;
    for (const Banner& banner : banners) {
        const std::string text = screen.shortened(banner.text, size.x - 4 * Canvas::kPadding);
        const float width = screen.width(text);
        screen.card({(size.x - width) / 2 - Canvas::kPadding, y}, {width, 1}).text({0, 0}, text, banner.colour);
        y += 1 + 2.5F * Canvas::kPadding;
    }
}

}  // namespace

Panels::Panels(std::string title, Bindings bindings, std::map<Key, std::string> keyCaps)
    : title_(std::move(title)),
      bindings_(std::move(bindings)),
      keyCaps_(std::move(keyCaps)),
      context_(ImGui::CreateContext()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    const char* file = findFontFile();
    for (const float size : kFontSizes) {
        ImFontConfig config;
        config.SizePixels = size;
        config.OversampleH = 2;
        fonts_.push_back(file != nullptr ? io.Fonts->AddFontFromFileTTF(file, size, &config)
                                         : io.Fonts->AddFontDefault(&config));
    }
    io.Fonts->Build();
}

Panels::~Panels() {
    ImGui::DestroyContext(context_);
}

ImFont& Panels::fontFor(PixelSize size) const {
    const float ideal =
        std::min(static_cast<float>(size.width) / kLeastWidth, static_cast<float>(size.height) / kLeastHeight);
    const auto fits = [&](const ImFont* font) { return font->FontSize <= ideal; };
    const auto found = std::find_if(fonts_.rbegin(), fonts_.rend(), fits);
    return found == fonts_.rend() ? *fonts_.front() : **found;
}

ImDrawData* Panels::layOut(PixelSize size, const PlayStatus& status, double frameRate, const std::string& notice) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    ImGui::NewFrame();

    ImFont& font = fontFor(size);
    const Canvas screen(*ImGui::GetBackgroundDrawList(), font);
    const ImVec2 ems{io.DisplaySize.x / font.FontSize, io.DisplaySize.y / font.FontSize};
    const ControlsKey key{bindings_, keyCaps_, status};
    if (status.panelsShown) {
        drawGauges(screen, title_, status, frameRate);
        // In a very small window the cards would lie on each other, and the key gives way.
        if (ems.x >= 45) key.drawActions(screen, ems);
        if (ems.x >= 45 && ems.y >= 40 && status.driver) key.drawHands(screen, ems);
        if (ems.x >= 45 && ems.y >= 44 && status.view == View::zones) drawZoneLegend(screen, ems);
    }
    drawBanners(screen, ems, bannersFor(status, key, notice));

    ImGui::Render();
    return ImGui::GetDrawData();
}

}  // namespace berm
