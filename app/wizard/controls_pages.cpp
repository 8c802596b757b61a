// The first page, and those that show the diagram.
#include "app/wizard/controls_pages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/files/wording.hpp"
#include "app/wizard/diagram.hpp"

namespace berm {
namespace {

constexpr double kSaveDelay = 1;      // so that a slider does not write the file at every step, s
constexpr double kTrialPatience = 6;  // at rest, until the trial ends for somebody with no button to end it, s

// The parts that the wizard asks for, and how far it has come.
std::string progressOf(const Wizard& wizard) {
    int parts = 0, now = 0;
    std::string_view last;
    for (const WizardStep& step : wizardSteps()) {
        if (step.part != std::exchange(last, step.part)) ++parts;
        if (step.part == wizard.step().part) now = parts;
    }
    return fmt::format("{} of {}: {}", now, parts, wizard.step().part);
}

// The machine on which a part has most to show.
std::string machineFor(RigControl control) {
    if (control >= RigControl::wheelLeft && control <= RigControl::rightPedal) return "loader";
    return control >= RigControl::rockerLeft && control <= RigControl::leverDown ? "dozer" : "excavator";
}

void drawHeadline(Ui& ui, const Box& room, const std::string& words) {
    const Canvas large = ui.canvas().in(*ui.fonts().heading);
    const bool roomy = room.height() >= 22;
    const Canvas font = roomy ? large : ui.canvas().in(*ui.fonts().bold);
    const float top = ui.cursor(), pitch = 1.15F * font.textHeight();
    float y = top;
    for (const std::string& line : font.wrapped(words, room.width())) {
        font.text({room.from.x, y}, line, ink::kAccent);
        y += pitch;
    }
    ui.space(std::max(y - top, 3 * pitch) + 0.4F);
}

}  // namespace

ControlsPages::ControlsPages(Gamepads& devices, Bindings bindings, std::filesystem::path configFolder)
    : devices_(devices),
      bindings_(std::move(bindings)),
      store_(std::move(configFolder)),
      profile_(std::make_shared<const ControlProfile>(store_.loadLast())),
      names_(store_.names()),
      hands_(bindings_) {
    devices_.use(profile_);
}

ControlsPages::~ControlsPages() {
    saveAll();
}

void ControlsPages::change(ControlProfile profile, const std::vector<int>& handles) {
    profile_ = std::make_shared<const ControlProfile>(std::move(profile));
    devices_.use(profile_, handles);
    unsavedFor_ = 0;
}

void ControlsPages::save() {
    if (!std::exchange(unsavedFor_, std::nullopt)) return;
    store_.save(*profile_);
    names_ = store_.names();
}

void ControlsPages::saveAll() {
    save();
    store_.saveHeld();
}

void ControlsPages::switchTo(ControlProfile profile) {
    save();
    change(std::move(profile));
    unsavedFor_.reset();
    store_.remember(profile_->name);
}

void ControlsPages::show(const std::string& layout) {
    for (std::size_t k = 0; k < bindings_.layouts.size(); ++k) {
        if (bindings_.layouts[k].name != layout || k == machine_) continue;
        machine_ = k;
        hands_.moveTo(bindings_.layouts[k]);
    }
}

void ControlsPages::open(Page page, const PadState& pad) {
    page_ = page;
    idleFor_ = 0;
    removing_ = false;
    typed_ = profile_->name;
    prompt_ = {};
    rebinder_.reset();
    wizard_ = page == Page::wizard ? std::make_unique<Wizard>(*profile_, pad.devices) : nullptr;
}

Box ControlsPages::split(Ui& ui, const Box& room) {
    const float edge = room.from.x + std::min(23.0F, 0.45F * room.width());
    ui.column({room.from, {edge, room.to.y}});
    return {{edge + 1.2F, room.from.y}, room.to};
}

// For a page on which the sticks are being tried, and must not move the focus. The keyboard and the mouse still do.
void ControlsPages::muteDevices(Ui& ui) {
    if (ui.input().byPad) ui.take(ui.input().nav);
}

void ControlsPages::leaveOnBack(Ui& ui) {
    if (ui.back()) page_ = Page::main;
    ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
}

bool ControlsPages::draw(Ui& ui, const PadState& pad, const KeyboardState& keys, double elapsed) {
    time_ += elapsed;
    if (unsavedFor_ && (*unsavedFor_ += elapsed) >= kSaveDelay) save();
    questionPutOff_ = questionPutOff_ && pad.asking;
    const Frame frame{ui, pad, keys, elapsed};
    if (pad.asking && !questionPutOff_ && page_ != Page::wizard) {
        drawQuestion(frame);
        return true;
    }
    switch (page_) {
        case Page::main:
            return drawMain(frame);
        case Page::wizard:
            drawWizard(frame);
            break;
        case Page::trial:
            drawTrial(frame);
            break;
        case Page::response:
            drawResponsePage(frame);
            break;
        case Page::functions:
            drawFunctions(frame);
            break;
        case Page::devices:
            drawDevices(frame);
            break;
        case Page::name:
            drawName(frame);
            break;
    }
    return true;
}

void ControlsPages::drawDiagram(const Frame& frame, const PadState& pad, const Box& box,
                                std::optional<RigControl> wanted) {
    hands_.update(page_ == Page::trial ? frame.keys : KeyboardState{}, pad, frame.elapsed);
    sketch_.follow(hands_, frame.elapsed);
    Diagram{hands_, pad, sketch_, wanted, time_}.draw(frame.ui, box);
}

void ControlsPages::chooseMachine(Ui& ui) {
    std::vector<std::string> names;
    names.reserve(bindings_.layouts.size());
    for (const Layout& layout : bindings_.layouts) names.push_back(capitalised(layout.name));
    if (ui.choice("Machine", machine_, names)) hands_.moveTo(bindings_.layouts[machine_]);
}

void ControlsPages::chooseProfile(Ui& ui) {
    std::vector<std::string> names = names_;
    if (std::count(names.begin(), names.end(), profile_->name) == 0) names.insert(names.begin(), profile_->name);
    auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), profile_->name) - names.begin());
    std::vector<std::string> shown = names;
    for (std::string& name : shown) name = ui.atlas().legible(name);
    if (!ui.choice("Profile", index, shown) || names[index] == profile_->name) return;
    if (std::optional<ControlProfile> profile = store_.load(names[index])) switchTo(std::move(*profile));
    names_ = store_.names();
}

