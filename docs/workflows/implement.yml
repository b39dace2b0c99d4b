# Lets people with write access comment `/drafthand implement RELEASE` on a pull request.
# It runs a coding agent, unconfined, on the pull request's code. Read docs/handing-on.md first.
name: Drafthand implement

on:
  issue_comment:
    types: [created]

permissions: {}

jobs:
  # Runs the agent and the build. Give it no write permission, and no secret but the agent's key.
  build:
    if: github.event.comment.user.type != 'Bot' && contains(github.event.comment.body, '/drafthand implement')
    runs-on: ubuntu-latest
    timeout-minutes: 200
    permissions:
      contents: read
      pull-requests: read
    steps:
      # The default branch. Drafthand moves to the pull request's head only once it has
      # ruled out a fork and a commenter without write access.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # Install your agent and your build's tools here.

      - uses: your-org/drafthand@main
        with:
          job: build
          extra: implement
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }} # or whichever key your agent reads

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: drafthand-implement
          path: ${{ runner.temp }}/drafthand-implement
          if-no-files-found: ignore
          overwrite: true
          retention-days: 14

  # Checks the patch, commits it and replies. It runs nothing from the repository: add no step.
  commit:
    needs: build
    if: ${{ !cancelled() && needs.build.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      checks: write
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v5
        continue-on-error: true # with no artifact, the person is still owed a reply
        with:
          name: drafthand-implement
          path: ${{ runner.temp }}/drafthand-implement

      - uses: your-org/drafthand@main
        with:
          job: commit
