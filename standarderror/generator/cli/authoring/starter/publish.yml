# Checks each pull request, and publishes main to GitHub Pages.
# Once, in the repository's settings: Pages, Source, GitHub Actions.
name: Publish

on:
  pull_request:
  push:
    branches: [main]
  # Daily, just after midnight UTC, so that `release` and `solutions` dates need no push.
  schedule:
    - cron: "7 0 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "@PYTHON@"
      - run: python -m pip install @INSTALL@
      - if: github.event_name == 'pull_request'
        run: standarderror check
      # A new checkout has no cache, so this too runs every lecture afresh.
      - if: github.event_name != 'pull_request'
        run: standarderror build
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v4
        with:
          path: build

  deploy:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
