# The programs that the tests start: finds them, and installs them where it may.

has() {
    for program in "$@"; do
        command -v "$program" >/dev/null && return
    done
    return 1
}

has_node() {
    has node && has npm
}

# Sets $packages to the Debian packages that are missing, and $suites to what needs them.
find_missing() {
    packages="" suites=""
    lacks() {
        packages="$packages $1" suites="$suites
  $2"
    }
    has initdb /usr/lib/postgresql/*/bin/initdb || lacks postgresql "the tests on PostgreSQL and Redis"
    has redis-server valkey-server || lacks redis-server "the tests on Redis and PostgreSQL"
    has caddy || lacks caddy "the tests of the proxy"
    has chromium chromium-browser google-chrome ||
        lacks "chromium chromium-headless-shell" "the browser tests"
    has firefox-esr firefox || lacks firefox-esr "the test in Firefox"
    has WebKitWebDriver || lacks webkit2gtk-driver "the test in WebKit"
    has Xvfb || lacks xvfb "the test in WebKit, which needs a screen"
    has_node || lacks "nodejs npm" "the linters of the browser code, and the tests of the browser's engine"
    has xgettext || lacks gettext "the check for missing translations"
    has git || lacks git "the installation tests"
    python3 -c 'import ensurepip' 2>/dev/null || lacks python3-venv "everything"
}

ensure_programs() {
    find_missing
    if [ -n "$packages" ] && [ "$(id -u)" -eq 0 ] && has apt-get; then
        echo "Installing$packages" >&2
        apt-get update -qq
        # shellcheck disable=SC2086
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $packages >&2
        find_missing
    fi
    [ -n "$packages" ] || return 0
    if [ "${CI:-}" = true ]; then
        echo "No suite may be skipped in CI. On Debian: sudo apt-get install$packages" >&2
        exit 1
    fi
    report_skipped_suites
}

report_skipped_suites() {
    [ -n "$packages" ] || return 0
    echo "Skipped for want of a program:$suites" >&2
    echo "To run them, on Debian: sudo apt-get install$packages" >&2
}
