// Brings one survey into another's site metres.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

// From a survey's site metres to the ground's, and back.
class LineUp {
public:
    // The boxes are each in its own metres. What was assumed is added to the survey's lists. Throws an InputError if
    // the two do not meet.
    LineUp(SurveyFile& survey, const SiteBox& box, const SurveyOptions& options, const SurveyFile& ground,
           const SiteBox& groundBox);

    bool moves() const { return reprojects_ || rescales_; }
    const SiteBox& box() const { return box_; }  // the survey's, in the ground's metres

    void toGround(std::span<Vec3> points) const;

    // These two are quick, and good to well under a millimetre near the ground.
    Vec2 toSurvey(const Vec2& point) const { return Vec2(between(point)); }
    double groundHeight(const Vec2& point, double height) const { return (height - between(point).z) * heightFactor_; }

private:
    void chooseWay(SurveyFile& survey, const SurveyOptions& options, const SurveyFile& ground);
    void takeUnitOfGround(SurveyFile& survey, const SurveyOptions& options);
    SiteBox moved(const SiteBox& box) const;
    void tabulate(const SiteBox& near);
    Vec3 between(const Vec2& point) const;

    Georeference read_, meant_, ground_;  // the survey's as it was read, and as it is now taken
    bool reprojects_ = false, rescales_ = false;
    double heightFactor_ = 1;
    SiteBox box_;
    Lattice knots_;
    std::vector<Vec3> back_;  // each knot, at height 0, in the survey's metres
};

}  // namespace berm
