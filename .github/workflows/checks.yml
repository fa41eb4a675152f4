name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      CHROMIUM: /usr/bin/google-chrome # the runner comes with it
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.13
            3.14
            3.15
      - uses: actions/setup-node@v6
        with:
          node-version: "26"
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
