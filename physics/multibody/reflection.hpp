// A Householder reflection of some rows of a matrix, with the processor's widest vectors.
#pragma once

#include <span>

namespace berm {

struct WeightedRow {
    double* entries;
    double weight;
};

// With m the sum of each row times its weight, adds scale * weight * m to each row. The rows are `width` long, which is
// even. The bits do not depend on the processor.
void reflect(std::span<const WeightedRow> rows, int width, double scale);

}  // namespace berm
