// An XML file, parsed with no DTD: no entity is expanded, and nothing else is opened.
#pragma once

#include <cstdint>
#include <filesystem>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace berm {

// Names are matched in any letter case and with any namespace prefix. They are given here in lower case.
bool isElement(pugi::xml_node node, std::string_view name);
pugi::xml_node childElement(pugi::xml_node parent, std::string_view name);
std::string_view attributeOf(pugi::xml_node node, std::string_view name);  // without the blanks around it

// The elements at the end of a path such as {"surfaces", "surface"}, and those of one name at any depth.
std::vector<pugi::xml_node> elementsAt(pugi::xml_node from, std::initializer_list<std::string_view> path);
std::vector<pugi::xml_node> elementsBelow(pugi::xml_node from, std::string_view name);

class XmlFile {
public:
    struct Limit {
        std::string_view element;  // as the schema spells it
        std::size_t most;
        std::string_view things;
    };

    // Throws an InputError for one that is not well formed, declares entities, or has more of an element than it may.
    XmlFile(const std::filesystem::path& file, std::span<const Limit> limits);
    XmlFile(const XmlFile&) = delete;
    XmlFile& operator=(const XmlFile&) = delete;

    pugi::xml_node root() const { return document_.document_element(); }
    std::string_view text() const { return text_; }  // all values lie in it

    // An element's own text. That is one piece, unless comments break it up.
    std::string_view textOf(pugi::xml_node node) const;

    // A name from the file as UTF-8 on one line, whatever encoding the file declares.
    std::string forPeople(std::string_view name) const;

    std::size_t lineOf(pugi::xml_node node) const { return lineAt(node.offset_debug()); }
    [[noreturn]] void refuse(pugi::xml_node node, std::string_view problem) const;

private:
    void checkLimit(const Limit& limit) const;
    std::size_t lineAt(std::ptrdiff_t offset) const;

    std::filesystem::path file_;
    std::string text_, encoding_;
    std::vector<std::uint32_t> lineEnds_;  // noted first, since the parser writes in the text
    pugi::xml_document document_;
    mutable std::size_t lastLine_ = 0;  // from 0; the next that is asked for is mostly close after it
    mutable std::string joined_;
};

}  // namespace berm
