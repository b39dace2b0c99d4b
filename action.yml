name: Drafthand
description: Draft, check and review a typed product specification in the pull request, with no server.
branding:
  icon: edit-3
  color: green

inputs:
  anthropic-api-key:
    description: The model's key. Checks and summaries need none.
  token:
    description: The workflow's own token, or a GitHub App's together with app-slug.
    default: ${{ github.token }}
  app-slug:
    description: The App that the token belongs to.
    default: github-actions
  job:
    description: respond; or, in the workflow for implement, build or commit.
    default: respond
  extra:
    description: Optional parts to install, with commas between, of bedrock, vertex and implement.

runs:
  using: composite
  # Values reach the shell only as variables. With -I, Python imports nothing from the
  # working folder, where a checkout may have a `bot` or `pip` package of its own.
  steps:
    - uses: actions/setup-python@v6
      id: python
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install Drafthand
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRA: ${{ inputs.extra }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/drafthand"
        "$RUNNER_TEMP/drafthand/bin/python" -I -m pip install --quiet --no-compile \
          --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH${EXTRA:+[$EXTRA]}"

    - name: Run Drafthand
      shell: bash
      env:
        JOB: ${{ inputs.job }}
        GITHUB_TOKEN: ${{ inputs.token }}
        DRAFTHAND_APP_SLUG: ${{ inputs.app-slug }}
        ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key || env.ANTHROPIC_API_KEY }}
      # With exec, the signal that cancels a run reaches Drafthand, which says so in its comment.
      run: exec "$RUNNER_TEMP/drafthand/bin/python" -I -m bot.cli action "$JOB"
