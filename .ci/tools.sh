# Shared by the scripts that need a program which does not come with Rust.

# Installs conda-forge packages under a name, unless an earlier run did, and puts them on the PATH.
use_conda_packages() {
    local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/pleach-ci/$1"
    shift
    if [ "$(cat "$prefix/installed" 2>/dev/null)" != "$*" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "this check needs $*; install that, or micromamba to fetch it" >&2
            exit 1
        fi
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
        echo "$*" >"$prefix/installed"
    fi
    PATH="$prefix/bin:$PATH"
}
