// A job as a scenario file's text.
#pragma once

#include <string>

#include "app/job/job_layout.hpp"
#include "app/site/volumes.hpp"

namespace berm {

struct JobScript {
    std::string name;
    std::string ground, design, photo;  // the names of the files beside it; the last two may be empty
    Georeference reference;             // whose units they are in
    double cell = 0.1, depth = 6;       // m
    std::string soil, soilFile;         // the file is empty for a shipped soil

    // The design, in the site metres of the ground as it was written.
    std::vector<Vec2> outline;
    bool gradeSides = false;

    JobMachine machine;
    Vec3 origin{0};  // of the layout's axes
    std::optional<JobLayout> layout;

    Volumes volumes;
    double tolerance = 0.05;     // m
    std::optional<double> bulk;  // what the first step allows, if the job has such a step, m
    double parTime = 0;          // s
    bool deepTrench = false;
};

// Until it has a layout, only the ground and the design.
std::string scenarioText(const JobScript& script);

}  // namespace berm
