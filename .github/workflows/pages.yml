name: Book

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - uses: actions/setup-node@v6
        with:
          node-version: "26"
      - run: make site REPOSITORY="$GITHUB_REPOSITORY"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site
      - uses: actions/upload-artifact@v4
        with:
          name: colab
          path: build/colab
          retention-days: 1

  # Colab opens notebooks from a repository, and not from a web site.
  colab:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: colab
      - name: Replace the branch of generated copies
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet
          git add .
          git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com \
            commit --quiet -m "Copy the lessons of $GITHUB_SHA for Colab"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" HEAD:refs/heads/colab

  publish:
    needs: colab
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
