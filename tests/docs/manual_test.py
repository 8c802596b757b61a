"""The manual stays true to the tree and to the program, which is BERM_PROGRAM."""
from __future__ import annotations

import os
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

import manual

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["BERM_PROGRAM"]).resolve()


class Manual(unittest.TestCase):
    def expect_none(self, faults: Iterable[str]) -> None:
        lines = "\n".join(faults)
        self.assertFalse(bool(lines), "\n" + lines)

    def test_every_link_leads_somewhere(self) -> None:
        self.expect_none(manual.broken_links(ROOT))

    def test_the_index_leads_to_every_page_and_picture(self) -> None:
        self.expect_none(manual.unreachable(ROOT))

    def test_sources_name_pages_that_exist(self) -> None:
        self.expect_none(manual.missing_pages(ROOT))

    def test_pages_name_sources_that_exist(self) -> None:
        self.expect_none(manual.missing_sources(ROOT))

    def test_help_lists_every_command_and_flag(self) -> None:
        self.expect_none(manual.unknown_commands(ROOT, PROGRAM))

    def test_every_whole_example_loads(self) -> None:
        self.assertTrue(any(manual.examples(ROOT)))
        self.expect_none(manual.refused_examples(ROOT, PROGRAM))


FAULTY_PAGE = """# A `page`, here
[Up](../README.md#index), [here](#a-page-here), [gone](gone.md), [renamed](../README.md#old).
`app/real`, `app/gone.cpp`, `berm site info FILE [--json]`, `berm --attract`, `berm site dig`.

```sh
berm run demo --out a \\
    --colour red    # --not-a-flag
```

```json
{"format": 1, "terrain": {"sise": [9, 9]}}
```
"""


class Checks(unittest.TestCase):
    def test_each_finds_its_fault_and_no_other(self) -> None:
        files = {
            "README.md": "[The manual](docs/README.md)\n",
            "docs/README.md": "# Index\n[A page](reader/page.md)\n",
            "docs/reader/page.md": FAULTY_PAGE,
            "docs/lost.md": "# Lost\n",
            "app/real.cpp": "// See docs/reader/page.md and docs/page.md.\n",
        }
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            for name, text in files.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(text)

            def words(faults: Iterable[str]) -> list[str]:
                return [fault.split()[1] for fault in faults]

            self.assertEqual(words(manual.broken_links(root)), ["gone.md", "../README.md#old"])
            self.assertEqual([Path(name) for name in manual.unreachable(root)], [Path("docs/lost.md")])
            self.assertEqual(words(manual.missing_pages(root)), ["docs/page.md"])
            self.assertEqual(words(manual.missing_sources(root)), ["app/gone.cpp"])
            self.assertEqual(words(manual.unknown_commands(root, PROGRAM)), ["--colour", "dig"])
            self.assertIn("sise", "".join(manual.refused_examples(root, PROGRAM)))


if __name__ == "__main__":
    unittest.main()
