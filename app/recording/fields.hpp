// Lists the fields of a frame, with their units, once for both writing and reading. A field is never taken away,
// moved or added: what is new goes in a new group.
#pragma once

#include <algorithm>

#include "app/files/bytes.hpp"
#include "app/recording/frames.hpp"

namespace berm::rec {

// Turns fields into whole numbers, or whole numbers into fields.
class Fields {
public:
    Fields(Numbers& numbers, bool reading) : numbers_(numbers), reading_(reading) {}

    bool reading() const { return reading_; }

    void real(double& value, double unit) {
        if (reading_) {
            value = static_cast<double>(next()) * unit;
        } else {
            numbers_.push_back(inUnits(value, unit));
        }
    }

    template <int size>
    void real(glm::vec<size, double>& value, double unit) {
        for (int k = 0; k < size; ++k) real(value[k], unit);
    }

    // What is read is held within the bounds.
    template <class Value>
    void whole(Value& value, std::int64_t low, std::int64_t high) {
        if (reading_) {
            value = static_cast<Value>(std::max(low, std::min(next(), high)));
        } else {
            numbers_.push_back(static_cast<std::int64_t>(value));
        }
    }

    void flag(bool& value) { whole(value, 0, 1); }

    template <class List, class Each>
    void list(List& items, const Each& each) {
        std::size_t size = items.size();
        whole(size, 0, std::ssize(numbers_) - static_cast<std::int64_t>(used_));
        // It grows as it is read, since an item may take far more memory than the one number that is vouched for.
        for (std::size_t k = 0; k < size; ++k) {
            if (k == items.size()) items.resize(k + 1);
            each(items[k]);
        }
        items.resize(size);
    }

    // For a list whose length the model sets. It keeps that length, whatever was written.
    template <class List, class Each>
    void setList(List& items, const Each& each) {
        std::size_t size = items.size();
        whole(size, 0, std::ssize(numbers_) - static_cast<std::int64_t>(used_));
        for (std::size_t k = 0; k < std::min(size, items.size()); ++k) each(items[k]);
        for (std::size_t k = items.size(); k < size; ++k) {
            typename List::value_type spare{};
            each(spare);
        }
    }

private:
    std::int64_t next() {
        if (used_ == numbers_.size()) throw Unsound();
        return numbers_[used_++];
    }

    Numbers& numbers_;
    bool reading_;
    std::size_t used_ = 0;
};

enum class Group { totals, tools, machines, bodies, slings, worksite, zones, markers, guidance, grains = 64, beds };

// For the groups below `grains`.
void listFields(Fields& fields, Group group, Frame& frame);

void listBed(Fields& fields, BedImage& bed);

}  // namespace berm::rec
