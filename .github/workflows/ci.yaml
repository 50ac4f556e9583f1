name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # Go programs and conda packages that the tests build or install.
  E2E_CACHE_DIR: /tmp/function-feedback-tools

jobs:
  fast:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test

  end-to-end:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        folder: [cli, cluster, install, monitoring, package, render, server]
    steps:
      - uses: actions/checkout@v7
        with:
          # The upgrade tests build earlier releases from the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          tools: ${{ matrix.folder }}
      - run: .ci/as-root npm run test:e2e -- test/e2e/${{ matrix.folder }}/

  providers:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          tools: providers
      - run: .ci/as-root npm run test:providers

  release:
    if: github.ref_type == 'tag'
    needs: [fast, end-to-end, providers]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          tools: release
      - name: Check that the tag is the version
        run: |
          version=v$(node --print "require('./package.json').version")
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "The tag is $GITHUB_REF_NAME, but package.json says $version."
            exit 1
          fi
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
      - name: Publish the command, with its bill of materials and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          mkdir "$RUNNER_TEMP/assets"
          npm pack --silent --pack-destination "$RUNNER_TEMP/assets"
          cp dist/sbom.cdx.json "$RUNNER_TEMP/assets"
          cd "$RUNNER_TEMP/assets"
          sha256sum -- *.tgz sbom.cdx.json > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md says what has changed." ./*