void ControlsPages::choosePattern(Ui& ui) {
    const Pattern own = profile_->pattern.value_or(patternOf(bindings_.layouts[0]).value_or(Pattern::iso));
    auto index = static_cast<std::size_t>(own);
    if (!ui.choice("Pattern", index, {"ISO, boom in right hand", "SAE, boom in left hand"})) return;
    ControlProfile profile = *profile_;
    profile.pattern = static_cast<Pattern>(index);
    change(std::move(profile));
    show(bindings_.layouts[0].name);
}

bool ControlsPages::drawMain(const Frame& frame) {
    Ui& ui = frame.ui;
    const std::size_t count = frame.pad.devices.size();
    const char* usual = "Gamepads work as they are. Joysticks, pedals and wheels are set up once, for every machine.";
    const Box picture = split(ui, ui.page("controls", "Controls", frame.pad.notice.empty() ? usual : frame.pad.notice));
    chooseProfile(ui);
    choosePattern(ui);
    chooseMachine(ui);
    if (ui.button("Try the controls")) open(Page::trial, frame.pad);
    ui.space(0.6F);
    if (ui.button("Set up sticks, pedals and wheel")) open(Page::wizard, frame.pad);
    if (ui.button("Dead zones and curves")) open(Page::response, frame.pad);
    if (ui.button("Change one control")) open(Page::functions, frame.pad);
    if (ui.button("Devices", count == 0 ? "none plugged in" : fmt::format("{} plugged in", count))) {
        open(Page::devices, frame.pad);
    }
    if (ui.button("New, rename or remove a profile")) {
        open(Page::name, frame.pad);
        ui.forgetFocus("controls/name");  // so that typing goes into the name
    }
    ui.space(0.6F);
    const bool leaving = ui.button("Done") || ui.back();
    drawDiagram(frame, frame.pad, picture, std::nullopt);
    ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
    if (leaving) saveAll();
    return !leaving;
}

