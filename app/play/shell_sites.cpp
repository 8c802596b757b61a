// The part of the shell that takes in a user's own site, and gives its ground back.
#include "app/importer/importer.hpp"
#include "app/play/shell.hpp"

namespace berm {
namespace {

constexpr double kLargeSite = 1e6;  // samples

JobOffers offersIn(const Catalogue& catalogue) {
    JobOffers offers;
    const auto own = [](const MenuEntry& entry) { return entry.id.starts_with("own/"); };
    for (const MenuEntry& entry : catalogue.machines)
        offers.machines.push_back(
            {entry.title, own(entry) ? std::filesystem::absolute(entry.file).string() : entry.id});
    for (const MenuEntry& entry : catalogue.soils) {
        const std::string name = entry.id.substr(entry.id.find('/') + 1);
        offers.soils.push_back(
            {entry.title, own(entry) ? std::filesystem::absolute(entry.file).string() + "#" + name : name});
    }
    return offers;
}

bool slowToBegin(const Site& site) {
    return site.wide || site.photo || static_cast<double>(site.heights.size()) > kLargeSite;
}

}  // namespace

void Shell::showImporter(const std::vector<std::filesystem::path>& dropped) {
    if (menu_.page() == Page::attract) {
        menu_.goHome();
        obey(menu_.takeOrders());
    }
    campus_.showImporter(offersIn(menu_.catalogue()), dropped);
    if (menu_.page() != Page::campus) menu_.open(Page::campus);
    shareInput();
}

bool Shell::mayImport() const {
    return (!playing() || resultsShown_) && !awaited_ && campus_.reviewing() == nullptr &&
           menu_.page() != Page::asBuilt && !campus_.school().loading();
}

void Shell::offer(std::vector<std::filesystem::path> files) {
    std::erase_if(files, [&](const std::filesystem::path& file) { return campus_.offerClassList(file); });
    if (files.empty()) return;
    dropped_.insert(dropped_.end(), files.begin(), files.end());
    if (mayImport()) return showImporter(std::exchange(dropped_, {}));
    const std::string what = files.size() == 1 ? files.front().filename().string() : "The dropped files";
    menu_.tell(what + " will be opened when you have finished here.");
}

// Those that had to wait do not cover an attempt's results, which the user has yet to read.
void Shell::openDropped() {
    if (!dropped_.empty() && !playing() && mayImport()) showImporter(std::exchange(dropped_, {}));
}

void Shell::beginSoon(const Outing& outing, const Booking& booking) {
    if (!slowToBegin(*outing.scenario.model->site)) return begin(outing, booking, false);
    awaited_ = {outing, booking};
    menu_.closeAll();
    menu_.open(Page::loading);
}

void Shell::beginAwaited() {
    if (!awaited_ || !awaited_->announced) return;
    const Awaited awaited = std::move(*awaited_);
    awaited_.reset();
    begin(awaited.outing, awaited.booking, false);
    shareInput();
}

void Shell::layOutSitePage(Page page) {
    if (page == Page::asBuilt &&
        !asBuilt_.layOut(ui_, sidePage(ui_, "as-built", "As built"), campus_.registrar().booking().scenario)) {
        menu_.close();
    }
    if (page != Page::loading || !awaited_) return;
    const Box room = ui_.page("loading", ui_.atlas().legible(awaited_->outing.scenario.model->name));
    ui_.canvas().text(room.centre(), "Loading the site...", ink::kText, kCentre);
    awaited_->announced = true;
}

}  // namespace berm
