#!/bin/sh
# Backs the home up into the folder $1, now and then each night at 02:43 UTC. Each weekday's file replaces last week's.
set -u
mkdir -p "$1" || exit
while true; do
    orbench backup "$1/orbench-$(LC_ALL=C date -u +%a).tar.gz" || echo "The backup failed; the next try is tonight." >&2
    since_last=$((($(date +%s) - (2 * 60 + 43) * 60) % 86400))
    sleep $((86400 - since_last))
done
