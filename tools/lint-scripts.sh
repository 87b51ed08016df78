#!/bin/sh
# Runs shellcheck on every shell script, and ruff and mypy on every Python one.
set -eu
tools=target/lint-tools

if [ ! -x $tools/bin/mypy ]; then
    python3 -m venv $tools
    $tools/bin/pip install --quiet ruff==0.14.0 mypy==1.18.2
fi
# shellcheck disable=SC2046 # No name has a space.
shellcheck .ci/run packaging/linux/beanfeast-party-box $(find packaging tools -name '*.sh')
$tools/bin/ruff check --quiet --no-cache --line-length 120 packaging tools
$tools/bin/ruff format --quiet --no-cache --line-length 120 --check packaging tools
$tools/bin/mypy --strict --ignore-missing-imports --cache-dir $tools/cache packaging tools
