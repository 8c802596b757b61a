#include "app/editor/editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/editor/fields.hpp"
#include "app/editor/plan.hpp"
#include "app/editor/shelf.hpp"
#include "app/editor/stock.hpp"
#include "app/files/input_error.hpp"
#include "app/files/text_file.hpp"

namespace berm {
namespace {

constexpr float kSheetWidth = 22;
constexpr double kMessageTime = 6;  // s

}  // namespace

class Editor::Desk {
public:
    explicit Desk(std::filesystem::path data) : shelf_(std::move(data)) {}

    EditorOrders layOut(Ui& ui) {
        orders_ = {};
        if (asking_.prompt.isOpen()) {
            if (asking_.prompt.draw(ui)) file_->setText(asking_.at, asking_.prompt.text());
        } else if (file_) {
            layOutDesk(ui);
        } else {
            layOutOpening(ui);
        }
        if (file_ && !ui.input().mouseDown && file_->settle()) noteChange();
        messageLeft_ -= ui.input().elapsed;
        if (messageLeft_ > 0) ui.message(message_, warning_);
        return std::move(orders_);
    }

    const SitePlan& plan() const { return plan_; }

private:
    enum class Sheet { home, add, things, steps, addStep, thing, exercise, site, rules, limits, leave };

    void tell(std::string message, bool warning = false) {
        message_ = std::move(message);
        warning_ = warning;
        messageLeft_ = kMessageTime;
    }

    // A failure is told once, and not at every change.
    void keepDraft() {
        try {
            shelf_.keepDraft(file_->written());
            draftKept_ = true;
        } catch (const std::runtime_error& error) {
            if (std::exchange(draftKept_, false))
                tell(fmt::format("Your changes would be lost if the window closed. {}", error.what()), true);
        }
    }

    void noteChange() {
        if (file_->problem().empty()) keepDraft();
        if (!chosen_.empty() && !file_->has(chosen_)) chosen_.clear();
    }

    // With no `home`, it is saved as a new file.
    void open(const std::filesystem::path& from, std::filesystem::path home, const std::string& text = "") {
        try {
            auto opened =
                std::make_unique<Manuscript>(text.empty() ? readTextFile(from, kMostExerciseMegabytes) : text, from);
            if (!opened->scenario().exercise) throw InputError(from.string() + " is a scenario with no \"exercise\"");
            file_ = std::move(opened);
        } catch (const InputError& error) {
            return tell(error.what(), true);
        }
        if (hasDraft_ && from != shelf_.draft() && shelf_.setDraftAside())
            tell("The unsaved exercise is kept as " + shelf_.draft().string() + ".bak");
        draftKept_ = true;
        home_ = std::move(home);
        standIn_ = shelf_.standInFor(from);
        saved_ = from == shelf_.draft() ? "" : file_->written();
        plan_ = {};
        chosen_.clear();
        sheet_ = Sheet::home;
        listed_ = false;
    }

    void layOutOpening(Ui& ui) {
        if (!std::exchange(listed_, true)) {
            std::error_code error;
            hasDraft_ = std::filesystem::exists(shelf_.draft(), error);
            own_ = shelf_.own();
            shipped_ = ExerciseShelf::shipped();
        }
        Box room = ui.page("editor", "Exercise editor", "Lay out a site, set the steps, and save it into the course.");
        room.to.x = std::min(room.to.x, room.from.x + 30);
        ui.column(room);
        if (hasDraft_ && ui.mainButton("Go on with the unsaved exercise")) open(shelf_.draft(), {});
        for (const char* machine : {"excavator", "loader", "dozer"}) {
            if (ui.button(fmt::format("New, for the {}", machine)))
                open(shelf_.newFile(""), {}, blankExercise(machine));
        }
        if (!own_.empty()) ui.label("Open your own");
        for (const std::filesystem::path& file : own_) {
            if (ui.button(ui.atlas().legible(file.stem().string()))) open(file, file);
        }
        if (!shipped_.empty()) ui.label("Copy one from the course");
        for (const std::filesystem::path& file : shipped_) {
            if (ui.button(file.stem().string())) open(file, {});
        }
        ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
        orders_.close = ui.back();
        if (orders_.close) listed_ = false;
    }

    void go(Sheet sheet) {
        sheet_ = sheet;
        turned_ = sheet == Sheet::thing || sheet == Sheet::leave;
        point_ = 0;
    }

    void choose(std::string thing) {
        chosen_ = std::move(thing);
        go(Sheet::thing);
    }

