// The files of a job, which appear together or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/files/partial_file.hpp"
#include "app/site/landform.hpp"

namespace berm {

// They are made in a hidden folder beside the scenario's place, which goes when this does.
class JobFiles {
public:
    // Throws an InputError if a file of the job would take the place of a source, or of any file unless it may
    // `replace`.
    JobFiles(std::filesystem::path scenario, const std::vector<std::filesystem::path>& sources, bool replace);
    ~JobFiles();
    JobFiles(const JobFiles&) = delete;
    JobFiles& operator=(const JobFiles&) = delete;

    // Each writes the part in the box, in the ground's coordinate system and units, and returns the file's name. A grid
    // has no data wherever its source has none, and no more detail than `cell` m.
    std::string copyGround(const Landform& ground, const SiteBox& box, double cell, const OnProgress& progress) const;
    std::string copyDesign(const Landform& design, const SiteBox& box, double cell) const;
    std::string copyPhoto(const std::filesystem::path& photo, const Landform& ground, const SiteBox& box,
                          std::vector<std::string>& notes) const;

    std::filesystem::path draftOf(const std::string& name) const { return folder_ / name; }
    std::filesystem::path draftScenario() const { return folder_ / scenario_.filename(); }

    void publish();

private:
    std::string nameOf(const char* ending) const { return scenario_.stem().string() + ending; }

    std::filesystem::path scenario_, folder_;
    std::unique_ptr<PartialFile> claim_;       // shows that the folder is in use
    std::vector<std::filesystem::path> made_;  // the folders that were not there, the deepest first
};

}  // namespace berm
