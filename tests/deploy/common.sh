# shellcheck shell=bash
# Sourced by each check. Moves to the top of the checkout and makes the directory $scratch.

self=$(realpath "$0")
cd "${self%/*}/../.." || exit
source scripts/packages.sh

scratch=$(mktemp -d)
clean_up() {
    local job
    for job in $(jobs -pr); do kill -KILL "$job"; done
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

MAZE='{"grid": [[1,0,1,1],[1,0,0,0],[1,1,1,1]], "entry": [0,1], "format": "moves"}'

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect WHAT WANTED ACTUAL
expect() {
    [[ $3 == "$2" ]] || fail "$1: wanted '$2', got '$3'"
    echo "ok: $1"
}

# eventually COMMAND...
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "still not true after a minute: $*"
        sleep 0.1
    done
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Runs a command as root with mounts, processes and a loopback network of its own. It can use fixed
# ports and listen on every address without being reachable, and leaves nothing running.
isolated() {
    need_packages iproute2
    as_root unshare --net --pid --mount-proc --kill-child \
        sh -c 'ip link set lo up && exec "$@"' isolated "$@"
}

# Sets $mazed to the program that MAZED_PROGRAM names, or else builds one.
# shellcheck disable=SC2034 # the checks read it
find_mazed() {
    mazed=${MAZED_PROGRAM:-$PWD/build/mazed}
    [[ -v MAZED_PROGRAM ]] || build build mazed
}

# start_server COMMAND...: sets $server to the process and $url to its address.
start_server() {
    : >"$scratch/log"
    "$@" 2>"$scratch/log" &
    server=$!
    eventually is_listening
    url=http://127.0.0.1:$(grep -oP 'listening on http://[^"]*:\K\d+' "$scratch/log")
}

stop_server() {
    kill "$server"
    wait "$server"
}

is_listening() {
    kill -0 "$server" || fail "the server ended: $(<"$scratch/log")"
    grep -q 'listening on' "$scratch/log"
}

# ask PATH [CURL OPTIONS]
ask() {
    curl --silent --show-error --noproxy '*' --max-time 60 "$url$1" "${@:2}"
}

status_of() {
    ask "$@" --output /dev/null --write-out '%{http_code}'
}

expect_solved_maze() {
    expect "$1 solves a maze" DRR "$(ask /v1/paths -d "$MAZE" | jq -r '.paths[0].moves')"
}

# A PNG of one white row of three pixels.
PICTURE=iVBORw0KGgoAAAANSUhEUgAAAAMAAAABCAAAAAA+i0toAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC

expect_solved_picture() {
    local body='{"file": "data:;base64,'$PICTURE'", "entry": [0,0], "exits": [[0,2]]}'
    expect "$1 solves a picture" 2 "$(ask /v1/paths -d "$body" | jq -r '.paths[0].steps')"
}
