#include "app/job/job_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "app/files/disk.hpp"
#include "app/files/input_error.hpp"
#include "app/site/photo_reader.hpp"
#include "app/site/writers.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr const char *kGround = ".ground.tif", *kDesignTin = ".design.xml", *kDesignGrid = ".design.tif",
                     *kPhoto = ".photo.tif";

// A grid's own samples if they will do, so that its heights are kept as they are.
Lattice latticeFor(const Landform& form, const SiteBox& box, double cell) {
    constexpr double kMostSamples = 9e6, kCoarsest = 10;  // m
    const double finest = std::max(cell, std::sqrt(box.size().x * box.size().y / kMostSamples));
    Lattice own{.first = Vec2(0), .spacing = Vec2(cell * std::ceil(finest / cell - 1e-6))};
    if (const std::optional<Lattice> lattice = form.lattice()) {
        const auto [least, most] = std::minmax(lattice->spacing.x, lattice->spacing.y);
        if (least >= 0.999 * finest)
            own = {.first = lattice->first, .spacing = lattice->spacing / std::ceil(most / kCoarsest)};
    }
    const Vec2 low = glm::floor((box.low - own.first) / own.spacing),
               high = glm::ceil((box.high - own.first) / own.spacing);
    return {static_cast<int>(high.x - low.x) + 1, static_cast<int>(high.y - low.y) + 1, own.first + low * own.spacing,
            own.spacing};
}

Tin partOf(const Tin& tin, const SiteBox& box) {
    constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
    Tin part;
    std::vector<std::uint32_t> numbers(tin.points.size(), kUnused);
    for (std::array<std::uint32_t, 3> face : tin.faces) {
        SiteBox own;
        for (const std::uint32_t corner : face) own.add(Vec2(tin.points[corner]));
        if (own.within(box).empty()) continue;
        for (std::uint32_t& corner : face) {
            if (numbers[corner] == kUnused) {
                numbers[corner] = static_cast<std::uint32_t>(part.points.size());
                part.points.push_back(tin.points[corner]);
            }
            corner = numbers[corner];
        }
        part.faces.push_back(face);
    }
    return part;
}

void checkFree(const fs::path& file, const std::vector<fs::path>& sources, bool replace) {
    std::error_code error;
    for (const fs::path& source : sources) {
        if (fs::equivalent(file, source, error))
            throw InputError(file.string() +
                             " is one of the job's sources, and would be written over; choose another name");
    }
    if (fs::is_directory(file, error)) throw InputError(file.string() + " is a folder; choose another name");
    if (!replace && fs::exists(fs::symlink_status(file, error)))
        throw InputError(file.string() + " is there already; choose another name, or replace it with --force");
}

}  // namespace

JobFiles::JobFiles(fs::path scenario, const std::vector<fs::path>& sources, bool replace)
    : scenario_(std::move(scenario)) {
    const fs::path home = scenario_.parent_path();
    checkFree(scenario_, sources, replace);
    for (const char* ending : {kGround, kDesignTin, kDesignGrid, kPhoto})
        checkFree(home / nameOf(ending), sources, replace);

    std::error_code error;
    for (fs::path above = home; above.has_relative_path() && !fs::exists(above, error); above = above.parent_path())
        made_.push_back(above);
    const std::string failure = scenario_.string() + " cannot be written";
    try {
        if (!home.empty() && !fs::create_directories(home, error) && error) throw std::system_error(error, failure);
        claim_ = std::make_unique<PartialFile>(home / ".berm-job", failure);
        folder_ = fs::path(claim_->path()).replace_extension();
        fs::remove_all(folder_, error);  // what a kill left
        if (!fs::create_directory(folder_, error)) throw std::system_error(error, failure);
    } catch (const std::system_error& problem) {
        if (isOutOfRoom(problem.code())) throw;
        throw InputError(problem.what());
    }
}

JobFiles::~JobFiles() {
    std::error_code error;
    fs::remove_all(folder_, error);
    claim_.reset();
    for (const fs::path& folder : made_) fs::remove(folder, error);
}

std::string JobFiles::copyGround(const Landform& ground, const SiteBox& box, double cell,
                                 const OnProgress& progress) const {
    const HeightGrid grid = ground.sample(latticeFor(ground, box, cell), progress);
    if (std::all_of(grid.heights.begin(), grid.heights.end(), [](double height) { return std::isnan(height); }))
        throw InputError(ground.survey().file.string() + " has no heights inside the crop");
    writeGeoTiff(grid, ground.georeference(), draftOf(nameOf(kGround)));
    return nameOf(kGround);
}

std::string JobFiles::copyDesign(const Landform& design, const SiteBox& box, double cell) const {
    const Georeference& reference = design.georeference();
    if (design.tin() != nullptr && reference.unit != LengthUnit::degree) {
        writeLandXml(partOf(*design.tin(), box), reference, "Design", draftOf(nameOf(kDesignTin)));
        return nameOf(kDesignTin);
    }
    writeGeoTiff(design.sample(latticeFor(design, box.within(design.box()), cell)), reference,
                 draftOf(nameOf(kDesignGrid)));
    return nameOf(kDesignGrid);
}

std::string JobFiles::copyPhoto(const fs::path& photo, const Landform& ground, const SiteBox& box,
                                std::vector<std::string>& notes) const {
    constexpr int kMostPixels = 3072;
    writePhoto(readPhoto(photo, ground.georeference(), box, kMostPixels, ground.box(), notes), ground.georeference(),
               draftOf(nameOf(kPhoto)));
    return nameOf(kPhoto);
}

// The scenario comes last, so that it never names a file that is not there.
void JobFiles::publish() {
    std::vector<fs::path> files{fs::directory_iterator(folder_), fs::directory_iterator()};
    std::partition(files.begin(), files.end(), [&](const fs::path& file) { return file != draftScenario(); });
    for (const fs::path& file : files) fs::rename(file, scenario_.parent_path() / file.filename());
    syncFolderOf(scenario_);
    made_.clear();
}

}  // namespace berm
