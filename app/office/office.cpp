// Moving between the pages, and what they all share.
#include "app/office/office.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/office/pages.hpp"
#include "app/records/words.hpp"

namespace berm {
namespace {

constexpr double kStale = 3, kMessageTime = 8;  // s

}  // namespace

Office::Office(Records& records, std::function<bool(const std::filesystem::path&)> open)
    : pages_(std::make_unique<Pages>(records, open ? std::move(open) : openOnDesktop)) {}

Office::~Office() = default;

bool Office::draw(Ui& ui) {
    return pages_->draw(ui);
}

void Office::offer(const std::filesystem::path& file) {
    pages_->offer(file);
}

std::optional<Office::Watch> Office::takeWatch() {
    return pages_->takeWatch();
}

bool Office::Pages::draw(Ui& ui) {
    try {
        layOut(ui);
    } catch (const std::exception& error) {
        say(error.what(), true);
    }
    if (std::string news = records_.takeMessage(); !news.empty()) say(std::move(news), true);
    messageFor_ -= ui.input().elapsed;
    if (messageFor_ > 0) ui.message(message_, warning_);

    if (leaving_ || next_) {
        shown_ = {};
        refresh();
    }
    if (std::exchange(leaving_, false)) stack_.pop_back();
    if (next_) stack_.push_back(*next_);
    next_.reset();
    if (!stack_.empty()) return true;
    stack_ = {Page{}};
    messageFor_ = 0;
    return false;
}

void Office::Pages::layOut(Ui& ui) {
    if (prompt_.isOpen()) {
        if (prompt_.draw(ui)) takeAnswer();
        return;
    }
    if (browser_.isOpen()) {
        if (const std::optional<std::filesystem::path> file = browser_.layOut(ui)) offer(*file);
        return;
    }
    Page& page = stack_.back();
    if (ui.back()) back();
    if (age_) *age_ += ui.input().elapsed;
    if (!age_ || *age_ > kStale) {
        age_ = 0;
        if (!read(page)) return back();  // another seat has erased it
    }
    static constexpr std::array kDraw{&Pages::drawHome,     &Pages::drawGroup, &Pages::drawTrainee, &Pages::drawDetails,
                                      &Pages::drawCutShort, &Pages::drawErase, &Pages::drawAttempt, &Pages::drawComment,
                                      &Pages::drawImport,   &Pages::drawTables};
    (this->*kDraw.at(static_cast<std::size_t>(page.kind)))(ui, page);
    ui.hints(
        {{"Enter", "A", "Choose"}, {"", shown_.count > kSheet ? "LB RB" : "", "Turn the page"}, {"Esc", "B", "Back"}});
}

Slice Office::Pages::sliceOf(Page& page) const {
    page.sheet = std::min(page.sheet, static_cast<std::size_t>(std::max(shown_.count - 1, 0) / kSheet));
    return {static_cast<int>(page.sheet) * kSheet, kSheet};
}

// Returns whether what the page is about is still there.
bool Office::Pages::read(Page& page) {
    RecordId trainee = page.id;
    switch (page.kind) {
        case Kind::home:
            shown_.classes = records_.classes();
            shown_.group.trainees = records_.countTrainees();
            return true;
        case Kind::group:
            shown_.group =
                page.id == 0 ? ClassEntry{0, "All trainees"} : records_.findClass(page.id).value_or(ClassEntry{});
            shown_.count = records_.countTrainees(page.id, page.search);
            shown_.trainees = records_.trainees(page.id, sliceOf(page), page.search);
            return shown_.group.id == page.id;
        case Kind::tables:
        case Kind::import:
            return true;
        case Kind::attempt:
        case Kind::comment:
            shown_.attempt = records_.findAttempt(page.id).value_or(AttemptEntry{});
            if (shown_.attempt.id == 0) return false;
            if (shown_.trainee.id == 0) shown_.score = records_.score(page.id);
            shown_.comments = records_.comments(page.id);
            trainee = shown_.attempt.trainee;
            break;
        default:
            break;
    }
    shown_.trainee = records_.findTrainee(trainee).value_or(Trainee{});
    if (shown_.trainee.id == 0) return false;
    if (page.kind != Kind::attempt && page.kind != Kind::comment) readTrainee(page);
    return true;
}

void Office::Pages::go(Kind kind, RecordId id) {
    next_ = Page{kind, id};
}

void Office::Pages::back() {
    leaving_ = true;
}

void Office::Pages::say(std::string text, bool warning) {
    message_ = text.starts_with("a") || text.starts_with("the") ? capitalised(text) : std::move(text);
    warning_ = warning;
    messageFor_ = warning ? 2 * kMessageTime : kMessageTime;
}

void Office::Pages::ask(const std::string& title, const std::string& text, const std::string& about,
                        std::function<void(const std::string&)> take, std::size_t most) {
    prompt_.open(title, text, about, most);
    question_ = {title, about, most, std::move(take)};
}

// Words that could not be kept are offered again, so that they need not be typed twice.
void Office::Pages::takeAnswer() {
    const std::string text = prompt_.text();
    refresh();
    try {
        question_.take(text);
    } catch (const std::exception&) {
        if (text.find_first_not_of(' ') != std::string::npos)
            prompt_.open(question_.title, text, question_.about, question_.most);
        throw;
    }
}

void Office::Pages::present(const std::filesystem::path& file) {
    say((open_(file) ? "Opening " : "Saved as ") + file.string());
}

void Office::Pages::watch(const Sitting& sitting, RecordId attempt, double time) {
    std::error_code error;
    if (sitting.recording.empty()) return say("This attempt has no recording.", true);
    if (!std::filesystem::exists(sitting.recording, error))
        return say("The recording is gone: " + sitting.recording.string(), true);
    watch_ = {sitting.recording, attempt, sitting.trainee, std::max(time, 0.0)};
}

Office::Pages::Halves Office::Pages::begin(Ui& ui, Page& page, const std::string& title, const std::string& subtitle) {
    const std::string id = fmt::format("office/{}/{}", stack_.size(), static_cast<int>(page.kind));
    if (std::exchange(page.fresh, false)) ui.forgetFocus(id);
    const Box room = ui.page(id, ui.atlas().legible(title), ui.atlas().legible(subtitle));
    const float width = std::min(room.width(), 66.0F), edge = room.from.x + 0.62F * width;
    const Halves halves{{room.from, {edge - 1.2F, room.to.y}}, {{edge, room.from.y}, {room.from.x + width, room.to.y}}};
    ui.column(halves.list);
    return halves;
}

void Office::Pages::drawSheets(Ui& ui, Page& page) {
    if (shown_.count <= kSheet) return;
    const auto sheets = static_cast<std::size_t>((shown_.count + kSheet - 1) / kSheet);
    const std::size_t was = page.sheet;
    if (ui.take(Nav::next)) page.sheet = (page.sheet + 1) % sheets;
    if (ui.take(Nav::previous)) page.sheet = (page.sheet + sheets - 1) % sheets;
    // Only the one that is shown needs its words.
    std::vector<std::string> names(sheets);
    const int first = static_cast<int>(was) * kSheet;
    names.at(std::min(was, sheets - 1)) =
        fmt::format("{}–{} of {}", first + 1, std::min(first + kSheet, shown_.count), shown_.count);
    ui.choice("Showing", page.sheet, names);
    if (page.sheet != was) refresh();
}

}  // namespace berm
