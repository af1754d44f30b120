"""axe-core, run on a page as it is now."""

from tests.support.processes.programs import ROOT, require_program


def check_with_axe(page, within="html"):
    require_program("npm")
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {(ROOT / 'node_modules/axe-core/axe.min.js').read_text()} }}")
    # Without `resultTypes` it would also describe every node that passed, which takes longest.
    run = "axe.run(within, { resultTypes: ['violations'] }).then((all) => all.violations)"
    found = page.evaluate(f"(within) => {run}", within)
    assert [(page.url, fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
