#include "app/lab/result.hpp"

#include <algorithm>
#include <stdexcept>

namespace berm::lab {
namespace {

template <class Keyed>
std::size_t placeOf(const std::vector<Keyed>& all, std::string_view key) {
    return std::find_if(all.begin(), all.end(), [&](const Keyed& one) { return one.key == key; }) - all.begin();
}

template <class Keyed>
std::size_t surePlaceOf(const std::vector<Keyed>& all, std::string_view key) {
    const std::size_t place = placeOf(all, key);
    if (place == all.size()) throw std::out_of_range("the result has no " + std::string(key));
    return place;
}

}  // namespace

double Table::number(std::size_t row, std::string_view column) const {
    return std::get<double>(rows.at(row).at(surePlaceOf(columns, column)));
}

const Figure& Result::figure(std::string_view key) const {
    const std::vector<Figure>& among = placeOf(figures, key) < figures.size() ? figures : settings;
    return among[surePlaceOf(among, key)];
}

const Table& Result::table(std::string_view key) const {
    return tables[surePlaceOf(tables, key)];
}

}  // namespace berm::lab
