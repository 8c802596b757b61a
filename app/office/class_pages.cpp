// The first page, a class's page, and importing a list.
#include <fmt/core.h>

#include <algorithm>

#include "app/office/drawing.hpp"
#include "app/office/pages.hpp"
#include "app/records/exports.hpp"
#include "app/records/words.hpp"
#include "app/scenario/user_files.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using office::drawRow;
using office::drawWords;

// Workbooks are among them, so that the user learns what to do with one.
bool isTable(const fs::path& file) {
    const std::string kind = caseless(file.extension().string());
    return kind == ".csv" || kind == ".tsv" || kind == ".txt" || kind == ".xlsx" || kind == ".ods";
}

}  // namespace

FileBrowser Office::Pages::listBrowser() {
    return FileBrowser(
        isTable,
        "Save the list as CSV, with a column headed Name, or First name and Last name. Columns headed ID "
        "and Class are used too.");
}

void Office::Pages::writeTables(RecordId classId, char separator) {
    const std::vector<Trainee> people = records_.trainees(classId);
    const fs::path folder = reportsFolder(records_.folder()) / kClassReports;
    const std::string stem = classId == 0 ? "all" : fmt::format("class-{}", classId);
    writeWhole(folder / (stem + "-trainees.csv"), traineesCsv(people, separator));
    writeWhole(folder / (stem + "-attempts.csv"), attemptsCsv(records_, people, separator));
    open_(folder);
    say(fmt::format("Saved {0}-attempts.csv and {0}-trainees.csv in {1}", stem, folder.string()));
}

void Office::Pages::drawClassActions(Ui& ui, RecordId classId) {
    if (ui.button("Add a trainee")) {
        ask("Add a trainee", "", "Their name", [this, classId](const std::string& name) {
            const bool namesake = !records_.traineesCalled(name).empty();
            records_.addTrainee(name, "", classId);
            say(namesake ? "Added. Somebody else has that name: give them IDs, to tell them apart." : "Added.");
        });
    }
    if (ui.button("Import a class list")) browser_.open("Import a class list");
    if (ui.button(classId == 0 ? "Report on everybody" : "Class report"))
        present(writeReport(records_, ReportOn::wholeClass, classId));
    if (ui.button("Export for a spreadsheet")) go(Kind::tables, classId);
}

void Office::Pages::drawTables(Ui& ui, Page& page) {
    begin(ui, page, "Export for a spreadsheet", "One table of attempts and one of trainees, as CSV");
    const bool commas = ui.button("With commas", "Where a half is 0.5");
    const bool semicolons = ui.button("With semicolons", "Where a half is 0,5");
    if (!commas && !semicolons) return;
    back();
    writeTables(page.id, commas ? ',' : ';');
}

void Office::Pages::drawHome(Ui& ui, Page& page) {
    const Halves halves = begin(ui, page, "Records", "Kept in " + records_.folder().string());
    if (drawRow(ui, {"All trainees", "", counted(shown_.group.trainees, "trainee")})) go(Kind::group, 0);
    for (const ClassEntry& group : shown_.classes) {
        if (drawRow(ui, {group.name, "", counted(group.trainees, "trainee")})) go(Kind::group, group.id);
    }
    if (shown_.classes.empty()) {
        ui.space(0.5F);
        ui.paragraph("There are no classes yet. Add one, or import a list that a spreadsheet saved as CSV.");
    }
    ui.column(halves.side);
    if (ui.button("Add a class")) {
        ask("Add a class", "", "Its name",
            [this](const std::string& name) { go(Kind::group, records_.addClass(name)); });
    }
    drawClassActions(ui, 0);
}

