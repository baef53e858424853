# Sourced by the scripts beside it. `prepare FOLDER REQUIREMENT` makes a virtual environment, and
# installs into it on the first run and whenever pyproject.toml has changed.

# Modules are byte-compiled as they are first used, and that must be kept.
unset PYTHONDONTWRITEBYTECODE

prepare() {
    if cmp -s "$root/pyproject.toml" "$1/installed-from.toml"; then
        return
    fi
    python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "treesay needs Python 3.11 or later; set PYTHON to one" >&2
        exit 1
    fi
    echo "Installing treesay into $1" >&2
    "$python" -m venv "$1"
    # Byte-compiling every module of every library would take longer than all the rest.
    "$1/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        --editable "$2" >&2
    cp "$root/pyproject.toml" "$1/installed-from.toml"
}
