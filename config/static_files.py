"""Collects static files, with hashed names and with CSS rewritten for old browsers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lightningcss
from whitenoise.storage import CompressedManifestStaticFilesStorage

BROWSER_LIST = Path(__file__).with_name("browserslist")


def lowered(css: str, name: str) -> str:
    """The CSS without nesting, `light-dark()` and other syntax that old browsers lack."""
    browsers = [line for line in BROWSER_LIST.read_text().splitlines() if not line.startswith("#")]
    return lightningcss.process_stylesheet(css, filename=name, browsers_list=browsers)


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    max_post_process_passes = 30  # one for each link in the longest chain of imports

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        if options.get("dry_run"):
            return
        for name, (source, path) in list(paths.items()):
            # Django's admin has its own list of browsers.
            if name.endswith(".css") and not name.startswith("admin/"):
                css = Path(source.path(path)).read_text(encoding="utf-8")
                self.delete(name)  # it may be a link to the source
                Path(self.path(name)).write_text(lowered(css, name), encoding="utf-8")
                paths[name] = self, name
        yield from super().post_process(paths, **options)
