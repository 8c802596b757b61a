// berm records: the school's records, from the command line.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdio>

#include "app/cli/command_line.hpp"
#include "app/files/input_error.hpp"
#include "app/files/std_error.hpp"
#include "app/files/wording.hpp"
#include "app/records/exports.hpp"
#include "app/records/reports.hpp"
#include "app/records/words.hpp"
#include "app/scenario/user_files.hpp"
#include "app/school/filing.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

struct Options {
    std::optional<std::string> trainee, className, name, code, newName, search, encoding, text;
    std::optional<int> attempt, remove;
    std::optional<double> time;
    fs::path file, out;
    Slice slice;
    bool json = false, classes = false, trainees = false, semicolons = false, trial = false, sure = false;
};

// What a command has to say, in both forms.
struct Answer {
    std::string text, json;
};

RecordId classNamed(Records& records, const std::optional<std::string>& name) {
    if (!name) return 0;
    for (const ClassEntry& group : records.classes()) {
        if (caseless(group.name) == caseless(*name)) return group.id;
    }
    throw InputError(fmt::format("there is no class {}; see `berm records list --classes`", inQuotes(*name)));
}

Trainee traineeNamed(Records& records, const std::string& name) {
    RecordId number = 0;
    const char* end = name.data() + name.size();
    if (name.starts_with('#') && std::from_chars(name.data() + 1, end, number).ptr == end) {
        if (const std::optional<Trainee> found = records.findTrainee(number)) return *found;
    }
    const std::vector<Trainee> found = records.traineesCalled(name);
    if (found.size() == 1) return found[0];
    if (found.empty())
        throw InputError(fmt::format(
            "there is no trainee {}; give a name, an ID or a '#NUMBER' from `berm records list`", inQuotes(name)));
    std::string numbers;
    for (const Trainee& one : found)
        numbers += fmt::format(" '#{}'{}", one.id, one.className.empty() ? "" : " (" + one.className + ")");
    throw InputError(fmt::format("{} trainees are called {}; give one of:{}", found.size(), inQuotes(name), numbers));
}

void expectOneSubject(const Options& o) {
    if ((o.attempt ? 1 : 0) + (o.trainee ? 1 : 0) + (o.className ? 1 : 0) <= 1) return;
    throw InputError("records: give only one of --attempt, --trainee and --class");
}

// The name comes last, since its width on a terminal is not known.
Answer shown(const std::vector<Trainee>& trainees) {
    std::string text = "Number  Attempts  Passed  Last        Name\n";
    for (const Trainee& one : trainees) {
        text += fmt::format("#{:<6} {:>8}  {:>6}  {:<10}  {}{}{}\n", one.id, one.attempts, one.passed,
                            one.lastAt == 0 ? "-" : localDay(one.lastAt), one.name,
                            one.code.empty() ? "" : " [" + one.code + "]",
                            one.className.empty() ? "" : " (" + one.className + ")");
    }
    return {trainees.empty() ? "No trainees.\n" : text, "{\"trainees\": " + asJson(trainees) + "}"};
}

Answer shown(const std::vector<ClassEntry>& classes) {
    std::string text;
    for (const ClassEntry& one : classes) text += fmt::format("{}: {}\n", one.name, counted(one.trainees, "trainee"));
    return {classes.empty() ? "No classes.\n" : text, "{\"classes\": " + asJson(classes) + "}"};
}

Answer shown(const std::vector<AttemptEntry>& attempts) {
    std::string text = "Attempt  When              Score  Result       Exercise\n";
    for (const AttemptEntry& one : attempts) {
        text += fmt::format("{:>7}  {}  {:>5}  {:<11}  {} ({})\n", one.id, localTime(one.at), one.total,
                            resultText(one), one.title, modeText(one));
    }
    return {attempts.empty() ? "No attempts.\n" : text, "{\"attempts\": " + asJson(attempts) + "}"};
}

Answer shownTrainee(Records& records, RecordId id) {
    return shown(std::vector{records.findTrainee(id).value_or(Trainee{})});
}

Answer written(const fs::path& file, const char* key, const std::vector<fs::path>& others = {}) {
    std::string text = file.string() + "\n";
    for (const fs::path& other : others) text += "This recording was not found: " + other.string() + "\n";
    const std::string more = key == std::string("folder") ? ", \"missing\": " + asJson(others) : "";
    return {text, fmt::format("{{\"{}\": {}{}}}", key, asJson(file.string()), more)};
}

Answer list(Records& records, const Options& o) {
    expectOneSubject(o);
    if (o.classes) return shown(records.classes());
    if (o.trainee) return shown(records.attempts(traineeNamed(records, *o.trainee).id, o.slice));
    return shown(records.trainees(classNamed(records, o.className), o.slice, o.search.value_or("")));
}

