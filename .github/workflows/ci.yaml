name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

env:
  # Go programs and conda packages that the tests build or install.
  E2E_CACHE_DIR: /tmp/function-feedback-tools

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          # The upgrade tests build an earlier release from the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ${{ env.E2E_CACHE_DIR }}
          key: tools-${{ hashFiles('testbed/tools/**') }}
          restore-keys: tools-
      - name: Test, as root so that the tests can start pods
        run: sudo env "PATH=$PATH" "E2E_CACHE_DIR=$E2E_CACHE_DIR" .ci/run
      - name: Hand the tools back, for the cache to read
        run: sudo chown --recursive "$USER" "$E2E_CACHE_DIR"

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the tag is the version
        run: |
          version=v$(node --print "require('./package.json').version")
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "The tag is $GITHUB_REF_NAME, but package.json says $version."
            exit 1
          fi
      - run: npm ci
      - name: Get the Crossplane CLI and crane that the tests use
        run: npx tsx scripts/xpkg/link-tools.ts "$RUNNER_TEMP/bin" && echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - name: Log in to the registry
        env:
          TOKEN: ${{ github.token }}
        run: crane auth login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
      - name: Build and push the package
        run: |
          npm run xpkg:build
          npm run xpkg:push -- "ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME"
