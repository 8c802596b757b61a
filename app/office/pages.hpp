// The inside of an Office: a stack of pages, and what the top one has read from the records.
#pragma once

#include <utility>

#include "app/office/office.hpp"
#include "app/records/class_list.hpp"
#include "app/records/reports.hpp"
#include "app/ui/file_browser.hpp"
#include "app/ui/text_field.hpp"

namespace berm {

class Office::Pages {
public:
    enum class Kind { home, group, trainee, details, cutShort, erase, attempt, comment, import, tables };

    struct Page {
        Kind kind = Kind::home;
        RecordId id = 0;        // of its class, trainee or attempt
        std::size_t sheet = 0;  // of its list
        std::string search;
        bool fresh = true;
    };

    Pages(Records& records, std::function<bool(const std::filesystem::path&)> open)
        : records_(records), open_(std::move(open)) {}

    bool draw(Ui& ui);
    void offer(const std::filesystem::path& file);
    std::optional<Watch> takeWatch() { return std::exchange(watch_, std::nullopt); }

private:
    static constexpr int kSheet = 10;  // rows

    // What the top page shows. It is read again every few seconds, since another seat may have written.
    struct Shown {
        int count = 0;  // of the whole list
        std::vector<ClassEntry> classes;
        ClassEntry group;
        std::vector<Trainee> trainees;
        Trainee trainee;
        std::vector<AttemptEntry> attempts;
        std::vector<ProgressPoint> progress;
        std::vector<Need> needs;
        std::vector<Sitting> cutShort;
        AttemptEntry attempt;
        Score score;
        std::vector<Comment> comments;
    };

    struct Question {
        std::string title, about;
        std::size_t most = 0;  // characters
        std::function<void(const std::string&)> take;
    };
    struct Halves {
        Box list, side;
    };

    static FileBrowser listBrowser();

    void layOut(Ui& ui);
    bool read(Page& page);
    void readTrainee(Page& page);
    Slice sliceOf(Page& page) const;

    void go(Kind kind, RecordId id);
    void back();
    void refresh() { age_.reset(); }
    void say(std::string text, bool warning = false);
    void ask(const std::string& title, const std::string& text, const std::string& about,
             std::function<void(const std::string&)> take, std::size_t most = 100);
    void takeAnswer();
    void present(const std::filesystem::path& file);
    void watch(const Sitting& sitting, RecordId attempt, double time);
    void writeTables(RecordId classId, char separator);

    Halves begin(Ui& ui, Page& page, const std::string& title, const std::string& subtitle);
    void drawSheets(Ui& ui, Page& page);
    void drawClassActions(Ui& ui, RecordId classId);

    void drawHome(Ui& ui, Page& page);
    void drawGroup(Ui& ui, Page& page);
    void drawImport(Ui& ui, Page& page);
    void drawTables(Ui& ui, Page& page);
    void drawTrainee(Ui& ui, Page& page);
    void drawDetails(Ui& ui, Page& page);
    void drawCutShort(Ui& ui, Page& page);
    void drawErase(Ui& ui, Page& page);
    void drawAttempt(Ui& ui, Page& page);
    void drawComment(Ui& ui, Page& page);

    Records& records_;
    std::function<bool(const std::filesystem::path&)> open_;

    std::vector<Page> stack_{Page{}};
    std::optional<Page> next_;  // pages change only between layouts
    bool leaving_ = false;
    Shown shown_;
    std::optional<double> age_;  // of that, s
    std::optional<Watch> watch_;

    TextPrompt prompt_;
    Question question_;
    std::string message_;
    bool warning_ = false;
    double messageFor_ = 0;  // s

    Comment comment_;         // that the comment's page is about
    double commentTime_ = 0;  // of the next one, s; 0 for none

    FileBrowser browser_ = listBrowser();
    std::filesystem::path listFile_;
    ClassList list_;
    std::string listClass_, listProblem_;
    std::optional<Imported> trial_;
};

}  // namespace berm
