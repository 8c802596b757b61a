"""Sets a tree's manual against its files and its program. Each check yields a line for each fault."""
from __future__ import annotations

import functools
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

SOURCES = ("app", "assets", "cmake", "input", "physics", "render", "scenarios", "shaders", "tests")
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
SPAN = re.compile(r"`([^`\n]+)`")


def pages(root: Path) -> list[Path]:
    return [root / "README.md", *sorted((root / "docs").rglob("*.md"))]


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    found: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.M):
        words = re.sub(r"\]\([^)]*\)", "", heading).lower()
        name = first = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        repeats = 0
        while name in found:
            repeats += 1
            name = f"{first}-{repeats}"
        found.add(name)
    return found


def links(page: Path) -> Iterator[tuple[str, Path, str]]:
    """Each relative link as it is written, its file, and its anchor."""
    for link in re.findall(r"\]\(([^)\s]+)\)", SPAN.sub("", prose(page))):
        if not re.match(r"[a-z]+:", link):
            file, _, anchor = link.partition("#")
            yield link, (page.parent / file).resolve() if file else page, anchor


def broken_links(root: Path) -> Iterator[str]:
    for page in pages(root):
        for link, file, anchor in links(page):
            if not file.exists() or (anchor and anchor not in anchors(file)):
                yield f"{page.relative_to(root)}: {link}"


def unreachable(root: Path) -> Iterator[str]:
    """The pages and pictures to which no chain of links leads from the index."""
    waiting = [root / "docs/README.md"]
    # The front page shows a picture of its own.
    reached = {*waiting, *(file for _, file, _ in links(root / "README.md") if file.suffix != ".md")}
    while waiting:
        new = {file for _, file, _ in links(waiting.pop()) if root / "docs" in file.parents} - reached
        reached |= new
        waiting += [file for file in new if file.suffix == ".md" and file.exists()]
    for file in sorted((root / "docs").rglob("*")):
        if file.is_file() and file not in reached:
            yield str(file.relative_to(root))


def missing_pages(root: Path) -> Iterator[str]:
    """The pages that sources name, and that are not there."""
    for file in sorted([*root.iterdir(), *(file for folder in SOURCES for file in (root / folder).rglob("*"))]):
        if file.is_file() and file.parent != root / "tests/docs":
            for name in re.findall(r"\bdocs/[\w/-]+\.md", file.read_bytes().decode("latin-1")):
                if not (root / name).exists():
                    yield f"{file.relative_to(root)}: {name}"


def missing_sources(root: Path) -> Iterator[str]:
    """The paths that pages name, and that are not there. A path may leave out its extension."""
    for page in pages(root):
        for span in SPAN.findall(prose(page)):
            path = re.fullmatch(rf"((?:{'|'.join(SOURCES)})/[a-z0-9_./*-]*?)/?", span)
            name = re.sub(r"/\d+$", "", path[1]) if path else ""  # a numbered folder may be a later version's
            if name and not any(root.glob(name)) and not any(root.glob(name + ".*")):
                yield f"{page.relative_to(root)}: {span}"


def code_lines(page: Path) -> Iterator[str]:
    """What a reader might type: the lines of blocks, and the spans of code."""
    for language, block in FENCE.findall(page.read_text("utf-8")):
        if language in ("", "sh"):
            yield from block.replace("\\\n", " ").splitlines()
    text = prose(page)
    yield from re.findall(r"^    (.*)", text, re.M)
    yield from SPAN.findall(text)


@functools.cache
def help_of(*command: str) -> str:
    return subprocess.run([*command, "--help"], capture_output=True, encoding="utf-8", check=True).stdout


def listed(command: list[str]) -> tuple[set[str], set[str]]:
    """The commands below this one, and its flags. Those that its help's words or examples mention do not count."""
    rows = re.findall(r"^  (\S+)", help_of(*command), re.M)
    flags = {flag for row in rows if row.startswith("-") for flag in row.split(",")}
    return {row for row in rows if re.fullmatch(r"[a-z][a-z-]*", row) and row != "berm"}, flags


def unknown_words(program: Path, words: list[str]) -> Iterator[str]:
    command = [str(program)]
    for word in words:
        below = listed(command)[0]
        if not below or not re.fullmatch(r"[a-z][a-z-]*", word):
            break
        if word not in below:
            yield word
            return
        command.append(word)
    flags = listed(command)[1]
    if len(command) == 1:  # `berm` alone is `berm menu`
        flags = flags | listed([*command, "menu"])[1]
    yield from (flag for word in words for flag in re.findall(r"^\[?(--[a-z-]+)", word) if flag not in flags)


def unknown_commands(root: Path, program: Path) -> Iterator[str]:
    for page in pages(root):
        for line in code_lines(page):
            line = re.sub(r"(^|\s)#.*", "", line)
            for rest in re.findall(r"(?:(?:^|[\s'])(?:build/)?berm|\./dev run) (.*?)(?= [|>]|&&|$)", line):
                for word in unknown_words(program, rest.split()):
                    yield f"{page.relative_to(root)}: {word} in: {line.strip()}"
            for word in re.findall(r"\./dev ([a-z][a-z-]*)", line):
                if word not in {"help", *listed([str(root / "dev")])[0]}:
                    yield f"{page.relative_to(root)}: {word} in: {line.strip()}"


def examples(root: Path) -> Iterator[tuple[Path, str]]:
    """The blocks that are whole scenarios, sites or batch files."""
    for page in pages(root):
        for language, block in FENCE.findall(page.read_text("utf-8")):
            if language == "json" and re.match(r'{\s*"format".*"(terrain|jobs)":', block, re.S):
                yield page, block


def refused_examples(root: Path, program: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        for page, block in examples(root):
            (Path(folder) / "example.json").write_text(block, "utf-8")
            command = ["batch", "--dry-run", "--out", "out"] if '"jobs":' in block else ["check"]
            done = subprocess.run([str(program), *command, "example.json"], cwd=folder, capture_output=True, text=True)
            if done.returncode != 0:
                yield f"{page.relative_to(root)}: {done.stderr.strip()}"
