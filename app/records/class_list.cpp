// Finds the people in a table. import.cpp enters them.
#include "app/records/class_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/records/csv.hpp"
#include "app/records/words.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostPeople = 20'000, kMostTitleRows = 12;

enum Role : std::size_t { kFull, kFirst, kMiddle, kLast, kCode, kClass, kRoles };

// With no case, accents, spaces or punctuation.
constexpr std::array<std::string_view, kRoles> kHeadings{
    " name names fullname displayname trainee traineename student studentname studentsname learner learnername "
    "participant candidate employee employeename apprentice pupil lastnamefirstname nom nomcomplet nombre "
    "nombrecompleto nome nomecompleto naam namn navn nimi teilnehmer фио 姓名 氏名 名前 이름 الاسم नाम ",
    " first firstname firstnames givenname givennames forename forenames fname studentfirstname vorname prenom "
    "voornaam fornamn fornavn etunimi imie nombres имя ",
    " middle middlename middlenames отчество ",
    " last lastname familyname surname lname studentlastname nachname familienname nomdefamille apellido apellidos "
    "cognome sobrenome apelido achternaam efternamn efternavn etternavn sukunimi nazwisko фамилия ",
    " id idno idnumber code traineeid traineeno traineenumber studentid studentno studentnumber learnerid "
    "learnernumber employeeid employeeno employeenumber candidatenumber userid sisid sisuserid rollno rollnumber "
    "badge matrikelnummer matricule matricula 学号 ",
    " class classname group cohort klasse gruppe classe groupe clase grupo turma klas класс группа 班级 "};

struct Layout {
    std::vector<CsvRow> rows;
    std::optional<std::size_t> header;  // among the rows
    std::array<std::optional<std::size_t>, kRoles> columns;

    int known() const {
        return static_cast<int>(std::count_if(columns.begin(), columns.end(), [](auto at) { return at.has_value(); }));
    }
};

[[noreturn]] void refuse(const ClassList& list, int line, const std::string& problem) {
    throw InputError(fmt::format("{}:{}: {}. Nothing was imported", list.file.string(), line, problem));
}

std::string headingKey(const std::string& cell) {
    std::string key = searchKey(cell.substr(0, cell.find('(')));
    std::erase_if(key, [](char c) { return static_cast<unsigned char>(c) < 0x80 && std::isalnum(c) == 0; });
    return key;
}

// Nothing is known of a row that has no column of names.
Layout headedBy(const CsvRow& row) {
    Layout layout;
    auto& columns = layout.columns;
    for (std::size_t k = 0; k < row.cells.size(); ++k) {
        const std::string key = " " + headingKey(row.cells[k]) + " ";
        for (std::size_t role = 0; role < kRoles; ++role) {
            if (!columns.at(role) && kHeadings.at(role).find(key) != std::string_view::npos) columns.at(role) = k;
        }
    }
    // Beside "Vorname", "Name" is the family name; and beside "Surname" it is the given one.
    if (columns[kFull] && columns[kFirst].has_value() != columns[kLast].has_value()) {
        std::swap(columns[kFull], columns[columns[kFirst] ? kLast : kFirst]);
    }
    return columns[kFull] || columns[kFirst] || columns[kLast] ? layout : Layout{};
}

Layout layoutWith(std::string_view text, char separator) {
    std::vector<CsvRow> rows = splitCsv(text, separator);
    Layout best;
    for (std::size_t k = 0; k < std::min(rows.size(), kMostTitleRows); ++k) {
        const Layout layout = headedBy(rows[k]);
        if (layout.known() <= best.known()) continue;
        best = layout;
        best.header = k;
    }
    best.rows = std::move(rows);
    return best;
}

