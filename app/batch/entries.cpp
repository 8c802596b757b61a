#include "app/batch/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/batch/json_nodes.hpp"
#include "app/files/json_files.hpp"
#include "app/files/text_file.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"

namespace berm::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostMegabytes = 64;

Axes overlaid(Axes under, const Axes& over) {
    for (const auto& axis : over) {
        std::erase_if(under, [&](const auto& other) { return other->key == axis->key; });
        under.push_back(axis);
    }
    return under;
}

bool isFile(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error) && !fs::is_directory(path, error);
}

// `folder` is that of the batch file that names it.
Entry readEntry(const std::string& scenario, const fs::path& folder) {
    Entry entry{.name = fs::path(scenario).stem().string(), .scenario = scenario, .file = folder / scenario};
    try {
        if (!isFile(entry.file) && scenario.find_first_of("./\\") == std::string::npos)
            entry.file = findScenario(scenario);
        const std::string text = readTextFile(entry.file, kMostMegabytes);
        entry.top = parseJsonTree(text, entry.file.string());
        if (entry.top.kind != Kind::object) JsonValue::parse(text, entry.file).members();
    } catch (const InputError& error) {
        entry.problem = error.what();
    }
    return entry;
}

bool isBatchFile(const Entry& entry) {
    const bool misspelt = memberOf(entry.top, "job") != nullptr && memberOf(entry.top, "terrain") == nullptr;
    return memberOf(entry.top, "jobs") != nullptr || misspelt;
}

std::string placeOf(const JsonValue& value) {
    std::string place = value.describe("");
    place.pop_back();
    return place;
}

std::vector<JsonNode> sweptValues(const JsonValue& value, const JsonNode& node) {
    if (value.isList()) {
        value.items(1, kMostJobs);
        return node.children;
    }
    if (!value.isObject()) value.mustBe(R"(a list of values, or {"from": A, "to": B, "step": C})");
    value.allowKeys({"from", "to", "step"});
    const Range any{-1e15, 1e15};
    return valuesFrom(value["from"].number(any), value["to"].number(any), value["step"].number(any), placeOf(value));
}

// Of the whole file or of one job, which may also have `ownKeys`. `node` is the same object as `value`.
Axes axesIn(const JsonValue& value, const JsonNode& node, std::vector<std::string_view> ownKeys) {
    ownKeys.insert(ownKeys.end(), {"set", "sweep"});
    ownKeys.insert(ownKeys.end(), kRunOptions.begin(), kRunOptions.end());
    value.allowKeys(ownKeys);
    Axes axes;
    for (const std::string_view name : kRunOptions) {
        if (const auto option = value.find(name))
            addAxis(axes, makeAxis(fmt::format("run.{}", name), {*memberOf(node, name)}, placeOf(*option)));
    }
    for (const std::string_view group : {"set", "sweep"}) {
        const auto keys = value.find(group);
        for (const JsonValue& key : keys ? keys->members() : std::vector<JsonValue>()) {
            const JsonNode& given = *memberOf(*memberOf(node, group), key.key());
            addAxis(axes,
                    makeAxis(key.key(), group == "set" ? std::vector{given} : sweptValues(key, given), placeOf(key)));
        }
    }
    return axes;
}

std::vector<Entry> readBatchFile(const Entry& batch) {
    const JsonValue top = JsonValue::parse(asJsonOnItsLines(batch.top), batch.file);
    requireFormat(top, 1);
    const Axes common = axesIn(top, batch.top, {"format", "jobs"});
    const std::vector<JsonValue> jobs = top["jobs"].items(1, kMostJobs);
    std::vector<Entry> entries;
    std::size_t values = 0;
    for (std::size_t k = 0; k < jobs.size(); ++k) {
        const JsonValue& job = jobs[k];
        if (!job.isText() && !job.isObject()) job.mustBe(R"(a scenario's name, or {"scenario": ...})");
        const Axes own =
            job.isText() ? Axes() : axesIn(job, memberOf(batch.top, "jobs")->children[k], {"scenario", "name"});
        checkValues(values += valuesOf(own), batch.file.string());
        const JsonValue scenario = job.isText() ? job : job["scenario"];
        std::string name = scenario.text();
        std::ranges::replace(name, '\\', '/');
        Entry& entry = entries.emplace_back(readEntry(name, batch.file.parent_path()));
        if (isBatchFile(entry)) scenario.mustBe("a scenario, and not another batch file");
        if (job.isObject()) entry.name = job.textOr("name", entry.name);
        entry.axes = overlaid(common, own);
    }
    return entries;
}

std::vector<Entry> entriesNamed(const std::string& name) {
    Entry entry = readEntry(name, {});
    if (isBatchFile(entry)) return readBatchFile(entry);
    // A folder of results may well be called "demo", so a shipped name comes first.
    if (std::error_code error; entry.problem.empty() || !fs::is_directory(name, error)) return {std::move(entry)};
    std::vector<Entry> entries;
    for (const fs::path& file : jsonFilesIn(name)) entries.push_back(readEntry(file.string(), {}));
    std::erase_if(entries, isBatchFile);
    if (entries.empty()) throw InputError(name + ": is a folder with no scenario (*.json) in it");
    return entries;
}

}  // namespace

Entries readEntries(const std::vector<std::string>& names, const Axes& over) {
    Entries entries;
    for (const std::string& name : names) {
        entries.files.emplace_back(name);
        for (Entry& entry : entriesNamed(name)) {
            entry.axes = overlaid(std::move(entry.axes), over);
            entries.files.push_back(entry.file);
            entries.all.push_back(std::make_shared<const Entry>(std::move(entry)));
        }
    }
    return entries;
}

}  // namespace berm::batch
