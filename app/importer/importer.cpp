#include "app/importer/importer.hpp"

#include <algorithm>
#include <cmath>

#include "app/files/data_folder.hpp"

namespace berm {
namespace {

constexpr double kBarRate = 4;  // how often a progress bar is drawn again, 1/s
constexpr std::size_t kLongestText = 4000;

}  // namespace

SitePaths exampleSite() {
    const std::filesystem::path folder = dataFolder() / "scenarios/job";
    return {folder / "ground.asc", folder / "design.xml", ""};
}

Importer::Importer(std::filesystem::path dataFolder, JobOffers offers)
    : dataFolder_(std::move(dataFolder)),
      offers_(std::move(offers)),
      tolerance_(std::find(kJobTolerances.begin(), kJobTolerances.end() - 1, JobOrder().tolerance) -
                 kJobTolerances.begin()) {
    offers_.machines.insert(offers_.machines.begin(), {"To suit", ""});
    offers_.soils.insert(offers_.soils.begin(), {"To suit", ""});
}

// A file that is dropped on the browser, or on one file's page, is taken for that role.
void Importer::offer(const std::vector<std::filesystem::path>& files) {
    const std::optional<SiteRole> role = browser_.isOpen() ? browsedFor_ : sheet_;
    std::error_code error;
    messages_.clear();
    outcome_.reset();
    clash_.reset();
    prompt_ = {};
    browser_.close();
    ++revision_;
    if (files.size() == 1 && std::filesystem::is_directory(files.front(), error)) {
        const bool hasGround = !draft_.file(SiteRole::ground).path.empty();
        browse(role.value_or(hasGround ? SiteRole::design : SiteRole::ground));
        browser_.enter(files.front());
    } else if (files.size() == 1 && role && !isSidecar(files.front())) {
        draft_.choose(*role, files.front());
    } else {
        sheet_.reset();
        draft_.drop(files);
    }
}

void Importer::openExample() {
    const SitePaths paths = exampleSite();
    for (const SiteRole role : kSiteRoles) draft_.choose(role, paths.at(static_cast<std::size_t>(role)));
    name_ = "Example site";
    named_.clear();
}

void Importer::ask(const std::string& title, const std::string& text, const std::string& help,
                   std::function<void(const std::string&)> take) {
    prompt_.open(title, text, help, kLongestText);
    takeText_ = std::move(take);
}

void Importer::browse(SiteRole role) {
    constexpr std::array<const char*, 3> kTitles{"Choose the ground", "Choose the design", "Choose a photo"};
    const std::filesystem::path& own = draft_.file(role).path;
    browsedFor_ = role;
    browser_.open(kTitles.at(static_cast<std::size_t>(role)),
                  (own.empty() ? draft_.file(SiteRole::ground).path : own).parent_path());
}

void Importer::showSheet(SiteRole role) {
    sheet_ = role;
    sheetOpened_ = true;
    optionProblem_.clear();
}

void Importer::follow(const Ui& ui) {
    const double before = std::exchange(time_, time_ + ui.input().elapsed);
    const bool barDue = !settled() && std::floor(before * kBarRate) != std::floor(time_ * kBarRate);
    const bool made = making_.poll();
    if (orders_.play) return;
    const std::filesystem::path& design = draft_.file(SiteRole::design).path;
    if (design != named_ && !std::exchange(named_, design).empty()) name_.clear();
    if (draft_.update() || made || barDue) ++revision_;
    for (std::string& message : draft_.takeMessages()) {
        if (std::find(messages_.begin(), messages_.end(), message) == messages_.end())
            messages_.push_back(std::move(message));
    }
}

ImporterOrders Importer::layOut(Ui& ui) {
    follow(ui);
    ui.canvas().box({0, 0}, ui.size(), IM_COL32(13, 16, 21, 170));  // small print needs a quieter background
    if (making_.busy() || orders_.play) {
        if (layOutWaiting(ui, name(), making_, time_)) making_.cancel();
    } else if (outcome_) {
        layOutOutcome(ui, Outcome(*outcome_));
    } else if (clash_) {
        layOutClash(ui, Clash(*clash_));
    } else if (prompt_.isOpen()) {
        if (prompt_.draw(ui)) takeText_(prompt_.text());
    } else if (browser_.isOpen()) {
        if (const std::optional<std::filesystem::path> file = browser_.layOut(ui)) {
            messages_.clear();
            draft_.choose(browsedFor_, *file);
        }
    } else if (sheet_) {
        layOutSheet(ui, *sheet_);
    } else {
        layOutJob(ui);
    }
    if (orders_.play) draft_.rest();
    return std::exchange(orders_, {});
}

}  // namespace berm
