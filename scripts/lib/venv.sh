# Makes $root/.venv and keeps it in step with pyproject.toml and requirements.lock.

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "Kabale needs Python 3.11 or later, and none was found on PATH." >&2
    exit 1
}

# ensure_venv NAME REQUIREMENT: installs REQUIREMENT unless NAME's stamp says that it is there.
ensure_venv() {
    venv="$root/.venv"
    # A venv holds absolute paths, so one that was moved or copied with the checkout is made anew.
    if [ "$(cat "$venv/made-at" 2>/dev/null)" != "$venv" ] || [ ! -x "$venv/bin/python" ]; then
        find_python
        echo "Making $venv" >&2
        if ! "$python" -m venv --clear "$venv"; then
            echo "Python cannot make a venv. On Debian and Ubuntu: apt install python3-venv" >&2
            exit 1
        fi
        echo "$venv" >"$venv/made-at"
    fi
    wanted=$(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)
    if [ "$(cat "$venv/installed-for-$1" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing Kabale's dependencies; this takes a minute the first time" >&2
        versions=--constraint=requirements.lock
        # The locked llvmlite has no wheel for an Intel Mac, so pip picks older versions there.
        [ "$(uname -sm)" != "Darwin x86_64" ] || versions=--prefer-binary
        (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            "$versions" -e "$2")
        echo "$wanted" >"$venv/installed-for-$1"
    fi
}
