// The part of the shell that begins and ends exercises, and serves the instructor.
#include "app/files/input_error.hpp"
#include "app/play/shell.hpp"
#include "app/school/lesson_cards.hpp"

namespace berm {
namespace {

void addSentence(std::string& text, const std::string& more) {
    if (text.find(more) != std::string::npos) return;
    text += (text.empty() ? "" : " ") + more + (more.ends_with('.') ? "" : ".");
}

}  // namespace

// A full disk must not keep a new trainee from working.
void Shell::signIn(const std::string& trainee) {
    try {
        campus_.registrar().signIn(trainee);
    } catch (const InputError&) {
        throw;
    } catch (const std::runtime_error& error) {
        menu_.warn(trainee + " cannot be added to the records, and so works as the guest: " + error.what());
    }
}

Parting Shell::part() {
    Parting parting;
    Registrar& registrar = campus_.registrar();
    if (std::error_code error; std::filesystem::file_size(recording_, error) > 0 && !error)
        addSentence(parting.kept, "The recording is " + std::filesystem::absolute(recording_, error).string());
    if (playing() && registrar.result().id != 0) addSentence(parting.kept, "The attempt is in the records");
    for (const Registrar::Note& note : registrar.takeNotes()) {
        if (note.warning) addSentence(parting.lost, note.text);
    }
    if (!playing() || registrar.result().id != 0 || registrar.result().sitting.recording.empty()) return parting;
    registrar.recover();
    for (const Registrar::Note& note : registrar.takeNotes())
        addSentence(note.warning ? parting.lost : parting.kept, note.text);
    return parting;
}

void Shell::begin(const Outing& outing, const Booking& booking, bool paused) {
    menu_.closeAll();
    menu_.weather = booking.from ? booking.from->weather : outing.scenario.weather;
    Outing fitted = outing;
    if (!booking.from && !theatre_.piped()) {
        const Outfitter::Outfit outfit = outfitter_.fit(outing.scenario, menu_.preferences.soilDetail);
        fitted.scenario.model = outfit.model;
        if (!outfit.warning.empty()) menu_.warn(outfit.warning);
    }
    put(fitted, Audience::user, paused,
        campus_.registrar().begin(booking, menu_.weather, std::exchange(recordTo_, {})));
}

void Shell::enter(Door door) {
    if (door == Door::importer) return showImporter();
    if (campus_.enter(door)) menu_.open(Page::campus);
}

void Shell::obey(const CampusOrders& orders) {
    if (orders.begin) beginSoon({.scenario = orders.begin->scenario, .view = lessonView_}, *orders.begin);
    if (orders.asBuilt) menu_.open(Page::asBuilt);
    if (orders.leave && resultsShown_) menu_.goHome();
    if (orders.leave && !resultsShown_) menu_.close();
}

void Shell::followLesson() {
    if (!status().lesson || resultsShown_) return;
    if (!status().exam) lessonView_ = status().view == View::free ? View::chase : status().view;
    if (status().lesson->stage != LessonStatus::Stage::shut) return;
    for (const std::string& text : std::exchange(lateComments_, {})) campus_.registrar().comment(text);
    if (menu_.page() == Page::instructor && instructor_.typing()) return;  // the results wait for the comment
    if (status().lesson->retry) {
        Booking again = campus_.registrar().booking();
        again.from.reset();
        return obey(CampusOrders{.begin = std::move(again)});
    }
    resultsShown_ = true;
    menu_.closeAll();
    enter(Door::results);
    shareInput();
}

void Shell::layOutLesson(PanelChoice& choice) {
    const LessonStatus& lesson = *status().lesson;
    const Step::Kind kind = lesson.now().kind;
    choice.advise = !status().exam && !lesson.walk && lesson.stage < LessonStatus::Stage::over &&
                    kind != Step::Kind::startUp && kind != Step::Kind::shutDown && kind != Step::Kind::wait;
    if (!status().panelsShown && !lesson.walk) return;
    choice.topTaken = drawPrompt(ui_, panels_.key(status()));
    if (const std::optional<WalkMove> move = layOutLowerCards(ui_, status()))
        theatre_.post([made = *move](Session& session) { session.walk(made); });
}

// It shows the score and the outside views, which the trainee must not see in an exam.
void Shell::showInstructor() {
    if (status().exam) {
        menu_.tell("In an exam, the instructor's panel is only in its own window. Settings can open that.");
    } else if (playing() && inSeat()) {
        menu_.open(Page::instructor);
    }
}

InstructorNews Shell::instructorNews() {
    return {.status = status(),
            .model = *theatre_.model(),
            .trainee = playing() ? campus_.registrar().traineeName() : "Nobody is in the seat",
            .view = status().view,
            .weather = menu_.weather,
            .over = !playing() || (status().lesson && status().lesson->stage >= LessonStatus::Stage::over)};
}

void Shell::layOutInstructor() {
    const InstructorOrders orders = instructor_.layOut(ui_, instructorNews());
    if (orders.view) theatre_.post([view = *orders.view](Session& session) { session.setView(view); });
    if (orders.moveWindow) menu_.preferences.instructorWindow = true;
    if (orders.close || orders.moveWindow) menu_.close();
    obey(orders);
}

void Shell::obey(const InstructorOrders& orders) {
    if (orders.weather) menu_.weather = *orders.weather;
    if (!playing() && orders.comment) menu_.warn("The comment was not kept, since nobody is in the seat.");
    if (!playing()) return;
    if (orders.paused) theatre_.post([paused = *orders.paused](Session& session) { session.setPaused(paused); });
    if (orders.hazard) theatre_.post([hazard = *orders.hazard](Session& session) { session.cause(hazard); });
    if (!orders.comment) return;
    if (resultsShown_) return campus_.registrar().comment(*orders.comment);
    if (status().lesson && status().lesson->stage >= LessonStatus::Stage::over)
        return lateComments_.push_back(*orders.comment);
    theatre_.post([text = *orders.comment](Session& session) { session.comment(text); });
}

Booth& Shell::booth() {
    if (!booth_) booth_ = std::make_unique<Booth>(clock_.now());
    return *booth_;
}

ShellFrame Shell::boothFrame(PixelSize size, const MouseNews& mouse, const KeyboardState& keys) {
    booth().ui().setTextSize(applied_.textSize);
    const auto carryOut = [&](const InstructorOrders& orders) {
        if (orders.close || orders.moveWindow) menu_.preferences.instructorWindow = false;
        if (orders.moveWindow) showInstructor();
        obey(orders);
    };
    ImDrawData* panels = booth_->layOut(
        size, mouse, keys, clock_.now(), [&] { return instructorNews(); }, carryOut);
    ShellFrame frame = booth_->scene(theatre_.model(), memory_, shot());
    frame.panels = panels;
    return frame;
}

}  // namespace berm
