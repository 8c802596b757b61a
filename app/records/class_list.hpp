// Reads a class list that a spreadsheet saved, and enters it in the records.
#pragma once

#include "app/records/records.hpp"

namespace berm {

struct ClassList {
    struct Person {
        int line = 0;
        std::string name, code, className;
    };

    std::filesystem::path file;
    std::vector<Person> people;
    std::vector<std::string> notes;  // on what was assumed or left out
};

// Throws an InputError that names the file, the line and the cure.
ClassList readClassList(const std::filesystem::path& file, const std::string& encoding = "");

struct Imported {
    int added = 0, changed = 0, unchanged = 0;
    std::vector<std::string> notes;

    std::string summary() const;
};

// All of them, or none if it throws an InputError. `className` is for those that have none, and may be empty. A
// `trial` only says what would happen.
Imported importClassList(Records& records, const ClassList& list, const std::string& className, bool trial = false);

}  // namespace berm
