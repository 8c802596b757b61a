#include "app/gallery/sitting.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/editor/editor.hpp"
#include "app/guidance/guidance_pictures.hpp"
#include "app/inspector/inspector.hpp"
#include "app/instructor/instructor_panel.hpp"
#include "app/menu/catalogue.hpp"
#include "app/play/bindings_file.hpp"
#include "app/play/page_pictures.hpp"
#include "app/play/session.hpp"
#include "app/school/lesson_status.hpp"
#include "app/ui/zone_legend.hpp"
#include "app/wizard/controls_pages.hpp"
#include "render/photographer.hpp"
#include "render/scene.hpp"

namespace berm {
namespace {

constexpr int kStepsBetweenLooks = 2;

}  // namespace

struct Shoot::Inside {
    Inside(const RenderOptions& options, int threadCount)
        : quality(options.quality), threads(threadCount), photographer(loadScenario("demo").model, {16, 9}, options) {}

    void begin(const Outing& outing) {
        model = outing.scenario.model;
        session.emplace(SessionSettings{.scenario = outing.scenario,
                                        .bindings = bindings,
                                        .operatorKind = outing.operatorKind,
                                        .threads = threads,
                                        .plan = {.mode = LessonMode::demonstration}});
        photographer.restart(model);
        guidance.emplace(outing.scenario);
        look();
        subject.clear();
    }

    void look() {
        Snapshot snapshot = session->takeSnapshot();
        guidance->accept(snapshot);
        photographer.accept(std::move(snapshot));
    }

    void advanceTo(double time) {
        for (const std::int64_t last = std::llround(time * kStepsPerSecond); session->stepsTaken() < last;) {
            session->tick({}, {});
            if (session->stepsTaken() % kStepsBetweenLooks == 0 || session->stepsTaken() == last) look();
        }
    }

    // A scene starts again when its quality changes, so that comes first.
    void pose(const Exhibit& exhibit) {
        const Quality wanted = exhibit.quality.value_or(quality);
        const std::string key = fmt::format("{} {} {}", exhibit.scenario, exhibit.soil, static_cast<int>(wanted));
        if (key != subject || session->world().readings().time() > exhibit.time + kStep) {
            photographer.setQuality(wanted);
            begin(demonstrated({scenarioOf(exhibit)}));
            subject = key;
        }
        if (exhibit.shot.adjustment.seat.value_or(0) >= std::max<std::size_t>(1, model->machines.size())) {
            throw InputError(
                fmt::format("the picture {} asks for a seat that {} does not have", exhibit.name, exhibit.scenario));
        }
        advanceTo(exhibit.time);
    }

    Picture takePage(const Exhibit& exhibit, PixelSize size) {
        subject.clear();
        PagePicture page = posePage(ui, exhibit.page, size, exhibit.time, exhibit.shot.screens);
        photographer.setQuality(exhibit.quality.value_or(quality));
        photographer.restart(page.model);
        for (Snapshot& snapshot : page.snapshots) photographer.accept(std::move(snapshot));
        return photographer.take(page.shot, page.panels);
    }

    Picture takeControls(const Shot& shot, std::size_t page, PixelSize size) {
        Gamepads devices;
        ControlsPages pages(devices, bindings, "");
        PadState pad;
        devices.read(pad);
        pages.open(static_cast<ControlsPages::Page>(page), pad);
        ImDrawData* panels = nullptr;
        for (int layout = 0; layout < 2; ++layout) {  // the first finds the focus
            ui.begin(size);
            pages.draw(ui, pad, {}, 0);
            panels = ui.end();
        }
        return photographer.take(shot, panels);
    }

