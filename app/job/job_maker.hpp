// Makes a graded exercise from a ground and a design.
#pragma once

#include "app/site/volumes.hpp"

namespace berm {

inline constexpr double kLargestJob = 2000;  // a crop's side, m

struct JobOrder {
    std::filesystem::path ground, design, photo;  // with no design it is free play; the photo may be empty too
    SurveyOptions groundOptions, designOptions;
    std::optional<SiteBox> crop;  // the part to work, in the ground's site metres; by default, one is chosen
    std::string name;             // by default, after the design's file
    std::string machine;          // a shipped one's name, or a file; by default, one that suits the job
    std::string soil;             // a shipped one's name, or "FILE.json#name"; by default, one that suits the job
    std::optional<double> cell;   // m
    double tolerance = 0.05;      // of the finished surface, m
    bool replace = false;         // a scenario that is already there
};

struct MadeJob {
    std::filesystem::path file;
    std::string machine;
    SiteBox crop;
    double parTime = 0;              // s; 0 in free play
    Volumes volumes;                 // inside the crop
    std::vector<std::string> notes;  // what was assumed or chosen, and any warnings
};

// The part of a job that makes a sitting's work. The design is lined up with the ground.
SiteBox suggestCrop(const Landform& ground, const Landform& design);

// Writes the scenario, and beside it the ground and design that it needs, so that it can be moved and outlives the
// sources. Throws an InputError, and then leaves nothing behind.
MadeJob makeJob(const JobOrder& order, const std::filesystem::path& scenarioFile, const OnProgress& progress = {});

}  // namespace berm
