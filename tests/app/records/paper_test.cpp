// What comes in and goes out: class lists, tables, reports, and the commands for them.
#include <regex>

#include "app/records/charts.hpp"
#include "app/records/csv.hpp"
#include "app/records/exports.hpp"
#include "app/records/reports.hpp"
#include "tests/app/cli/program.hpp"
#include "tests/app/records/school.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using namespace std::string_literals;

class Lists : public RecordsFixture {
protected:
    std::string enter(const std::string& bytes, const std::string& className = "Class 1") {
        return importClassList(records, readClassList(folder.write("list.csv", bytes)), className).summary();
    }

    std::string people(const std::string& bytes, const std::string& encoding = "") const {
        std::string found;
        for (const ClassList::Person& one : readClassList(folder.write("list.csv", bytes), encoding).people) {
            found += one.name + "|" + one.code + "/";
        }
        return found;
    }
};

std::string utf16(std::u16string_view text) {
    std::string bytes = "\xFF\xFE";
    for (const char16_t unit : text) bytes += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    return bytes;
}

TEST_F(Lists, AreReadAsSpreadsheetsSaveThem) {
    for (const std::string& bytes : {
             "Name,ID\nTést O’One,007\nŠecond Test,8"s,
             "\xEF\xBB\xBF\"Name\",\"Student ID\"\r\n\"Tést O’One\",\"007\"\r\n,\r\n\r\n\"Šecond\r\nTest\",8\r\n,\r\n"s,
             "Name;ID;;\rT\xE9st O\x92One;007;;\r\x8A"
             "econd\xA0Test;8;;\r"s,
             utf16(u"ID\tFirst name\tLast name\r\n007\tTést\tO’One\r\n8\tŠecond\tTest\r\n"),
             "sep=;\r\nNr.;Name;Vorname;Matrikelnummer;Note\r\n1;O’One;Tést;007;1,5\r\n2;Test;Šecond;8;2,0\r\n"s,
             "Trainees,,\nSpring term,,\n,,\n,FULL_NAME,id\n,Tést O’One,\"=\"\"007\"\"\"\n,Šecond Test,'8\nTotal,2,\n"s,
             "Name,ID\n-----\nTést O’One,007\nName,ID\nŠecond Test,8\ntést o’one,007\n"s,
             "007,Tést O’One,one@example.org\n8,Šecond Test,two@example.org\n"s,
             "1\tTést\tO’One\t007\n2\tŠecond\tTest\t8\n"s,
         }) {
        EXPECT_EQ(people(bytes), "Tést O’One|007/Šecond Test|8/") << bytes;
    }
    EXPECT_EQ(people("Name\nOne, Test\n\"Two, Test\"\n"), "One, Test|/Two, Test|/");
    EXPECT_EQ(people("Trainee 1\nTrainee 2\nTrainee 1\n"), "Trainee 1|/Trainee 2|/");
    EXPECT_EQ(people("\xD2\xE5\xF1\xF2\n", "windows-1251"), "Тест|/");
}

TEST_F(Lists, ABadOneNamesItsLineAndEntersNobody) {
    records.addTrainee("Somebody else", "9");
    for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
             {"", ":1: there are no names"},
             {"Name,ID\nA,1\n,2\n", ":3: a name may not be empty"},
             {"Name,ID\n\"A\nA\",1\nB,1\n", ":4: the ID \"1\" is also that of \"A A\", on line 2"},
             {"Name,ID\nA,1\nB,9\n", ":3: the ID \"9\" belongs to \"Somebody else\""},
             {"Name,ID\nA,1\n\"B,2\nC,3\n", ":3: a quotation mark"},
             {"Name,ID\nA,1\nB, C,2\n", ":3: the row has 3 cells"},
             {"Name,ID\nA,1.23457E+11\n", ":2: the spreadsheet has rounded"},
             {"Name\n????\n", ":2: the spreadsheet has lost letters"},
             {"Trainee 1,Mornings\nTrainee 2,Evenings\n", ":1: it is not clear which column"},
             {"\xD2\xE5\xF1\xF2\n", ": is neither Unicode nor"},
             {"PK\x03\x04", ": is a workbook"}}) {
        const std::string& list = bytes;
        EXPECT_THAT([&] { enter(list); }, testing::ThrowsMessage<InputError>(HasSubstr("list.csv" + message)));
    }
    EXPECT_EQ(records.countTrainees(), 1);
    EXPECT_TRUE(records.classes().empty());
}