void Office::Pages::drawGroup(Ui& ui, Page& page) {
    const RecordId id = page.id;
    const Halves halves =
        begin(ui, page, shown_.group.name, counted(shown_.count, "trainee") + (page.search.empty() ? "" : " found"));
    // The list comes last, so that the focus stays in the field while typing changes the list's length.
    ui.column(halves.side);
    const FieldResult search = textField(ui, "Find", page.search);
    if (search.changed) refresh();
    if (search.pressed)
        ask("Find", page.search, "A part of a name or ID",
            [this](const std::string& text) { stack_.back().search = text; });
    drawClassActions(ui, id);
    if (id != 0 && ui.button("Rename the class")) {
        ask("Rename the class", shown_.group.name, "",
            [this, id](const std::string& name) { records_.renameClass(id, name); });
    }
    if (id != 0 && shown_.group.trainees == 0 && ui.button("Remove the class")) {
        records_.removeClass(id);
        back();
    }
    ui.column(halves.list);
    drawSheets(ui, page);
    for (const Trainee& one : shown_.trainees) {
        const std::string remark = tagOf(one) + (id == 0 && one.classId != 0 ? " · " + one.className : "") + " · " +
                                   counted(one.attempts, "attempt");
        if (drawRow(ui,
                    {one.name, remark, fmt::format("{} passed", one.passed), one.passed > 0 ? ink::kGood : ink::kDim}))
            go(Kind::trainee, one.id);
        if (ui.fresh() && one.id == shown_.trainees[0].id) ui.focusHere();
    }
    if (shown_.trainees.empty())
        ui.paragraph(page.search.empty() ? "Nobody is here yet." : "Nobody has that in their name or ID.");
}

void Office::Pages::offer(const fs::path& file) {
    const Page& top = stack_.back();
    listClass_ = top.kind == Kind::group && top.id != 0 ? shown_.group.name : file.stem().string();
    if (top.kind == Kind::import) back();
    browser_.close();
    listFile_ = file;
    trial_.reset();
    prompt_ = {};
    go(Kind::import, 0);
}

void Office::Pages::drawImport(Ui& ui, Page& page) {
    if (!trial_) {
        trial_.emplace();
        list_ = {};
        listProblem_.clear();
        try {
            list_ = readClassList(listFile_);
            trial_ = importClassList(records_, list_, listClass_, true);
        } catch (const std::exception& error) {
            listProblem_ = error.what();
        }
    }
    const Imported trial = trial_.value_or(Imported{});
    const Halves halves = begin(ui, page, "Import a class list", listFile_.string());
    if (!listProblem_.empty()) drawWords(ui, listProblem_, halves.list.width(), ink::kWarning);
    ui.column(halves.side);
    if (listProblem_.empty() && ui.mainButton("Import " + counted(std::ssize(list_.people), "trainee"))) {
        say(importClassList(records_, list_, listClass_).summary() + ".");
        back();
    }
    if (!listProblem_.empty() && ui.button("Read it again")) trial_.reset();
    const bool classless =
        std::any_of(list_.people.begin(), list_.people.end(), [](const auto& one) { return one.className.empty(); });
    if (classless && drawRow(ui, {"Class", listClass_.empty() ? "None" : listClass_})) {
        ask("Class", listClass_, "For the rows that name none", [this](const std::string& name) {
            listClass_ = name;
            trial_.reset();
        });
    }
    if (ui.button("Cancel")) back();
    if (!listProblem_.empty()) return;
    ui.space(0.5F);
    ui.paragraph(trial.summary() + ".", ink::kText);
    for (std::size_t k = 0; k < std::min<std::size_t>(trial.notes.size(), 20); ++k)
        drawWords(ui, trial.notes[k], halves.side.width(), ink::kAccent);

    ui.column(halves.list);
    shown_.count = static_cast<int>(list_.people.size());
    const Slice slice = sliceOf(page);
    drawSheets(ui, page);
    for (int k = slice.skip; k < std::min(slice.skip + slice.most, shown_.count); ++k) {
        const ClassList::Person& one = list_.people[static_cast<std::size_t>(k)];
        drawRow(ui, {one.name, (one.code.empty() ? "" : one.code + " · ") +
                                   (one.className.empty() ? listClass_ : one.className)});
    }
}

}  // namespace berm
