#!/usr/bin/env bash
# Runs `perfpress check` on $ARGUMENTS, writes the job's summary, and ends with the check's status.
set -euo pipefail

reports=$(mktemp -d "$RUNNER_TEMP/perfpress-report.XXXXXX")

# xargs honours quotes but expands nothing, so a branch's name among the arguments is never run.
xargs printf '%s\0' <<<"$ARGUMENTS" >"$reports/arguments" || exit 2
words=()
has_repository=
while IFS= read -r -d '' word; do
    words+=("$word")
    case $word in --repo-url | --repo-url=*) has_repository=yes ;; esac
done <"$reports/arguments"
[ -n "$has_repository" ] || words=(--repo-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "${words[@]}")

status=0
perfpress check -o "$reports/report.pdf" -o "$reports/report.json" -o "$reports/summary.md" "${words[@]}" \
    2>"$reports/errors" || status=$?
cat "$reports/errors" >&2

if [ -e "$reports/summary.md" ]; then
    cat "$reports/summary.md" >>"$GITHUB_STEP_SUMMARY"
    echo "reports=$reports" >>"$GITHUB_OUTPUT"
else
    # Indented, so that it is shown as it is.
    { printf '## No performance report\n\n' && tail -n 50 "$reports/errors" | sed 's/^/    /'; } >>"$GITHUB_STEP_SUMMARY"
fi
echo "status=$status" >>"$GITHUB_OUTPUT"
exit "$status"
