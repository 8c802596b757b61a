// How a point file is laid out, as its first lines show.
#pragma once

#include "app/site/point_header.hpp"
#include "app/site/readers.hpp"

namespace berm {

struct PointLayout {
    char separator = ',';
    char thousandsMark = 0;  // as for readNumber()
    PointColumns columns;
    std::size_t mostFields = ~std::size_t{0};  // more than these would mean that numbers have run together or apart
    TextLine header;                           // line 0 if it has none
    StatedReference stated;
    Vec3 unitSize{1};     // as in MeasuredPoints
    std::string reading;  // the columns in order, for people

    // The same with northing and easting changed over, as the letters of the option.
    std::string swappedLetters() const;
};

// Says what was assumed. Throws an InputError if the text has no points, or could be read in two ways.
PointLayout findLayout(std::string_view text, const SurveyOptions& options, SurveyFile& survey);

}  // namespace berm
