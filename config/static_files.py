"""Collects static files: joined into few, with hashed names, and with CSS for old browsers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lightningcss
from whitenoise.storage import CompressedManifestStaticFilesStorage

from frontend import linking

BROWSER_LIST = Path(__file__).with_name("browserslist")


def lowered(sheet: str) -> str:
    """The file's CSS with its imports, and without nesting and other syntax that is too new."""
    browsers = [line for line in BROWSER_LIST.read_text().splitlines() if not line.startswith("#")]
    return lightningcss.bundle_css(sheet, browsers_list=browsers)


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        if options.get("dry_run"):
            return
        for name, (source, path) in list(paths.items()):
            if linking.is_inner(name):
                self.delete(name)
                del paths[name]
            elif name in linking.entries():
                paths[name] = self._replace(name, linking.linked(name))
            # Django's admin has its own list of browsers.
            elif name.endswith(".css") and not name.startswith("admin/"):
                paths[name] = self._replace(name, lowered(source.path(path)))
        yield from super().post_process(paths, **options)

    def _replace(self, name: str, text: str) -> tuple["HashedStorage", str]:
        self.delete(name)  # it may be a link to the source
        Path(self.path(name)).write_text(text, encoding="utf-8")
        return self, name
