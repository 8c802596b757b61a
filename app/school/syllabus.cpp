#include "app/school/syllabus.hpp"

#include <algorithm>

#include "app/files/data_folder.hpp"
#include "app/files/json_files.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/json_reader.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr int kMostMachines = 1000;

// "mini-excavator" makes "Mini excavator".
std::string machineOf(const JsonValue& top) {
    const std::vector<JsonValue> machines = top["machines"].items(1, kMostMachines);
    const int k = top["exercise"].integerOr("machine", 0, static_cast<int>(machines.size()) - 1, 0);
    std::string name = fs::path(machines[static_cast<std::size_t>(k)]["model"].text()).stem().string();
    std::replace(name.begin(), name.end(), '-', ' ');
    return capitalised(name);
}

fs::path pictureOf(const fs::path& file, bool own) {
    std::error_code error;
    for (const char* kind : {".png", ".jpg"}) {
        fs::path beside = fs::path(file).replace_extension(kind);
        if (own && fs::exists(beside, error)) return beside;
    }
    return dataFolder() / "assets/pictures" / ("exercise-" + file.stem().string() + ".jpg");
}

void add(Syllabus& course, const fs::path& file, bool own) {
    const JsonValue top = JsonValue::read(file);
    requireFormat(top, 1);
    const std::string id = file.stem().string(), group = own ? "Your own" : machineOf(top);
    SyllabusEntry entry{
        id, top.textOr("name", id), top["exercise"].textOr("summary", ""), 0, file, pictureOf(file, own), own};
    const std::optional<JsonValue> terrain = top.find("terrain");
    entry.surveyed = own && terrain && terrain->isObject() && terrain->find("file");
    if (const SyllabusEntry* shipped = course.find(id)) {
        entry.group = shipped->group;
        course.entries[static_cast<std::size_t>(shipped - course.entries.data())] = entry;
        return;
    }
    std::vector<std::string>& groups = course.groups;
    entry.group = static_cast<std::size_t>(std::find(groups.begin(), groups.end(), group) - groups.begin());
    if (entry.group == groups.size()) groups.push_back(group);
    course.entries.push_back(entry);
}

}  // namespace

Syllabus::Syllabus(const fs::path& ownFolder) {
    for (const bool own : {false, true}) {
        for (const fs::path& file : jsonFilesIn(own ? ownFolder : dataFolder() / "scenarios/exercises")) {
            try {
                add(*this, file, own);
            } catch (const InputError& error) {
                notes.push_back(std::string("Left out of the course: ") + error.what());
            }
        }
    }
    std::stable_sort(entries.begin(), entries.end(),
                     [](const SyllabusEntry& a, const SyllabusEntry& b) { return a.group < b.group; });
}

const SyllabusEntry* Syllabus::find(const std::string& id) const {
    const auto found = std::find_if(entries.begin(), entries.end(), [&](const SyllabusEntry& e) { return e.id == id; });
    return found == entries.end() ? nullptr : &*found;
}

const SyllabusEntry* Syllabus::after(const std::string& id) const {
    const SyllabusEntry* entry = find(id);
    return entry == nullptr || entry == &entries.back() ? nullptr : entry + 1;
}

const SyllabusEntry* Syllabus::suggestion(const std::vector<Standing>& standings) const {
    std::size_t group = 0;
    Moment latest = 0;
    for (const Standing& standing : standings) {
        const SyllabusEntry* entry = find(standing.exercise);
        if (entry == nullptr || standing.lastAt < latest) continue;
        latest = standing.lastAt;
        group = entry->group;
    }
    for (const auto passed : {&Standing::passed, &Standing::passedExam}) {
        for (const std::size_t from : {group, std::size_t{0}}) {
            for (const SyllabusEntry& entry : entries) {
                const Standing* standing = standingIn(standings, entry.id);
                if (entry.group >= from && (standing == nullptr || !(standing->*passed))) return &entry;
            }
        }
    }
    return nullptr;
}

const Standing* standingIn(const std::vector<Standing>& standings, const std::string& exercise) {
    const auto found =
        std::find_if(standings.begin(), standings.end(), [&](const Standing& s) { return s.exercise == exercise; });
    return found == standings.end() ? nullptr : &*found;
}

}  // namespace berm
