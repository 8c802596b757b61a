#include "app/ui/panels.hpp"

#include <fmt/format.h>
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

const char* whoWorks(Driver driver) {
    if (driver == Driver::demo) return "The demo operator is at work.";
    if (driver == Driver::own) return "Its own driver is at work.";
    return driver == Driver::script ? "The scenario is working the levers." : "The machine is idle.";
}

// Such as "The engine is off: press 1."
std::string withRemedy(const char* trouble, Switch which, const ControlsKey& key) {
    for (const SwitchBinding& binding : key.status.layout->switches) {
        if (binding.which != which || !binding.plus.bound()) continue;
        return fmt::format("{}: press {}.", trouble, key.howTo(binding.plus));
    }
    return fmt::format("{}, and no key is bound to its switch.", trouble);
}

// Why the machine does not do as the user asks; empty if it does.
std::string hindrance(const PlayStatus& status, const ControlsKey& key) {
    if (!status.switches.ignition) return withRemedy("The engine is off", Switch::ignition, key);
    if (status.switches.lock) return withRemedy("The lock lever is shut", Switch::lock, key);
    if (status.gauges.stalledFor <= kStallNoticed) return "";
    return status.layout->stallAdvice.empty() ? "Stalled: ease off the lever." : status.layout->stallAdvice;
}

void addSeatBanners(std::vector<Banner>& banners, const PlayStatus& status, const ControlsKey& key) {
    if (status.panelsShown && !status.layout->unbound.empty()) {
        banners.push_back(
            {fmt::format("No key or button moves: {}.", fmt::join(status.layout->unbound, ", ")), ink::kWarning});
    }
    if (status.pickedSwitch) {
        banners.push_back(
            {fmt::format("The D-pad picks a switch and works it, until {}.", key.howTo(Action::switches)), ink::kText});
    }
    if (status.paused) return;
    const Driver driver = status.driver.value_or(Driver::user);
    if (driver != Driver::user && status.panelsShown) {
        banners.push_back({fmt::format("{} Move a lever to take over.", whoWorks(driver)), ink::kText});
    }
    const std::string trouble = driver == Driver::user ? hindrance(status, key) : "";
    if (!trouble.empty()) banners.push_back({trouble, ink::kWarning});
}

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
    if (status.layout) addSeatBanners(banners, status, key);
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
        // In a very small window the cards would lie on each other, and the key gives way.
        const bool wide = ems.x >= 45, hands = wide && ems.y >= 40 && status.layout;
        const auto floor = [&](float side) { return ems.y - (hands ? key.handHeight(side) : 0); };
        drawGauges(screen, title_, status, frameRate, floor(kLeft));
        if (hands) key.drawHands(screen, ems);
        const bool legend = wide && ems.y >= 44 && status.view == View::zones && !status.pickedSwitch;
        if (wide) key.drawActions(screen, ems, legend ? drawZoneLegend(screen, ems, floor(kRight)) : floor(kRight));
    }
    drawBanners(screen, ems, bannersFor(status, key, notice));

    ImGui::Render();
    return ImGui::GetDrawData();
}

}  // namespace berm
