// Controls, settings, batches, class lists and the files that only the program should write.
#include <fmt/format.h>

#include "app/batch/jobs.hpp"
#include "app/batch/json_nodes.hpp"
#include "app/batch/table.hpp"
#include "app/files/input_error.hpp"
#include "app/files/text_file.hpp"
#include "app/gallery/exhibits.hpp"
#include "app/lab/earthmoving/kept_runs.hpp"
#include "app/levelling/pass_model.hpp"
#include "app/menu/preferences.hpp"
#include "app/play/bindings_file.hpp"
#include "app/records/class_list.hpp"
#include "app/run/checkpoint_file.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/training/score.hpp"
#include "app/wizard/profile_file.hpp"
#include "tests/fuzz/readers/reader.hpp"

namespace berm::fuzz {
namespace {

namespace fs = std::filesystem;

Texts profileSeeds() {
    return {R"({"format": 1, "pattern": "SAE", "gamepad_axes": {}, "rig": {},
      "devices": [{"name": "Stick", "guid": "03", "axes": [{"axis": 1, "rest": 0, "low": -1, "high": 1, "curve": 0.2}]}],
      "rebindings": [{"function": "horn", "source": {"device": 1, "hat": 1, "way": "up"}},
                     {"function": "horn", "source": {"device": 1, "button": 2}},
                     {"machine": "loader", "function": "lift+", "source": {"device": 1, "axis": 1, "way": "+"}}]})"};
}

void readProfile(const std::string& input) {
    const std::string saved = textOf(readControlProfile(JsonValue::read(writtenAsJson(input))));
    try {
        readControlProfile(JsonValue::parse(saved, "saved.json"));
    } catch (const InputError& error) {
        require(false, std::string("a profile can be read once it is saved: ") + error.what());
    }
}

Texts settingsSeeds() {
    return {R"({"format": 1, "quality": "light", "screens": 3, "text_size": 1.1, "controls_key": "never", "volume": 0.5,
                "soil_detail": "auto", "attract_after": 60, "machine": "dozer", "full_screen": true, "later": [{}]})"};
}

// No trouble with them is fatal. The note of it is thrown for the mutator.
void readSettings(const std::string& input) {
    fs::remove_all("config");
    fs::create_directory("config");
    written("config/settings.json", input);
    PreferenceFile file("config");
    const Preferences before = file.load();
    const Texts notes = file.takeNotes();
    Preferences after = before;
    after.fullScreen = !before.fullScreen;
    file.save(before, after);
    require(file.load().fullScreen == after.fullScreen && file.takeNotes().empty(), "a change of settings is kept");
    if (!notes.empty()) throw InputError(notes[0].substr(notes[0].find('\n') + 1));
}

// The last job of each entry. jobsOf() would spend its time on the digest of the program.
std::vector<batch::Job> lastJobs(const batch::Entries& entries) {
    std::vector<batch::Job> jobs;
    for (const auto& entry : entries.all) {
        batch::Job& job = jobs.emplace_back(batch::Job{.number = jobs.size() + 1, .entry = entry, .folder = "."});
        for (const auto& axis : entry->axes) job.choices.push_back(axis->values.size() - 1);
    }
    return jobs;
}

void useBatch(const batch::Entries& entries) {
    const std::vector<batch::Job> jobs = lastJobs(entries);
    for (const batch::Job& job : jobs) {
        job.title();
        job.options();
        if (job.entry->problem.empty()) batch::asJsonOnItsLines(job.scenario());
    }
    batch::makeTable(jobs, [](const batch::Job&) { return batch::Result(); });
}

Texts batchSeeds() {
    return {R"({"format": 1, "duration": 1, "set": {"terrain.soil": "clay", "output": null},
      "sweep": {"soils.clay.cohesion": {"from": 1000, "to": 3000, "step": 1000}, "run.engine": ["dem", "sph"]},
      "jobs": ["blade.json", {"scenario": "blade.json", "name": "b", "set": {"rigs[0].path[1].at": [1, 2, 0]}}]})"};
}

void readSweep(const std::string& input) {
    // Its words are paths as they stand.
    if (input.find_first_of("/\\") != std::string::npos || input.find("..") != std::string::npos) return;
    // A command line need not be UTF-8, and its words are repeated as they were typed.
    useBatch(batch::readEntries({"blade.json"}, batch::readAxes(readTextFile(written("sweep", input), 1), "--sweep")));
}

const batch::Job& oneJob() {
    static const batch::Job job = lastJobs(batch::readEntries({"blade.json"}, {})).at(0);
    return job;
}

Texts resultSeeds() {
    batch::Results results(".");
    batch::Result result{.status = batch::Status::done,
                         .inputs = requireJson(R"([{"survey": "ground.asc"}, {"shipped": "assets/soils/site.json"}])"),
                         .figures = requireJson(R"({"steps": 60, "engine": "multiscale"})")};
    result.inputsDigest = results.digests().of(result.inputs, oneJob().entry->file);
    results.keep(oneJob(), result);
    return {readBytes(results.fileOf(oneJob()), 1)};
}

void readResult(const std::string& input) {
    batch::Results results(".");
    fs::rename(writtenAsJson(input), results.fileOf(oneJob()));
    const std::optional<batch::Result> result = results.find(oneJob());
    if (!result) throw InputError("the job is run again");
    batch::makeTable({oneJob()}, [&](const batch::Job&) { return *result; });
}

