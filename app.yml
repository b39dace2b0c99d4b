# The GitHub App's manifest: the least that Drafthand needs.
name: Drafthand
description: Drafts typed product specifications, checks them, and reviews them in the pull request.
public: false
default_permissions:
  checks: write # the check run and its buttons
  contents: write # fetch, push to pull requests, resolve threads
  issues: write # answer on issues, export a release
  merge_queues: read # hear when a merge queue needs the check
  metadata: read # who may give commands
  pull_requests: write # comments, reviews, new pull requests
default_events:
  - check_run
  - check_suite
  - issue_comment
  - merge_group
  - pull_request
  - pull_request_review
  - pull_request_review_comment
