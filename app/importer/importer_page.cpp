// The importer's first page: the files and choices, the map, the figures and notes, and the buttons.
#include <fmt/core.h>

#include <algorithm>

#include "app/importer/importer.hpp"
#include "app/ui/passage.hpp"

namespace berm {
namespace {

constexpr float kGap = 1, kCardHeight = 2.75F, kActionsHeight = 2.6F;

// In groups of three figures.
std::string amountOf(double value) {
    if (value < 99.95) return fmt::format("{:.1f}", value);
    std::string figures = fmt::format("{:.0f}", value);
    for (auto at = std::ssize(figures) - 3; at > 0; at -= 3) figures.insert(static_cast<std::size_t>(at), ",");
    return figures;
}

std::string sizeOf(const SiteBox& box) {
    return fmt::format("{} \u00D7 {} m", amountOf(box.size().x), amountOf(box.size().y));
}

std::pair<std::string, ImU32> stateOf(const DraftFile& file, SiteRole role) {
    if (file.path.empty())
        return {role == SiteRole::photo    ? "Optional"
                : role == SiteRole::design ? "For an exercise"
                                           : "The survey",
                ink::kDim};
    if (!file.refusal.empty()) return {"Not read: choose to put it right", ink::kWarning};
    if (!file.survey) return {file.format == "Photo" ? "Laid on the ground" : "Waiting", ink::kDim};
    const std::string unit(
        kUnitNames.at(static_cast<std::size_t>((file.land ? file.land->survey() : *file.survey).georeference.unit)));
    const std::string kind = file.surfaces.size() > 1 ? file.surfaces.at(file.survey->surface) : file.format;
    if (file.warnings.empty()) return {kind + ", " + unit, ink::kDim};
    return {fmt::format("{} warning{}; {}, {}", file.warnings.size(), file.warnings.size() > 1 ? "s" : "", kind, unit),
            ink::kAccent};
}

// The column is narrow, and the file's own page has its path.
std::string withoutFolder(const DraftFile& file) {
    const std::string path = file.path.string();
    return file.refusal.starts_with(path) ? file.path.filename().string() + file.refusal.substr(path.size())
                                          : file.refusal;
}

bool layOutCard(Ui& ui, SiteRole role, const DraftFile& file) {
    const std::string title = kSiteRoleNames.at(static_cast<std::size_t>(role));
    const Ui::Spot place = ui.slot(kCardHeight, title);
    if (!place.shown) return place.pressed;
    const Canvas screen = ui.canvas(), small = screen.in(*ui.fonts().panel);
    const Box& box = place.box;
    screen.rounded(box, place.focused ? IM_COL32(74, 82, 96, 250) : IM_COL32(44, 50, 60, 215), 0.25F);
    if (place.focused) screen.outline(box, ink::kAccent, 0.25F);
    const float x = box.from.x + 0.8F, room = box.width() - 1.6F;
    const float taken = screen.in(*ui.fonts().bold).text({x, box.from.y + 0.3F}, title) + 0.6F;
    const std::string name = file.path.empty() ? "Choose..." : ui.atlas().legible(file.path.filename().string());
    const Canvas naming = screen.width(name) <= room - taken ? screen : small;
    naming.text({x + room, box.from.y + 1.25F - 0.95F * naming.textHeight()}, naming.shortened(name, room - taken),
                ink::kText, kRight);
    const auto [state, colour] = stateOf(file, role);
    small.text({x, box.from.y + 1.6F}, small.shortened(ui.atlas().legible(state), room), colour);
    return place.pressed;
}

void layOutOffers(Ui& ui, const std::string& label, std::size_t& index, const std::vector<JobOffers::Offer>& offers) {
    std::vector<std::string> names;
    names.reserve(offers.size());
    for (const JobOffers::Offer& offer : offers) names.push_back(ui.atlas().legible(offer.title));
    ui.choice(label, index, names);
}

// Returns the top of what may follow.
float drawFigures(const Ui& ui, const Box& room, const std::string& title, const SiteBox& box,
                  const std::optional<Volumes>& volumes, bool graded) {
    const Canvas small = ui.canvas().in(*ui.fonts().panel);
    float y = room.from.y;
    const auto line = [&](const std::string& name, const std::string& value, ImU32 colour) {
        const float taken = small.text({room.to.x, y}, value, ink::kText, kRight);
        small.text({room.from.x + 0.6F, y}, small.shortened(name, room.width() - taken - 0.9F), colour);
        y += 1.05F;
    };
    line(title, sizeOf(box), ink::kAccent);
    if (graded) {
        line("Cut", volumes ? amountOf(volumes->cut) + " m\u00B3" : "...", ink::kDim);
        line("Fill", volumes ? amountOf(volumes->fill) + " m\u00B3" : "...", ink::kDim);
    }
    return y + 0.5F;
}

}  // namespace

void Importer::layOutFiles(Ui& ui) {
    for (const SiteRole role : kSiteRoles) {
        const DraftFile& file = draft_.file(role);
        if (layOutCard(ui, role, file)) file.path.empty() ? browse(role) : showSheet(role);
    }
    if (ui.button("Swap ground and design")) draft_.swap();
}

void Importer::layOutChoices(Ui& ui) {
    layOutOffers(ui, "Machine", machine_, offers_.machines);
    layOutOffers(ui, "Soil", soil_, offers_.soils);
    std::vector<std::string> tolerances(kJobTolerances.size());
    std::transform(kJobTolerances.begin(), kJobTolerances.end(), tolerances.begin(),
                   [](double metres) { return fmt::format("{:.0f} mm", 1000 * metres); });
    ui.choice("Tolerance", tolerance_, tolerances);
    if (ui.button("Name", ui.atlas().legible(name()))) {
        prompt_.open("Name", name(), "As the course and the records will show it");
        takeText_ = [this](const std::string& text) { name_ = text; };
    }
}

// In the map's place, until there is a ground.
void Importer::layOutInvitation(Ui& ui, const Box& room) {
    const DraftFile& ground = draft_.file(SiteRole::ground);
    ui.canvas().outline(room, ink::kFaint, 0.4F);
    const Box inside = room.grown(-1.2F);
    ui.column(inside);
    if (!ground.refusal.empty()) {
        if (ui.button("Put it right")) showSheet(SiteRole::ground);
        ui.space(0.4F);
        layOutPassage(ui, inside.width(), ground.refusal, ink::kWarning);
    } else if (ground.path.empty()) {
        ui.paragraph("Drop your files on this window, or choose them at the left.", ink::kText);
        ui.paragraph("Ground and design: GeoTIFF, ASCII grid, 16-bit PNG, LandXML, or points as XYZ, PNEZD or PENZD.");
        ui.paragraph("Photo: GeoTIFF, or JPEG or PNG with a world file.");
        ui.space(0.5F);
        if (draft_.file(SiteRole::design).path.empty() && ui.button("Try the example")) openExample();
    }
}

void Importer::layOutNotes(Ui& ui, const Box& room) {
    Box rest = room;
    if (const Landform* ground = draft_.land(SiteRole::ground)) {
        const Landform* design = draft_.land(SiteRole::design);
        if (const std::optional<SiteBox>& crop = draft_.crop())
            rest.from.y = drawFigures(ui, rest, "Area", *crop, draft_.cropVolumes(), design != nullptr);
        rest.from.y = drawFigures(ui, rest, design != nullptr ? "Whole job" : "Ground",
                                  design != nullptr ? design->box().within(ground->box()) : ground->box(),
                                  draft_.wholeVolumes(), design != nullptr) +
                      0.3F;
    }
    ui.column(rest);
    const auto note = [&](const std::string& text, ImU32 colour) {
        layOutPassage(ui, room.width(), text, colour, true);
        ui.space(0.4F);
    };
    const auto from = [](SiteRole role) {
        return std::string(kSiteRoleNames.at(static_cast<std::size_t>(role))) + ": ";
    };
    for (const std::string& message : messages_) note(message, ink::kWarning);
    for (const SiteRole role : kSiteRoles) {
        const DraftFile& file = draft_.file(role);
        const bool shownAlready = role == SiteRole::ground && !file.land;
        if (!file.refusal.empty() && !shownAlready) note(from(role) + withoutFolder(file), ink::kWarning);
    }
    for (const SiteRole role : kSiteRoles) {
        for (const std::string& warning : draft_.file(role).warnings) note(from(role) + warning, ink::kAccent);
    }
    for (const SiteRole role : kSiteRoles) {
        for (const std::string& assumed : draft_.file(role).assumed) note(from(role) + assumed, ink::kDim);
    }
}

// The first is as wide as the column above it.
void Importer::layOutActions(Ui& ui, const Box& strip, float divide) {
    const float pitch = (strip.to.x - divide - kGap / 2) / 3;
    const auto begin = [&](float k) {
        const float x = divide + kGap + k * pitch;
        ui.column({{x, strip.centre().y - Ui::kRow / 2}, {x + pitch - kGap / 2, strip.to.y}});
    };
    ui.column({strip.from, {divide, strip.to.y}});
    if (ui.mainButton("Play it now") || ui.take(Nav::start)) askToMake(true);
    begin(0);
    if (ui.button("Make the exercise")) askToMake(false);
    begin(1);
    if (ui.button("Drive freely")) drive();
    begin(2);
    if (ui.button("Save the map")) saveMap();
}

// Beside the heading. Cancel is laid out last, so that its coming and going moves no focus.
void Importer::layOutWork(Ui& ui, const Box& room) {
    const Errand* work = draft_.working();
    if (work == nullptr) return;
    const float right = room.to.x, split = right - 5.4F;
    drawProgress(ui, {{std::max(room.centre().x - 6, split - 22), 1.5F}, {split - kGap, 3.1F}}, *work, time_);
    ui.column({{split, 1.3F}, {right, 3.4F}});
    if (ui.button("Cancel")) draft_.cancel();
}

void Importer::layOutJob(Ui& ui) {
    const Box room = ui.page("importer", "Your own site");
    map_.takeKeys(ui, draft_);
    const float floor = room.to.y - kActionsHeight - 0.6F;
    const float left = room.from.x + std::clamp(0.29F * room.width(), 15.5F, 19.0F);
    const float right = room.to.x - std::clamp(0.24F * room.width(), 11.5F, 18.0F);
    ui.column({room.from, {left, floor}});
    layOutFiles(ui);
    ui.space(0.3F);
    layOutChoices(ui);
    layOutActions(ui, {{room.from.x, room.to.y - kActionsHeight}, room.to}, left);

    const Box middle{{left + kGap, room.from.y}, {right - kGap / 2, floor}};
    const bool mapped = draft_.land(SiteRole::ground) != nullptr;
    mapped ? map_.layOut(ui, middle, draft_) : layOutInvitation(ui, middle);
    layOutNotes(ui, {{right, room.from.y}, {room.to.x, floor}});
    layOutWork(ui, room);

    const std::vector<Hint> own = mapped ? map_.hints() : std::vector<Hint>();
    ui.hints(!own.empty() ? own
                          : std::vector<Hint>{{"Arrows", "D-pad", "Move"},
                                              {"Enter", "A", "Choose"},
                                              {"", "Start", "Play it now"},
                                              {"Esc", "B", "Back"}});
    orders_.close = ui.back();
}

}  // namespace berm
