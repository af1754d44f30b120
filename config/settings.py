"""The settings of every installation. `docs/operators/settings.md` lists the variables."""

from pathlib import Path

from csp.constants import NONE, SELF

from config import data_folder, environment
from config.account_settings import *  # noqa: F403
from config.account_settings import ACCOUNT_APPS, ACCOUNT_MIDDLEWARE
from config.guards import bodies
from config.operations import logs

DATA_DIR = data_folder.data_dir()
SECRET_KEY = data_folder.secret_key(DATA_DIR)
DEBUG = environment.switch("KABALE_DEBUG", default=False)
ALLOWED_HOSTS = environment.hosts()
GAMES = environment.games()
PROXIES = environment.proxies()
METRICS_TOKEN = environment.text("KABALE_METRICS_TOKEN")
HEARTBEAT_FILE = environment.text("KABALE_PULSE_FILE")
BACKUP_DIR = Path(environment.text("KABALE_BACKUP_DIR") or DATA_DIR / "backups").expanduser()
BACKUP_HOURS = environment.number("KABALE_BACKUP_HOURS", default=24, least=0)
BACKUPS_KEPT = environment.number("KABALE_BACKUPS_KEPT", default=7, least=1)
PUSH_HOSTS = environment.push_hosts()
REDIS_URL = environment.redis_url()
FAIR_PLAY = environment.switch("KABALE_FAIR_PLAY", default=True)
RATE_LIMITS = environment.switch("KABALE_RATE_LIMITS", default=True)
RATES = {
    # For one address, which a school may share.
    "guests": "2000/hour",
    "transfers": "30/hour",
    "invitations": "600/hour",
    "numbered deals": "2000/hour",
    "duel deals": "6000/hour",
    "new tournaments": "120/hour",
    # For one player.
    "analyses": "120/hour",
    "challenges": "300/hour",
    "coach": "300/minute",
    "duels": "300/hour",
    "exports": "10/hour",
    "hints": "120/minute",
    "league changes": "600/hour",
    "leagues": "20/day",
    "puzzle tries": "1200/hour",
    "races": "120/hour",
    "reminders": "120/hour",
    "renames": "30/hour",
    "reports": "30/day",
    "rooms": "30/hour",
    "rushes": "120/hour",
    "tournaments": "30/hour",
}

INSTALLED_APPS = [
    "config",
    "frontend",
    "frontend.guides",
    "leaderboards",
    "games",
    "accounts",
    *ACCOUNT_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "config.operations.probes.answer_probes",
    "config.operations.request_metrics.measure",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.guards.bodies.refuse_large_bodies",
    "frontend.languages.choose_language",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.keep_guests",
    "config.guards.repeats.answer_repeats",
    "config.guards.stale_pages.require_shown_player",
    "django.contrib.messages.middleware.MessageMiddleware",
    *ACCOUNT_MIDDLEWARE,
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
CSRF_FAILURE_VIEW = "config.guards.stale_pages.csrf_failure"
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.context.shown_player",
                "frontend.context.site",
            ]
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
EMBEDDED_DATABASE = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("sv", "Svenska"), ("da", "Dansk")]
LOCALE_PATHS = [Path(__file__).parents[1] / "frontend" / "locale"]
TIME_ZONE = environment.time_zone()
USE_TZ = True

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.static_files.HashedStorage"},
}

DATA_UPLOAD_MAX_MEMORY_SIZE = bodies.LARGEST_IMPORT_BODY
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
HTTPS = environment.switch("KABALE_HTTPS", default=False)
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # The browsers' HSTS preload list is hard to leave, so joining it is the operator's choice.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    # They name settings that an operator cannot reach; kabale.W005 stands for them.
    SILENCED_SYSTEM_CHECKS = [f"security.W{number:03}" for number in (4, 8, 12, 16)]

if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    # A player who asks for a hint while Redis is down gets a guess, and a silent Redis costs 1 s.
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 1,
        "socket_keepalive": True,
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "config.operations.file_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": DATA_DIR / "queue", "polling_interval": 0.05}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "supply"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # or Celery asks for it
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.operations.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s",
        }
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [logs.shorten_outages],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": [logs.name_our_host_setting]},
        "daphne.server": {"filters": [logs.hide_paths]},
        "config": {"level": "INFO"},
        "games": {"level": "INFO"},
        # In an outage, these would say the same for every request.
        "accounts.limits": {"filters": [logs.OnceAMinute()]},
        "games.common.topics": {"filters": [logs.OnceAMinute()]},
        "config.operations.server.background": {"filters": [logs.OnceAMinute()]},
        "games.common.queue": {"filters": [logs.OnceAMinute()]},
        "psycopg.pool": {"filters": [logs.OnceAMinute()]},
    },
}