    void layOutDesk(Ui& ui) {
        if (sheet_ == Sheet::thing && chosen_.empty()) go(Sheet::home);
        const std::string id = fmt::format("editor {}", static_cast<int>(sheet_));
        if (std::exchange(turned_, false)) ui.forgetFocus(id);
        ui.barePage(id);
        const Sheet shown = sheet_;
        const Canvas canvas = ui.canvas();
        const float width = std::min(kSheetWidth, ui.size().x / 2), foot = ui.size().y - 3;
        if (plan_.layOut(ui, {{width, 0}, {ui.size().x, foot}}, *file_, chosen_)) go(Sheet::thing);
        canvas.box({0, 0}, {width, foot}, IM_COL32(13, 16, 21, 255));
        canvas.box({0, foot}, ui.size(), IM_COL32(13, 16, 21, 255));
        drawProblem(canvas, {{width + 1, 0.6F}, {ui.size().x - 1, foot}});

        const std::string title =
            shown == Sheet::thing ? nameOfThing(*file_, chosen_) : file_->text("/name", "Exercise");
        const Canvas heading = canvas.in(*ui.fonts().heading);
        heading.text({1, 0.8F}, heading.shortened(ui.atlas().legible(title), width - 2));
        ui.column({{1, 3.2F}, {width - 1, foot}});
        layOutSheet(ui, shown);
        ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}, {"Drag", "", "Move"}, {"Wheel", "", "Zoom"}});
        if (file_ && ui.back()) back();
    }

    void drawProblem(const Canvas& canvas, const Box& room) const {
        const std::vector<std::string>& notes = file_->scenario().notes;
        const std::string problem = file_->problem().empty() && !notes.empty()
                                        ? notes.front().substr(notes.front().find(": ") + 2)
                                        : file_->problem();
        if (problem.empty()) return;
        const std::vector<std::string> lines = canvas.wrapped(problem, room.width() - 2 * Canvas::kPadding);
        const Canvas card = canvas.card(
            room.from, {room.width() - 2 * Canvas::kPadding, Canvas::kLine * static_cast<float>(lines.size())});
        for (std::size_t k = 0; k < lines.size(); ++k)
            card.text({0, Canvas::kLine * static_cast<float>(k)}, lines[k],
                      file_->problem().empty() ? ink::kAccent : ink::kWarning);
    }

    void back() {
        const bool ofSteps = sheet_ == Sheet::addStep || (sheet_ == Sheet::thing && chosen_.starts_with(kStepList));
        chosen_.clear();
        if (sheet_ != Sheet::home) return go(ofSteps ? Sheet::steps : Sheet::home);
        if (file_->written() != saved_) return go(Sheet::leave);
        file_.reset();
    }

    void layOutSheet(Ui& ui, Sheet sheet) {
        Fields fields(ui, *file_, asking_);
        switch (sheet) {
            case Sheet::home:
                return layOutHome(ui);
            case Sheet::add:
            case Sheet::addStep:
                return layOutStock(ui, sheet == Sheet::addStep);
            case Sheet::things:
                return layOutList(ui, thingsOf(*file_));
            case Sheet::steps:
                return layOutSteps(ui);
            case Sheet::thing:
                fields.thing(chosen_, point_);
                return layOutThingDeeds(ui);
            case Sheet::exercise:
                return fields.exercise();
            case Sheet::site:
                return fields.site();
            case Sheet::rules:
                return fields.rules();
            case Sheet::limits:
                return fields.limits();
            case Sheet::leave:
                return layOutLeaving(ui);
        }
    }

    void layOutHome(Ui& ui) {
        if (ui.button("Add to the site")) go(Sheet::add);
        if (ui.button("On the site", std::to_string(thingsOf(*file_).size()))) go(Sheet::things);
        if (ui.button("Steps", std::to_string(file_->count(kStepList)))) go(Sheet::steps);
        if (ui.button("Name, briefing and marks")) go(Sheet::exercise);
        if (ui.button("Ground and weather")) go(Sheet::site);
        if (ui.button("Rules")) go(Sheet::rules);
        if (ui.button("Limits")) go(Sheet::limits);
        if (ui.button("Undo") && file_->undo()) noteChange();
        if (ui.button("Redo") && file_->redo()) noteChange();
        const bool tried = ui.button("Try it"), shown = ui.button("Watch the demo operator");
        if ((tried || shown) && sound()) {
            orders_.trial = file_->scenario();
            orders_.demonstrate = shown;
        }
        if (ui.mainButton("Save")) save(home_);
        if (!standIn_.empty() && home_ != standIn_ && ui.button("Save in place of the original")) save(standIn_);
    }

    bool sound() {
        if (!file_->problem().empty()) tell("First put right what the plan says is wrong, or undo it.", true);
        return file_->problem().empty();
    }

    // With no `to`, as a new file.
    bool save(const std::filesystem::path& to) {
        if (!sound()) return false;
        try {
            const std::filesystem::path file = to.empty() ? shelf_.newFile(file_->text("/name")) : to;
            shelf_.save(file, file_->writtenFor(file));
            home_ = file;
        } catch (const std::runtime_error& error) {
            tell(fmt::format("Not saved. {}", error.what()), true);
            return false;
        }
        saved_ = file_->written();
        shelf_.dropDraft();
        orders_.saved = true;
        tell("Saved as " + home_.string());
        return true;
    }

    void layOutStock(Ui& ui, bool steps) {
        for (const StockItem& item : stock()) {
            if ((item.list == std::string(kStepList)) == steps && ui.button(item.name))
                choose(addFromStock(*file_, item, plan_.middle()));
        }
    }

    void layOutList(Ui& ui, const std::vector<std::string>& things) {
        for (const std::string& thing : things) {
            if (ui.button(ui.atlas().legible(nameOfThing(*file_, thing)))) choose(thing);
            if (ui.focused() && sheet_ != Sheet::thing && !ui.input().mouseDown) chosen_ = thing;
        }
    }

    void layOutSteps(Ui& ui) {
        if (ui.mainButton("Add a step")) go(Sheet::addStep);
        std::vector<std::string> steps(file_->count(kStepList));
        for (std::size_t k = 0; k < steps.size(); ++k) steps[k] = fmt::format("{}/{}", kStepList, k);
        layOutList(ui, steps);
    }

    void layOutThingDeeds(Ui& ui) {
        const std::string list = listOfThing(chosen_);
        const std::size_t number = std::stoul(chosen_.substr(list.size() + 1)), count = file_->count(list);
        ui.space(0.4F);
        for (const bool later : {false, true}) {
            if (list != kStepList || !ui.button(later ? "Do it later" : "Do it earlier") ||
                number == (later ? count - 1 : 0))
                continue;
            const std::string other = fmt::format("{}/{}", list, later ? number + 1 : number - 1);
            file_->exchange(std::exchange(chosen_, other), other);
        }
        if (ui.button("Duplicate")) {
            choose(file_->insert(list, list == kStepList ? number + 1 : count, file_->json(chosen_)));
            for (const std::string& point : pointsOf(*file_, chosen_))
                file_->setPoint(point, file_->point(point) + Vec2(1, -1));
            if (list == "/design") file_->setJson(chosen_ + "/name", fmt::format("\"shape {}\"", count + 1));
        }
        if (ui.button("Remove")) {
            file_->erase(chosen_);
            return back();
        }
        if (ui.mainButton("Done")) back();
    }

    void layOutLeaving(Ui& ui) {
        ui.paragraph("There are changes that are not saved.", ink::kText);
        if (ui.mainButton("Go on editing")) go(Sheet::home);
        const bool kept = ui.button("Save and leave") && save(home_), dropped = ui.button("Leave without saving");
        if (dropped) shelf_.dropDraft();
        if (kept || dropped) file_.reset();
    }

    ExerciseShelf shelf_;
    std::vector<std::filesystem::path> own_, shipped_;
    bool listed_ = false, hasDraft_ = false, draftKept_ = true;

    std::unique_ptr<Manuscript> file_;
    std::filesystem::path home_, standIn_;
    std::string saved_;  // the text, as it was opened or last saved
    SitePlan plan_;
    Sheet sheet_ = Sheet::home;
    bool turned_ = false;  // the sheet begins at its top
    std::string chosen_;
    std::size_t point_ = 0;
    Fields::Asking asking_;

    EditorOrders orders_;
    std::string message_;
    bool warning_ = false;
    double messageLeft_ = 0;  // s
};

Editor::Editor(std::filesystem::path dataFolder) : desk_(std::make_unique<Desk>(std::move(dataFolder))) {}

Editor::~Editor() = default;

EditorOrders Editor::layOut(Ui& ui) {
    return desk_->layOut(ui);
}

Vec2 Editor::pixelOf(const Vec2& place) const {
    return desk_->plan().pixelOf(place);
}

}  // namespace berm
