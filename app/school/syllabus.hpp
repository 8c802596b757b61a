// The course: the exercises on offer, in teaching order.
#pragma once

#include "app/records/entries.hpp"

namespace berm {

struct SyllabusEntry {
    std::string id, title, summary;
    std::size_t group = 0;
    std::filesystem::path file, picture;  // the picture may not be there
    bool own = false;
    bool surveyed = false;  // it is one of those, with its ground in a file that may be slow to read
};

struct Syllabus {
    // The shipped exercises by machine, and then those in `ownFolder`, which may be empty for none. One of those with a
    // shipped one's name takes its place. A file that cannot be read is left out, with a note.
    explicit Syllabus(const std::filesystem::path& ownFolder);

    std::vector<std::string> groups;     // each has an entry
    std::vector<SyllabusEntry> entries;  // by group
    std::vector<std::string> notes;

    // These may give null.
    const SyllabusEntry* find(const std::string& id) const;
    const SyllabusEntry* after(const std::string& id) const;

    // The first that is not passed, from the start of the group that was last worked on; once all are, the first whose
    // exam is not.
    const SyllabusEntry* suggestion(const std::vector<Standing>& standings) const;
};

// Null if it has not been tried.
const Standing* standingIn(const std::vector<Standing>& standings, const std::string& exercise);

}  // namespace berm
