# shellcheck shell=sh disable=SC2154
# Sourced by run and test, with $root and $extras set. Leaves $root/.venv ready for use.
# The check starts no Python, so that it costs a later run next to nothing.

is_ready() {
    state="$root/.venv/wsd-state"
    [ -x "$root/.venv/bin/python" ] && [ -e "$state/root" ] && [ ! -e "$state/unfinished" ] || return 1
    IFS= read -r installed_at <"$state/root"
    [ "$installed_at" = "$root" ] && cmp -s "$root/pyproject.toml" "$state/pyproject.toml" || return 1
    IFS=', '
    for extra in $extras; do
        [ -z "$extra" ] || [ -e "$state/extra-$extra" ] || return 1
    done
}

install() {
    for python in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11 python3.14 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/scripts/install.py" "$extras"
            return
        fi
    done
    echo "wsd: error: Python 3.11 or later is needed; put it on PATH or name it in PYTHON" >&2
    return 1
}

# Standard input and output belong to the command that follows.
(is_ready) || install </dev/null >&2 || exit 1
