#!/usr/bin/env bash
# Puts the released program of this checkout's version on the PATH of the job's later steps.
set -euo pipefail

fail() {
    echo "::error::$1"
    exit 2
}

case $RUNNER_OS-$RUNNER_ARCH in
    Linux-X64) target=x86_64-unknown-linux-gnu ;;
    Linux-ARM64) target=aarch64-unknown-linux-gnu ;;
    macOS-X64) target=x86_64-apple-darwin ;;
    macOS-ARM64) target=aarch64-apple-darwin ;;
    Windows-X64) target=x86_64-pc-windows-msvc ;;
    *) fail "perfpress has no release for $RUNNER_OS on $RUNNER_ARCH. Build it with cargo install." ;;
esac
version=$(bash "$GITHUB_ACTION_PATH/scripts/version")
name=perfpress-$version-$target
url=${DOWNLOAD_URL:-$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version}

cd "$RUNNER_TEMP"
# An earlier step of the job may have installed it.
if [ ! -d "$name" ]; then
    for file in "$name.tar.gz" "$name.tar.gz.sha256"; do
        curl --fail --silent --show-error --location --retry 3 --output "$file" "${url%/}/$file" ||
            fail "$file could not be downloaded. Use the Action at a released tag, or set download-url."
    done
    sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }
    [ "$(sha256 <"$name.tar.gz" | cut -c 1-64)" = "$(cut -c 1-64 "$name.tar.gz.sha256")" ] ||
        fail "$name.tar.gz does not match its checksum."
    tar -xzf "$name.tar.gz"
fi
"./$name/perfpress" --version
echo "$RUNNER_TEMP/$name" >>"$GITHUB_PATH"
