#include "app/site/xml_file.hpp"

#include <fmt/format.h>
#if __has_include(<iconv.h>)
#include <iconv.h>
#endif

#include <algorithm>

#include "app/files/text_file.hpp"
#include "app/files/utf8.hpp"
#include "app/files/wording.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

bool sameName(std::string_view name, std::string_view lower) {
    if (name.size() > lower.size() && name[name.size() - lower.size() - 1] == ':') {
        name.remove_prefix(name.size() - lower.size());
    }
    return std::equal(name.begin(), name.end(), lower.begin(), lower.end(),
                      [](char a, char b) { return a == b || (a >= 'A' && a <= 'Z' && a - 'A' + 'a' == b); });
}

std::vector<std::uint32_t> findLineEnds(std::string_view text) {
    const char end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<std::uint32_t> ends;
    for (std::size_t at = 0; (at = text.find(end, at)) != std::string_view::npos; ++at) ends.push_back(at);
    return ends;
}

// Text that is not UTF-8 was read as Latin-1, which keeps every byte. Empty if this was not.
std::string bytesOf(std::string_view text) {
    std::string bytes;
    for (std::size_t k = 0; k < text.size(); ++k) {
        const auto lead = static_cast<unsigned char>(text[k]);
        if (lead >= 0x80 && (lead > 0xC3 || k + 1 == text.size())) return {};
        bytes += lead < 0x80 ? text[k] : static_cast<char>(lead << 6U | (text[++k] & 0x3F));
    }
    return bytes;
}

// Empty if the encoding is unknown, or the bytes are not in it.
std::string decode([[maybe_unused]] std::string bytes, [[maybe_unused]] const std::string& encoding) {
#if __has_include(<iconv.h>)
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
    std::string text(4 * bytes.size(), 0);
    char *in = bytes.data(), *out = text.data();
    std::size_t inLeft = bytes.size(), outLeft = text.size();
    iconv(converter, &in, &inLeft, &out, &outLeft);
    iconv_close(converter);
    return inLeft == 0 ? text.substr(0, text.size() - outLeft) : std::string();
#else
    return {};
#endif
}

}  // namespace

bool isElement(pugi::xml_node node, std::string_view name) {
    return node.type() == pugi::node_element && sameName(node.name(), name);
}

pugi::xml_node childElement(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return isElement(child, name); });
}

std::string_view attributeOf(pugi::xml_node node, std::string_view name) {
    for (pugi::xml_attribute attribute = node.first_attribute(); !attribute.empty();
         attribute = attribute.next_attribute()) {
        if (sameName(attribute.name(), name)) return withoutBlanks(attribute.value());
    }
    return {};
}

std::vector<pugi::xml_node> elementsAt(pugi::xml_node from, std::initializer_list<std::string_view> path) {
    std::vector<pugi::xml_node> found{from};
    for (const std::string_view name : path) {
        std::vector<pugi::xml_node> children;
        for (const pugi::xml_node parent : found) {
            for (pugi::xml_node child = parent.first_child(); !child.empty(); child = child.next_sibling()) {
                if (isElement(child, name)) children.push_back(child);
            }
        }
        found = std::move(children);
    }
    return found;
}

std::vector<pugi::xml_node> elementsBelow(pugi::xml_node from, std::string_view name) {
    std::vector<pugi::xml_node> found;
    from.find_node([&](pugi::xml_node node) {
        if (isElement(node, name)) found.push_back(node);
        return false;
    });
    return found;
}

XmlFile::XmlFile(const std::filesystem::path& file, std::span<const Limit> limits)
    : file_(file), text_(readTextFile(file, kMostSurveyMegabytes)), lineEnds_(findLineEnds(text_)) {
    for (const Limit& limit : limits) checkLimit(limit);
    const std::string_view content = withoutBlanks(text_);
    const auto end = static_cast<std::ptrdiff_t>(content.empty() ? 0 : content.data() - text_.data() + content.size());
    const auto lastTag = static_cast<std::ptrdiff_t>(text_.rfind('<'));

    constexpr unsigned kFlags = pugi::parse_cdata | pugi::parse_escapes | pugi::parse_embed_pcdata |
                                pugi::parse_declaration | pugi::parse_doctype;
    const pugi::xml_parse_result result = document_.load_buffer_inplace(text_.data(), end, kFlags, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    for (const pugi::xml_node node : document_.children()) {
        if (node.type() == pugi::node_declaration) encoding_ = lowerCase(attributeOf(node, "encoding"));
        if (node.type() == pugi::node_doctype && std::string_view(node.value()).find("<!ENTITY") != std::string::npos) {
            refuse(node, "declares XML entities, which are never expanded; LandXML needs none, so remove the DOCTYPE");
        }
    }
    if (result.status == pugi::status_ok) return;
    if (result.status == pugi::status_no_document_element) refuseLine(file_, 1, "has no XML elements");
    if (result.offset >= lastTag) {
        refuseLine(file_, lineAt(end - 1), "the file is cut short: it ends before its elements are closed");
    }
    refuseLine(file_, lineAt(result.offset), "is not well-formed XML: " + lowerCase(result.description()));
}

// Before parsing, which would take far more time and memory.
void XmlFile::checkLimit(const Limit& limit) const {
    const std::string ending = std::string(limit.element) + ">";
    if (text_.size() / (2 * ending.size() + 3) < limit.most) return;
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text_.find("</", at)) != std::string::npos; at += 2) {
        const std::string_view tag = std::string_view(text_).substr(at + 1, 40);
        const std::string_view name = tag.substr(0, tag.find('>') + 1);
        if (!name.ends_with(ending)) continue;
        const char before = name[name.size() - ending.size() - 1];
        if ((before != '/' && before != ':') || ++count <= limit.most) continue;
        refuseLine(file_, lineAt(static_cast<std::ptrdiff_t>(at)),
                   fmt::format("a file may have at most {} {}; export one surface at a time, or simplify it",
                               limit.most, limit.things));
    }
}

std::string_view XmlFile::textOf(pugi::xml_node node) const {
    if (node.first_child().empty()) return node.value();
    joined_ = node.value();
    for (const pugi::xml_node child : node.children()) {
        if (child.type() != pugi::node_element) joined_.append(" ").append(child.value());
    }
    return joined_;
}

std::string XmlFile::forPeople(std::string_view name) const {
    const bool named = !encoding_.empty() && !encoding_.starts_with("utf") && encoding_.find('/') == std::string::npos;
    std::string text = named ? decode(bytesOf(name), encoding_) : "";
    if (text.empty()) text = name;
    std::replace_if(text.begin(), text.end(), isBlank, ' ');
    return mendedUtf8(std::move(text));
}

std::size_t XmlFile::lineAt(std::ptrdiff_t offset) const {
    if (lastLine_ > 0 && lineEnds_[lastLine_ - 1] >= offset) lastLine_ = 0;
    while (lastLine_ < lineEnds_.size() && lineEnds_[lastLine_] < offset) ++lastLine_;
    return lastLine_ + 1;
}

void XmlFile::refuse(pugi::xml_node node, std::string_view problem) const {
    refuseLine(file_, lineOf(node), problem);
}

}  // namespace berm
