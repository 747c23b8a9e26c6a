name: Check Wingmate packs
description: Checks and fuzzes packs with a release of Wingmate, annotates problems and uploads failures.

inputs:
  packs:
    description: The packs' folders, one on each line.
    default: .
  seconds:
    description: How long to fuzz each pack.
    default: "60"
  seed:
    description: The first seed. By default it comes from the commit, so each tries something new and a re-run repeats it.
    default: ""
  require:
    description: The kinds of thing that must all be reached, such as `speeches,endings`, or `all`.
    default: ""
  strict:
    description: Also fail on a warning, on a game that bots can't finish, and on a dead end.
    default: "false"
  version:
    description: The release's tag. By default it is the action's own if that is one, and otherwise the latest.
    default: ""
  artifact:
    description: The name of the upload, which must differ between the jobs of a workflow.
    default: wingmate-results

runs:
  using: composite
  steps:
    - name: Download Wingmate
      shell: bash
      run: python3 "$GITHUB_ACTION_PATH/download.py" "$RUNNER_TEMP/wingmate" >>"$GITHUB_PATH"
      env:
        GH_TOKEN: ${{ github.token }}
        GH_REPO: ${{ github.action_repository || github.repository }}
        ACTION_REF: ${{ github.action_ref }}
        VERSION: ${{ inputs.version }}
    - uses: actions/cache@v6
      with:
        path: ${{ runner.temp }}/wingmate-corpus
        key: ${{ inputs.artifact }}-corpus-${{ github.sha }}
        restore-keys: ${{ inputs.artifact }}-corpus-
    - name: Check and fuzz
      shell: bash
      run: python3 "$GITHUB_ACTION_PATH/check_packs.py" wingmate-results "$RUNNER_TEMP/wingmate-corpus"
      env:
        PACKS: ${{ inputs.packs }}
        FUZZ_SECONDS: ${{ inputs.seconds }}
        SEED: ${{ inputs.seed }}
        REQUIRE: ${{ inputs.require }}
        STRICT: ${{ inputs.strict }}
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: wingmate-results
        if-no-files-found: ignore
