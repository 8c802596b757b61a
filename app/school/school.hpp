// The trainee's pages: who is training, the course, the briefing and the results. They need no window.
#pragma once

#include "app/school/registrar.hpp"
#include "app/school/syllabus.hpp"
#include "app/ui/errand.hpp"
#include "app/ui/passage.hpp"
#include "app/ui/text_field.hpp"

namespace berm {

// For the host to carry out.
struct SchoolOrders {
    std::optional<Booking> begin;
    bool review = false;               // the last attempt
    std::optional<double> takeOverAt;  // in that, s
    bool asBuilt = false;              // the user wants to save the ground as it was left
    bool leave = false;
};

class School {
public:
    enum class Page { trainees, course, briefing, reminder, results };

    explicit School(Registrar& registrar) : registrar_(registrar) {}

    void showTrainees();
    void showReminder();  // of the briefing, during an attempt
    void showResults();   // of the registrar's last attempt
    Page page() const { return page_; }
    bool loading() const { return loading_.busy(); }  // an exercise on a site of its own, for its briefing

    // For the atlas, once the course has been opened.
    std::vector<std::filesystem::path> pictures() const;

    SchoolOrders layOut(Ui& ui);

private:
    void open(Page page);
    void readCourse();
    void showCourse(const std::string& focus);
    void showBriefing(const SyllabusEntry& entry);
    void brief(Scenario scenario);
    Box beginPage(Ui& ui, const std::string& id, const std::string& title, const std::string& subtitle);

    // school_course.cpp
    void layOutTrainees(Ui& ui);
    void layOutCourse(Ui& ui);
    const SyllabusEntry* layOutExercises(Ui& ui, const Box& room);

    // school_briefing.cpp
    void layOutBriefing(Ui& ui);
    void layOutModes(Ui& ui);

    // school_results.cpp
    void layOutResults(Ui& ui);
    void layOutWaysOn(Ui& ui, const AttemptResult& result);

    Registrar& registrar_;
    Page page_ = Page::trainees;
    bool opened_ = false;  // the page has not been laid out yet
    SchoolOrders orders_;

    std::vector<Trainee> trainees_;
    std::string search_;
    TextPrompt newName_;

    std::optional<Syllabus> course_;
    std::vector<Standing> standings_;
    std::size_t group_ = 0;
    std::string focus_;  // the exercise that the course opens on

    Scenario briefed_;
    std::string awaited_;  // the title of what is loading
    double waited_ = 0;    // s
    Errand loading_;
};

}  // namespace berm