Answer add(Records& records, const Options& o) {
    if (!o.name && !o.className) throw InputError("records add: give a trainee's NAME, or --class NAME, or both");
    RecordId id = 0;
    records.together([&] {
        const RecordId group = o.className ? records.addClass(*o.className) : 0;
        if (o.name) id = records.addTrainee(*o.name, o.code.value_or(""), group);
    });
    return o.name ? shownTrainee(records, id) : shown(records.classes());
}

Answer rename(Records& records, const Options& o) {
    if (!o.trainee) {
        if (!o.className || !o.newName) throw InputError("records rename: give a TRAINEE, or --class NAME --to NAME");
        records.renameClass(classNamed(records, o.className), *o.newName);
        return shown(records.classes());
    }
    if (!o.newName && !o.code && !o.className)
        throw InputError("records rename: give --to NAME, --id ID or --class NAME");
    Trainee trainee = traineeNamed(records, *o.trainee);
    trainee.name = o.newName.value_or(trainee.name);
    trainee.code = o.code.value_or(trainee.code);
    records.together([&] {
        if (o.className) trainee.classId = o.className->empty() ? 0 : records.addClass(*o.className);
        records.changeTrainee(trainee);
    });
    return shownTrainee(records, trainee.id);
}

Answer importList(Records& records, const Options& o) {
    const Imported result =
        importClassList(records, readClassList(o.file, o.encoding.value_or("")), o.className.value_or(""), o.trial);
    std::string text = result.summary() + (o.trial ? ". This was a trial, and nothing is kept.\n" : ".\n");
    for (const std::string& note : result.notes) text += note + "\n";
    return {text, asJson(result)};
}

Answer report(Records& records, const Options& o) {
    expectOneSubject(o);
    const ReportOn subject = o.attempt ? ReportOn::attempt : (o.trainee ? ReportOn::trainee : ReportOn::wholeClass);
    const RecordId id =
        o.attempt ? *o.attempt : (o.trainee ? traineeNamed(records, *o.trainee).id : classNamed(records, o.className));
    if (o.out.empty()) return written(writeReport(records, subject, id), "file");
    writeWhole(o.out, reportHtml(records, subject, id));
    return written(o.out, "file");
}

Answer csv(Records& records, const Options& o) {
    expectOneSubject(o);
    const std::vector<Trainee> people =
        o.trainee ? std::vector{traineeNamed(records, *o.trainee)} : records.trainees(classNamed(records, o.className));
    const char separator = o.semicolons ? ';' : ',';
    writeWhole(o.out, o.trainees ? traineesCsv(people, separator) : attemptsCsv(records, people, separator));
    return written(o.out, "file");
}

Answer exportAll(Records& records, const Options& o) {
    return written(o.out, "folder", exportTrainee(records, traineeNamed(records, o.trainee.value_or("")).id, o.out));
}

Answer erase(Records& records, const Options& o) {
    const Trainee trainee = traineeNamed(records, o.trainee.value_or(""));
    const std::string what = fmt::format("{} ({}), with {} and their recordings and reports", trainee.name,
                                         tagOf(trainee), counted(trainee.attempts, "attempt"));
    if (!o.sure) throw InputError(fmt::format("this would erase {}, for good; add --yes to do it", what));
    const std::vector<fs::path> left = records.erase(trainee.id);
    std::string text = fmt::format("Erased {}.\n", what);
    for (const fs::path& file : left)
        text += "This may still hold something of them; remove it yourself: " + file.string() + "\n";
    return {text, fmt::format(R"({{"erased": {}, "left": {}}})", trainee.id, asJson(left))};
}

Answer comment(Records& records, const Options& o) {
    const RecordId attempt = o.attempt.value_or(0);
    if (!records.findAttempt(attempt))
        throw InputError(fmt::format("there is no attempt {}; see `berm records list --trainee NAME`", attempt));
    records.together([&] {
        const std::vector<Comment> own = records.comments(attempt);
        if (o.remove && std::none_of(own.begin(), own.end(), [&](const Comment& one) { return one.id == *o.remove; })) {
            throw InputError(fmt::format("attempt {} has no comment {}", attempt, *o.remove));
        }
        if (o.remove) records.removeComment(*o.remove);
        if (o.text) records.addComment(attempt, *o.text, o.time);
    });
    const std::vector<Comment> comments = records.comments(attempt);
    std::string text;
    for (const Comment& one : comments)
        text += fmt::format("{:>5}  {:>6}  {}\n", one.id, one.time ? clockText(*one.time) : "", one.text);
    return {comments.empty() ? "No comments.\n" : text, "{\"comments\": " + asJson(comments) + "}"};
}

// On a full or read-only disk the records can still be read, and the attempts wait for another time.
void recover(Records& records) {
    try {
        for (const std::string& line : recoverAttempts(records)) printAside(line);
    } catch (const std::runtime_error& error) {
        printAside(fmt::format("note: an attempt that was cut short cannot be saved yet: {}", error.what()));
    }
}

