"""The scripts as they are joined for the browser. The browser's tests run them."""

import re
import subprocess

from frontend import linking
from tests.support.processes.programs import ROOT, require_program


def test_every_script_that_a_template_names_has_a_file():
    templates = [path for app in ("frontend", "config") for path in (ROOT / app).rglob("*.html")]
    named = {name for path in templates for name in re.findall(r"js/[\w/-]+\.js", path.read_text())}
    assert "js/dailies/daily-page.js" in named
    assert named <= linking.entries()


def test_a_page_gets_each_of_its_modules_once_and_in_the_order_that_they_run():
    page = "js/dailies/daily-page.js"
    files = ["js/site/site.js", "js/table/table.js", page]
    defined = re.findall(r'modules\["(.+)"\] \?\?=', linking.linked(page))
    shared = re.findall(r'modules\["(.+)"\] \?\?=', "".join(map(linking.linked, files[:2])))
    assert not set(defined) & set(shared)
    assert defined == [module for module in (*linking.needs(page), page) if module not in shared]


def test_a_linked_module_exports_what_its_source_does():
    script = linking.linked("js/engine/legality.js") + "console.log(typeof play, typeof isWon)"
    command = [require_program("node"), "--input-type=module"]
    ran = subprocess.run(command, input=script, capture_output=True, text=True)
    assert ran.stdout == "function function\n", ran.stderr
