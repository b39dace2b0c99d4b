# Copy to .github/workflows/drafthand.yml on the default branch.
name: Drafthand

on:
  pull_request:
    types: [opened, reopened, synchronize, closed]
  merge_group:
  issue_comment:
    types: [created]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created]

permissions:
  checks: write
  contents: write
  issues: write
  pull-requests: write

# Add no `concurrency`: it cancels runs that are waiting, and their commands would be lost.
jobs:
  respond:
    if: >-
      github.event_name == 'pull_request'
      || github.event_name == 'merge_group'
      || (github.event.sender.type != 'Bot'
      && contains(github.event.comment.body || github.event.review.body, '/drafthand'))
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: your-org/drafthand@main
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
