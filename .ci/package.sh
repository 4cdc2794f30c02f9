#!/usr/bin/env bash
# Installs the package outside the checkout, from its tarball and from a git URL, and uses it as a stranger would.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

use() {
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --engine-strict --no-audit --no-fund "$2"
  npx --no-install semole query --demo '{ weather(location: "Cambridge, MA") { current { temperature } } }' |
    grep '"temperature":-\?[0-9]'

  cp "$root/.ci/stranger.ts" .
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 stranger.ts
  node stranger.js

  for optional in playwright-core tesseract.js pg bullmq @genql/cli; do
    if [ -e "node_modules/$optional" ]; then echo "$optional was installed unasked." && exit 1; fi
  done
  { npx --no-install semole sdk --out client 2>&1 || true; } | grep 'npm install @genql/cli'
  { npx --no-install semole query --store postgres://127.0.0.1:1/x '{ __typename }' 2>&1 || true; } | grep 'npm install pg'
}

tarball=$(npm pack --silent --pack-destination "$scratch" | tail -n 1)
use from-tarball "$scratch/$tarball"
use from-git "git+file://$root"
