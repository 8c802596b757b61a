// Chooses the part of a job to work, and the machine for it.
#pragma once

#include "app/job/job_machine.hpp"
#include "app/site/landform.hpp"

namespace berm {

// Of the ground that is farther from the design than the tolerance.
struct WorkFacts {
    double area = 0;           // m^2
    double cut = 0, fill = 0;  // m^3
    double depth = 0;          // that nine tenths of it are within, m
    double width = 0;          // of the widest gentle part of the design, m
    double steepDesign = 0;    // the share where the design is too steep to be graded as a floor
    double steepGround = 0;    // the share where the ground is too steep for a dozer
    double walls = 0;          // the share that is cut to a face which loose soil does not stand at

    double timeWith(const JobMachine& machine) const { return machine.timeFor(cut, fill, area); }
};

struct JobChoice {
    SiteBox crop;  // empty if there is no work
    bool whole = false;
    JobMachine machine;
    WorkFacts facts;  // in the crop
};

// It keeps to the crop and the machine if it is given them. The design is lined up with the ground.
JobChoice chooseJob(const Landform& ground, const Landform& design, double tolerance,
                    const std::optional<SiteBox>& crop, const std::optional<JobMachine>& machine);

// For free play: all of the ground, or a square of it round its middle.
SiteBox chooseGround(const Landform& ground);

}  // namespace berm