TEST_F(Lists, ASecondImportFindsThoseOfTheFirst) {
    const std::string list = "Name,ID,Room\nSame Test,,1\nSame Test,,2\nOther Tset,007,1\n";
    records.addTrainee("Same Test");  // who signed in before there was a class
    EXPECT_EQ(importClassList(records, readClassList(folder.write("list.csv", list)), "Class 1", true).added, 2);
    EXPECT_EQ(records.countTrainees(), 1);
    EXPECT_EQ(enter(list), "2 new, 1 changed, 0 already there");
    EXPECT_EQ(enter(list), "0 new, 0 changed, 3 already there");
    EXPECT_EQ(enter("Name,ID\nOther Test,007\n"), "0 new, 1 changed, 0 already there");
    EXPECT_EQ(enter("Name,ID\nOther Test,7\n"), "0 new, 0 changed, 1 already there");
    EXPECT_EQ(enter("Name,ID\nOther Test,007\nSame Test,\n", "Class 2"), "1 new, 1 changed, 0 already there");
    EXPECT_THAT(names(records.addClass("class 2")), ElementsAre("Other Test", "Same Test"));
}

TEST_F(Lists, ATableKeepsNamesAsTextAndImportsAgainUnchanged) {
    for (const std::string& name : kAwkwardNames) records.addTrainee(name, name, records.addClass(name));
    for (int k = 0; k < 2; ++k) records.addTrainee("Trainee 1");
    const std::regex harmless(R"(|[^-=+@0-9].*|="[0-9A-Za-z -]*")");
    for (const char separator : {',', ';'}) {
        const std::string table = traineesCsv(records.trainees(), separator);
        ASSERT_TRUE(table.starts_with("\xEF\xBB\xBFName"));
        for (const CsvRow& row : splitCsv(table, separator)) {
            EXPECT_TRUE(std::regex_match(row.cells.at(0), harmless) && row.cells[0] != "TRUE" &&
                        row.cells[0] != "May 4" && !row.cells[0].starts_with("＝"))
                << row.cells[0];
        }
        EXPECT_EQ(enter(table, ""), "0 new, 0 changed, 21 already there");
        Records fresh(folder / ("fresh"s + separator));
        importClassList(fresh, readClassList(folder / "list.csv"), "");
        const std::vector<Trainee> before = records.trainees(), after = fresh.trainees();
        ASSERT_EQ(after.size(), before.size());
        for (std::size_t k = 0; k < after.size(); ++k) {
            EXPECT_EQ(std::tie(after[k].name, after[k].code, after[k].className),
                      std::tie(before[k].name, before[k].code, before[k].className));
        }
    }
}

TEST_F(Lists, TheTableOfAttemptsHasTheirFigures) {
    records.addComment(attempt(records.addTrainee("Trainee 1", "007"), 0.5, {.exam = true}), "=Two\nlines", 65);
    const std::vector<CsvRow> rows = splitCsv(attemptsCsv(records, records.trainees(), ';'), ';');
    ASSERT_EQ(rows.size(), 2);
    EXPECT_THAT(rows[1].cells, ElementsAre("Trainee 1", "=\"007\"", "", "1", testing::_, "sample-01",
                                           "Sample exercise 1", "Exam", "Not passed", "69", "71", "70", "69", "68",
                                           "67", "1", "330,0", "1,70", "'=Two\nlines (at 1:05)"));
    EXPECT_EQ(rows[0].cells.size(), rows[1].cells.size());
}

using Reports = RecordsFixture;

TEST_F(Reports, EachHasItsPartsNeedsNothingElseAndTakesNoMarkupFromText) {
    const std::string evil = "<script src=\"x\">'&";
    const RecordId group = records.addClass(evil), trainee = records.addTrainee("测试" + evil, evil, group);
    Score score = sampleScore(0, 0.2);
    score.title = score.machine = score.verdict = score.parts[0].name = score.steps[0].prompt = evil;
    score.faults[0].title = score.faults[0].what = score.faults[0].instead = evil;
    score.practise[0].title = score.practise[0].text = evil;
    const RecordId id = records.save({.trainee = trainee}, score);
    records.addComment(id, evil);
    for (const std::string& page :
         {reportHtml(records, ReportOn::attempt, id), reportHtml(records, ReportOn::trainee, trainee),
          reportHtml(records, ReportOn::wholeClass, group)}) {
        for (const char* wanted : {"<bdi>测试&#60;script src=&#34;x&#34;&#62;&#39;&#38;</bdi>", "Practise next",
                                   "<h3>3. ", "Cut and fill map", "needs fill", "ycle breakdown"}) {
            EXPECT_THAT(page, HasSubstr(wanted));
        }
        for (const char* unwanted : {"<script", "src=\"", "href", "url(", "://", "nan", "inf"})
            EXPECT_EQ(page.find(unwanted), std::string::npos) << unwanted;
    }
    EXPECT_THAT(reportHtml(records, ReportOn::attempt, id), HasSubstr(score.faults[1].instead.substr(0, 12)));
}

