#include "app/gallery/gallery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "app/files/html.hpp"
#include "app/files/output_file.hpp"
#include "app/gallery/images.hpp"
#include "app/gallery/sitting.hpp"
#include "app/menu/catalogue.hpp"

namespace berm {
namespace {

constexpr PixelSize kMenuTile{640, 360};

constexpr std::string_view kPageHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Berm's gallery</title>
<style>
body { margin: 2em; font: 16px/1.4 sans-serif; background: #14171b; color: #eee }
section { display: grid; gap: 1.2em; grid-template-columns: repeat(auto-fill, minmax(min(26em, 100%), 1fr)) }
figure { margin: 0 } img { width: 100% } .wide, h2 { grid-column: 1 / -1 }
</style>
<h1>Berm's gallery</h1>
)";

std::string fileOf(const Exhibit& exhibit) {
    return "pictures/" + exhibit.name + (exhibit.seconds > 0 ? ".webp" : ".jpg");
}

std::string fileOf(const Montage& plate) {
    return "manual/" + plate.name + ".jpg";
}

class Gallery {
public:
    Gallery(const Exhibition& exhibition, const GalleryPlan& plan) : exhibition_(exhibition), plan_(plan) {}

    int make() {
        OutputFile page(plan_.folder / "index.html");
        // The menu's pages show the tiles that were shipped, not these.
        makeExhibits();
        makePlates();
        makeTiles();
        if (count_ == 0)
            throw InputError(fmt::format("--only: no picture's name contains {}", fmt::join(plan_.only, " or ")));
        publish(page, pageText());
        return count_;
    }

private:
    bool wanted(const std::string& file) const {
        const auto within = [&](const std::string& part) { return file.find(part) != std::string::npos; };
        return plan_.only.empty() || std::any_of(plan_.only.begin(), plan_.only.end(), within);
    }

    static void publish(OutputFile& file, const std::string& bytes) {
        file.write(bytes);
        file.publish();
    }

    void write(const std::string& name, const std::string& bytes) {
        OutputFile file(plan_.folder / name);
        publish(file, bytes);
        ++count_;
        if (plan_.written) plan_.written(name);
    }

    Shoot& sitting() {
        if (!sitting_) sitting_.emplace(plan_.render, plan_.threads);
        return *sitting_;
    }

    // In an order that runs each simulation once.
    void makeExhibits() {
        std::set<std::string> onPlates;
        for (const Montage& plate : exhibition_.plates) {
            if (wanted(fileOf(plate))) onPlates.insert(plate.exhibits.begin(), plate.exhibits.end());
        }
        std::vector<Exhibit> exhibits = exhibition_.exhibits;
        const auto rank = [](const Exhibit& e) {
            return std::tie(e.quality, e.page, e.seconds, e.scenario, e.soil, e.time);
        };
        std::stable_sort(exhibits.begin(), exhibits.end(),
                         [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
        for (const Exhibit& exhibit : exhibits) {
            if (!wanted(fileOf(exhibit)) && !onPlates.contains(exhibit.name)) continue;
            if (exhibit.seconds > 0) {
                write(fileOf(exhibit), encodeAnimation(film(exhibit), Shoot::kFrameRate));
                continue;
            }
            Picture picture = sitting().take(exhibit, plan_.size);
            write(fileOf(exhibit), encodeJpeg(picture));
            if (onPlates.contains(exhibit.name)) kept_[exhibit.name] = std::move(picture);
        }
    }

    std::vector<Picture> film(Exhibit exhibit) {
        std::vector<Picture> frames;
        const PixelSize size{std::max(16, plan_.size.width / 2), std::max(16, plan_.size.height / 2)};
        for (const double end = exhibit.time + exhibit.seconds - kStep / 2; frames.empty() || exhibit.time < end;
             exhibit.time += 1 / Shoot::kFrameRate) {
            frames.push_back(sitting().take(exhibit, size));
        }
        return frames;
    }

    void makePlates() {
        for (const Montage& plate : exhibition_.plates) {
            if (!wanted(fileOf(plate))) continue;
            std::vector<Picture> pictures;
            for (const std::string& name : plate.exhibits) pictures.push_back(kept_.at(name));
            write(fileOf(plate),
                  encodeJpeg(joined(pictures, plate.across, std::max(plan_.size.width, 64 * plate.across))));
        }
    }

    void makeTiles() {
        for (const Exhibit& exhibit : exhibition_.exhibits) {
            const std::string file = "tiles/" + exhibit.name + ".jpg";
            if (exhibit.tile && wanted(file)) write(file, encodeJpeg(sitting().take(exhibit, kMenuTile)));
        }
        for (const TilePicture& tile : tilePictures()) {
            if (wanted("tiles/" + tile.file)) write("tiles/" + tile.file, encodeJpeg(sitting().take(tile, kMenuTile)));
        }
    }

    // Of every exhibit that is in the folder, from this run or an earlier one.
    std::string pageText() const {
        std::string text(kPageHead);
        const std::string* section = nullptr;
        for (const Exhibit& exhibit : exhibition_.exhibits) {
            if (!std::filesystem::exists(plan_.folder / fileOf(exhibit))) continue;
            if (section == nullptr || *section != exhibit.section) {
                text += fmt::format("{}<section><h2>{}</h2>\n", section != nullptr ? "</section>\n" : "",
                                    html::escaped(exhibit.section));
                section = &exhibit.section;
            }
            text += fmt::format(
                "<figure{0}><a href=\"{1}\"><img src=\"{1}\" alt=\"{2}\" "
                "loading=\"lazy\"></a><figcaption>{2}</figcaption></figure>\n",
                exhibit.shot.screens > 1 ? " class=\"wide\"" : "", fileOf(exhibit), html::escaped(exhibit.caption));
        }
        return text + (section != nullptr ? "</section>\n" : "");
    }

    const Exhibition& exhibition_;
    const GalleryPlan& plan_;
    std::optional<Shoot> sitting_;
    std::map<std::string, Picture> kept_;  // for the plates
    int count_ = 0;
};

}  // namespace

int makeGallery(const Exhibition& exhibition, const GalleryPlan& plan) {
    return Gallery(exhibition, plan).make();
}

}  // namespace berm
