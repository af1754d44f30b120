"""Static files under names that change with their content, so that they can be cached for good."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    max_post_process_passes = 30  # one for each link in the longest chain of imports
