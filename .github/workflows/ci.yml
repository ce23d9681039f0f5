name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The whole suite drives Debian's nginx, proxies, Redis and Chromium, which `npm test` installs.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", "26"]
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v5
      - run: npm test
      - run: npm run lint
      - run: npm run typecheck

  # Elsewhere, the tests that need only Node, Python and the runner's own browser.
  windows-and-macos:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        node: ["20.19", "26"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: npm run build
      - run: npx vitest run test/cli test/examples test/host test/html test/package test/recipe test/values

  installs:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "26"
      - run: npm run try-installs
      - run: npm audit --omit=dev --audit-level=high
      - run: npm run portable
      - name: Run doctor from the portable folder
        run: |
          Expand-Archive (Get-Item polyscrape-*.zip) "$env:RUNNER_TEMP\My scrapers"
          & "$env:RUNNER_TEMP\My scrapers\polyscrape\polyscrape.cmd" doctor
      - uses: actions/upload-artifact@v5
        with:
          name: portable
          path: polyscrape-*.zip