int run(Answer (*command)(Records&, const Options&), const Options& options) {
    Records records(userDataFolder());
    const auto warn = [&] {
        if (const std::string message = records.takeMessage(); !message.empty()) printAside(message);
    };
    try {
        recover(records);
        const Answer answer = command(records, options);
        warn();
        fmt::print("{}", options.json ? answer.json + "\n" : answer.text);
    } catch (const std::exception&) {
        warn();
        throw;
    }
    return 0;
}

// One command, whose options are added in a chain.
struct Line {
    static constexpr int kMost = 2'000'000'000;

    Line& text(const std::string& name, const char* value, const char* help, std::optional<std::string>& to,
               bool required = false) {
        return option(
            name, value, help, [&to](const OptionValue& given) { to = given.text; }, required);
    }
    Line& path(const std::string& name, const char* value, const char* help, fs::path& to, bool required = true) {
        return option(
            name, value, help, [&to](const OptionValue& given) { to = given.path(); }, required);
    }
    template <class Number>
    Line& number(const std::string& name, const char* help, Number& to, bool required = false) {
        return option(
            name, "N", help, [&to](const OptionValue& given) { to = given.integer(0, kMost); }, required);
    }
    Line& option(const std::string& name, const char* value, const char* help, const CommandLine::Take& take,
                 bool required) {
        line.option(name, name.starts_with('-') ? value : "", help, take, required);
        return *this;
    }
    Line& flag(const std::string& name, const char* help, bool& to) {
        line.flag(name, help, to);
        return *this;
    }

    CommandLine& line;
};

void addRecords(CommandLine& program) {
    const auto options = std::make_shared<Options>();
    Options& o = *options;
    CommandLine& records =
        program.command("records", "List, import, report on, export and erase trainees' records", {});
    const auto command = [&](const char* name, const char* help, Answer (*work)(Records&, const Options&)) {
        return Line{records.command(name, help, [options, work] { return run(work, *options); })}.flag(
            "--json", "Print one JSON document", o.json);
    };
    const char* who = "A trainee's name or ID, or '#NUMBER'";
    command("list", "List the trainees, the classes, or a trainee's attempts", list)
        .flag("--classes", "The classes", o.classes)
        .text("--class", "NAME", "Only this class's trainees", o.className)
        .text("--search", "TEXT", "Only trainees whose name or ID has this in it", o.search)
        .text("--trainee", "WHO", "This trainee's attempts, the latest first", o.trainee)
        .number("--limit", "At most this many trainees or attempts", o.slice.most)
        .number("--skip", "After leaving out this many", o.slice.skip);
    command("add", "Add a trainee, a class or both", add)
        .text("NAME", "", "The trainee's", o.name)
        .text("--id", "ID", "The school's own ID for them", o.code)
        .text("--class", "NAME", "It is made if need be", o.className);
    command("rename", "Change a trainee's name, ID or class, or a class's name", rename)
        .text("TRAINEE", "", who, o.trainee)
        .text("--to", "NAME", "The new name", o.newName)
        .text("--id", "ID", "The new ID", o.code)
        .text("--class", "NAME", "The class to move to; with no TRAINEE, the one to rename", o.className);
    command("import", "Enter a class list that a spreadsheet saved as CSV", importList)
        .path("FILE", "", "The list", o.file)
        .text("--class", "NAME", "For rows that name no class", o.className)
        .text("--encoding", "NAME", "Of a file that is not Unicode, such as windows-1251", o.encoding)
        .flag("--dry-run", "Only say what would happen", o.trial);
    command("report", "Write a printable HTML report (default: on all trainees)", report)
        .number("--attempt", "On this attempt", o.attempt)
        .text("--trainee", "WHO", who, o.trainee)
        .text("--class", "NAME", "On this class", o.className)
        .path("--out", "FILE", "(default: in the data folder's reports)", o.out, false);
    command("csv", "Write the attempts as a table for a spreadsheet", csv)
        .path("--out", "FILE", "The table", o.out)
        .text("--trainee", "WHO", who, o.trainee)
        .text("--class", "NAME", "Only this class", o.className)
        .flag("--trainees", "A row for each trainee, not for each attempt", o.trainees)
        .flag("--semicolons", "With semicolons and decimal commas", o.semicolons);
    command("export", "Copy out all that is kept of a trainee", exportAll)
        .text("TRAINEE", "", who, o.trainee, true)
        .path("--out", "DIR", "A new or empty folder", o.out);
    command("erase", "Erase all that is kept of a trainee, for good", erase)
        .text("TRAINEE", "", who, o.trainee, true)
        .flag("--yes", "Do it", o.sure);
    command("comment", "List, add or remove the comments on an attempt", comment)
        .number("ATTEMPT", "Its number", o.attempt, true)
        .text("TEXT", "", "A new comment", o.text)
        .option(
            "--at", "SECONDS", "The moment in the attempt that it is about",
            [&o](const OptionValue& given) { o.time = given.number(0, 86'400); }, false)
        .number("--remove", "The number of a comment", o.remove);
}

const MoreCommands kCommands(addRecords);

}  // namespace
}  // namespace berm