TEST_F(Reports, HaveNoHolesWhenThereIsNothingToReport) {
    const RecordId idle = records.addTrainee("Trainee 1");
    const std::string empty = reportHtml(records, ReportOn::wholeClass, records.addClass("Class 1")) +
                              reportHtml(records, ReportOn::trainee, idle);
    EXPECT_THAT(empty, HasSubstr("No attempts yet"));
    const RecordId id = records.save({.trainee = idle}, {});
    EXPECT_THAT(empty + reportHtml(records, ReportOn::attempt, id) + reportHtml(records, ReportOn::trainee, idle) +
                    reportHtml(records, ReportOn::wholeClass, 0) + reportHtml({}),
                AllOf(Not(HasSubstr("nan")), Not(HasSubstr("Cut and fill"))));
    EXPECT_THROW(reportHtml(records, ReportOn::attempt, 9), InputError);
}

TEST(ReportMap, HasNorthUpAndTheColoursOfItsKey) {
    const CutFillMap map{true, {0, 0}, 1, 3, 2, {-300, -300, CutFillMap::kNothing, 25, 26, 300}};
    EXPECT_THAT(html::mapPicture(map, true),
                AllOf(HasSubstr(R"(#1d4a8c" d="M0 1h2v1h-2z")"), HasSubstr(R"(#8fcf9a" d="M0 0h1v1h-1z")"),
                      HasSubstr(R"(#fde9c0" d="M1 0h1v1h-1z")"), HasSubstr(R"(#ad3420" d="M2 0h1v1h-1z")")));
    EXPECT_THAT(html::mapKey(true), testing::ContainsRegex("#1d4a8c.*−250.*#8fcf9a.*#fde9c0.*\\+25<.*#ad3420"));
}

class RecordsCommand : public Program {
protected:
    Outcome records(const std::string& words) const { return berm("records " + words, "BERM_DATA_DIR=data"); }

    std::string done(const std::string& words) const {
        const Outcome outcome = records(words);
        EXPECT_EQ(outcome.status, 0) << words << ": " << outcome.err;
        return outcome.out;
    }

    void refused(const std::string& words, const std::string& message) const {
        const Outcome outcome = records(words);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
};

TEST_F(RecordsCommand, RunsAClassFromItsListToErasure) {
    folder.write("list.csv", "Name;ID\r\nTrainee 1;A1\r\nTrainee 2;A2\r\n");
    EXPECT_THAT(done("import list.csv --class One --json"), HasSubstr("\"added\": 2"));
    done("add 'Trainee 1'");
    refused("report --trainee 'trainee 1'", "'#1' (One) '#3'");
    done("rename '#3' --to 'Trainee 3' --class Two");
    done("rename --class Two --to Three");
    EXPECT_EQ(done("list --classes"), "One: 2 trainees\nThree: 1 trainee\n");
    Records(folder / "data").save({.trainee = 1}, sampleScore(0, 1));
    EXPECT_THAT(done("list --trainee a1 --json"), HasSubstr("\"score\": 98"));
    EXPECT_THAT(done("comment 1 'Well done' --at 61"), HasSubstr("1:01  Well done"));
    done("report --attempt 1 --out a.html");
    done("csv --class one --out a.csv");
    done("export A1 --out out");
    for (const char* file : {"a.html", "a.csv", "out/trainee.json"})
        EXPECT_THAT(folder.read(file), HasSubstr("Well done"));
    EXPECT_EQ(done("comment 1 --remove 1"), "No comments.\n");
    refused("erase A1", "--yes");
    refused("list --class Four", "no class");
    EXPECT_THAT(done("list"), HasSubstr("Trainee 1"));
    done("erase A1 --yes");
    EXPECT_THAT(done("list"), AllOf(Not(HasSubstr("Trainee 1")), HasSubstr("Trainee 2")));

    folder.write("data/records.sqlite", std::string(5000, 'x'));
    EXPECT_THAT(records("list").err, HasSubstr("was damaged"));
}

}  // namespace
}  // namespace berm
