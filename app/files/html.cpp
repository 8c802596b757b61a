#include "app/files/html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace berm::html {
namespace {

constexpr std::string_view kStyle = R"(
*{box-sizing:border-box;-webkit-print-color-adjust:exact;print-color-adjust:exact}
html{background:#e9ebee}
body{max-width:820px;margin:24px auto;padding:36px 44px;background:#fff;color:#1c2129;box-shadow:0 1px 6px #0002;
font:14px/1.45 system-ui,"Segoe UI",Roboto,"Noto Sans","Liberation Sans",sans-serif;overflow-wrap:break-word}
header{border-bottom:3px solid #f0a81e;padding-bottom:12px;margin-bottom:18px}
.kind{display:flex;justify-content:space-between;font-size:12px;letter-spacing:.08em;text-transform:uppercase;color:#59626e}
.kind b{color:#1c2129;letter-spacing:.2em}
h1{font-size:27px;line-height:1.25;margin:10px 0 2px}header p{margin:0;color:#454d58}
h2{font-size:17px;margin:26px 0 9px;break-after:avoid}h3{font-size:14px;margin:0 0 3px}
p{margin:6px 0}.note,small,footer{color:#59626e;font-size:12px}footer{margin-top:28px;border-top:1px solid #d9dde2;padding-top:8px}
.brief,tr,figure,.cards{break-inside:avoid}
.verdict{display:flex;gap:22px;align-items:center;margin-bottom:14px}.verdict svg{flex:none;width:104px}
.verdict h2{margin:0;font-size:22px}
.tiles,.cards{display:flex;gap:10px}.tiles div,.cards div{flex:1;min-width:0;background:#f3f5f7;border-radius:6px;padding:10px 12px}
.tiles b{display:block;font-size:19px}.cards div{background:#fff7e6;border-top:3px solid #f0a81e;font-size:13px}
.pair{display:flex;gap:28px}.pair>div{flex:1;min-width:0}
table{width:100%;border-collapse:collapse;font-size:13px}
th{text-align:left;font-size:11px;color:#59626e;border-bottom:1.5px solid #aab1ba;vertical-align:bottom}
th,td{padding:5px 10px 5px 0}td{border-bottom:1px solid #e3e6ea;vertical-align:top}td bdi{overflow-wrap:anywhere}
.n{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}
.matrix{table-layout:fixed;font-size:11px;margin-bottom:8px}.matrix th,.matrix td{padding:4px 0;text-align:center;border:1px solid #fff}
.matrix tr>:first-child{width:150px;text-align:left}.matrix td{background:#f3f5f7;vertical-align:middle}
.matrix td:first-child{background:none}.matrix .good{background:#cfead6;font-weight:700}.matrix .bad{background:#fbe3df}
.badge{padding:1px 8px;border-radius:9px;font-size:12px;font-weight:600;white-space:nowrap;background:#e6e9ed}
.good{color:#17662f}.bad{color:#a8281a}.wary{color:#7d5200}
.badge.good{background:#d9f0df}.badge.bad{background:#fbe3df}.badge.wary{background:#fdeec8}
.bar{display:block;min-width:70px;height:9px;margin-top:5px;border-radius:5px;background:#e3e6ea;overflow:hidden}
.bar i{display:block;height:100%;background:#3d6fa8}.bar .good{background:#2f9450}.bar .bad{background:#cf4a38}.bar .wary{background:#f0a81e}
.said{white-space:pre-line}
svg{display:block;width:100%;height:auto}svg text{font-size:11px;fill:#59626e}.spark{width:110px}
figure{margin:0}.maps{display:grid;grid-template-columns:repeat(4,minmax(0,1fr));gap:12px;margin:8px 0;align-items:end;font-size:12px}
.key{display:flex;flex-wrap:wrap;gap:3px 14px;font-size:12px;margin:6px 0}
.key i{display:inline-block;width:11px;height:11px;margin-right:5px;vertical-align:-1px}
@page{margin:15mm}
@media print{html{background:none}body{margin:0;padding:0;max-width:none;box-shadow:none;zoom:.85}}
@media screen and (max-width:640px){body{margin:0;padding:16px}.tiles,.cards,.pair{flex-direction:column}}
)";

const char* nameOf(Tone tone) {
    return std::array{"good", "bad", "wary", "plain"}.at(static_cast<std::size_t>(tone));
}

}  // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    safe.reserve(text.size());
    for (const char c : text) {
        if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
            safe += c;
        } else {
            safe += fmt::format("&#{};", static_cast<int>(c));
        }
    }
    return safe;
}

std::string isolated(std::string_view text) {
    return "<bdi>" + escaped(text) + "</bdi>";
}

std::string document(std::string_view kind, std::string_view title, const std::string& subtitleHtml,
                     const std::string& html, std::string_view footer) {
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{0}: {1}</title>\n"
        "<style>{2}</style></head>\n<body><header><div class=\"kind\"><span>{0}</span><b>Berm</b></div>"
        "<h1><bdi>{1}</bdi></h1><p>{3}</p></header>\n{4}"
        "<footer>{5}</footer></body></html>\n",
        escaped(kind), escaped(title), kStyle, subtitleHtml, html, escaped(footer));
}

std::string section(std::string_view heading, const std::string& html, bool brief) {
    if (html.empty()) return "";
    return fmt::format("<section{}><h2>{}</h2>{}</section>\n", brief ? " class=\"brief\"" : "", escaped(heading), html);
}

std::string note(std::string_view text) {
    return "<p class=\"note\">" + escaped(text) + "</p>";
}

std::string pair(const std::string& leftHtml, const std::string& rightHtml) {
    if (leftHtml.empty() || rightHtml.empty()) return leftHtml + rightHtml;
    return "<div class=\"pair\"><div>" + leftHtml + "</div><div>" + rightHtml + "</div></div>\n";
}

std::string tiles(const std::vector<Tile>& list) {
    std::string html = "<div class=\"tiles\">";
    for (const Tile& tile : list) {
        html += fmt::format("<div><b>{}</b><small>{}</small></div>", escaped(tile.figure), escaped(tile.label));
    }
    return html + "</div>\n";
}

std::string table(const std::vector<std::string>& headings, const std::vector<std::vector<std::string>>& rowsHtml) {
    if (rowsHtml.empty()) return "";
    const auto style = [&](std::size_t column) { return headings.at(column).starts_with('>') ? " class=\"n\">" : ">"; };
    std::string html = "<table><thead><tr>";
    for (std::size_t k = 0; k < headings.size(); ++k) {
        html +=
            fmt::format("<th{}{}</th>", style(k), escaped(headings[k].substr(headings[k].starts_with('>') ? 1 : 0)));
    }
    html += "</tr></thead><tbody>\n";
    for (const std::vector<std::string>& row : rowsHtml) {
        html += "<tr>";
        for (std::size_t k = 0; k < row.size(); ++k) html.append("<td").append(style(k)).append(row[k]).append("</td>");
        html += "</tr>\n";
    }
    return html + "</tbody></table>";
}

std::string badge(std::string_view text, Tone tone) {
    return fmt::format("<span class=\"badge {}\">{}</span>", nameOf(tone), escaped(text));
}

std::string bar(double share, Tone tone) {
    return fmt::format(R"(<span class="bar"><i class="{}" style="width:{:.0f}%"></i></span>)", nameOf(tone),
                       100 * std::clamp(share, 0.0, 1.0));
}

std::string numberedCards(const std::vector<Card>& cards) {
    std::string html;
    int number = 0;
    for (const Card& card : cards) {
        html += fmt::format("<div><h3>{}. {}</h3>{}{}</div>", ++number, escaped(card.title), escaped(card.text),
                            card.footnote.empty() ? "" : note(card.footnote));
    }
    return html.empty() ? "" : "<div class=\"cards\">" + html + "</div>";
}

}  // namespace berm::html
