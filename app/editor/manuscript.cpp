#include "app/editor/manuscript.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "app/scenario/json_layout.hpp"
#include "app/scenario/json_reader.hpp"

namespace berm {
namespace {

using Json = nlohmann::ordered_json;
using Pointer = Json::json_pointer;

constexpr std::size_t kMostUndone = 200;

std::string dumped(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Calls `visit` with each value that may be a file's name.
template <class Visit>
void visitPaths(Json& top, const Visit& visit) {
    for (const char* at : {"/terrain/file", "/terrain/photo", "/soils"}) {
        if (top.contains(Pointer(at))) visit(top[Pointer(at)]);
    }
    for (const auto& [list, key] : {std::pair("machines", "model"), {"design", "file"}}) {
        if (!top.contains(list)) continue;
        for (Json& item : top[list]) {
            if (item.contains(key)) visit(item[key]);
        }
    }
}

// The short forms of a design become a list of objects.
void listDesign(Json& top) {
    if (!top.contains("design")) return;
    Json& design = top["design"];
    if (!design.is_array()) design = Json::array({design});
    for (Json& entry : design) {
        if (entry.is_string()) entry = Json{{"file", entry}};
    }
}

// So that the exercise can be saved in another folder.
void anchorPaths(Json& top, const std::filesystem::path& folder) {
    visitPaths(top, [&](Json& name) {
        std::error_code error;
        if (!name.is_string() || !std::filesystem::is_regular_file(folder / name.get<std::string>(), error)) return;
        name = std::filesystem::absolute(folder / name.get<std::string>()).lexically_normal().generic_string();
    });
}

}  // namespace

struct Manuscript::Inside {
    explicit Inside(std::filesystem::path from) : file(std::move(from)) {}

    const Json* find(const std::string& at) const { return now.contains(Pointer(at)) ? &now.at(Pointer(at)) : nullptr; }

    Json& edit(const std::string& at) {
        edited = at;
        return now[Pointer(at)];
    }

    void check() {
        try {
            scenario = readScenario(JsonValue::parse(layOutJson(now), file));
            problem.clear();
        } catch (const InputError& error) {
            // The file and the line mean nothing here.
            problem = error.what();
            const std::size_t words = problem.find(": ", file.string().size());
            if (problem.starts_with(file.string()) && words != std::string::npos) problem.erase(0, words + 2);
        }
    }

    bool travel(std::vector<Json>& from, std::vector<Json>& to) {
        if (from.empty()) return false;
        to.push_back(std::exchange(settled, std::move(from.back())));
        from.pop_back();
        now = settled;
        lastEdited.clear();
        check();
        return true;
    }

    void renumber(const std::string& list, const char* key, std::size_t gone) {
        if (find(list) == nullptr) return;
        Json& found = now[Pointer(list)];
        const auto lower = [&](Json& item) {
            if (item.contains(key) && item[key].is_number() && item[key].get<std::size_t>() > gone)
                item[key] = item[key].get<int>() - 1;
        };
        if (found.is_object()) return lower(found);
        for (Json& item : found) lower(item);
    }