void ControlsPages::drawQuestion(const Frame& frame) {
    Ui& ui = frame.ui;
    const Box room = ui.page("controls/which", "Which is which?", "Two controllers look alike to the computer.");
    const Box picture = split(ui, room);
    std::optional<RigControl> wanted;
    for (std::size_t k = kRigControls.size(); k-- > 0;) {
        const std::optional<Source>& source = frame.pad.profile->rig[k];
        if (source && frame.pad.notice.find(questionAbout(*frame.pad.profile, source->device)) != std::string::npos) {
            wanted = static_cast<RigControl>(k);
        }
    }
    drawHeadline(ui, {room.from, {picture.from.x - 1.2F, room.to.y}},
                 frame.pad.notice.substr(frame.pad.notice.find(". ") + 2));
    ui.paragraph("Push it well over, and leave the other still. Until then, neither moves a machine.");
    questionPutOff_ = ui.button("Not now") || ui.back();
    drawDiagram(frame, frame.pad, picture, wanted);
    ui.hints({{"Esc", "B", "Not now"}});
}

void ControlsPages::drawWizard(const Frame& frame) {
    Ui& ui = frame.ui;
    Wizard& wizard = *wizard_;
    muteDevices(ui);
    const Box room = ui.page("controls/wizard", "Set up sticks, pedals and wheel", progressOf(wizard));
    const Box picture = split(ui, room);
    drawHeadline(ui, {room.from, {picture.from.x - 1.2F, room.to.y}}, wizard.instruction());
    const float top = ui.cursor();
    ui.paragraph(std::string(wizard.step().use), ink::kText);
    ui.space(std::max(0.0F, top + 3 * Canvas::kLine + Ui::kRowGap - ui.cursor()));
    const std::optional<double> left = wizard.timeLeft();
    const bool skip = ui.button("Skip", left ? fmt::format("by itself in {:.0f} s", *left) : "or push a stick right");
    const bool back = ui.button("Go back", left ? "" : "or push a stick left") || ui.back();
    const bool finish = ui.button("Finish here"), cancel = ui.button("Cancel");
    ui.space(0.4F);
    if (frame.pad.devices.empty()) ui.paragraph("No controller is plugged in.", ink::kWarning);
    ui.paragraph(wizard.remark(), ink::kPad);
    show(machineFor(wizard.step().control));
    drawDiagram(frame, wizard.preview(), picture, wizard.step().control);
    ui.hints({{"Enter", "", "Choose"}, {"", "A", "Skip"}, {"Esc", "B", "Go back"}});

    if (skip) wizard.skip();
    if (back) wizard.back();
    if (finish) wizard.finish();
    wizard.update(frame.pad, frame.elapsed);
    if (!cancel && !wizard.cancelled() && !wizard.done()) return;
    if (wizard.done()) change(wizard.draft());
    ui.forgetFocus("controls/trial");
    show(bindings_.layouts[0].name);
    open(wizard.done() ? Page::trial : Page::main, frame.pad);
}

void ControlsPages::drawTrial(const Frame& frame) {
    Ui& ui = frame.ui;
    const std::vector<DeviceReading>& all = frame.pad.devices;
    const bool buttonless = !all.empty() && std::all_of(all.begin(), all.end(), [](const DeviceReading& device) {
        return device.buttons.empty();
    });
    const Nav nav = ui.input().nav;
    if (buttonless || (nav != Nav::accept && nav != Nav::back)) muteDevices(ui);
    const Box room = ui.page("controls/trial", "Try the controls", "Nothing here moves the machine on the site.");
    const float edge = room.from.x + 0.3F * room.width();
    ui.column({room.from, {edge, room.to.y}});
    if (ui.button("Next machine")) show(bindings_.layouts[(machine_ + 1) % bindings_.layouts.size()].name);
    const bool done = ui.button("Done");
    ui.space(0.6F);
    ui.label(capitalised(hands_.layout().name) +
             (hands_.layout().pattern.empty() ? "" : ", " + hands_.layout().pattern));
    for (const AxisBinding& axis : hands_.layout().axes) {
        ui.paragraph(fmt::format("{}: {:.0f} %", axis.label, 100 * hands_.axis(axis.name)),
                     hands_.axis(axis.name) == 0 ? ink::kDim : ink::kPad);
    }
    drawDiagram(frame, frame.pad, {{edge + 1.2F, room.from.y}, room.to}, std::nullopt);
    idleFor_ = hands_.atRest() ? idleFor_ + frame.elapsed : 0;
    if (buttonless) ui.paragraph("Let go of everything to leave.");
    if (done || (buttonless && idleFor_ > kTrialPatience)) page_ = Page::main;
    leaveOnBack(ui);
}

}  // namespace berm
