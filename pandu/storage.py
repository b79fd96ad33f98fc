from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Hash the names inside ES module imports too, so that scripts can be cached for ever."""

    support_js_module_import_aggregation = True
