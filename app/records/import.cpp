// Matches the people of a class list with those who are already in the records.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/records/class_list.hpp"
#include "app/records/words.hpp"

namespace berm {
namespace {

using Person = ClassList::Person;

struct TrialOver : std::exception {};

bool shareAWord(const std::string& one, const std::string& other) {
    std::istringstream words(searchKey(one));
    const std::string others = " " + searchKey(other) + " ";
    for (std::string word; words >> word;) {
        if (others.find(" " + word + " ") != std::string::npos) return true;
    }
    return false;
}

std::string withoutZeros(const std::string& code) {
    return code.substr(std::min(code.find_first_not_of('0'), code.size()));
}

class Importer {
public:
    Importer(Records& records, const ClassList& list)
        : records_(records), file_(list.file.string()), result_{.notes = list.notes} {}

    const Imported& result() const { return result_; }

    void enter(const Person& person) {
        const RecordId classId = person.className.empty() ? 0 : records_.addClass(person.className);
        std::optional<Trainee> known = byCode(person, classId);
        if (!known) known = byName(person, classId);
        if (known) return update(*known, person, classId);
        if (const std::vector<Trainee> others = records_.traineesCalled(person.name); !others.empty()) {
            note(person, fmt::format("{} is new, and has a namesake ({})", person.name, tagOf(others[0])));
        }
        claimed_.insert(records_.addTrainee(person.name, person.code, classId));
        ++result_.added;
    }

private:
    void note(const Person& person, const std::string& text) {
        result_.notes.push_back(fmt::format("Line {}: {}.", person.line, text));
    }

    // A name may have been corrected. But lists that each count from 1 must not give one trainee another's attempts.
    std::optional<Trainee> byCode(const Person& person, RecordId classId) {
        if (person.code.empty()) return std::nullopt;
        for (const Trainee& one : records_.traineesCalled(person.code)) {
            if (caseless(one.code) != caseless(person.code)) continue;
            const bool corrected = (classId == 0 || one.classId == classId) && shareAWord(one.name, person.name);
            if (corrected || searchKey(one.name) == searchKey(person.name)) return one;
            throw InputError(fmt::format(
                "{}:{}: the ID {} belongs to {}, not to {}. If they are one person, rename them in the records first; "
                "if not, change the ID. Nothing was imported",
                file_, person.line, inQuotes(person.code), inQuotes(one.name), inQuotes(person.name)));
        }
        return std::nullopt;
    }

    // Somebody in the same class, or else in none. Spreadsheets drop an ID's leading zeros.
    std::optional<Trainee> byName(const Person& person, RecordId classId) {
        std::optional<Trainee> found;
        for (const Trainee& one : records_.traineesCalled(person.name)) {
            const bool sameCode =
                person.code.empty() || one.code.empty() || withoutZeros(one.code) == withoutZeros(person.code);
            if (claimed_.contains(one.id) || !sameCode || caseless(one.name) != caseless(person.name)) continue;
            if (one.classId == classId) return one;
            if (!found && (one.classId == 0 || classId == 0)) found = one;
        }
        return found;
    }

    void update(const Trainee& known, const Person& person, RecordId classId) {
        claimed_.insert(known.id);
        Trainee next = known;
        next.name = person.name;
        if (known.code.empty()) next.code = person.code;
        if (classId != 0) next.classId = classId;
        if (next.name == known.name && next.code == known.code && next.classId == known.classId) {
            ++result_.unchanged;
            return;
        }
        if (next.name != known.name) note(person, fmt::format("{} is renamed {}", known.name, next.name));
        if (next.classId != known.classId) note(person, fmt::format("{} moves to {}", next.name, person.className));
        records_.changeTrainee(next);
        ++result_.changed;
    }

    Records& records_;
    std::string file_;
    Imported result_;
    std::set<RecordId> claimed_;  // by a row
};

}  // namespace

std::string Imported::summary() const {
    return fmt::format("{} new, {} changed, {} already there", added, changed, unchanged);
}

Imported importClassList(Records& records, const ClassList& list, const std::string& className, bool trial) {
    std::vector<Person> people = list.people;
    for (Person& person : people) {
        if (person.className.empty()) person.className = tidyName(className, "a class's name", true);
    }
    // Those of whom most is known claim their places first.
    const auto vagueness = [](const Person& person) {
        return person.code.empty() ? (person.className.empty() ? 2 : 1) : 0;
    };
    std::stable_sort(people.begin(), people.end(),
                     [&](const Person& a, const Person& b) { return vagueness(a) < vagueness(b); });
    Imported result;
    try {
        records.together([&] {
            Importer importer(records, list);
            for (const Person& person : people) importer.enter(person);
            result = importer.result();
            if (trial) throw TrialOver();
        });
    } catch (const TrialOver&) {
        return result;
    }
    return result;
}

}  // namespace berm