// The separator is the one that makes the best header. With no header, it is the first that splits most rows.
Layout layoutOf(std::string text) {
    const std::vector<CsvRow> first = splitCsv(text.substr(0, text.find_first_of("\r\n")), 0);
    if (!first.empty() && first[0].cells[0].size() == 5 && lowerCase(first[0].cells[0]).starts_with("sep=")) {
        return layoutWith(text.erase(0, text.find_first_of("\r\n")), first[0].cells[0][4]);
    }
    const auto merit = [](const Layout& layout) {
        if (layout.header) return 2 * layout.known() + (layout.rows[*layout.header].cells.size() > 1 ? 1 : 0);
        const auto split = std::count_if(layout.rows.begin(), layout.rows.end(),
                                         [](const CsvRow& row) { return row.cells.size() > 1; });
        return 2 * split > std::ssize(layout.rows) ? 1 : 0;
    };
    Layout best = layoutWith(text, 0);
    for (const char separator : {'\t', ';', ',', '|'}) {
        Layout layout = layoutWith(text, separator);
        if (merit(layout) > merit(best)) best = std::move(layout);
    }
    if (merit(best) > 2 || merit(best) == 1) return best;
    // One column, whose rows may still end in separators.
    for (CsvRow& row : best.rows) row.cells[0].erase(row.cells[0].find_last_not_of(",;\t ") + 1);
    return best;
}

enum class Look { nothing, numbering, code, words, repeated };

Look lookOf(const std::vector<CsvRow>& rows, std::size_t column) {
    std::size_t filled = 0, codes = 0, addresses = 0, counting = 0;
    std::set<std::string> distinct;
    for (std::size_t k = 0; k < rows.size(); ++k) {
        if (column >= rows[k].cells.size() || caseless(rows[k].cells[column]).empty()) continue;
        const std::string cell = caseless(unguarded(rows[k].cells[column]));
        ++filled;
        distinct.insert(cell);
        codes += cell.find_first_of("0123456789") != std::string::npos && cell.find(' ') == std::string::npos ? 1 : 0;
        addresses += cell.find('@') != std::string::npos ? 1 : 0;
        counting += cell == std::to_string(k + 1) || cell == fmt::format("{}.", k + 1) ? 1 : 0;
    }
    if (addresses == filled) return Look::nothing;
    if (counting == filled) return Look::numbering;
    if (filled >= 3 && 2 * distinct.size() <= filled) return Look::repeated;
    return codes == filled ? Look::code : Look::words;
}

// Only a name, or two halves of one, with or without an ID, is plain enough to be taken with no headings.
void guessColumns(Layout& layout, ClassList& list) {
    std::size_t width = 0;
    for (const CsvRow& row : layout.rows) width = std::max(width, row.cells.size());
    std::vector<std::size_t> words, codes;
    bool doubtful = width > 20;
    for (std::size_t k = 0; k < width && !doubtful; ++k) {
        const Look look = width == 1 ? Look::words : lookOf(layout.rows, k);
        if (look == Look::words) words.push_back(k);
        if (look == Look::code) codes.push_back(k);
        doubtful = look == Look::repeated;
    }
    // In halves, one column or the other is mostly of single words with no digits.
    const auto wordy = [&](std::size_t column, const char* signs) {
        const auto count = std::count_if(layout.rows.begin(), layout.rows.end(), [&](const CsvRow& row) {
            return column < row.cells.size() && caseless(row.cells[column]).find_first_of(signs) != std::string::npos;
        });
        return 2 * count > std::ssize(layout.rows);
    };
    if (words.size() == 2) doubtful = doubtful || wordy(words[0], " 0123456789") || wordy(words[1], "0123456789");
    if (doubtful || words.empty() || words.size() > 2 || codes.size() > 1) {
        refuse(list, layout.rows[0].line,
               "it is not clear which column is which. Put a row of headings above the names: \"Name\", or \"First "
               "name\" and \"Last name\", and if you like \"ID\" and \"Class\"");
    }
    layout.columns[kFirst] = words[0];
    if (words.size() == 2) layout.columns[kLast] = words[1];
    if (!codes.empty()) layout.columns[kCode] = codes[0];
    list.notes.push_back(fmt::format("There are no headings, so the first row is a trainee too. Names are {}{}.",
                                     words.size() == 2
                                         ? fmt::format("columns {} and {} joined", words[0] + 1, words[1] + 1)
                                         : fmt::format("in column {}", words[0] + 1),
                                     codes.empty() ? "" : fmt::format(", and IDs in column {}", codes[0] + 1)));
}

bool isRoundedNumber(const std::string& code) {
    const std::size_t mark = code.find("E+");
    return mark != std::string::npos && mark > 0 && code.find_first_not_of("0123456789.,") == mark;
}

