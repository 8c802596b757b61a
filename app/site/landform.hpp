// A survey's surface, to be asked for heights in its own site metres or in another's.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

class FaceIndex;

// A grid covers its measured cells from edge to edge, and is bilinear between their middles. A TIN covers its faces.
// Copies share their data, and any thread may ask.
class Landform {
public:
    explicit Landform(SurveyFile survey);

    // Lined up with the ground. What that assumed is added to the survey's list. Throws an InputError, with the likely
    // cause, if the two have no ground in common.
    Landform(SurveyFile survey, const Landform& ground, const SurveyOptions& options = {});

    const SurveyFile& survey() const;
    const Georeference& georeference() const;  // whose site metres it answers in
    SiteBox box() const;
    double spacing() const;  // between a grid's samples, or the usual distance between a TIN's points, m

    // NaN where it has no height. A large grid is read only there, through a cache of a fixed size.
    double heightAt(const Vec2& point) const;

    // The same at each sample, and faster. A lattice much coarser than a large grid is drawn from its overview.
    HeightGrid sample(const Lattice& lattice, const OnProgress& progress = {}) const;

    const Tin* tin() const;                  // in these metres; null for a grid
    const FaceIndex& faceIndex() const;      // of that TIN
    std::optional<Lattice> lattice() const;  // of a grid that needs no reprojection

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

}  // namespace berm