    std::filesystem::path file;
    Json now, settled;
    std::vector<Json> past, future;
    std::string edited, lastEdited;  // pointers
    Scenario scenario;
    std::string problem;
};

Manuscript::Manuscript(const std::string& text, const std::filesystem::path& file)
    : inside_(std::make_unique<Inside>(file)) {
    Inside& my = *inside_;
    my.scenario = readScenario(JsonValue::parse(text, file));
    my.now = Json::parse(text, nullptr, false, true);
    if (my.now.is_discarded()) throw InputError(file.string() + ": the editor cannot read this JSON");
    listDesign(my.now);
    anchorPaths(my.now, file.parent_path());
    my.settled = my.now;
}

Manuscript::~Manuscript() = default;

bool Manuscript::has(const std::string& at) const {
    return inside_->find(at) != nullptr;
}

std::size_t Manuscript::count(const std::string& list) const {
    const Json* found = inside_->find(list);
    return found != nullptr && found->is_array() ? found->size() : 0;
}

double Manuscript::number(const std::string& at, double fallback) const {
    const Json* found = inside_->find(at);
    return found != nullptr && found->is_number() ? found->get<double>() : fallback;
}

bool Manuscript::flag(const std::string& at, bool fallback) const {
    const Json* found = inside_->find(at);
    return found != nullptr && found->is_boolean() ? found->get<bool>() : fallback;
}

std::string Manuscript::text(const std::string& at, const std::string& fallback) const {
    const Json* found = inside_->find(at);
    return found != nullptr && found->is_string() ? found->get<std::string>() : fallback;
}

std::string Manuscript::json(const std::string& at) const {
    const Json* found = inside_->find(at);
    return found != nullptr ? dumped(*found) : "null";
}

void Manuscript::setNumber(const std::string& at, double value) {
    const double tidy = std::round(value * 1e4) / 1e4;
    inside_->edit(at) = tidy == std::trunc(tidy) ? Json(std::llround(tidy)) : Json(tidy);
}

void Manuscript::setFlag(const std::string& at, bool value) {
    inside_->edit(at) = value;
}

void Manuscript::setText(const std::string& at, const std::string& value) {
    for (std::size_t k = 0; at.starts_with("/design/") && k < count("/exercise/steps"); ++k) {
        const std::string shape = "/exercise/steps/" + std::to_string(k) + "/shape";
        if (has(shape) && text(shape) == text(at)) inside_->edit(shape) = value;
    }
    inside_->edit(at) = value;
}

void Manuscript::setPoint(const std::string& at, const Vec2& value) {
    setNumber(at + "/0", value.x);
    setNumber(at + "/1", value.y);
}

void Manuscript::setJson(const std::string& at, const std::string& json) {
    inside_->edit(at) = Json::parse(json);
    inside_->edited.clear();
}

std::string Manuscript::insert(const std::string& list, std::size_t before, const std::string& json) {
    if (count(list) == 0) setJson(list, "[]");
    Json& items = inside_->now[Pointer(list)];
    before = std::min(before, items.size());
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(before), Json::parse(json));
    inside_->edited.clear();
    return list + "/" + std::to_string(before);
}

void Manuscript::erase(const std::string& at) {
    if (!has(at)) return;
    Inside& my = *inside_;
    const Pointer pointer(at);
    Json& parent = my.now[pointer.parent_pointer()];
    my.edited.clear();
    if (parent.is_object()) {
        parent.erase(pointer.back());
        return;
    }
    const std::size_t gone = std::stoul(pointer.back());
    parent.erase(gone);
    if (pointer.parent_pointer() == Pointer("/props")) my.renumber("/exercise/steps", "prop", gone);
    if (pointer.parent_pointer() != Pointer("/machines")) return;
    my.renumber("/exercise", "machine", gone);
    my.renumber("/exercise/steps", "truck", gone);
    my.renumber("/worksite/defects", "machine", gone);
}

void Manuscript::exchange(const std::string& a, const std::string& b) {
    std::swap(inside_->now.at(Pointer(a)), inside_->now.at(Pointer(b)));
    inside_->edited.clear();
}

bool Manuscript::settle() {
    Inside& my = *inside_;
    if (my.now == my.settled) return false;

    // Typing, or stepping a slider, is one edit for as long as it stays on one value.
    const bool goesOn = !my.edited.empty() && my.edited == my.lastEdited && !my.past.empty();
    if (!goesOn) my.past.push_back(my.settled);
    if (my.past.size() > kMostUndone) my.past.erase(my.past.begin());
    my.lastEdited = my.edited;
    my.settled = my.now;
    my.future.clear();
    my.check();
    return true;
}

bool Manuscript::undo() {
    settle();
    return inside_->travel(inside_->past, inside_->future);
}

bool Manuscript::redo() {
    settle();
    return inside_->travel(inside_->future, inside_->past);
}

const Scenario& Manuscript::scenario() const {
    return inside_->scenario;
}

const std::string& Manuscript::problem() const {
    return inside_->problem;
}

std::string Manuscript::writtenFor(const std::filesystem::path& file) const {
    const std::filesystem::path folder = std::filesystem::absolute(file).lexically_normal().parent_path();
    Json top = inside_->now;
    visitPaths(top, [&](Json& name) {
        const std::filesystem::path path = name.is_string() ? name.get<std::string>() : "";
        if (path.parent_path() == folder && path.has_extension()) name = path.filename().generic_string();
    });
    return layOutJson(top);
}

std::string Manuscript::written() const {
    return layOutJson(inside_->now);
}

}  // namespace berm
