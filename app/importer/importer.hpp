// The menu's page for a user's own survey and design: it previews them, and makes an exercise. It needs no window.
#pragma once

#include "app/importer/map_pane.hpp"
#include "app/importer/roles.hpp"
#include "app/job/job_maker.hpp"
#include "app/scenario/scenario.hpp"
#include "app/ui/file_browser.hpp"

namespace berm {

struct SurveyOption;

// The machines and soils to choose from. Each value is as a JobOrder takes it.
struct JobOffers {
    struct Offer {
        std::string title, value;
    };
    std::vector<Offer> machines, soils;
};

struct ImporterOrders {
    bool close = false;
    std::optional<Scenario> play;
};

class Importer {
public:
    // Exercises and maps are saved in the user's data folder.
    Importer(std::filesystem::path dataFolder, JobOffers offers);

    // Files that were dropped on the window. A folder opens in the browser.
    void offer(const std::vector<std::filesystem::path>& files);
    void openExample();

    // Between Ui::begin and Ui::end. It shows its own messages, and never waits for a file.
    ImporterOrders layOut(Ui& ui);

    // It rises whenever the page would look different with nothing touched.
    int revision() const { return revision_; }
    bool settled() const { return draft_.settled() && !making_.busy(); }

    const SiteDraft& draft() const { return draft_; }
    const MapPane& map() const { return map_; }

private:
    // What came of a button, on a page of its own.
    struct Outcome {
        std::string title;
        std::vector<std::string> lines, notes;
        bool failed = false;
        std::filesystem::path exercise, picture;  // whichever was made
    };
    // An exercise of the chosen name is there already.
    struct Clash {
        std::filesystem::path file;
        bool play = false;
    };

    void follow(const Ui& ui);
    void ask(const std::string& title, const std::string& text, const std::string& help,
             std::function<void(const std::string&)> take);
    void browse(SiteRole role);
    void showSheet(SiteRole role);

    // importer_page.cpp
    void layOutJob(Ui& ui);
    void layOutFiles(Ui& ui);
    void layOutChoices(Ui& ui);
    void layOutInvitation(Ui& ui, const Box& room);
    void layOutNotes(Ui& ui, const Box& room);
    void layOutActions(Ui& ui, const Box& strip, float divide);
    void layOutWork(Ui& ui, const Box& room);

    // importer_sheet.cpp
    void layOutSheet(Ui& ui, SiteRole role);
    void layOutOption(Ui& ui, SiteRole role, const SurveyOption& option);
    void setOption(SiteRole role, const SurveyOption& option, const std::string& text);

    // importer_jobs.cpp
    std::string name() const;
    JobOrder order(bool graded) const;
    bool ready(bool graded);
    void askToMake(bool play);
    void make(const std::filesystem::path& file, bool play, bool replace);
    void load(const std::filesystem::path& file);
    void drive();
    void saveMap();
    Errand::Failure failure(std::string title);
    void layOutClash(Ui& ui, const Clash& clash);
    void layOutOutcome(Ui& ui, const Outcome& outcome);

    std::filesystem::path dataFolder_;
    JobOffers offers_;
    SiteDraft draft_;
    MapPane map_;

    std::string name_;                                    // empty for the design's
    std::filesystem::path named_;                         // the design that it was given to
    std::size_t machine_ = 0, soil_ = 0;                  // among the offers; the first of each leaves it to the job
    std::size_t tolerance_;                               // among kJobTolerances
    std::pair<std::string, std::filesystem::path> made_;  // the last order in words, and its exercise

    // The first of these that is there has the screen.
    std::optional<Outcome> outcome_;
    std::optional<Clash> clash_;
    TextPrompt prompt_;
    FileBrowser browser_{hasSiteExtension};
    std::optional<SiteRole> sheet_;

    std::function<void(const std::string&)> takeText_;
    SiteRole browsedFor_ = SiteRole::ground;
    bool sheetOpened_ = false, askedAnew_ = true;  // the page has not been laid out yet
    std::string optionProblem_;
    std::vector<std::string> messages_;  // until the files next change
    ImporterOrders orders_;
    double time_ = 0;  // s
    int revision_ = 0;
    Errand making_;
};

inline constexpr std::array kJobTolerances{0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2};  // m

// The files of the site that comes with Berm.
SitePaths exampleSite();

}  // namespace berm