    Picture takeInspector(const Exhibit& exhibit, std::size_t tab, PixelSize size) {
        Shot shot = exhibit.shot;
        session->setView(shot.view);
        session->showInspector(true);
        Inspector inspector(model, shot.overlays);
        const auto layOut = [&](const UiInput& input) {
            ui.begin(size, input);
            session->carryOut(inspector.layOut(ui, session->status(), photographer.scene().camera()));
            shot.overlays = inspector.overlays(session->status());
            return ui.end();
        };
        layOut({});
        if (exhibit.click) {
            photographer.rehearse(shot);
            layOut({.sceneClick = *exhibit.click * Vec2(size.width, size.height)});
        }
        inspector.show(static_cast<Inspector::Tab>(tab));
        ImDrawData* panels = layOut({});
        session->showInspector(false);
        return photographer.take(shot, panels);
    }

    Picture takeInstructor(const Shot& shot, PixelSize size) {
        InstructorPanel panel;
        ui.begin(size);
        panel.layOut(ui, {session->status(), *model, "", shot.view, shot.weather});
        return photographer.take(shot, ui.end());
    }

    // It is opened as a user opens it, and the first thing on its site is chosen.
    Picture takeEditor(const Exhibit& exhibit, PixelSize size) {
        constexpr int kMostRows = 100;
        Editor editor("");
        const auto press = [&](Nav nav) {
            ui.begin(size, {.nav = nav});
            editor.layOut(ui);
            return ui.end();
        };
        for (const std::string& row : {exhibit.scenario, std::string("On the site")}) {
            press(Nav::none);
            for (int k = 0; k < kMostRows && ui.focusedText() != row; ++k) {
                press(Nav::down);
                press(Nav::none);
            }
            press(Nav::accept);
        }
        for (const Nav nav : {Nav::none, Nav::accept, Nav::none}) press(nav);
        return photographer.take(exhibit.shot, press(Nav::none));
    }

    Picture takeGuidance(Shot shot, PixelSize size) {
        ImDrawData* cards = guidance->layOut(ui, shot, size);
        return photographer.take(shot, cards);
    }

    Picture takeScene(const Shot& shot, PixelSize size) {
        const Overlays overlays = shot.overlays.in(shot.view);
        if (!overlays.any()) return photographer.take(shot);
        ui.begin(size, {}, shot.screens);
        drawOverlayLegend(ui.panelCanvas(), ui.panelSize(), ui.panelSize().y, overlays,
                          {session->status().gauges.particleDiameter, model.get()});
        return photographer.take(shot, ui.end());
    }

    Quality quality;
    int threads;
    Bindings bindings = loadShippedBindings();
    Ui ui;
    Photographer photographer;
    std::shared_ptr<const Model> model;
    std::optional<Session> session;
    std::optional<GuidancePictures> guidance;
    std::string subject;  // names the simulation that the photographer has followed; empty if none may go on
};

Shoot::Shoot(const RenderOptions& options, int threads) : inside_(std::make_unique<Inside>(options, threads)) {}

Shoot::~Shoot() = default;

Picture Shoot::take(const Exhibit& exhibit, PixelSize size) {
    size.width *= exhibit.shot.screens;
    inside_->photographer.resize(size);
    if (!exhibit.page.empty()) return inside_->takePage(exhibit, size);
    inside_->pose(exhibit);
    if (exhibit.controlsPage) return inside_->takeControls(exhibit.shot, *exhibit.controlsPage, size);
    if (exhibit.inspectorTab) return inside_->takeInspector(exhibit, *exhibit.inspectorTab, size);
    if (exhibit.editor) return inside_->takeEditor(exhibit, size);
    Shot shot = exhibit.shot;
    if (const auto& lesson = inside_->session->status().lesson) shot.aids = lesson->aids;
    if (exhibit.guidance) return inside_->takeGuidance(shot, size);
    return exhibit.instructor ? inside_->takeInstructor(shot, size) : inside_->takeScene(shot, size);
}

Picture Shoot::take(const TilePicture& tile, PixelSize size) {
    inside_->photographer.resize(size);
    inside_->photographer.setQuality(inside_->quality);
    inside_->begin(tile.outing);
    inside_->advanceTo(tile.seconds);
    return inside_->photographer.take(
        {tile.outing.view, tile.adjustment, tile.outing.scenario.weather, Overlays::bare()});
}

}  // namespace berm
