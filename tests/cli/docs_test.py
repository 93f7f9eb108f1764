"""The manual's examples work, its links lead somewhere, and it leaves out no option.

Each page runs in a folder of its own, from top to bottom. A fenced block that follows "`NAME`:" is
saved under that name. A block marked `sh` is run, with small pictures and few frames, and so is an
indented `thicket` line. Commands that set up, test or time the project are not run.
"""
import re

from tests.support.program import ROOT, THICKET, ProgramTest

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:`([\w.-]+\.\w+)`:\n\n)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PROJECT_COMMAND = re.compile(r"^(\w+=\S+ )*(tools/(?!run [a-z])|meson |ninja |\.ci/).*", re.M)

# With no display, a `view` that gets as far as the window has read its options and its files.
SMALL_THICKET = f"""#!/bin/bash
case $1 in
render) exec "{THICKET}" "$@" --size 32x18 --samples 1 --fps 0.5 ;;
view) "{THICKET}" "$@" 2>&1 | tee /dev/stderr | grep 'no display' ;;
bench) exec "{THICKET}" "$@" --help ;;
*) exec "{THICKET}" "$@" ;;
esac
"""
ONE_TASK = '#!/bin/bash\nSLURM_ARRAY_TASK_ID=0 SLURM_ARRAY_TASK_COUNT=8 exec bash -e "$1"\n'


def shrink(commands):
    commands = PROJECT_COMMAND.sub("", commands)
    commands = re.sub(r"\b(tools/run|build/thicket)\b", "thicket", commands)
    commands = re.sub(r"-video_size \d+x\d+", "-video_size 32x18", commands)
    return re.sub(r"(--frames \S+?):\d{2,}", r"\1:1", commands)


def anchors(page):
    """The names by which a link reaches the page's headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class Manual(ProgramTest):
    def run_page(self, page):
        for name, language, text in BLOCK.findall(page.read_text()):
            if name:
                self.write(name, shrink(text) if language == "bash" else text)
            if name.endswith((".es", ".lsys")):
                self.thicket("info", name)
            if language == "sh":
                self.shell(shrink(text), input=b"")
        for line in re.findall(r"^    (thicket .*)", BLOCK.sub("", page.read_text()), re.MULTILINE):
            self.shell(shrink(line), input=b"")

    def test_the_examples_work(self):
        home = self.folder
        for name, text in ("thicket", SMALL_THICKET), ("sbatch", ONE_TASK):
            (home / self.write(name, text)).chmod(0o755)
        self.env |= {"PATH": f"{home}:{self.env['PATH']}", "HOME": str(home)}
        for page in PAGES:
            self.folder = home / page.name
            self.folder.mkdir()
            for name in "assets", "tests":
                (self.folder / name).symlink_to(ROOT / name)
            with self.subTest(page.name):
                self.run_page(page)

    def test_links_lead_to_files_and_the_readme_lists_every_page(self):
        for page in PAGES:
            for link in re.findall(r"\]\(([^):#]+)[)#]", BLOCK.sub("", page.read_text())):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
        for page in PAGES[1:]:
            self.assertTrue(f"({page.relative_to(ROOT)})" in PAGES[0].read_text(), page.name)

    def test_links_to_sections_lead_to_headings(self):
        for page in PAGES:
            for file, anchor in re.findall(r"\]\(([^):#]*)#([^)]+)\)", page.read_text()):
                self.assertIn(anchor, anchors(page.parent / file if file else page), page.name)

    def test_each_picture_is_shown_beside_the_command_that_makes_it(self):
        shown = set()
        for page in PAGES:
            text = page.read_text()
            for name in re.findall(r"\(pictures/([\w-]+)\.jpg\)", text):
                self.assertRegex(text, rf"(?m)^thicket render .* -o {name}\.png$", page.name)
                shown.add(f"{name}.jpg")
        self.assertEqual(shown, {path.name for path in (ROOT / "docs/pictures").iterdir()})

    def test_every_option_is_in_the_manual(self):
        manual = " ".join(page.read_text() for page in PAGES)
        overview = self.thicket("--help").stdout.decode()
        for command in re.findall(r"^  thicket ([a-z]+) ", overview, re.MULTILINE):
            options = re.findall(r"--[a-z-]+", self.thicket(command, "--help").stdout.decode())
            self.assertEqual([option for option in options if option not in manual], [], command)
