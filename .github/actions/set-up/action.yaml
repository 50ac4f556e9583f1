name: Set up
description: Installs Node and the dependencies, and restores the programs that the tests build or install.

inputs:
  tools:
    description: The name of this job's cache of programs. Without it, only Node is set up.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 24
    - run: npm ci
      shell: bash
    - if: inputs.tools
      uses: mamba-org/setup-micromamba@v3
    - if: inputs.tools
      uses: actions/cache@v6
      with:
        path: ${{ env.E2E_CACHE_DIR }}
        key: tools-${{ inputs.tools }}-${{ hashFiles('testbed/tools/**', 'test/providers/upjet-provider/**') }}
        restore-keys: tools-${{ inputs.tools }}-