Texts classListSeeds() {
    return {"Class 4\nFirst name;Last name;ID;Class\r\nAda;Kay;=\"007\";A\r\n\"Bo \"\"B\"\"\";Lee;'8;A\r\nTotal 2\r\n",
            "1,Ada Kay,A1\n2,Bo Lee,A2\n3,Cy M\xFCller,A3\n", "\xEF\xBB\xBFsep=|\nName|Group\nAda|B\n-----\n"};
}

void readList(const std::string& input) {
    const ClassList list = readClassList(written("list.csv", input));
    for (const ClassList::Person& person : list.people) requireUtf8(person.name + person.code + person.className);
    for (const std::string& note : list.notes) requireUtf8(note);
}

Texts scoreSeeds() {
    return {R"({"passed": true, "score": 87, "time_s": 60, "origin": [0, 0, 0], "parts": [{"name": "a", "score": 1}],
      "faults": [{"rule": "belt", "result": "fail", "t": 1, "at": [1, 2, 3], "points": 5}], "cycles": [{"t": 1}],
      "steps": [{"prompt": "Dig.", "done_at": 4}], "practise": [{"key": "a"}], "grade": {"bands": [1, 2, 3], "shares": [0, 0, 1]},
      "map": {"against_design": true, "first": [0, 0], "spacing": 1, "columns": 2, "rows": 1, "above_mm": [1, -1]}})"};
}

// As recordings and the records hold it.
void readStoredScore(const std::string& input) {
    std::optional<Score> score;
    try {
        score = readScore(input);
    } catch (const std::runtime_error&) {
        throw InputError("it is no score");
    }
    requireJson(scoreJson(*score, true));
}

Texts checkpointSeeds() {
    writeCheckpoint("checkpoint", 7, [](const dem::ArchiveWriter::Sink& sink) { sink("contents"); });
    return {readBytes("checkpoint", 1)};
}

// What its checksum covers is taken to be this build's own, so no other contents may get past that.
void readCheckpointFile(const std::string& input) {
    identityIn(written("checkpoint", input));
    std::array<char, 8> contents{};
    dem::ArchiveReader reader = readCheckpoint("checkpoint", 7);
    reader.read(contents);
    require(reader.done() && std::string_view(contents.data(), 8) == "contents", "damage to a checkpoint is seen");
}

struct LabRun {
    lab::EarthmovingTest test = lab::bulldozing();
    std::shared_ptr<const Model> model = test.continuum(shippedSoils().at("dirt-1"), test.quickSpacing);
};

const LabRun& labRun() {
    static const LabRun run;
    return run;
}

Texts keptRunSeeds() {
    const auto& [test, model] = labRun();
    const std::vector<double> forces(std::lround(test.duration / lab::kMeanTime));
    lab::Earthmoved run{.resistance = forces, .weight = forces};
    run.change.resize(static_cast<std::size_t>(model->site->columns) * model->site->rows);
    lab::keepRun("kept", test, *model, run);
    return {readBytes(*fs::directory_iterator("kept"), 1)};
}

void readKeptRun(const std::string& input) {
    if (!fs::exists("kept")) keptRunSeeds();
    written(*fs::directory_iterator("kept"), input);
    lab::keptRun("kept", labRun().test, *labRun().model);
}

template <auto reader>
void readTop(const std::string& input) {
    reader(JsonValue::read(writtenAsJson(input)));
}

}  // namespace

std::vector<Reader> smallReaders() {
    constexpr auto kJson = Reader::Form::json, kText = Reader::Form::text;
    return {
        {"bindings", kJson, [] { return Texts{shipped("assets/bindings.json")}; },
         [](const std::string& input) { readBindings(JsonValue::read(written("input.json", input))); }},
        {"profile", kJson, profileSeeds, readProfile},
        {"settings", kJson, settingsSeeds, readSettings},
        {"batch", kJson, batchSeeds,
         [](const std::string& input) { useBatch(batch::readEntries({writtenAsJson(input).string()}, {})); }},
        {"sweep", kText,
         [] {
             return Texts{R"(terrain.soil=clay,"a b";rigs[0].path[0].at[1]=2:3:.5;soils["clay"].look={"damp":1},null)"};
         },
         readSweep, "|run.duration=|soils=soils.json;|soils.loam.swell=|true|[0]"},
        {"result", kJson, resultSeeds, readResult},
        {"class-list", kText, classListSeeds, readList, "|Vorname|Surname|Middle|1.2E+11|??|\xFF\xFE|+/v8|\t|@"},
        {"score", kJson, scoreSeeds, readStoredScore},
        {"gallery", kJson,
         [] {
             return Texts{R"({"format": 1, "plates": [{"name": "p", "of": ["a", "b-fog"]}], "sections": {"s": [
               {"name": "a", "caption": "", "view": "cab", "overlays": []}, {"name": "b", "caption": "", "each": "weather"}]}})"};
         },
         readTop<readExhibition>},
        {"pass-model", kJson, [] { return Texts{shipped("assets/levelling/dozer.json")}; },
         [](const std::string& input) { levelling::readPassModel(written("input.json", input)); }},
        {"checkpoint", kText, checkpointSeeds, readCheckpointFile},
        {"kept-run", kJson, keptRunSeeds, readKeptRun},
    };
}

}  // namespace berm::fuzz
