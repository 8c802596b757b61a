#include "app/importer/roles.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

#include "app/files/wording.hpp"
#include "app/site/photo_reader.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

// Those of up to three letters count only as whole words.
constexpr std::array kDesignWords{"design", "propos", "finish", "final", "subgrade", "formation", "plan",    "projet",
                                  "pad",    "road",   "grad",   "fg",    "fgl",      "ffl",       "corridor"};
constexpr std::array kGroundWords{"exist", "origin", "natur", "survey", "topo", "terrain", "drone", "lidar",
                                  "eg",    "egl",    "og",    "ogl",    "ngl",  "dem",     "dtm",   "dsm"};

bool hasExtension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
    return std::find(extensions.begin(), extensions.end(), lowerCase(file.extension().string())) != extensions.end();
}

// A name outweighs a format, but designs mostly come as LandXML.
int leaningOf(const fs::path& file) {
    return 2 * designLeaning(file.stem().string()) + (hasExtension(file, {".xml", ".landxml"}) ? 1 : 0);
}

void placeOne(const fs::path& file, fs::path& ground, fs::path& design) {
    if (file == ground || file == design) return;
    const int named = designLeaning(file.stem().string());
    if (ground.empty()) {
        (named > 0 && design.empty() ? design : ground) = file;
    } else if (design.empty() && leaningOf(file) < leaningOf(ground) && leaningOf(ground) > 0) {
        design = std::exchange(ground, file);
    } else {
        (named < 0 ? ground : design) = file;
    }
}

}  // namespace

int designLeaning(const std::string& name) {
    std::string words = " " + lowerCase(name) + " ";
    std::replace_if(
        words.begin(), words.end(), [](unsigned char letter) { return std::isalpha(letter) == 0; }, ' ');
    const auto has = [&](const std::string& word) {
        return words.find(word.size() <= 3 ? " " + word + " " : word) != std::string::npos;
    };
    const int leaning = static_cast<int>(std::any_of(kDesignWords.begin(), kDesignWords.end(), has)) -
                        static_cast<int>(std::any_of(kGroundWords.begin(), kGroundWords.end(), has));
    // "Finished ground" is a design, and "road, existing ground" is not.
    if (has("exist")) return -1;
    return leaning == 0 && has("ground") ? -1 : leaning;
}

bool isSidecar(const fs::path& file) {
    return hasExtension(file, {".prj", ".tfw", ".tifw", ".jgw", ".jpgw", ".pgw", ".pngw", ".wld", ".ovr", ".msk"}) ||
           lowerCase(file.filename().string()).ends_with(".aux.xml");
}

bool hasSiteExtension(const fs::path& file) {
    return !isSidecar(file) && hasExtension(file, {".tif", ".tiff", ".asc", ".grd", ".png", ".jpg", ".jpeg", ".xml",
                                                   ".landxml", ".xyz", ".csv", ".txt", ".pts", ".pnezd", ".penzd"});
}

SortedFiles sortDropped(const std::vector<fs::path>& dropped, const SitePaths& held) {
    SortedFiles sorted{held, {}};
    auto& [ground, design, photo] = sorted.paths;
    std::vector<fs::path> photos, surveys, others;
    for (const fs::path& file : dropped) {
        if (isSidecar(file)) continue;
        (looksLikePhoto(file) ? photos : looksLikeSurvey(file) ? surveys : others).push_back(file);
    }
    // Its reader says best what is wrong with it. It may not push out a file that is there.
    if (photos.empty() && surveys.empty() && others.size() == 1 && (ground.empty() || design.empty())) {
        (ground.empty() ? ground : design) = others.front();
        return sorted;
    }
    std::stable_sort(surveys.begin(), surveys.end(),
                     [](const fs::path& a, const fs::path& b) { return leaningOf(a) < leaningOf(b); });
    if (surveys.size() == 1) placeOne(surveys.front(), ground, design);
    if (surveys.size() > 1) {
        ground = surveys.front();
        design = surveys.back();
    }
    if (!photos.empty()) photo = photos.front();
    for (const fs::path& file : dropped) {
        const bool used = std::find(sorted.paths.begin(), sorted.paths.end(), file) != sorted.paths.end();
        if (!used && (!isSidecar(file) || dropped.size() == 1)) sorted.leftOver.push_back(file);
    }
    return sorted;
}

}  // namespace berm
