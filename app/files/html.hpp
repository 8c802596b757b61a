// The pieces that reports are made of. An argument called `html` is markup; every other is text, and is escaped.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace berm::html {

std::string escaped(std::string_view text);

// Escaped, and kept from turning what stands round it if it is written from right to left.
std::string isolated(std::string_view text);

// A whole page, which needs no other file.
std::string document(std::string_view kind, std::string_view title, const std::string& subtitleHtml,
                     const std::string& html, std::string_view footer);

// Nothing if `html` is empty. A `brief` one is not split between printed pages.
std::string section(std::string_view heading, const std::string& html, bool brief = true);

std::string note(std::string_view text);
std::string pair(const std::string& leftHtml, const std::string& rightHtml);

struct Tile {
    std::string figure, label;
};
std::string tiles(const std::vector<Tile>& list);

// A heading that begins with '>' is of a column of numbers. Nothing if there are no rows.
std::string table(const std::vector<std::string>& headings, const std::vector<std::vector<std::string>>& rowsHtml);

enum class Tone { good, bad, wary, plain };
std::string badge(std::string_view text, Tone tone);

std::string bar(double share, Tone tone = Tone::plain);

struct Card {
    std::string title, text, footnote;
};
std::string numberedCards(const std::vector<Card>& cards);

}  // namespace berm::html