ClassList::Person personIn(const ClassList& list, const Layout& layout, const CsvRow& row) {
    const auto cell = [&](Role role) {
        const std::size_t at = layout.columns.at(role).value_or(row.cells.size());
        return at < row.cells.size() ? unguarded(row.cells[at]) : "";
    };
    ClassList::Person person{row.line};
    try {
        person.name = tidyName(cell(kFull), "a name", true);
        if (person.name.empty())
            person.name = tidyName(cell(kFirst) + " " + cell(kMiddle) + " " + cell(kLast), "a name");
        person.code = tidyName(cell(kCode), "an ID", true);
        person.className = tidyName(cell(kClass), "a class's name", true);
    } catch (const InputError& error) {
        refuse(list, row.line, error.what());
    }
    if (isRoundedNumber(person.code)) {
        refuse(list, row.line,
               fmt::format("the spreadsheet has rounded the ID to {}; format that column as text", person.code));
    }
    if (person.name.find("??") != std::string::npos) {
        refuse(list, row.line,
               fmt::format("the spreadsheet has lost letters of {}; save it as \"CSV UTF-8\"", inQuotes(person.name)));
    }
    return person;
}

// Such as "-----".
bool isRule(const std::string& cell) {
    return caseless(cell).find_first_not_of("-=_`*~ ") == std::string::npos;
}

bool isFooter(const CsvRow& row) {
    const std::string key = headingKey(row.cells[0]);
    return key.starts_with("total") && key.find_first_not_of("0123456789", 5) == std::string::npos;
}

void readPeople(const Layout& layout, ClassList& list) {
    const CsvRow* header = layout.header ? &layout.rows[*layout.header] : nullptr;
    std::map<std::vector<std::string>, int> seen;  // rows, and their lines
    std::map<std::string, ClassList::Person> coded;
    for (std::size_t k = layout.header ? *layout.header + 1 : 0; k < layout.rows.size(); ++k) {
        const CsvRow& row = layout.rows[k];
        if (row.unclosed) refuse(list, row.line, "a quotation mark is never closed");
        if (row.cells.size() == 1 && isRule(row.cells[0])) continue;
        if (header != nullptr && (row.cells == header->cells || (k + 1 == layout.rows.size() && isFooter(row)))) {
            list.notes.push_back(fmt::format("Line {} is no trainee, and was left out.", row.line));
            continue;
        }
        if (header != nullptr && row.cells.size() > header->cells.size()) {
            refuse(list, row.line,
                   fmt::format("the row has {} cells, and there are {} headings; give each column a heading, and put a "
                               "name that has a comma in double quotes",
                               row.cells.size(), header->cells.size()));
        }
        const ClassList::Person person = personIn(list, layout, row);
        int earlier = seen.try_emplace(row.cells, row.line).first->second;
        if (!person.code.empty()) {
            const ClassList::Person& holder = coded.try_emplace(caseless(person.code), person).first->second;
            if (caseless(holder.name) != caseless(person.name)) {
                refuse(list, row.line,
                       fmt::format("the ID {} is also that of {}, on line {}; each trainee needs their own",
                                   inQuotes(person.code), inQuotes(holder.name), holder.line));
            }
            earlier = holder.line;
        }
        if (earlier == row.line) {
            list.people.push_back(person);
        } else {
            list.notes.push_back(
                fmt::format("Line {} repeats line {} ({}), and was left out. If they are two people, give each an ID.",
                            row.line, earlier, person.name));
        }
    }
}

}  // namespace

ClassList readClassList(const std::filesystem::path& file, const std::string& encoding) {
    SheetText sheet = readSheetText(file, encoding);
    ClassList list{file};
    if (sheet.guessed)
        list.notes.emplace_back("The file is not Unicode, and was read as Windows-1252: check the accents.");
    Layout layout = layoutOf(std::move(sheet.text));
    if (layout.rows.size() > kMostPeople)
        refuse(list, layout.rows[kMostPeople].line, fmt::format("a list may have {} rows", kMostPeople));
    if (!layout.header && !layout.rows.empty()) guessColumns(layout, list);
    if (const std::size_t above = layout.header.value_or(0); above > 0) {
        list.notes.push_back(
            fmt::format("The headings are on line {}; what is above them was left out.", layout.rows[above].line));
    }
    readPeople(layout, list);
    if (list.people.empty()) refuse(list, 1, "there are no names in it; it needs a row for each trainee");
    return list;
}

}  // namespace berm
